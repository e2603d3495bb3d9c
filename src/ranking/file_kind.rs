//! Classifies a submitted file by its name, or by its first bytes if it has no extension.

use std::io::Read;
use std::path::Path;

use crate::workbook::store::names::{
    has_extension, is_read_with_workbook, is_side_file, workbook_of_marker,
};

const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];
/// The names of system files and folders to ignore. Names that start with a dot are ignored too.
const SYSTEM_FILES: [&str; 4] = ["__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini"];
/// The most characters that an extension can have. This helps to tell an extension from the rest of
/// a name that contains a dot.
const LONGEST_EXTENSION: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileKind {
    Workbook,
    Zip,
    /// A file without an extension whose first bytes are those of a workbook or a zip.
    NoExtension,
    /// A stub that iCloud leaves in place of a workbook or zip that has not been downloaded yet.
    CloudPlaceholder,
    /// A file that cannot be ranked, such as a PDF. It is listed for the teacher.
    Other,
    /// A [waiting file] or a spare. It is read together with its workbook, and not by itself.
    ///
    /// [waiting file]: crate::workbook::store::waiting
    Helper,
    /// A hidden file, a system file or a backup, which is skipped without a message.
    Ignored,
}

impl FileKind {
    /// Returns whether a file of this kind has to be opened and read.
    pub fn needs_contents(self) -> bool {
        matches!(
            self,
            Self::Workbook | Self::Zip | Self::NoExtension | Self::Helper
        )
    }
}

/// Decides what kind of file `file` is.
///
/// `is_there` tells whether another path exists among the submitted files, which shows whether a
/// backup's workbook is present. `open` is called only if the file's first bytes are needed.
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
    if let Some(workbook) = workbook_of_marker(file) {
        // A pupil may have picked the marker in place of the workbook, so it is listed.
        return if is_there(&workbook) || by_extension(&workbook) != FileKind::Workbook {
            FileKind::Ignored
        } else {
            FileKind::Other
        };
    } else if is_hidden_or_system(&name) {
        return if is_read_with_workbook(file) {
            FileKind::Helper
        } else {
            FileKind::Ignored
        };
    }
    match by_extension(file) {
        FileKind::Workbook if is_side_file(file) => {
            let workbook = file
                .with_extension("")
                .with_extension(file.extension().unwrap_or_default());
            // A backup without its workbook may be all that a pupil handed in, so it is listed.
            if !is_there(&workbook) {
                FileKind::Other
            } else if is_read_with_workbook(file) {
                FileKind::Helper
            } else {
                FileKind::Ignored
            }
        }
        FileKind::NoExtension if !open().is_some_and(has_workbook_signature) => FileKind::Other,
        kind => kind,
    }
}

/// Returns whether a file or folder name is that of a hidden or system item, which a ranking
/// ignores.
pub(super) fn is_hidden_or_system(name: &str) -> bool {
    name.starts_with('.')
        || SYSTEM_FILES
            .iter()
            .any(|system_file| name.eq_ignore_ascii_case(system_file))
}

/// Returns whether a folder or a zip is this program's download, or the folder in which it saves.
pub(super) fn is_our_folder(name: &str) -> bool {
    let version = name.strip_prefix("number-guess-").unwrap_or_default();
    name == "output"
        || version
            .trim_start_matches(char::is_numeric)
            .starts_with('.')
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

/// Returns the last part of a path, without its extension if that is a workbook's or a zip's.
pub(super) fn name_without_extension(path: &Path) -> String {
    let name = match by_extension(path) {
        FileKind::Workbook | FileKind::Zip => path.file_stem(),
        _ => path.file_name(),
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns whether the contents start like a zip archive (as .xlsx and .ods files do) or like an
/// .xls file.
fn has_workbook_signature(mut contents: impl Read) -> bool {
    let mut start = [0; 4];
    contents.read_exact(&mut start).is_ok() && matches!(&start, b"PK\x03\x04" | b"\xD0\xCF\x11\xE0")
}
