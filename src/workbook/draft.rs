//! A file written in full under a hidden name, which one rename then puts in place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::place::Place;
use crate::error::Problem;

// Drafts have fixed names, so that those of killed saves cannot pile up.
pub(super) const NEW: &str = ".new";
pub(super) const COPY: &str = ".copy";

/// Removed when dropped, unless it was renamed.
pub(super) struct Draft(PathBuf);

impl Draft {
    /// The draft gets the owner and the permissions of the workbook.
    pub fn new(place: &Place, suffix: &str, bytes: &[u8]) -> io::Result<Self> {
        let path = place.hidden(suffix);
        let _ = fs::remove_file(&path);
        let mut file = File::create_new(&path)?;
        let draft = Self(path);
        if let Ok(original) = fs::metadata(&place.real) {
            // Only root may give a file away, and some file systems have no permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(original.uid()), None);
                let _ = fchown(&file, None, Some(original.gid()));
            }
            let _ = file.set_permissions(original.permissions());
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(draft)
    }

    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Writes a file that holds no history, and so needs no lock and no backup.
pub(crate) fn export(path: &Path, bytes: &[u8], overwrite: bool) -> Result<(), Problem> {
    let place = Place::new(path);
    if !overwrite && place.real.exists() {
        return Err(Problem::Exists);
    }
    place.ensure_closed(&place.real)?;
    fs::create_dir_all(place.folder())?;
    Ok(Draft::new(&place, NEW, bytes)?.rename_to(&place.real)?)
}
