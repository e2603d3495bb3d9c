//! Finds the workbook's *siblings*: the other files in its folder that may have games which it
//! lacks. The table in `sources.rs` says which are merged, and which are only mentioned.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::disk;
use super::loaded_files::LoadedFiles;
use super::names::{WAITING, helper_file, is_side_file, stem};
use super::paths::WorkbookPaths;
use super::plan::{OtherFile, Plan};
use super::sources::{Source, Treatment, treatment};
use crate::error::{Error, Problem};
use crate::workbook::games::Games;
use crate::workbook::merge::{Merge, Presence};
use crate::workbook::notice::Notice;
use crate::workbook::read::read_without_history;
use crate::workbook::stamp::{Relation, SeenFile, Stamp};

/// Matches the suffix that a sync program adds to a file's name after a conflict.
///
/// It covers Dropbox, Nextcloud and Seafile in any language, Google Drive, Syncthing, ownCloud, and
/// OneDrive on a computer that still has its default Windows name.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static CONFLICT_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)^(\.waiting-\d+)?( \(.*[ck]onfli.*\)| ?\[conflict.*\]|\.sync-conflict-.+|_conflict-.+|-(desktop|laptop)-[0-9a-z]+(-\d+)?)$";
    Regex::new(pattern).expect("a valid pattern")
});

/// The siblings that were read, sorted by what is to be done with their games.
#[derive(Default)]
pub(super) struct Siblings {
    pub to_merge: Vec<OtherFile>,
    to_mention: Vec<OtherFile>,
    /// A notice for each conflicted copy that could not be read.
    unread: Vec<Notice>,
}

/// Reads the games of any workbook file as `stats` would, so with those in its own waiting files.
pub(super) fn read(path: &Path) -> Result<OtherFile, Error> {
    let paths = WorkbookPaths::new(path);
    let (loaded, errors) = LoadedFiles::default().reload(&paths, None);
    let obstacle = errors.fail_if_fatal(&paths)?.unwrap_or(Problem::Missing);
    let file = loaded.workbook.as_ref().ok_or_else(|| obstacle.at(path))?;
    Ok(OtherFile {
        path: path.to_owned(),
        parsed: file.parsed.clone(),
        games: Plan::new(&loaded).games,
    })
}

/// Reads every sibling of the workbook `games` that the command `recover` merges or mentions.
pub(super) fn find_all(paths: &WorkbookPaths, games: &Games) -> Siblings {
    let mut siblings = Siblings::default();
    for (path, source) in list(paths) {
        siblings.add(&path, source, &games.stamp, true);
    }
    siblings
}

/// Returns the notices of an ordinary save about the siblings that have changed since the last one.
/// The stamp of `games` remembers each file, so that it is not read or mentioned again.
pub(super) fn mention_changed(paths: &WorkbookPaths, games: &mut Games) -> Vec<Notice> {
    let mut siblings = Siblings::default();
    let mut seen_files: BTreeMap<u32, SeenFile> = BTreeMap::new();
    for (path, source) in list(paths) {
        // Files with an unrelated name are not even opened, because there may be thousands.
        if treatment(source, Relation::Same, false) == Treatment::Ignore {
            continue;
        }
        let name: u32 = crc32fast::hash(stem(&path).as_bytes());
        let mut seen = games
            .stamp
            .seen_files
            .get(&name)
            .copied()
            .unwrap_or_default();
        let metadata = fs::metadata(&path).map(|file| (file.len(), file.modified().ok()));
        let state: u32 = crc32fast::hash(format!("{:?}", metadata.ok()).as_bytes());
        if state != seen.state {
            let mut changed = Siblings::default();
            changed.add(&path, source, &games.stamp, false);
            siblings.unread.append(&mut changed.unread);
            // A file that was only saved again has no further game, and is not mentioned twice.
            if let Some(mut file) = changed.to_mention.pop() {
                file.games = file.games.retagged_like(games);
                let mut new = games.tags_in(&file.games, &[Presence::New]);
                let last_game = new.pop().unwrap_or(0);
                if last_game != seen.last_game {
                    siblings.to_mention.push(file);
                }
                seen.last_game = last_game;
            }
        }
        seen_files.insert(name, SeenFile { state, ..seen });
    }
    games.stamp.seen_files = seen_files;
    siblings.notices(games)
}

/// Returns the file that a missing workbook has probably been renamed to, or `None` if there is
/// none. That is a copy of the workbook in the same folder that has everything of the last save.
/// Only the files that `is_candidate` accepts are read.
pub(super) fn find_renamed(
    paths: &WorkbookPaths,
    is_candidate: impl Fn(&Path) -> bool,
) -> Option<PathBuf> {
    if paths.real.exists() {
        return None;
    }
    let last: Stamp = stamp_of(&paths.spare())?;
    let has_last_save = |path: &Path| stamp_of(path).is_some_and(|stamp| stamp.covers(&last));
    let is_renamed =
        |path: &PathBuf| is_candidate(path) && !is_side_file(path) && has_last_save(path);
    paths.other_files().into_iter().find(is_renamed)
}

/// Returns a notice that names the workbook's backups which hold any game, or `None` if none does.
/// That includes the backups and the spare from before the workbook `games` was renamed.
pub(super) fn backups_with_games(paths: &WorkbookPaths, games: &Games) -> Option<Notice> {
    let our_name: String = stem(&paths.real).to_lowercase();
    let mut backups: Vec<PathBuf> = Vec::new();
    for (path, source) in list(paths) {
        if source == Source::Backup
            && let Ok(file) = read(&path)
            && !file.games.records.is_empty()
            && (helper_file(&path).is_some_and(|(name, _)| name == our_name)
                || games.stamp.relation_to(&file.games.stamp) == Relation::Same)
        {
            backups.push(path);
        }
    }
    (!backups.is_empty()).then_some(Notice::BackupsKept(backups))
}

impl Siblings {
    /// Reads the file at `path` into these lists, unless the workbook with the stamp `ours` has to
    /// ignore it.
    fn add(&mut self, path: &Path, source: Source, ours: &Stamp, is_recovery: bool) {
        let relation = stamp_of(path).map_or(Relation::Unrelated, |stamp| ours.relation_to(&stamp));
        let list = match treatment(source, relation, is_recovery) {
            Treatment::Merge(_) => &mut self.to_merge,
            Treatment::Mention => &mut self.to_mention,
            Treatment::Ignore => return,
        };
        match read(path) {
            Ok(file) => list.push(file),
            Err(error) if source == Source::ConflictedCopy => {
                self.unread.push(Notice::Unread(error.to_string()));
            }
            Err(_) => {}
        }
    }

    /// Returns the notices about the siblings that have games which `ours` lacks, and about those
    /// that could not be read. The file with the most such games comes first, and a file gets no
    /// notice if the files before it have all of its missing games.
    pub fn notices(self, ours: &Games) -> Vec<Notice> {
        let mut files: Vec<(usize, PathBuf, Games)> = Vec::new();
        for file in self.to_mention {
            let theirs: Games = file.games.retagged_like(ours);
            let new: usize = ours.tags_in(&theirs, &[Presence::New]).len();
            files.push((new, file.path, theirs));
        }
        files.sort_by_key(|&(games, ..)| Reverse(games));

        let mut notices: Vec<Notice> = self.unread;
        let mut all: Option<Games> = None;
        for (games, file, theirs) in files {
            let all = all.get_or_insert_with(|| ours.clone());
            if all.merge_from(&theirs.retagged_like(all), Merge::NewGames) > 0 {
                notices.push(Notice::Recoverable { games, file });
            }
        }
        notices
    }
}

/// Reads the stamp of the file at `path` without reading its history. Returns `None` if that fails.
fn stamp_of(path: &Path) -> Option<Stamp> {
    Some(read_without_history(disk::read(path).ok()?)?.1)
}

/// Lists the other files in the workbook's folder, each classified by its name. It leaves out the
/// files that every save reads anyway, and the backups of other workbooks that still exist.
fn list(paths: &WorkbookPaths) -> Vec<(PathBuf, Source)> {
    let our_name: String = stem(&paths.real).to_lowercase();
    let files: Vec<PathBuf> = paths.other_files();
    let orphans: HashSet<PathBuf> = paths.orphans(&files).into_iter().collect();
    let classify = |path: PathBuf| {
        let name: String = stem(&path).to_lowercase();
        let source = match (helper_file(&path), name.strip_prefix(&our_name)) {
            (Some((workbook, WAITING)), _) if workbook == our_name => return None,
            (Some((_, WAITING)), _) if orphans.contains(&path) => Source::OrphanedWaiting,
            (Some((_, WAITING)), _) => Source::WaitingForAnother,
            (Some((workbook, _)), _) if workbook == our_name || orphans.contains(&path) => {
                Source::Backup
            }
            (Some(_), _) => return None,
            (None, Some(suffix)) if CONFLICT_SUFFIX.is_match(suffix) => Source::ConflictedCopy,
            (None, Some(_)) => Source::SimilarName,
            (None, None) => Source::Other,
        };
        Some((path, source))
    };
    files.into_iter().filter_map(classify).collect()
}
