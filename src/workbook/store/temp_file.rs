//! Writes a file atomically: first completely under a temporary name, and then renamed into place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::disk;
use super::paths::WorkbookPaths;

/// A fully written temporary file in the workbook's folder. It is deleted when dropped, unless it
/// has been renamed.
pub(super) struct TempFile {
    path: PathBuf,
}

/// The circumstances in which a temporary file is written, which decide its name and whether it is
/// flushed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TempFileKind {
    /// The caller holds the workbook's lock. The temporary file then has a fixed name, so that
    /// interrupted saves cannot leave many of them behind.
    Locked,
    /// The caller does not hold the lock, so the temporary file gets a random name.
    Unlocked,
    /// The file will become the [spare], the hidden copy of the last save. It is not flushed to
    /// disk, to save time, because a corrupt spare is simply ignored.
    ///
    /// [spare]: crate::workbook::store::loaded_files::Spare
    Spare,
}

impl TempFile {
    /// Writes `bytes` to a new temporary file. On Unix, the file gets the same user, group and
    /// permissions as the workbook.
    pub fn new(paths: &WorkbookPaths, kind: TempFileKind, bytes: &[u8]) -> io::Result<Self> {
        let path = match kind {
            TempFileKind::Locked | TempFileKind::Spare => paths.hidden("new"),
            TempFileKind::Unlocked => paths.hidden(&format!("{:08x}", rand::random::<u32>())),
        };
        let _ = fs::remove_file(&path);
        let mut file = if kind == TempFileKind::Spare {
            disk::hidden_file().open(&path)?
        } else {
            File::create_new(&path)?
        };
        let temp_file = Self { path };
        // Errors are ignored here: only root may change a file's user, and some file systems have
        // no permissions.
        #[cfg(unix)]
        if let Ok(original) = fs::metadata(&paths.real) {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&file, Some(original.uid()), None);
            let _ = fchown(&file, None, Some(original.gid()));
            let _ = file.set_permissions(original.permissions());
        }
        file.write_all(bytes)?;
        if kind != TempFileKind::Spare {
            disk::sync(&file)?;
        }
        Ok(temp_file)
    }

    pub fn rename_to(&self, target: &Path) -> io::Result<()> {
        disk::with_retries(|| fs::rename(&self.path, target))
    }

    /// Gives the file the first of `names` that does not exist yet, and returns that name. A hard
    /// link claims the name, so two processes cannot both get it.
    pub fn rename_to_first_free(
        &self,
        names: impl Iterator<Item = PathBuf>,
    ) -> io::Result<PathBuf> {
        for name in names.filter(|name| name.symlink_metadata().is_err()) {
            match fs::hard_link(&self.path, &name) {
                Ok(()) => return Ok(name),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                // Some file systems have no hard links, so a plain rename is used there.
                Err(_) => return self.rename_to(&name).map(|()| name),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Flushes the workbook's folder to disk, so that renames in it survive a power cut. Errors are
/// ignored, because Windows cannot do this and the save has already succeeded.
pub(super) fn sync_folder(paths: &WorkbookPaths) {
    let _ = File::open(paths.folder()).and_then(|folder| folder.sync_all());
}
