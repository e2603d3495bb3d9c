//! Decides a save from the files that were found and the change that is asked for. No I/O.

use super::found::{FileCopy, Found, Spare};
use super::relatives::{Mention, Relative};
use crate::game::Game;
use crate::workbook::games::Games;
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, Tabs};
use crate::workbook::write::{Edit, Rows};
use crate::workbook::{LocalTime, Record};

#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    AddGame(&'a Game, LocalTime),
    ClearTable,
    ClearAll,
    /// Only what waits moves in, with the games of these other copies.
    CatchUp(&'a [Relative]),
}

pub(super) struct Plan<'a> {
    pub found: &'a Found,
    /// The workbook's own games, and after them those that it lacks.
    pub games: Games,
    /// The workbook lacks a game or a reset, and so has to be written.
    pub is_changed: bool,
    /// The waiting workbook that has the latest game or reset, if the workbook lacks that.
    pub latest_waiting: Option<&'a FileCopy>,
    /// The files that the save makes needless.
    pub leftovers: Vec<FileCopy>,
    /// The spare has something that would be lost with it, so it becomes a backup.
    pub spare_to_keep: Option<&'a SavedFile>,
    /// What to say once the workbook has the games.
    pub arrivals: Vec<Notice>,
    /// What to say wherever the save goes.
    pub news: Vec<Notice>,
    tabs: Tabs,
    /// How many of the games have their rows already. It is `None` if the rows are to be cleared.
    in_file: Option<usize>,
}

impl<'a> Plan<'a> {
    /// The plan that only brings the workbook up to date. Its games are what a reader sees.
    pub fn new(found: &'a Found) -> Self {
        let mut plan = Self {
            found,
            games: found
                .file()
                .map_or_else(Games::none, |file| file.games.clone()),
            is_changed: found.workbook.is_none() && !found.waiting.is_empty(),
            latest_waiting: None,
            leftovers: Vec::new(),
            spare_to_keep: None,
            arrivals: Vec::new(),
            news: Vec::new(),
            tabs: Tabs::default(),
            in_file: Some(found.file().map_or(0, |file| file.games.records.len())),
        };
        plan.games.stamp.waiting_from = None;
        // Beside a file that takes no games, the others are those of some earlier workbook.
        if found.file().is_none_or(|file| file.keeps_a_history()) {
            plan.consult(found.spare.as_ref());
            plan.move_in();
        }
        plan.games.stamp.identity.get_or_insert_with(rand::random);
        plan
    }

    /// The spare tells which sheets are ours, and gives back what the workbook has lost.
    fn consult(&mut self, spare: Option<&'a Spare>) {
        let no_tabs = Tabs::default();
        let last = spare.map_or(&no_tabs, |spare| &spare.tabs);
        self.tabs = self
            .found
            .file()
            .map_or(&no_tabs, |file| &file.tabs)
            .ours(last);
        if let Some(table) = self.tabs.table() {
            self.games.table = table;
        }

        let mut is_stale = false;
        if let Some(copy) = spare.and_then(|spare| spare.ahead.as_ref()) {
            let theirs = &copy.file.games;
            let has_stamp = self.tabs.game.first().is_some_and(|tab| tab.has_stamp);
            let has_guessed =
                self.found.workbook.is_some() && self.games.mend_stamp(theirs, !has_stamp);
            is_stale = !self.games.knows_all_of(theirs);
            if self.games.is_same_workbook(theirs) {
                let restored = self.bring_from(theirs);
                self.arrivals
                    .extend((restored > 0).then_some(Notice::Restored(restored)));
            }
            // A file without `Game` may be an export that has left out the owner's sheets too.
            let may_lack_more = is_stale || self.tabs.game.is_empty();
            if has_guessed || (may_lack_more && !self.can_do_without(copy)) {
                self.spare_to_keep = Some(&copy.file);
            }
        }
        self.tabs.take_records(last, is_stale);
    }

    fn move_in(&mut self) {
        let former = self
            .found
            .spare
            .as_ref()
            .and_then(|spare| spare.ahead.as_ref());
        let arrived = former.map(|spare| &spare.file.games.stamp.ledger);
        let mut moved = 0;
        for copy in &self.found.waiting {
            let theirs = &copy.file.games;
            let meant_for_another =
                (!self.games.is_same_workbook(theirs)).then(|| theirs.only_what_waits(arrived));
            let theirs = meant_for_another.as_ref().unwrap_or(theirs);
            if self.found.workbook.is_none() || !self.games.knows_all_of(theirs) {
                self.latest_waiting = Some(copy);
            }
            moved += self.bring_from(theirs);
            self.leftovers.push(copy.clone());
        }
        self.arrivals
            .extend((moved > 0).then_some(Notice::MovedIn(moved)));
    }

    fn bring_from(&mut self, copy: &Games) -> usize {
        self.is_changed |= !self.games.knows_all_of(copy);
        self.games.bring_from(copy)
    }

    pub fn with(mut self, change: Change) -> Self {
        self.is_changed |= !matches!(change, Change::CatchUp(_));
        match change {
            Change::AddGame(game, played) => self.games.add(game, played),
            Change::ClearTable => self.games.clear_table(),
            Change::ClearAll => {
                self.games.clear_all();
                (self.in_file, self.arrivals) = (None, Vec::new());
            }
            Change::CatchUp(relatives) => {
                for relative in relatives {
                    let Some(copy) = relative.ours() else {
                        continue;
                    };
                    let (games, from) = (self.bring_from(&copy.file.games), copy.path.clone());
                    self.news
                        .extend((games > 0).then_some(Notice::Brought { games, from }));
                    if relative.is_stranded() && copy.is_untouched {
                        self.leftovers.push(copy.clone());
                    }
                }
            }
        }
        self
    }

    /// Has the stamp remember these files beside the workbook: the copies that are mentioned now,
    /// and the rolling backup by its digests.
    pub fn noting(mut self, mentions: Vec<Mention>, rolling: Option<&[u64]>) -> Self {
        for Mention { tag, notice } in mentions {
            self.games.stamp.ledger.add(tag);
            self.news.extend(notice);
        }
        if let Some(digests) = rolling {
            self.games.stamp.backups = digests.to_vec();
        }
        self
    }

    /// The same games, stamped for a waiting workbook.
    pub fn waiting(mut self) -> Self {
        let next = self.games.stamp.highest.saturating_add(1);
        let first = self
            .new_games()
            .first()
            .map_or(next, |record| record.number);
        self.games.stamp.waiting_from = Some(first);
        self
    }

    /// What to change in a workbook that its owner has edited. Any other is written anew.
    pub fn edit(&self) -> Option<Edit<'_>> {
        let edited = self
            .found
            .workbook
            .as_ref()
            .filter(|copy| !copy.is_untouched)?;
        let rows = self
            .in_file
            .map_or(Rows::Clear, |_| Rows::Add(self.new_games()));
        Some(Edit {
            file: &edited.file,
            tabs: &self.tabs,
            rows,
        })
    }

    /// Whether a copy holds nothing of the owner's, and no game that the workbook has never had.
    pub fn can_do_without(&self, copy: &FileCopy) -> bool {
        copy.is_untouched && self.games.lacking_from(&copy.file.games).is_empty()
    }

    fn new_games(&self) -> &[Record] {
        &self.games.records[self.in_file.unwrap_or(0)..]
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::coach::Coach;
    use crate::game::Rules;
    use crate::workbook::sheets::Contents;
    use crate::workbook::write;

    fn saved(games: &Games) -> FileCopy {
        let bytes = write::new_file(&Contents::of(games, &mut Coach::default())).unwrap();
        let file = Arc::new(SavedFile::read(bytes.into()).unwrap());
        FileCopy {
            path: "games.xlsx".into(),
            file,
            is_untouched: true,
        }
    }

    #[test]
    fn a_plan_states_what_changes_without_a_disk() {
        let mut game = Game::with_secret(Rules::HOT_COLD, 7).unwrap();
        game.guess(7).unwrap();
        let (mut games, now) = (Games::none(), LocalTime::now());
        games.add(&game, now);
        let mut found = Found {
            workbook: Some(saved(&games)),
            ..Found::default()
        };
        assert!(!Plan::new(&found).with(Change::CatchUp(&[])).is_changed);
        assert!(Plan::new(&found).with(Change::ClearTable).is_changed);

        games.add(&game, now);
        found.waiting.push(saved(&games));
        let plan = Plan::new(&found).with(Change::AddGame(&game, now));
        assert_eq!(plan.arrivals, [Notice::MovedIn(1)]);
        assert!(plan.can_do_without(&plan.leftovers[0]) && plan.edit().is_none());
        assert_eq!(plan.waiting().games.stamp.waiting_from, Some(2));
    }
}
