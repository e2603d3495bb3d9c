//! Writes a standalone file, such as a worksheet or a ranking. No games are saved into it later, so
//! it needs no lock and no spare copy.

use std::fs;
use std::path::Path;

use super::names::has_extension;
use super::paths::WorkbookPaths;
use super::temp_file::{TempFile, TempFileKind};
use crate::error::{Error, Problem};

/// Whether writing a file may replace an existing file at the same path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// An existing file is left alone, and the write fails.
    Never,
    /// An existing file is replaced, unless a spreadsheet program has it open.
    Allowed,
}

/// Writes a file to `path` atomically. `make` is called to produce its bytes, but only after
/// checking that the path has the right extension and may be written.
pub(crate) fn export(
    path: &Path,
    extension: &'static str,
    overwrite: Overwrite,
    make: impl FnOnce() -> Result<Vec<u8>, Problem>,
) -> Result<(), Error> {
    let paths = WorkbookPaths::new(path);
    let write = || {
        if !has_extension(path, extension) {
            return Err(Problem::Misnamed(extension));
        } else if overwrite == Overwrite::Never && paths.real.exists() {
            return Err(Problem::Exists);
        } else if paths.is_open(&paths.real) {
            return Err(Problem::Open);
        }
        let bytes = make()?;
        fs::create_dir_all(paths.folder())?;
        Ok(TempFile::new(&paths, TempFileKind::Unlocked, &bytes)?.rename_to(&paths.real)?)
    };
    write().map_err(|problem| problem.at(path))
}
