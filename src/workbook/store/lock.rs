//! One writer at a time, and none waits for long. Readers need no lock: see `found.rs`.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::disk;
use super::paths::WorkbookPaths;
use crate::error::Problem;

const TIMEOUT: Duration = Duration::from_secs(4);
const LONGEST_CONTENTS: u64 = 1 << 20;
const PAUSE: Duration = Duration::from_millis(10);
/// No save takes this long, so a turn that is older was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// The right to write, held until it is dropped.
pub(super) struct Lock {
    file: File,
    /// On a drive that cannot lock, a file that exists only during a save stands in.
    fallback_file: Option<PathBuf>,
}

impl Lock {
    pub fn acquire(paths: &WorkbookPaths) -> Result<Self, Problem> {
        fs::create_dir_all(paths.folder())?;
        let path = paths.hidden("lock");
        let file = open(&path).map_err(|error| Problem::Lock(path, error))?;
        let fallback = paths.hidden("turn");
        let deadline = Instant::now() + TIMEOUT;
        loop {
            match file.try_lock() {
                Ok(()) => {
                    return Ok(Self {
                        file,
                        fallback_file: None,
                    });
                }
                Err(TryLockError::Error(_)) if create_fallback_file(&fallback)? => {
                    return Ok(Self {
                        file,
                        fallback_file: Some(fallback),
                    });
                }
                Err(_) if Instant::now() >= deadline => return Err(Problem::Busy),
                Err(_) => thread::sleep(PAUSE),
            }
        }
    }

    /// What format 1 wrote in the file. Windows lets no other handle read it while it is locked.
    pub fn contents(&self) -> String {
        io::read_to_string((&self.file).take(LONGEST_CONTENTS)).unwrap_or_default()
    }

    /// Fails if [`Self::acquire`] would, for any reason but another writer. It makes no file.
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
        let _ = self.fallback_file.as_ref().map(fs::remove_file);
    }
}

/// Nothing is ever written to it, so another user's will do.
fn open(path: &Path) -> io::Result<File> {
    // A pipe would block, and a link leads to somebody's file.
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
