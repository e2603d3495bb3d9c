//! Finds the workbook's *siblings*: other copies of it in the same folder, which may have games
//! that it lacks.
//!
//! All copies of a workbook store the same identity, even if two people saved one template under
//! their own names. Only the file name shows whose a copy is. So a copy that may belong to someone
//! else is reported to the user, but never merged.
//!
//! The *stamp* is hidden text on the `Game` sheet that identifies the workbook and lists its games.
//! A *waiting file* holds the games that were saved while the workbook was open.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::disk;
use super::loaded_files::LoadedFile;
use super::paths::{WorkbookPaths, has_extension};
use crate::error::Problem;
use crate::workbook::copies::CopyKind;
use crate::workbook::games::Games;
use crate::workbook::ledger::Tag;
use crate::workbook::notice::Notice;
use crate::workbook::read::{self, SavedFile};

/// Matches the suffix that a file sync program adds to the name of a conflicted copy.
///
/// It covers Dropbox, Nextcloud and Seafile in any language, Google Drive, Syncthing, ownCloud, and
/// OneDrive on a computer that still has its default Windows name.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static CONFLICT_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)^(\.waiting-\d+)?( \(.*[ck]onfli.*\)| ?\[conflict.*\]|\.sync-conflict-.+|_conflict-.+|-(desktop|laptop)-[0-9a-z]+(-\d+)?)$";
    Regex::new(pattern).expect("a valid pattern")
});

/// What another .xlsx file in the workbook's folder is, judged by its name.
#[derive(Clone, Copy, PartialEq)]
enum SiblingKind {
    /// A copy that a file sync program made, because two computers had both changed the workbook.
    ConflictedCopy,
    /// A waiting file (games saved while a workbook was open) whose workbook no longer exists,
    /// probably because it was renamed.
    OrphanedWaiting,
    /// A waiting file that belongs to another workbook which still exists, as happens after Save
    /// As.
    WaitingForAnother,
    Backup,
    Other,
}

/// Another copy of the workbook in the same folder.
pub(super) struct Sibling {
    kind: SiblingKind,
    /// The parsed file, or the error message for a conflicted copy that could not be read. The user
    /// is told about that error.
    copy: Result<LoadedFile, String>,
}

/// A copy in the workbook's folder that no earlier save has looked at.
pub(super) struct NewSibling {
    /// A checksum of the file's name and size. It is stored in the workbook's stamp, so that later
    /// saves neither read nor report this file again.
    pub tag: Tag,
    pub notice: Option<Notice>,
}

/// Returns the conflicted copies, and the waiting files of other workbooks, that no earlier save
/// has looked at. Each has a notice if the user should know about it.
pub(super) fn find_new(paths: &WorkbookPaths, games: &Games) -> Vec<NewSibling> {
    let mut new_siblings: Vec<NewSibling> = Vec::new();
    for (path, kind) in list(paths) {
        let size = fs::metadata(&path).map_or(0, |file| file.len());
        let tag = crc32fast::hash(format!("{} {size}", stem(&path)).as_bytes());
        if !matches!(kind, SiblingKind::Backup | SiblingKind::Other) && !games.stamp.ledger.has(tag)
        {
            let notice = Sibling::read(path, kind, games).and_then(|copy| copy.notice(games));
            new_siblings.push(NewSibling { tag, notice });
        }
    }
    new_siblings
}

/// Returns every copy in the folder that has games which are not in `games`, and every conflicted
/// copy that could not be read.
pub(super) fn with_unseen_games(paths: &WorkbookPaths, games: &Games) -> Vec<Sibling> {
    let read = |(path, kind): (PathBuf, SiblingKind)| Sibling::read(path, kind, games);
    let siblings = list(paths).into_iter().filter_map(read);
    siblings
        .filter(|sibling| sibling.notice(games).is_some())
        .collect()
}

impl Sibling {
    /// Reads a file in the workbook's folder. Returns `None` if it is not a copy of this workbook,
    /// which is usually decided from its stamp alone, without reading its history.
    fn read(path: PathBuf, mut kind: SiblingKind, games: &Games) -> Option<Self> {
        let read = || -> Result<Option<SavedFile>, Problem> {
            let bytes = disk::read(&path)?;
            let identity = || read::read_without_history(bytes.clone())?.1.identity;
            let is_related = matches!(kind, SiblingKind::ConflictedCopy | SiblingKind::Backup)
                || identity() == games.stamp.identity;
            is_related.then(|| SavedFile::read(bytes)).transpose()
        };
        let copy = match read().transpose()? {
            Ok(file) => {
                if kind == SiblingKind::OrphanedWaiting && !file.is_waiting() {
                    kind = SiblingKind::Other;
                }
                Ok(LoadedFile {
                    path,
                    is_untouched: file.is_sealed,
                    parsed: Arc::new(file),
                })
            }
            Err(problem) if kind == SiblingKind::ConflictedCopy => {
                Err(problem.at(&path).to_string())
            }
            Err(_) => return None,
        };
        Some(Self { kind, copy })
    }

    /// Returns the file if its name shows that its games belong in this workbook. That is true of a
    /// conflicted copy, and of a waiting file whose workbook is gone.
    pub fn mergeable(&self) -> Option<&LoadedFile> {
        let is_ours = matches!(
            self.kind,
            SiblingKind::ConflictedCopy | SiblingKind::OrphanedWaiting
        );
        self.copy.as_ref().ok().filter(|_| is_ours)
    }

    pub fn copy_kind(&self) -> CopyKind {
        if self.kind == SiblingKind::ConflictedCopy {
            CopyKind::Conflicted
        } else {
            CopyKind::SameHistory
        }
    }

    pub fn is_orphaned_waiting(&self) -> bool {
        self.kind == SiblingKind::OrphanedWaiting
    }

    /// Returns the notice that tells the user about this file, or `None` if `ours` has seen all its
    /// games.
    pub fn notice(&self, ours: &Games) -> Option<Notice> {
        let (theirs, file) = match &self.copy {
            Ok(copy) => (&copy.parsed.games, copy.path.clone()),
            Err(error) => return Some(Notice::Unread(error.clone())),
        };
        match ours.unseen_games_in(theirs, self.copy_kind()).len() {
            0 => None,
            games if self.mergeable().is_some() => Some(Notice::Recoverable { games, file }),
            games if ours.is_same_workbook(theirs) => Some(Notice::Elsewhere { games, file }),
            _ => Some(Notice::Former(file)),
        }
    }
}

/// Lists the other .xlsx files in the workbook's folder, each classified by its name. Returns an
/// empty list if the folder cannot be read.
fn list(paths: &WorkbookPaths) -> Vec<(PathBuf, SiblingKind)> {
    let entries = fs::read_dir(paths.folder()).into_iter().flatten().flatten();
    let mut others: Vec<PathBuf> = entries
        .map(|entry| paths.real.with_file_name(entry.file_name()))
        .collect();
    others.retain(|path| has_extension(path, "xlsx") && !stem(path).starts_with(['.', '~']));
    // A workbook's extension can have any letter case, and so can that of its waiting file.
    let extensions: BTreeSet<OsString> = others
        .iter()
        .filter_map(|path| Some(path.extension()?.to_owned()))
        .collect();
    others.retain(|path| *path != paths.real);
    others.sort();
    let with_kind = |path: PathBuf| {
        let kind = classify(&path, &stem(&paths.real), &extensions);
        (path, kind)
    };
    others.into_iter().map(with_kind).collect()
}

/// Decides from its name what a file in the folder is. `extensions` has each spelling of `xlsx`
/// that occurs in the folder.
fn classify(path: &Path, our_stem: &str, extensions: &BTreeSet<OsString>) -> SiblingKind {
    let workbook_exists = |name: &str| {
        let without_extension = path.with_file_name(name);
        extensions
            .iter()
            .any(|extension| without_extension.with_added_extension(extension).exists())
    };
    let stem = stem(path);
    let suffix = stem.strip_prefix(our_stem).unwrap_or_default();
    if suffix.starts_with(".backup") {
        return SiblingKind::Backup;
    }
    match stem
        .rsplit_once(".waiting-")
        .filter(|(_, number)| number.parse::<u32>().is_ok())
    {
        Some((workbook, _)) if workbook == our_stem => SiblingKind::Other,
        Some((workbook, _)) if workbook_exists(workbook) => SiblingKind::WaitingForAnother,
        Some(_) => SiblingKind::OrphanedWaiting,
        None if !suffix.is_empty() && CONFLICT_SUFFIX.is_match(suffix) => {
            SiblingKind::ConflictedCopy
        }
        None => SiblingKind::Other,
    }
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
