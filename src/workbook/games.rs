//! The data of a workbook in memory, and the changes that can be made to it. This module does no
//! I/O.

use std::collections::HashSet;

use super::dates::{DailyNumber, LocalTime};
use super::ledger::{Entry, Marks};
use super::record::Record;
use super::stamp::Stamp;
use crate::game::{Game, Rules};

/// The game in the guess table on the `Game` sheet, or `None` if that table is empty. If the owner
/// has made the table unreadable, this is the error message, and the next save redraws the table.
pub(crate) type GuessTable = Result<Option<Game>, String>;

/// A game in the history, together with its entry in the ledger.
pub(crate) type TaggedGame<'a> = (&'a Record, &'a Entry);

/// Everything that a workbook holds: the history of games, the game on display, and the stamp.
#[derive(Clone, Debug)]
pub(crate) struct Games {
    /// All the games in the history, ordered by game number.
    pub records: Vec<Record>,
    pub guess_table: GuessTable,
    /// The hidden data that identifies the workbook. The `present` entries of its ledger belong to
    /// `records`, one to one and in the same order.
    pub stamp: Stamp,
}

impl Games {
    /// Returns the data of a new workbook, which has no games.
    pub fn empty() -> Self {
        Self {
            records: Vec::new(),
            guess_table: Ok(None),
            stamp: Stamp::random(),
        }
    }

    /// Returns the games in the history with their entries, ordered by game number.
    pub fn tagged(&self) -> impl Iterator<Item = TaggedGame<'_>> {
        self.records.iter().zip(&self.stamp.ledger.present)
    }

    /// Adds a newly played game to the history, and shows it in the guess table. `daily` is the
    /// day's number that it was a try at, if any.
    pub fn add(&mut self, game: &Game, played: LocalTime, daily: Option<DailyNumber>) {
        let latest = self.records.iter().filter_map(|record| record.played).max();
        let marks = Marks {
            daily,
            played_after: latest.filter(|&latest| latest > played),
        };
        let record = Record {
            number: 0,
            played: Some(played),
            game: game.clone(),
        };
        let entry = Entry {
            marks: (marks != Marks::default()).then(|| Box::new(marks)),
            ..Entry::new(self.stamp.ledger.unused_tag(), record.key())
        };
        self.push(record, entry);
        self.guess_table = Ok(Some(game.clone()));
    }

    /// Appends a game to the history. The game keeps its number if that is higher than every number
    /// used so far, and otherwise gets the next one.
    pub(super) fn push(&mut self, mut record: Record, mut entry: Entry) {
        let next = self.stamp.highest_number.saturating_add(1);
        record.number = record.number.max(next);
        entry.row.number = record.number;
        self.stamp.highest_number = record.number;
        self.stamp.ledger.present.push(entry);
        self.records.push(record);
    }

    /// Empties the guess table, and notes the reset in the ledger.
    pub fn clear_guess_table(&mut self) {
        let ledger = &mut self.stamp.ledger;
        ledger.resets.insert(ledger.unused_tag());
        self.guess_table = Ok(None);
    }

    /// Empties the guess table and the history. The ledger lists the games as deleted, so that
    /// merging an older copy does not bring them back.
    pub fn clear_all(&mut self) {
        self.clear_guess_table();
        self.records.clear();
        let ledger = &mut self.stamp.ledger;
        ledger.deleted.append(&mut ledger.present);
        self.stamp.highest_number = 0;
        self.stamp.forgotten_up_to = 0;
    }

    /// Returns the games in the order in which they were played, which is the order of their times.
    /// It differs from the order of their numbers after older games have been merged in.
    ///
    /// A game that was played after the clock had gone back stays behind the games that came before
    /// it. A game that has no time comes after every game with a lower number.
    pub fn in_order_played(&self) -> Vec<TaggedGame<'_>> {
        let mut latest: Option<LocalTime> = None;
        let mut timed: Vec<(Option<LocalTime>, TaggedGame)> = Vec::new();
        for (record, entry) in self.tagged() {
            latest = latest.max(record.played);
            // The later time in the mark no longer applies once the owner has corrected that time.
            let time = record.played.max(entry.played_after().min(latest));
            timed.push((time.or(latest), (record, entry)));
        }
        timed.sort_by_key(|&(time, _)| time);
        timed.into_iter().map(|(_, game)| game).collect()
    }

    /// Returns the game that was played last.
    pub fn latest(&self) -> Option<TaggedGame<'_>> {
        self.in_order_played().pop()
    }

    /// Splits the games into those that count in the statistics and those that do not, each in the
    /// order played. Every game counts, except a second or later try at one day's daily game.
    pub fn counted_and_uncounted(&self) -> (Vec<&Record>, Vec<TaggedGame<'_>>) {
        let mut tried: HashSet<DailyNumber> = HashSet::new();
        let (mut counted, mut uncounted) = (Vec::new(), Vec::new());
        for (record, entry) in self.in_order_played() {
            if entry.daily().is_none_or(|daily| tried.insert(daily)) {
                counted.push(record);
            } else {
                uncounted.push((record, entry));
            }
        }
        (counted, uncounted)
    }

    /// Returns whether the workbook has had a try at this day's number, even one that was deleted.
    pub fn has_tried(&self, daily: DailyNumber) -> bool {
        let mut entries = self.stamp.ledger.entries();
        entries.any(|entry| entry.daily() == Some(daily))
    }

    /// Returns the rules to draw the guess table for: those of the game on display, or else of the
    /// latest game, or else the default rules.
    pub fn rules(&self) -> Rules {
        self.current_game()
            .or_else(|| Some(&self.latest()?.0.game))
            .map_or(Rules::FIVE_ROUNDS, Game::rules)
    }

    /// Returns the game shown in the guess table, or `None` if that table is empty or unreadable.
    pub fn current_game(&self) -> Option<&Game> {
        self.guess_table.as_ref().ok()?.as_ref()
    }
}
