//! Writes a file that keeps no history, and so needs no lock and no spare.

use std::fs;
use std::path::Path;

use super::paths::{WorkbookPaths, has_extension};
use super::temp_file::{TempFile, TempFileKind};
use crate::error::{Error, Problem};

/// Whether a file that is in the way may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// It is an error.
    Never,
    /// It is replaced, unless it is open.
    Allowed,
}

/// `make` gives the bytes, once the path has passed its checks.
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
