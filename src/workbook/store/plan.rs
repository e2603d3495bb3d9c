//! Decides what a save will write, from the files that were read and the requested change. This
//! module does no I/O.
//!
//! The plan merges in the games from the [spare] and from the [waiting files].
//!
//! [spare]: crate::workbook::store::loaded_files::Spare
//! [waiting files]: crate::workbook::store::waiting

use super::loaded_files::{LoadedFile, LoadedFiles, Spare};
use super::siblings::NewSiblings;
use crate::coach::Coach;
use crate::game::Game;
use crate::workbook::copies::CopyKind;
use crate::workbook::games::Games;
use crate::workbook::ledger::Fact;
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, ScannedSheets};
use crate::workbook::sheets::Contents;
use crate::workbook::write::{Edit, HistoryChange};
use crate::workbook::{LocalTime, Record};

/// A change that a caller wants to make to the workbook.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    AddGame {
        game: &'a Game,
        played: LocalTime,
        /// The date, if the game is that day's [`Daily`](crate::Daily) game. The workbook remembers
        /// it.
        daily: Option<&'a str>,
    },
    ClearGuessTable,
    ClearAll,
    /// Adds no new game, but merges the waiting files and the given [conflicted copies] into the
    /// workbook.
    ///
    /// [conflicted copies]: crate::workbook::copies::CopyKind::Conflicted
    CatchUp(&'a [LoadedFile]),
    /// Merges the games of a file that the user has named, and leaves that file as it is.
    Import(&'a LoadedFile),
}

/// The games that the workbook should hold after a save, the files that become unnecessary, and the
/// notices for the user.
pub(super) struct Plan<'a> {
    pub loaded: &'a LoadedFiles,
    /// The games after the save: those already in the workbook file, followed by the new ones.
    pub games: Games,
    /// Whether the workbook file must be written, because it lacks a game or a [reset].
    ///
    /// [reset]: crate::reset_game
    pub is_changed: bool,
    /// The waiting file with the most recent game or reset, if the workbook does not have that yet.
    pub latest_waiting: Option<&'a LoadedFile>,
    /// The waiting files that can be removed once the workbook has been written.
    pub obsolete_files: Vec<LoadedFile>,
    /// The spare, if it holds something that the workbook has lost. It is then kept as a backup
    /// before it is overwritten.
    pub spare_to_keep: Option<&'a SavedFile>,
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
        let mut plan = Self {
            loaded,
            games: loaded
                .parsed_workbook()
                .map_or_else(Games::empty, |file| file.games.clone()),
            is_changed: loaded.workbook.is_none() && !loaded.waiting.is_empty(),
            latest_waiting: None,
            obsolete_files: Vec::new(),
            spare_to_keep: None,
            merge_notices: Vec::new(),
            general_notices: Vec::new(),
            sheets: ScannedSheets::default(),
            games_in_file: Some(
                loaded
                    .parsed_workbook()
                    .map_or(0, |file| file.games.records.len()),
            ),
        };
        plan.games.stamp.waiting_from = None;
        // If games are never saved in this kind of file, any spare or waiting files belong to an
        // earlier workbook at the same path.
        if loaded
            .parsed_workbook()
            .is_none_or(|file| file.keeps_a_history())
        {
            plan.restore_from_spare(loaded.spare.as_ref());
            plan.merge_waiting_files();
        }
        if loaded.is_missing
            && let Some(deleted) = loaded
                .spare
                .as_ref()
                .and_then(|spare| spare.full_copy.as_ref())
        {
            plan.games.stamp.identity = deleted.parsed.games.stamp.successor_identity();
        }
        plan.games.stamp.identity.get_or_insert_with(rand::random);
        plan
    }

    /// Compares the workbook with its spare, to tell our sheets from the owner's copies of them,
    /// and to restore any games, [stamp] or [manifests] that the workbook has lost.
    ///
    /// [stamp]: crate::workbook::stamp
    /// [manifests]: crate::workbook::sheets::manifest
    fn restore_from_spare(&mut self, spare: Option<&'a Spare>) {
        let no_sheets = ScannedSheets::default();
        let last = spare.map_or(&no_sheets, |spare| &spare.sheets);
        self.sheets = self
            .loaded
            .parsed_workbook()
            .map_or(&no_sheets, |file| &file.sheets)
            .without_copies(last);
        if let Some(table) = self.sheets.guess_table() {
            self.games.guess_table = table;
        }

        let mut is_stale = false;
        if let Some(copy) = spare.and_then(|spare| spare.full_copy.as_ref()) {
            let theirs = &copy.parsed.games;
            let has_stamp = self.sheets.game.first().is_some_and(|tab| tab.has_stamp);
            let is_up_to_date = self.sheets.has_stats_of(last);
            let has_guessed = self.loaded.workbook.is_some()
                && self.games.repair_stamp(theirs, !has_stamp, is_up_to_date);
            is_stale = !self.games.has_seen_all_of(theirs);
            let restored = if theirs.stamp.succeeds(&self.games.stamp) {
                // The workbook was moved away and put back, and takes the games played meanwhile.
                self.merge_from(theirs, CopyKind::Conflicted)
            } else if self.games.is_same_workbook(theirs) {
                self.merge_from(theirs, CopyKind::SameHistory)
            } else {
                0
            };
            if restored > 0 {
                self.merge_notices.push(Notice::Restored(restored));
            }
            // A file without a `Game` sheet may be a partial export, which lacks the owner's sheets
            // too.
            let may_lack_more = is_stale || self.sheets.game.is_empty();
            if has_guessed || (may_lack_more && !copy.is_redundant(&self.games)) {
                self.spare_to_keep = Some(&copy.parsed);
            }
        }
        self.sheets.adopt_manifests(last, is_stale);
    }

    /// Merges the games and resets from the waiting files into the plan.
    fn merge_waiting_files(&mut self) {
        let former = self
            .loaded
            .spare
            .as_ref()
            .and_then(|spare| spare.full_copy.as_ref());
        let arrived = former.map(|spare| &spare.parsed.games.stamp.ledger);
        let mut moved = 0;
        for copy in &self.loaded.waiting {
            let theirs = &*copy.parsed.games.without_rows_typed_earlier();
            let meant_for_another =
                (!self.games.is_same_workbook(theirs)).then(|| theirs.only_waiting_games(arrived));
            let theirs = meant_for_another.as_ref().unwrap_or(theirs);
            if self.loaded.workbook.is_none() || !self.games.has_seen_all_of(theirs) {
                self.latest_waiting = Some(copy);
            }
            moved += self.merge_from(theirs, CopyKind::SameHistory);
            self.obsolete_files.push(copy.clone());
        }
        if moved > 0 {
            self.merge_notices.push(Notice::MovedIn(moved));
        }
    }

    fn merge_from(&mut self, copy: &Games, kind: CopyKind) -> usize {
        self.is_changed |= !self.games.has_seen_all_of(copy);
        self.games.merge_from(copy, kind)
    }

    /// Applies the requested change to the plan.
    pub fn with_change(mut self, change: Change) -> Self {
        self.is_changed |= !matches!(change, Change::CatchUp(_) | Change::Import(_));
        match change {
            Change::AddGame {
                game,
                played,
                daily,
            } => {
                self.games.add(game, played);
                if let Some(date) = daily {
                    let fact = Fact::DailyPlayed(date, game.rules().range());
                    self.games.stamp.ledger.add(fact.tag());
                }
            }
            Change::ClearGuessTable => self.games.clear_guess_table(),
            Change::ClearAll => {
                self.games.clear_all();
                self.games_in_file = None;
                self.merge_notices.clear();
            }
            Change::CatchUp(copies) => {
                for copy in copies {
                    self.bring_games_from(copy);
                }
            }
            Change::Import(file) => {
                self.bring_games_from(file);
                self.obsolete_files
                    .retain(|obsolete| obsolete.parsed.bytes != file.parsed.bytes);
            }
        }
        self
    }

    fn bring_games_from(&mut self, copy: &LoadedFile) {
        let games = self.merge_from(&copy.parsed.games, CopyKind::Conflicted);
        if games > 0 {
            let from = copy.path.clone();
            self.general_notices.push(Notice::Brought { games, from });
            if copy.parsed.has_owner_content() {
                self.general_notices
                    .push(Notice::OwnerContentStays(copy.path.clone()));
            }
        }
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

    /// Records two things in the workbook's stamp. One is `new_siblings`, the other copies of the
    /// workbook that were found in its folder, so that the user is told about each only once. The
    /// other is what `NAME.backup.xlsx` contains, as the hashes in `rolling`. A later save
    /// overwrites that backup only if it still matches.
    pub fn with_known_files(mut self, new_siblings: NewSiblings, rolling: Option<&[u64]>) -> Self {
        for tag in new_siblings.tags {
            self.games.stamp.ledger.add(tag);
        }
        self.general_notices.extend(new_siblings.notices);
        if let Some(digests) = rolling {
            self.games.stamp.backup_digests = digests.to_vec();
        }
        self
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::Rules;
    use crate::workbook::write;

    fn saved(games: &Games) -> LoadedFile {
        let bytes = write::new_file(&Contents::of(games, &mut Coach::default())).unwrap();
        let file = Arc::new(SavedFile::read(bytes.into()).unwrap());
        LoadedFile {
            path: "games.xlsx".into(),
            parsed: file,
            is_untouched: true,
        }
    }

    #[test]
    fn a_plan_merges_waiting_games_without_touching_the_disk() {
        let mut game = Game::with_secret(Rules::HOT_COLD, 7).unwrap();
        game.guess(7).unwrap();
        let (mut games, now) = (Games::empty(), LocalTime::now());
        games.add(&game, now);
        let mut loaded = LoadedFiles {
            workbook: Some(saved(&games)),
            ..LoadedFiles::default()
        };
        assert!(
            !Plan::new(&loaded)
                .with_change(Change::CatchUp(&[]))
                .is_changed
        );
        assert!(
            Plan::new(&loaded)
                .with_change(Change::ClearGuessTable)
                .is_changed
        );

        games.add(&game, now);
        loaded.waiting.push(saved(&games));
        let plan = Plan::new(&loaded).with_change(Change::AddGame {
            game: &game,
            played: now,
            daily: None,
        });
        assert_eq!(plan.merge_notices, [Notice::MovedIn(1)]);
        assert!(plan.obsolete_files[0].is_redundant(&plan.games) && plan.edit().is_none());
        assert_eq!(plan.for_waiting_file().games.stamp.waiting_from, Some(2));
    }
}
