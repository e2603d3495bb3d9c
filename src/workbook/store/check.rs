//! Checks that a save will be possible, before the player starts a game. The checks leave no file
//! behind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::disk;
use super::lock::Lock;
use super::names::WAITING;
use super::paths::WorkbookPaths;
use crate::error::Problem;

/// The free disk space that a save needs, in bytes. It is about the size of a workbook with one
/// game.
const SPACE_NEEDED: usize = 16 << 10;

/// Fails if the workbook exists and the user is not allowed to change it.
pub(super) fn check_writable(paths: &WorkbookPaths) -> Result<(), Problem> {
    // The read-only flag is checked explicitly, because neither a rename nor the root user obeys
    // it.
    if fs::metadata(&paths.real).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    if let Err(error) = File::options().write(true).open(&paths.real)
        && error.kind() == ErrorKind::PermissionDenied
    {
        return Err(error.into());
    }
    Ok(())
}

/// Fails if the workbook's permissions, lock file, folder, name or a full disk would stop a save.
pub(super) fn check_can_save(paths: &WorkbookPaths) -> Result<(), Problem> {
    check_writable(paths)?;
    Lock::check(paths)?;

    let is_there = |folder: &&Path| folder.symlink_metadata().is_ok();
    let nearest = paths
        .folder()
        .ancestors()
        .find(is_there)
        .unwrap_or(Path::new("."));
    if !nearest.exists() {
        return Err(io::Error::new(
            ErrorKind::NotFound,
            "its folder is a link that leads nowhere",
        )
        .into());
    }
    if disk::is_alternate_data_stream(&paths.real) {
        return Err(
            io::Error::new(ErrorKind::InvalidFilename, "a name cannot have a colon").into(),
        );
    }
    let longest = paths.sibling(&format!("{WAITING}-100"));
    for name in longest.iter() {
        if nearest
            .join(name)
            .symlink_metadata()
            .is_err_and(|error| error.kind() == ErrorKind::InvalidFilename)
        {
            let cause = "the name is too long, or has a character that names cannot have";
            return Err(io::Error::new(ErrorKind::InvalidFilename, cause).into());
        }
    }
    // Only the error's kind is kept. Its message would name the test file, which means nothing to
    // the user.
    let mut trial =
        tempfile::tempfile_in(nearest).map_err(|error| io::Error::from(error.kind()))?;
    Ok(trial.write_all(&[0; SPACE_NEEDED])?)
}
