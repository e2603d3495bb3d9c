//! Sorts what a folder or a zip holds by its name, and by its first bytes if the name has no say.

use std::io::Read;
use std::path::Path;

use crate::workbook::store::{has_extension, is_side_file};

const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];
/// Besides every name that starts with a dot or with Excel's `~$`.
const SYSTEM_FILES: [&str; 4] = ["__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini"];
/// What follows the dot in `Anna M. Smith` is no extension.
const LONGEST_EXTENSION: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileKind {
    Workbook,
    Zip,
    /// It has no extension, and begins as a workbook or a zip does.
    NoExtension,
    /// A workbook or zip that is still in the cloud.
    CloudPlaceholder,
    Other,
    /// It needs no mention.
    Ignored,
}

impl FileKind {
    /// Whether the contents of such a file are needed.
    pub fn needs_contents(self) -> bool {
        matches!(self, Self::Workbook | Self::Zip | Self::NoExtension)
    }
}

/// `is_there` says whether a path names another of the files, and `open` gives this one's contents.
pub(super) fn classify<R: Read>(
    file: &Path,
    is_there: impl Fn(&Path) -> bool,
    open: impl FnOnce() -> Option<R>,
) -> FileKind {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    if let Some(absent) = name
        .strip_prefix('.')
        .and_then(|name| name.strip_suffix(".icloud"))
    {
        return match by_extension(Path::new(absent)) {
            FileKind::Workbook | FileKind::Zip => FileKind::CloudPlaceholder,
            _ => FileKind::Other,
        };
    }
    if is_hidden_or_system(&name) {
        return FileKind::Ignored;
    }
    match by_extension(file) {
        FileKind::Workbook if is_side_file(file) => {
            let workbook = file
                .with_extension("")
                .with_extension(file.extension().unwrap_or_default());
            // On its own, it may be all that a pupil handed in.
            if is_there(&workbook) {
                FileKind::Ignored
            } else {
                FileKind::Other
            }
        }
        FileKind::NoExtension if !open().is_some_and(has_workbook_signature) => FileKind::Other,
        kind => kind,
    }
}

/// For the name of a file or of a folder.
pub(super) fn is_hidden_or_system(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || SYSTEM_FILES
            .iter()
            .any(|system_file| name.eq_ignore_ascii_case(system_file))
}

pub(super) fn by_extension(file: &Path) -> FileKind {
    let extension = file.extension().unwrap_or_default().as_encoded_bytes();
    let is_extension = (1..=LONGEST_EXTENSION).contains(&extension.len())
        && extension.iter().all(u8::is_ascii_alphanumeric);
    if WORKBOOK_EXTENSIONS
        .iter()
        .any(|known| has_extension(file, known))
    {
        FileKind::Workbook
    } else if has_extension(file, "zip") {
        FileKind::Zip
    } else if is_extension {
        FileKind::Other
    } else {
        FileKind::NoExtension
    }
}

/// The name of a file or folder, less an extension that we know.
pub(super) fn name_without_extension(path: &Path) -> String {
    let name = match by_extension(path) {
        FileKind::Workbook | FileKind::Zip => path.file_stem(),
        _ => path.file_name(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it begins as a zip does, and so as an .xlsx or .ods, or else as an .xls.
fn has_workbook_signature(mut contents: impl Read) -> bool {
    let mut start = [0; 4];
    contents.read_exact(&mut start).is_ok() && matches!(&start, b"PK\x03\x04" | b"\xD0\xCF\x11\xE0")
}
