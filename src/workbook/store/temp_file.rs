//! A file written in full under a hidden name, which one rename then puts in place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::disk;
use super::paths::WorkbookPaths;

/// Removed when dropped, unless it was renamed.
pub(super) struct TempFile {
    path: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TempFileKind {
    /// Under the lock there is one name, so that the drafts of killed saves cannot pile up.
    Locked,
    Unlocked,
    /// It stays hidden, and is not worth the wait for a sync: a spoilt spare is ignored.
    Spare,
}

impl TempFile {
    /// The draft gets the owner and the permissions of the workbook.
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
        // Only root may give a file away, and some file systems have no permissions.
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

    /// Takes the first of `names` that is free, even if another process is doing the same.
    pub fn rename_to_first_free(
        &self,
        names: impl Iterator<Item = PathBuf>,
    ) -> io::Result<PathBuf> {
        for name in names.filter(|name| name.symlink_metadata().is_err()) {
            match fs::hard_link(&self.path, &name) {
                Ok(()) => return Ok(name),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                // Not every file system has links.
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

/// Makes the renames in the folder durable. Windows cannot, and the save stands either way.
pub(super) fn sync_folder(paths: &WorkbookPaths) {
    let _ = File::open(paths.folder()).and_then(|folder| folder.sync_all());
}
