//! Finds the workbook's *siblings*: other copies of it in the same folder, which may have games
//! that it lacks.
//!
//! All copies of a workbook store the same [identity], even if two people saved one template under
//! their own names. Only the file name shows whose a copy is. So a copy that may belong to someone
//! else is reported to the user, and is merged only if the user names it.
//!
//! [identity]: crate::workbook::stamp::Stamp::identity

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::disk;
use super::loaded_files::LoadedFile;
use super::paths::{BACKUP, WorkbookPaths, is_side_file, stem, workbook_of_waiting_file};
use crate::workbook::copies::CopyKind;
use crate::workbook::games::Games;
use crate::workbook::ledger::{Fact, Tag};
use crate::workbook::notice::Notice;
use crate::workbook::read;
use crate::workbook::stamp::Stamp;

/// Matches the suffix that a file sync program adds to the name of a [conflicted copy].
///
/// It covers Dropbox, Nextcloud and Seafile in any language, Google Drive, Syncthing, ownCloud, and
/// OneDrive on a computer that still has its default Windows name.
///
/// [conflicted copy]: crate::workbook::copies::CopyKind::Conflicted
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
    Backup,
    /// Any other file whose name begins with the workbook's name, such as `NAME 2.xlsx`.
    SimilarName,
    /// A [waiting file] of a workbook with another name. It is a sibling after a Save As.
    ///
    /// [waiting file]: crate::workbook::store::waiting
    WaitingForAnother,
    Other,
}

/// The siblings that were found in the workbook's folder.
#[derive(Default)]
pub(super) struct Siblings {
    /// The conflicted copies. Their names show that their games belong in this workbook.
    pub conflicted: Vec<LoadedFile>,
    others: Vec<LoadedFile>,
    /// A notice for each conflicted copy that could not be read.
    unread: Vec<Notice>,
}

/// The notices about the siblings that no earlier save has looked at, and the tags that mark those
/// files as seen.
#[derive(Default)]
pub(super) struct NewSiblings {
    /// The tags to add to the [ledger], so that later saves neither read nor report these files
    /// again.
    ///
    /// [ledger]: crate::workbook::ledger
    pub tags: Vec<Tag>,
    pub notices: Vec<Notice>,
}

/// Looks at the siblings that are new or have changed since the last save. Files with an unrelated
/// name are not read, because the folder may hold thousands of them.
pub(super) fn find_new(paths: &WorkbookPaths, games: &Games) -> NewSiblings {
    let ledger = &games.stamp.ledger;
    let (mut siblings, mut tags) = (Siblings::default(), Vec::new());
    for (path, kind) in list(paths) {
        let size = fs::metadata(&path).map_or(0, |file| file.len());
        let seen = Fact::FileSeen(&stem(&path), size).tag();
        if kind != SiblingKind::Other && !ledger.has(seen) {
            tags.push(seen);
            siblings.add_if_related(&path, kind, games);
        }
    }
    let mut notices = siblings.unread;
    for copy in siblings.conflicted.into_iter().chain(siblings.others) {
        let unseen = games.unseen_games_in(&copy.parsed.games, CopyKind::Conflicted);
        let Some(&(_, newest)) = unseen.last() else {
            continue;
        };
        // A file that was only saved again has no new game, and is not mentioned a second time.
        let mentioned = Fact::FileMentioned(&stem(&copy.path), newest).tag();
        if !ledger.has(mentioned) {
            tags.push(mentioned);
            notices.push(Notice::Recoverable {
                games: unseen.len(),
                file: copy.path,
            });
        }
    }
    NewSiblings { tags, notices }
}

/// Returns the file that a missing workbook has probably been renamed to, or `None` if there is
/// none. That is another workbook in the folder which has the spare's identity, and whose ledger
/// lists every tag in the spare's ledger.
pub(super) fn find_renamed(paths: &WorkbookPaths) -> Option<PathBuf> {
    let last = stamp_of(&paths.spare())?;
    let is_the_same = |path: &PathBuf| {
        !is_side_file(path)
            && stamp_of(path).is_some_and(|stamp| {
                stamp.identity == last.identity && stamp.ledger.has_all_of(&last.ledger)
            })
    };
    paths.other_workbooks().into_iter().find(is_the_same)
}

/// Returns a notice that names the backups which hold any game, or `None` if none does.
pub(super) fn backups_with_games(paths: &WorkbookPaths) -> Option<Notice> {
    let has_games = |path: &PathBuf| {
        LoadedFile::read(path).is_ok_and(|file| !file.parsed.games.records.is_empty())
    };
    let backups: Vec<PathBuf> = list(paths)
        .into_iter()
        .filter(|&(_, kind)| kind == SiblingKind::Backup)
        .map(|(path, _)| path)
        .filter(has_games)
        .collect();
    (!backups.is_empty()).then_some(Notice::BackupsKept(backups))
}

impl Siblings {
    /// Reads every sibling that may have games which are not in `games`. The backups of a workbook
    /// that was at this path before are included.
    pub fn find_all(paths: &WorkbookPaths, games: &Games) -> Self {
        let mut siblings = Self::default();
        for (path, kind) in list(paths) {
            match kind {
                SiblingKind::Backup => siblings.others.extend(LoadedFile::read(&path).ok()),
                _ => siblings.add_if_related(&path, kind, games),
            }
        }
        siblings
    }

    /// Reads the file at `path` into this list of siblings if it may have games that are missing
    /// from `games`.
    ///
    /// A [conflicted copy](CopyKind::Conflicted) is always read. Any other file is read only if it
    /// is a copy of the same workbook, and its [ledger](crate::workbook::ledger) lists a game or a
    /// reset that `games` has never had.
    fn add_if_related(&mut self, path: &Path, kind: SiblingKind, games: &Games) {
        if kind == SiblingKind::ConflictedCopy {
            match LoadedFile::read(path) {
                Ok(copy) => self.conflicted.push(copy),
                Err(problem) => self
                    .unread
                    .push(Notice::Unread(problem.at(path).to_string())),
            }
        } else if let Some(stamp) = stamp_of(path)
            && stamp.identity == games.stamp.identity
            && !games.stamp.ledger.has_all_of(&stamp.ledger)
        {
            self.others.extend(LoadedFile::read(path).ok());
        }
    }

    /// Returns the notices about the siblings that have games which `ours` lacks, and about those
    /// that could not be read. The file with the most such games comes first, and a file gets no
    /// notice if the files before it have all of its missing games.
    pub fn notices(&self, ours: &Games) -> Vec<Notice> {
        let unseen = |copy: &LoadedFile| {
            ours.unseen_games_in(&copy.parsed.games, CopyKind::Conflicted)
                .len()
        };
        let copies = self.conflicted.iter().chain(&self.others);
        let mut copies = Vec::from_iter(copies.map(|copy| (unseen(copy), copy)));
        copies.sort_by_key(|&(games, _)| Reverse(games));

        let mut notices = self.unread.clone();
        let mut all: Option<Games> = None;
        for (games, copy) in copies {
            let (theirs, file) = (&copy.parsed.games, copy.path.clone());
            let all = all.get_or_insert_with(|| ours.clone());
            if all.merge_from(theirs, CopyKind::Conflicted) > 0 {
                notices.push(Notice::Recoverable { games, file });
            }
        }
        notices
    }
}

/// Reads the stamp of the file at `path` without reading its history. Returns `None` if that fails.
fn stamp_of(path: &Path) -> Option<Stamp> {
    Some(read::read_without_history(disk::read(path).ok()?)?.1)
}

/// Lists the other .xlsx files in the workbook's folder, each classified by its name. The waiting
/// files that have the workbook's own name are left out.
fn list(paths: &WorkbookPaths) -> Vec<(PathBuf, SiblingKind)> {
    let our_stem = stem(&paths.real).to_lowercase();
    let with_kind = |path: PathBuf| {
        let stem = stem(&path).to_lowercase();
        let kind = match (
            workbook_of_waiting_file(&stem),
            stem.strip_prefix(&our_stem),
        ) {
            (Some(workbook), _) if workbook == our_stem => return None,
            (Some(_), _) => SiblingKind::WaitingForAnother,
            (None, Some(suffix)) if suffix.starts_with(&format!(".{BACKUP}")) => {
                SiblingKind::Backup
            }
            (None, Some(suffix)) if CONFLICT_SUFFIX.is_match(suffix) => SiblingKind::ConflictedCopy,
            (None, Some(_)) => SiblingKind::SimilarName,
            (None, None) => SiblingKind::Other,
        };
        Some((path, kind))
    };
    paths
        .other_workbooks()
        .into_iter()
        .filter_map(with_kind)
        .collect()
}
