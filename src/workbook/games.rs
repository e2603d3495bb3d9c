//! What a workbook holds, and every change that can be made to that. No I/O.

use super::dates::LocalTime;
use super::ledger::Tag;
use super::record::Record;
use super::stamp::Stamp;
use crate::game::{Game, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Games {
    /// The history, in the order of its numbers. The ledger has a tag for each.
    pub records: Vec<Record>,
    /// The game in the table, if any, or what is wrong with it. The next save redraws it.
    pub guess_table: Result<Option<Game>, String>,
    pub stamp: Stamp,
}

impl Games {
    /// Those of a workbook that starts here.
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

    /// Those of a file, in which the owner may have typed, corrected and renumbered rows.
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

    pub fn add(&mut self, game: &Game, played: LocalTime) {
        let record = Record {
            number: 0,
            played: Some(played),
            game: game.clone(),
        };
        self.push_record(record, self.stamp.ledger.unused_tag());
        self.guess_table = Ok(Some(game.clone()));
    }

    /// A game keeps its number unless that has been given since.
    pub(super) fn push_record(&mut self, mut record: Record, tag: Tag) {
        record.number = record
            .number
            .max(self.stamp.highest_number.saturating_add(1));
        self.stamp.highest_number = record.number;
        self.stamp.ledger.add_game(record.key(), tag);
        self.records.push(record);
    }

    /// The tag makes this copy newer than those without it.
    pub fn clear_guess_table(&mut self) {
        self.stamp.ledger.add(self.stamp.ledger.unused_tag());
        self.guess_table = Ok(None);
    }

    /// The ledger keeps its tags, so that no copy brings the games back.
    pub fn clear_all(&mut self) {
        self.clear_guess_table();
        self.records.clear();
        self.stamp.ledger.forget_rows();
        (self.stamp.highest_number, self.stamp.untagged_up_to) = (0, 0);
    }

    /// The rules of the table, which an empty one takes from the latest game.
    pub fn rules(&self) -> Rules {
        let latest = self.records.last().map(|record| &record.game);
        self.current_game()
            .or(latest)
            .map_or(Rules::FIVE_ROUNDS, Game::rules)
    }

    pub fn current_game(&self) -> Option<&Game> {
        self.guess_table.as_ref().ok()?.as_ref()
    }
}
