//! Recognises the files that lie beside a workbook by their names, without reading the disk.
//!
//! The store and the ranking both ask this module, so that they agree on what each file is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) const WAITING: &str = "waiting";
pub(super) const BACKUP: &str = "backup";
pub(super) const SPARE: &str = "spare";
pub(super) const EXCEL_MARKER: &str = "~$";

/// The text before and after a file's name in the markers of LibreOffice, Excel and WPS Office.
/// LibreOffice comes first, because its marker also starts like that of WPS Office.
const MARKERS: [(&str, &str); 3] = [(".~lock.", "#"), (EXCEL_MARKER, ""), (".~", "")];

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

/// Recognises a file that this program keeps beside a workbook. Returns the workbook's name in lower
/// case and without its extension, and one of [`WAITING`], [`BACKUP`] and [`SPARE`].
pub(super) fn helper_file(path: &Path) -> Option<(String, &'static str)> {
    let name: String = stem(path).to_lowercase();
    let (workbook, ending) = name.rsplit_once('.')?;
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let (workbook, kind) = match ending.split_once('-') {
        _ if has_extension(path, SPARE) => (workbook.strip_prefix('.')?, SPARE),
        Some((WAITING, number)) if is_number(number) => (workbook, WAITING),
        Some((BACKUP, label)) if is_number(label) || label.len() == 1 => (workbook, BACKUP),
        None if ending == BACKUP => (workbook, BACKUP),
        _ => return None,
    };
    Some((workbook.to_owned(), kind))
}

/// Returns whether a file is a waiting file or a spare, which are read along with their workbook.
pub(crate) fn is_read_with_workbook(path: &Path) -> bool {
    matches!(helper_file(path), Some((_, WAITING | SPARE)))
}

/// Returns whether a file's name shows that it is not a workbook in its own right, but a backup, a
/// waiting file, a hidden file or a spreadsheet program's marker.
pub(crate) fn is_side_file(path: &Path) -> bool {
    stem(path).starts_with('.') || workbook_of_marker(path).is_some() || helper_file(path).is_some()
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
