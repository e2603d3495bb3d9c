//! Recognises the files that lie beside a workbook by their names, without reading the disk.
//!
//! The store and the ranking both ask this module, so that they agree on what each file is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) const WAITING: &str = "waiting";
pub(super) const BACKUP: &str = "backup";
pub(super) const SPARE: &str = "spare";

/// The text before and after a file's name in the markers of LibreOffice, Excel and WPS Office.
/// LibreOffice comes first, because its marker also starts like that of WPS Office.
const MARKERS: [(&str, &str); 3] = [(".~lock.", "#"), ("~$", ""), (".~", "")];

/// Returns the possible paths of a *marker*, which is the file that a spreadsheet program keeps
/// beside `file` while it has `file` open.
pub(super) fn markers(file: &Path) -> [PathBuf; 3] {
    MARKERS.map(|(start, end)| with_affixes(file, start, end))
}

/// Returns the path of the file that `marker` shows to be open, or `None` if it is no marker.
pub(crate) fn workbook_of_marker(marker: &Path) -> Option<PathBuf> {
    let name = marker.file_name()?.to_str()?;
    let workbook = MARKERS
        .iter()
        .find_map(|(start, end)| name.strip_prefix(start)?.strip_suffix(end))?;
    Some(marker.with_file_name(workbook))
}

/// Returns `games` for the stem `games.waiting-3`, and `None` for a stem that is no waiting file's.
pub(super) fn workbook_of_waiting_file(stem: &str) -> Option<&str> {
    let (workbook, number) = stem.rsplit_once(&format!(".{WAITING}-"))?;
    number.parse::<u32>().is_ok().then_some(workbook)
}

/// Returns whether a file is a waiting file or a spare, which are read along with their workbook.
pub(crate) fn is_read_with_workbook(path: &Path) -> bool {
    let stem = stem(path);
    if stem.starts_with('.') {
        has_extension(path, SPARE)
    } else {
        workbook_of_waiting_file(&stem).is_some()
    }
}

/// Returns whether a file's name shows that it is not a workbook in its own right, but a backup, a
/// waiting file, a hidden file or a spreadsheet program's marker.
pub(crate) fn is_side_file(path: &Path) -> bool {
    let stem = stem(path).to_lowercase();
    let kind = stem.rsplit_once('.').map_or("", |(_, kind)| kind);
    let is_numbered = |(kind, number): (&str, &str)| {
        [BACKUP, WAITING].contains(&kind) && (number.parse::<u32>().is_ok() || number.len() == 1)
    };
    stem.starts_with('.')
        || workbook_of_marker(path).is_some()
        || kind == BACKUP
        || kind.split_once('-').is_some_and(is_numbered)
}

/// Returns a file's name without its extension.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Returns the path with `start` before the file's name and `end` after it.
pub(super) fn with_affixes(path: &Path, start: &str, end: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([start.as_ref(), name, end.as_ref()]))
}
