//! Decides what a save will write, from the files that were read and the requested change. This
//! module does no I/O.
//!
//! The plan merges in the games from the [spare] and from the [waiting files].
//!
//! [spare]: crate::workbook::store::loaded_files::Spare
//! [waiting files]: crate::workbook::store::waiting

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::loaded_files::{LoadedFile, LoadedFiles};
use super::sources::{Source, Treatment, treatment};
use crate::coach::Coach;
use crate::game::Game;
use crate::workbook::games::Games;
use crate::workbook::ledger::Tag;
use crate::workbook::merge::{Merge, Presence};
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, ScannedSheets};
use crate::workbook::sheets::Contents;
use crate::workbook::stamp::Relation;
use crate::workbook::write::{Edit, HistoryChange};
use crate::workbook::{DailyNumber, LocalTime, Record};

/// A change that a caller wants to make to the workbook.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    AddGame {
        game: &'a Game,
        played: LocalTime,
        /// The day's number that the game was a try at, if it was played as today's number.
        daily: Option<DailyNumber>,
    },
    ClearGuessTable,
    ClearAll,
    /// Adds games from these files, which stay as they are. With no files, the save only merges
    /// the waiting files, as every save does.
    Merge(&'a [OtherFile], Merge),
}

/// Another workbook file whose games may be merged.
pub(super) struct OtherFile {
    pub path: PathBuf,
    pub parsed: Arc<SavedFile>,
    /// The file's games, including those in its own waiting files.
    pub games: Games,
}

/// The spare or a waiting file, after it was merged. A save would overwrite or remove it.
pub(super) struct MergedFile {
    pub file: LoadedFile,
    pub relation: Relation,
    /// The tags of its games that were not merged, although the workbook has never had them.
    left_out: Vec<Tag>,
    /// The tags of its games that were not merged, because the owner has probably deleted them.
    assumed_deleted: Vec<Tag>,
}

/// The games that the workbook should hold after a save, the files that become unnecessary, and the
/// notices for the user.
pub(super) struct Plan<'a> {
    pub loaded: &'a LoadedFiles,
    /// The games after the save: those already in the workbook file, followed by the new ones.
    pub games: Games,
    /// Whether the workbook file must be written, because it lacks a game or a reset.
    pub is_changed: bool,
    /// The waiting file with the most recent game or reset, if the workbook does not have that yet.
    pub latest_waiting: Option<&'a LoadedFile>,
    /// The waiting files, which can be removed once the workbook has been written.
    pub waiting: Vec<MergedFile>,
    /// The spare, if it had to be compared with the workbook game by game.
    spare: Option<MergedFile>,
    /// Whether the workbook file may be an older or a partial version of the last save.
    may_be_incomplete: bool,
    /// The notices about merged and restored games. They apply only if the workbook itself is
    /// written.
    pub merge_notices: Vec<Notice>,
    /// The notices that apply whether the save goes to the workbook or to a waiting file.
    pub general_notices: Vec<Notice>,
    sheets: ScannedSheets,
    /// How many of `games` already have a row in the workbook file, or `None` if all its rows are
    /// to be cleared.
    games_in_file: Option<usize>,
}

impl<'a> Plan<'a> {
    /// Creates a plan that only merges the spare and the waiting files into the workbook. Commands
    /// that only read use this plan's games, without saving.
    pub fn new(loaded: &'a LoadedFiles) -> Self {
        let workbook: Option<&SavedFile> = loaded.parsed_workbook();
        let games: Games = workbook.map_or_else(Games::empty, |file| file.games.tagged());
        let mut plan = Self {
            loaded,
            is_changed: workbook.is_none() && !loaded.waiting.is_empty(),
            latest_waiting: None,
            waiting: Vec::new(),
            spare: None,
            may_be_incomplete: false,
            merge_notices: Vec::new(),
            general_notices: Vec::new(),
            sheets: ScannedSheets::default(),
            games_in_file: Some(games.records.len()),
            games,
        };
        // If games are never saved in this kind of file, any spare or waiting files belong to an
        // earlier workbook at the same path.
        if workbook.is_none_or(SavedFile::keeps_a_history) {
            plan.merge_own_files(workbook);
            plan.forget_assumed_deletions();
        }
        plan.games.stamp.waiting_from = None;
        plan
    }

    /// Tells our sheets from the owner's copies of them, and restores what the workbook has lost
    /// since the last save: its stamp, its games and its manifests. Then merges the waiting files.
    fn merge_own_files(&mut self, workbook: Option<&SavedFile>) {
        let (loaded, no_sheets) = (self.loaded, ScannedSheets::default());
        let last = loaded
            .spare
            .as_ref()
            .map_or(&no_sheets, |spare| &spare.sheets);
        self.sheets = workbook
            .map_or(&no_sheets, |file| &file.sheets)
            .without_copies(last);
        let spare: Option<&LoadedFile> = loaded
            .spare
            .iter()
            .flat_map(|spare| &spare.full_copy)
            .next();
        let sources = Vec::from_iter(
            (spare.map(|file| (file, Source::Spare)).into_iter())
                .chain(loaded.waiting.iter().map(|file| (file, Source::Waiting))),
        );

        let repair = workbook.and_then(|workbook| self.repair_stamp(workbook, &sources, last));
        if let Some(table) = self.sheets.guess_table() {
            self.games.guess_table = table;
        }
        let (mut restored, mut moved, mut is_stale) = (0, 0, false);
        for (index, (file, source)) in sources.into_iter().enumerate() {
            let theirs: Games = file.parsed.games.tagged().retagged_like(&self.games);
            let has_news = !self.games.stamp.ledger.has_all_of(&theirs.stamp.ledger);
            let (added, mut merged) = self.merge_own_file(file, source, &theirs);
            if let Some((_, assumed_deleted)) = repair.as_ref().filter(|(from, _)| *from == index) {
                merged.assumed_deleted.extend(assumed_deleted);
            }
            let is_merged = added > 0 || (has_news && merged.relation == Relation::Same);
            self.is_changed |= is_merged;
            if source == Source::Spare {
                if loaded.is_missing {
                    self.games.stamp.replace(&theirs.stamp);
                } else {
                    self.is_changed |= self.games_only_in(&merged, &file.path).is_some();
                }
                (restored, is_stale, self.spare) = (added, has_news, Some(merged));
            } else {
                if is_merged || workbook.is_none() {
                    self.latest_waiting = Some(file);
                }
                moved += added;
                self.waiting.push(merged);
            }
        }
        self.sheets.adopt_manifests(last, is_stale);
        // A file without a `Game` sheet may be a partial export, which lacks the owner's sheets too.
        self.may_be_incomplete = is_stale || self.sheets.game.is_empty();
        self.merge_notices
            .extend((restored > 0).then_some(Notice::Restored(restored)));
        self.merge_notices
            .extend((moved > 0).then_some(Notice::MovedIn(moved)));
    }

    /// Takes the deletions that were only assumed out of the ledger. If the ledger kept them, every
    /// copy of the workbook would take them for certain, and drop those games without a backup.
    fn forget_assumed_deletions(&mut self) {
        let merged = self.spare.iter().chain(&self.waiting);
        let assumed = FxHashSet::from_iter(merged.flat_map(|file| &file.assumed_deleted));
        let deleted = &mut self.games.stamp.ledger.deleted;
        deleted.retain(|entry| !assumed.contains(&entry.tag));
    }

    /// Rebuilds the stamp if our `Game` sheet has lost it, from the first of `sources` that is a
    /// save of this workbook. Returns the index of that source, and the tags of its games that
    /// are assumed to be deleted. `last` has the sheets of the spare.
    fn repair_stamp(
        &mut self,
        workbook: &SavedFile,
        sources: &[(&LoadedFile, Source)],
        last: &ScannedSheets,
    ) -> Option<(usize, Vec<Tag>)> {
        if self.sheets.game.first().is_some_and(|tab| tab.has_stamp) {
            return None;
        }
        sources
            .iter()
            .enumerate()
            .find_map(|(index, &(file, source))| {
                let is_edit_of_last = source == Source::Spare && self.sheets.has_stats_of(last);
                let save: Games = file.parsed.games.tagged();
                let (games, assumed_deleted) =
                    workbook.games.with_stamp_of(&save, is_edit_of_last)?;
                self.games = games;
                Some((index, assumed_deleted))
            })
    }

    /// Merges `theirs`, the games of the spare or of a waiting file, as far as that file's relation
    /// to the workbook allows. Returns the number of games added, and what was left out.
    fn merge_own_file(
        &mut self,
        file: &LoadedFile,
        source: Source,
        theirs: &Games,
    ) -> (usize, MergedFile) {
        let relation: Relation = self.games.stamp.relation_to(&theirs.stamp);
        let assumed_deleted: Vec<Tag> = self.games.tags_in(theirs, &[Presence::ProbablyDeleted]);
        let added: usize = match treatment(source, relation, false) {
            Treatment::Merge(merge) => self.games.merge_from(theirs, merge),
            Treatment::Mention | Treatment::Ignore => 0,
        };
        let known = FxHashSet::from_iter(self.games.stamp.ledger.tags());
        let tags = theirs.stamp.ledger.present.iter().map(|entry| entry.tag);
        let merged = MergedFile {
            file: file.clone(),
            relation,
            left_out: tags.filter(|tag| !known.contains(tag)).collect(),
            assumed_deleted,
        };
        (added, merged)
    }

    /// Applies the requested change to the plan.
    pub fn with_change(mut self, change: Change) -> Self {
        self.is_changed |= !matches!(change, Change::Merge(..));
        match change {
            Change::AddGame {
                game,
                played,
                daily,
            } => self.games.add(game, played, daily),
            Change::ClearGuessTable => self.games.clear_guess_table(),
            Change::ClearAll => {
                self.games.clear_all();
                self.games_in_file = None;
                self.merge_notices.clear();
            }
            Change::Merge(files, merge) => {
                for file in files {
                    self.bring_games_from(file, merge);
                }
            }
        }
        self.mention_later_tries();
        self
    }

    fn bring_games_from(&mut self, file: &OtherFile, merge: Merge) {
        // The user may name one of the waiting files, and a named file is never removed.
        self.waiting
            .retain(|merged| merged.file.parsed.bytes != file.parsed.bytes);
        let theirs: Games = file.games.clone().retagged_like(&self.games);
        let games: usize = self.games.merge_from(&theirs, merge);
        if games > 0 {
            self.is_changed = true;
            let from = file.path.clone();
            self.general_notices.push(Notice::Brought { games, from });
            if file.parsed.has_owner_content() {
                self.general_notices
                    .push(Notice::OwnerContentStays(file.path.clone()));
            }
        }
    }

    /// Adds a notice for each game that does not count, if this save brings a try at its number.
    fn mention_later_tries(&mut self) {
        let added = &self.games.stamp.ledger.present[self.games_in_file.unwrap_or(0)..];
        let tried = FxHashSet::from_iter(added.iter().filter_map(|entry| entry.daily()));
        for (record, entry) in self.games.counted_and_uncounted().1 {
            if entry.daily().is_some_and(|daily| tried.contains(&daily)) {
                self.merge_notices.push(Notice::LaterTry(record.number));
            }
        }
    }

    /// Returns a notice that `backup`, a copy of `merged`, has games which the workbook will not
    /// have. Returns `None` if each game is in the workbook, or is known to be deleted from it.
    pub fn games_only_in(&self, merged: &MergedFile, backup: &Path) -> Option<Notice> {
        let file: PathBuf = backup.to_owned();
        match (self.lacking(merged).len(), merged.assumed_deleted.len()) {
            (0, 0) => None,
            (0, games) => Some(Notice::Deleted { games, file }),
            (games, _) => Some(Notice::Former { games, file }),
        }
    }

    /// Returns the spare if it must be kept as a backup before it is overwritten, because it may
    /// have a game or some of the owner's work that the workbook lacks.
    pub fn spare_to_keep(&self) -> Option<&MergedFile> {
        self.spare.as_ref().filter(|spare| {
            self.games_only_in(spare, &spare.file.path).is_some()
                || (self.may_be_incomplete && !spare.file.is_untouched)
        })
    }

    /// Returns whether every game of a waiting file will be in the workbook or in the backup of the
    /// spare, or is known to be deleted.
    pub fn saves_all_games_of(&self, waiting: &MergedFile) -> bool {
        let in_backup = self.spare.as_ref().map(|spare| self.lacking(spare));
        waiting.assumed_deleted.is_empty()
            && self
                .lacking(waiting)
                .is_subset(&in_backup.unwrap_or_default())
    }

    /// Returns the tags of the games of `merged` that the workbook will never have had.
    fn lacking(&self, merged: &MergedFile) -> FxHashSet<Tag> {
        let mut tags = FxHashSet::from_iter(merged.left_out.iter().copied());
        for tag in self.games.stamp.ledger.tags() {
            tags.remove(&tag);
        }
        tags
    }

    /// Returns whether the `Stats` sheet no longer agrees with the games, because the owner has
    /// deleted, corrected or typed a row since the last save.
    pub fn has_outdated_stats(&self, coach: &mut Coach) -> bool {
        match (&self.sheets.stats[..], self.edit()) {
            ([scan], Some(edit)) if edit.file.layout().is_ok() => {
                scan.has_other_figures_than(&Contents::of(&self.games, coach).stats)
            }
            _ => false,
        }
    }

    /// Adapts the plan for a save to a waiting file, by marking the first game that the workbook
    /// itself lacks.
    pub fn for_waiting_file(mut self) -> Self {
        let next = self.games.stamp.highest_number.saturating_add(1);
        let first = self
            .new_games()
            .first()
            .map_or(next, |record| record.number);
        self.games.stamp.waiting_from = Some(first);
        self
    }

    /// Returns the in-place edit to make if the owner has edited the workbook. Returns `None` if a
    /// new file can simply be written.
    pub fn edit(&self) -> Option<Edit<'_>> {
        let edited = self
            .loaded
            .workbook
            .as_ref()
            .filter(|copy| !copy.is_untouched)?;
        let history_change = self.games_in_file.map_or(HistoryChange::Clear, |_| {
            HistoryChange::Add(self.new_games())
        });
        Some(Edit {
            file: &edited.parsed,
            sheets: &self.sheets,
            history_change,
        })
    }

    fn new_games(&self) -> &[Record] {
        &self.games.records[self.games_in_file.unwrap_or(0)..]
    }
}
