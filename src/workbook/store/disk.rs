//! File operations that differ between systems: file sharing on Windows, hidden files, and drives
//! that cannot flush to disk.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Component, Path};
use std::thread;
use std::time::Duration;

use super::names::{EXCEL_MARKER, stem};
use crate::error::Problem;
use crate::xlsx::{Bytes, UNPACKED_LIMIT};

const RETRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(50);
const WINDOWS_ACCESS_DENIED: i32 = 5;
const WINDOWS_SHARING_ERRORS: [i32; 2] = [32, 33];
const UNIX_IO_ERROR: i32 = 5;

/// Reads a whole file into memory, so that checking, parsing and comparing it all see the same
/// bytes.
pub(super) fn read(path: &Path) -> Result<Bytes, Problem> {
    match fs::metadata(path) {
        Ok(file) if file.is_dir() => Err(Problem::Foreign("a folder")),
        Ok(file) if !file.is_file() => Err(Problem::Foreign("a device or a pipe")),
        Ok(file) if file.len() > UNPACKED_LIMIT.0 => Err(Problem::TooLarge(UNPACKED_LIMIT.1)),
        _ => match with_retries(|| fs::read(path)) {
            Ok(bytes) => Ok(bytes.into()),
            Err(_) if path.ancestors().skip(1).any(Path::is_file) => {
                let cause = "it is inside a zip or another file, so take it out first";
                Err(Problem::Read(io::Error::new(
                    ErrorKind::NotADirectory,
                    cause,
                )))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Problem::Missing),
            Err(error) if is_sharing_error(&error) => Err(Problem::Open),
            Err(error) => Err(Problem::Read(error)),
        },
    }
}

/// Runs `action`, and retries for up to a second while Windows reports that the file is in use. A
/// virus scanner often holds a new file for a moment.
pub(super) fn with_retries<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match action() {
            Err(error) if is_temporary(&error) => thread::sleep(PAUSE),
            result => return result,
        }
    }
    action()
}

fn is_temporary(error: &io::Error) -> bool {
    is_sharing_error(error)
        || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_ACCESS_DENIED))
}

fn is_sharing_error(error: &io::Error) -> bool {
    cfg!(windows)
        && error
            .raw_os_error()
            .is_some_and(|code| WINDOWS_SHARING_ERRORS.contains(&code))
}

/// Returns whether another program has locked the file so that it cannot be replaced, as Excel does
/// with an open workbook. This is always false outside Windows.
pub(super) fn is_locked_by_program(path: &Path) -> bool {
    with_retries(|| open_to_delete(path)).is_err_and(|error| is_sharing_error(&error))
}

/// Returns whether `marker`, a file that says that the workbook is open, was left behind by a crash
/// of Excel.
///
/// On Windows, Excel locks both its `~$` marker file and the workbook while that is open, so an
/// unlocked pair is stale. Other systems give no such sign, and the result is false there.
pub(super) fn is_stale_excel_marker(marker: &Path, workbook: &Path) -> bool {
    let is_excels = stem(marker).starts_with(EXCEL_MARKER);
    let is_free = |path: &Path| !open_to_delete(path).is_err_and(|error| is_sharing_error(&error));
    cfg!(windows) && is_excels && is_free(marker) && is_free(workbook)
}

#[cfg(windows)]
fn open_to_delete(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const RIGHT_TO_DELETE: u32 = 0x1_0000;
    File::options()
        .access_mode(RIGHT_TO_DELETE)
        .open(path)
        .map(drop)
}

#[cfg(not(windows))]
fn open_to_delete(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Returns whether Windows would treat the path as an alternate data stream. For example, it
/// accepts `12:30.xlsx` without an error, but writes to a hidden stream of a file named `12`.
pub(super) fn is_alternate_data_stream(path: &Path) -> bool {
    let has_colon =
        |part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().contains(&b':'));
    cfg!(windows) && path.components().any(has_colon)
}

/// Returns the options to create a new file that has the hidden attribute on Windows, where a
/// leading dot in the name does not hide a file.
pub(super) fn hidden_file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const HIDDEN: u32 = 2;
        std::os::windows::fs::OpenOptionsExt::attributes(&mut options, HIDDEN);
    }
    options.write(true).create_new(true);
    options
}

/// Flushes a file to disk. Only errors that mean lost data are returned, because network drives
/// often reject the request itself, with many different errors.
pub(super) fn sync(file: &File) -> io::Result<()> {
    let Err(error) = file.sync_all() else {
        return Ok(());
    };
    let is_lost = matches!(
        error.kind(),
        ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::FileTooLarge
            | ErrorKind::StaleNetworkFileHandle
    );
    if is_lost || (cfg!(unix) && error.raw_os_error() == Some(UNIX_IO_ERROR)) {
        Err(error)
    } else {
        Ok(())
    }
}
