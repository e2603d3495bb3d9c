//! The one rule for every copy of a workbook: it brings the games whose tags the ledger lacks.
//!
//! A game whose tag the ledger has is either here or was deleted on purpose, so it never comes
//! twice. The spare, a waiting workbook and a sync's conflict copy are all such copies. No I/O.

#[cfg(test)]
mod tests;

use super::games::Games;
use super::ledger::{Ledger, Tag};
use super::record::Record;
use super::stamp::Stamp;

impl Games {
    /// Returns how many games it brought. A copy that has something new also gives the table.
    pub fn bring_from(&mut self, copy: &Self) -> usize {
        if self.stamp.ledger.has_all_of(&copy.stamp.ledger) {
            return 0;
        }
        let lacking = self.lacking_from(copy);
        if self.is_same_workbook(copy) {
            self.stamp.identity = self.stamp.identity.or(copy.stamp.identity);
            self.stamp.forgotten = self.stamp.forgotten.max(copy.stamp.forgotten);
        }
        for &(record, tag) in &lacking {
            self.admit(record.clone(), tag);
        }
        // What its owner deleted from the copy must not come from a third one.
        self.stamp.ledger.add_all_of(&copy.stamp.ledger);
        self.table = match (&copy.table, lacking.last()) {
            (Ok(None), _) | (Ok(_), Some(_)) => copy.table.clone(),
            (Err(_), Some((record, _))) => Ok(Some(record.game.clone())),
            (_, None) => self.table.clone(),
        };
        lacking.len()
    }

    /// The games of `copy` that this workbook has never had.
    pub fn lacking_from<'a>(&self, copy: &'a Self) -> Vec<(&'a Record, Tag)> {
        let forgotten = self.stamp.forgotten.max(copy.stamp.forgotten);
        let is_same_workbook = self.is_same_workbook(copy);
        let ledger = &self.stamp.ledger;
        let has_had = |&(record, tag): &(&Record, Tag)| {
            let may_be_forgotten = is_same_workbook && record.number <= forgotten;
            ledger.has_game(record.key(), tag)
                || (may_be_forgotten && self.has_had_by_number(record))
        };
        copy.tagged().filter(|game| !has_had(game)).collect()
    }

    /// The one fallback, for games that were saved without a tag. A row with its number is the
    /// same game if its time or its play is the same. A missing number was deleted.
    fn has_had_by_number(&self, record: &Record) -> bool {
        match self.numbered(record.number) {
            [] => record.number <= self.stamp.highest,
            rows => rows
                .iter()
                .any(|row| row.played == record.played || row.game == record.game),
        }
    }

    /// A file that has lost its stamp is known by a game that the two have in common.
    pub fn is_same_workbook(&self, copy: &Self) -> bool {
        let is_shared = |record: &Record| self.numbered(record.number).contains(record);
        match (self.stamp.identity, copy.stamp.identity) {
            (Some(ours), Some(theirs)) => ours == theirs,
            (Some(_), None) => true,
            (None, _) => self.records.is_empty() || copy.records.iter().any(is_shared),
        }
    }

    /// Of a waiting workbook, what another workbook may take: only the games that never arrived
    /// anywhere. `arrived` is the ledger of the one that they waited for.
    pub fn only_what_waits(&self, arrived: Option<&Ledger>) -> Self {
        let first = self.stamp.waiting_from.unwrap_or(0);
        let stamp = Stamp {
            identity: self.stamp.identity,
            waiting_from: Some(first),
            ..Stamp::default()
        };
        let mut waiting = Self {
            records: Vec::new(),
            table: self.table.clone(),
            stamp,
        };
        for (record, tag) in self.tagged().filter(|(record, _)| record.number >= first) {
            if arrived.is_some_and(|arrived| arrived.has(tag)) {
                waiting.stamp.ledger.add(tag);
            } else {
                waiting.admit(record.clone(), tag);
            }
        }
        waiting
    }

    /// Whether it is a waiting workbook that also has games which did arrive.
    pub fn has_more_than_waits(&self) -> bool {
        let first = self.records.first().zip(self.stamp.waiting_from);
        first.is_some_and(|(record, waiting_from)| record.number < waiting_from)
    }

    fn tagged(&self) -> impl Iterator<Item = (&Record, Tag)> {
        self.records
            .iter()
            .map(|record| (record, self.stamp.ledger.tag_of(record.key())))
    }

    fn numbered(&self, number: u32) -> &[Record] {
        let start = self
            .records
            .partition_point(|record| record.number < number);
        let end = self
            .records
            .partition_point(|record| record.number <= number);
        &self.records[start..end]
    }
}
