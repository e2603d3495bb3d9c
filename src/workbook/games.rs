//! The data of a workbook in memory, and the changes that can be made to it. This module does no
//! I/O.

use super::dates::LocalTime;
use super::ledger::{Fact, Tag};
use super::record::Record;
use super::stamp::Stamp;
use crate::game::{Game, Rules};

/// Everything that a workbook stores: the history of games, the game on display, and the [stamp].
///
/// [stamp]: crate::workbook::stamp
#[derive(Clone, Debug)]
pub(crate) struct Games {
    /// All the games in the history, ordered by game number.
    pub records: Vec<Record>,
    /// The game shown in the [guess table] on the `Game` sheet, or `None` if that table is empty.
    /// If the owner has made the table unreadable, this is the error message, and the next save
    /// redraws it.
    ///
    /// [guess table]: crate::workbook::sheets::game
    pub guess_table: Result<Option<Game>, String>,
    /// The hidden data that identifies the workbook and lists every game that it has ever had.
    pub stamp: Stamp,
}

impl Games {
    /// Returns the data of a new workbook, with no games and a new random [identity].
    ///
    /// [identity]: crate::workbook::stamp::Stamp::identity
    pub fn empty() -> Self {
        let stamp = Stamp {
            identity: Some(rand::random()),
            ..Stamp::default()
        };
        Self {
            records: Vec::new(),
            guess_table: Ok(None),
            stamp,
        }
    }

    /// Builds the data from what was read from a file. The owner may have added, corrected or
    /// renumbered rows since the last save, so the stamp is updated to match the rows.
    pub fn from_file(
        records: Vec<Record>,
        guess_table: Result<Option<Game>, String>,
        stamp: Option<Stamp>,
    ) -> Self {
        let highest = records.last().map_or(0, |record| record.number);
        let mut stamp = stamp.unwrap_or(Stamp {
            untagged_up_to: highest,
            ..Stamp::default()
        });
        stamp.highest_number = stamp.highest_number.max(highest);
        let mut rows = Vec::from_iter(records.iter().map(Record::key));
        rows.sort();
        stamp.ledger.track_edits(&rows, stamp.untagged_up_to);
        Self {
            records,
            guess_table,
            stamp,
        }
    }

    /// Adds a newly played game to the history, and shows it in the guess table.
    pub fn add(&mut self, game: &Game, played: LocalTime) {
        let has_later_time = |record: &Record| record.played > Some(played);
        let has_clock_gone_back = self.records.iter().any(has_later_time);
        let record = Record {
            number: 0,
            played: Some(played),
            game: game.clone(),
        };
        let tag = self.stamp.ledger.unused_tag();
        self.push_record(record, tag);
        if has_clock_gone_back {
            let fact = Fact::ClockWentBack(self.stamp.highest_number, tag);
            self.stamp.ledger.add(fact.tag());
        }
        self.guess_table = Ok(Some(game.clone()));
    }

    /// Returns the games in the order in which they were played, which is the order of their times.
    /// It differs from the order of their numbers after older games have been merged in.
    ///
    /// A game that has no time, or that was played after the clock had gone back, comes after every
    /// game with a lower number.
    pub fn in_order_played(&self) -> Vec<&Record> {
        let ledger = &self.stamp.ledger;
        let mut latest: Option<LocalTime> = None;
        let mut timed: Vec<(Option<LocalTime>, &Record)> = Vec::new();
        for record in &self.records {
            let had_clock_gone_back = || {
                let tag = ledger.tag_of(record.key());
                ledger.has(Fact::ClockWentBack(record.number, tag).tag())
            };
            if record.played.is_some() && record.played < latest && !had_clock_gone_back() {
                timed.push((record.played, record));
            } else {
                latest = latest.max(record.played);
                timed.push((latest, record));
            }
        }
        timed.sort_by_key(|&(time, _)| time);
        timed.into_iter().map(|(_, record)| record).collect()
    }

    /// Returns the game that was played last.
    pub fn latest(&self) -> Option<&Record> {
        self.in_order_played().pop()
    }

    /// Appends a game to the history under the id `tag`. The game keeps its number if that is
    /// higher than every number used so far, and otherwise gets the next one.
    pub(super) fn push_record(&mut self, mut record: Record, tag: Tag) {
        record.number = record
            .number
            .max(self.stamp.highest_number.saturating_add(1));
        self.stamp.highest_number = record.number;
        self.stamp.ledger.add_game(record.key(), tag);
        self.records.push(record);
    }

    /// Empties the guess table. The reset gets a [tag] in the [ledger], as a game does, so that a
    /// merge can tell whether another copy has seen it.
    ///
    /// [tag]: crate::workbook::ledger::Tag
    /// [ledger]: crate::workbook::ledger
    pub fn clear_guess_table(&mut self) {
        self.stamp.ledger.add(self.stamp.ledger.unused_tag());
        self.guess_table = Ok(None);
    }

    /// Empties the guess table and the history. The deleted games' tags stay in the ledger, so that
    /// merging an older copy does not bring them back.
    pub fn clear_all(&mut self) {
        self.clear_guess_table();
        self.records.clear();
        self.stamp.ledger.forget_rows();
        self.stamp.highest_number = 0;
        self.stamp.untagged_up_to = 0;
    }

    /// Returns the rules to draw the guess table for: those of the game on display, or else of the
    /// latest game, or else the default rules.
    pub fn rules(&self) -> Rules {
        self.current_game()
            .or_else(|| Some(&self.latest()?.game))
            .map_or(Rules::FIVE_ROUNDS, Game::rules)
    }

    /// Returns the game shown in the guess table, or `None` if that table is empty or unreadable.
    pub fn current_game(&self) -> Option<&Game> {
        self.guess_table.as_ref().ok()?.as_ref()
    }
}
