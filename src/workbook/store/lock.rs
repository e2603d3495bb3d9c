//! A file lock that lets only one process write a workbook at a time. Readers need no lock, as
//! `loaded_files.rs` explains.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::disk;
use super::paths::WorkbookPaths;
use crate::error::Problem;

/// How long to keep trying while another process holds the lock.
const TIMEOUT: Duration = Duration::from_secs(4);
const LONGEST_CONTENTS: u64 = 1 << 20;
const PAUSE: Duration = Duration::from_millis(10);
/// The age at which a fallback lock file is assumed to be left over from a crash. No save takes
/// this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Exclusive permission to write a workbook. It is released when this value is dropped.
pub(super) struct Lock {
    file: File,
    /// The file whose existence acts as the lock on a drive that does not support locking. It is
    /// deleted when the lock is released.
    fallback_file: Option<PathBuf>,
}

impl Lock {
    pub fn acquire(paths: &WorkbookPaths) -> Result<Self, Problem> {
        fs::create_dir_all(paths.folder())?;
        let path = paths.hidden("lock");
        let file = open(&path).map_err(|error| Problem::Lock(path, error))?;
        let fallback = paths.hidden("turn");
        let deadline = Instant::now() + TIMEOUT;
        let fallback_file = loop {
            match file.try_lock() {
                Ok(()) => break None,
                Err(TryLockError::Error(_)) if create_fallback_file(&fallback)? => {
                    break Some(fallback);
                }
                Err(_) if Instant::now() >= deadline => return Err(Problem::Busy),
                Err(_) => thread::sleep(PAUSE),
            }
        };
        Ok(Self {
            file,
            fallback_file,
        })
    }

    /// Returns the text in the lock file, where version 1 of the workbook format listed the hashes
    /// of the files that this program wrote. The text is read through this handle, because Windows
    /// lets no other handle read a locked file.
    pub fn contents(&self) -> String {
        io::read_to_string((&self.file).take(LONGEST_CONTENTS)).unwrap_or_default()
    }

    /// Checks that the lock file is usable, without creating it or taking the lock.
    pub fn check(paths: &WorkbookPaths) -> Result<(), Problem> {
        let path = paths.hidden("lock");
        match fs::symlink_metadata(&path) {
            Ok(metadata) if metadata.is_dir() => {
                Err(Problem::Lock(path, ErrorKind::IsADirectory.into()))
            }
            Ok(metadata) if metadata.is_file() => open(&path)
                .map(drop)
                .map_err(|error| Problem::Lock(path, error)),
            _ => Ok(()),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.fallback_file {
            let _ = fs::remove_file(path);
        }
    }
}

/// Opens the lock file, and creates it if it is missing. Nothing is ever written to it, so
/// read-only access is enough if it belongs to another user.
fn open(path: &Path) -> io::Result<File> {
    // Anything but a regular file is removed: opening a pipe would block, and a link leads to
    // someone else's file.
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        fs::remove_file(path)?;
    }
    match disk::hidden_file().open(path) {
        // NFS locks only a file that is open for writing.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => File::options()
            .read(true)
            .write(true)
            .open(path)
            .or_else(|_| disk::with_retries(|| File::open(path))),
        result => result,
    }
}

/// Tries to create the fallback lock file. Returns false if another process has it.
fn create_fallback_file(path: &Path) -> io::Result<bool> {
    let age = fs::metadata(path)
        .and_then(|fallback| fallback.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    if age.is_some_and(|age| age > ABANDONED_AFTER) {
        let _ = fs::remove_file(path);
    }
    match disk::hidden_file().open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        result => result.map(|_| true),
    }
}
