//! The one rule for every copy of a workbook: it brings the games whose tags the ledger lacks.
//!
//! A game whose tag the ledger has is either here or was deleted on purpose, so it never comes
//! twice. The spare, a waiting workbook and a sync's conflict copy are all such copies. No I/O.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::dates::LocalTime;
use super::games::Games;
use super::ledger::{Ledger, Tag};
use super::record::Record;
use super::stamp::Stamp;
use crate::game::Game;

impl Games {
    /// Returns how many games it brought. A copy that has something new also gives the table.
    pub fn merge_from(&mut self, copy: &Self) -> usize {
        if self.has_seen_all_of(copy) {
            return 0;
        }
        let unseen = self.unseen_games_in(copy);
        if self.is_same_workbook(copy) {
            self.stamp.identity = self.stamp.identity.or(copy.stamp.identity);
            self.stamp.untagged_up_to = self.stamp.untagged_up_to.max(copy.stamp.untagged_up_to);
        }
        for &(record, tag) in &unseen {
            self.push_record(record.clone(), tag);
        }
        // What its owner deleted from the copy must not come from a third one.
        self.stamp.ledger.add_all_of(&copy.stamp.ledger);
        self.guess_table = match (&copy.guess_table, unseen.last()) {
            (Ok(None), _) | (Ok(_), Some(_)) => copy.guess_table.clone(),
            (Err(_), Some((record, _))) => Ok(Some(record.game.clone())),
            (_, None) => self.guess_table.clone(),
        };
        unseen.len()
    }

    /// Whether the copy has no game and no reset that is new to this workbook.
    pub fn has_seen_all_of(&self, copy: &Self) -> bool {
        self.stamp.ledger.has_all_of(&copy.stamp.ledger)
    }

    /// The games of `copy` that this workbook has never had. One that either has `forgotten`, and
    /// so saved without its tag, was here if it has a pair, or comes before a game that was.
    pub fn unseen_games_in<'a>(&self, copy: &'a Self) -> Vec<(&'a Record, Tag)> {
        let untagged_up_to = self.stamp.untagged_up_to.max(copy.stamp.untagged_up_to);
        let has_untagged = untagged_up_to > 0 && self.is_same_workbook(copy);
        let matches = has_untagged.then(|| self.match_rows(copy));
        let (mut unseen, mut had_a_later_one) = (Vec::new(), false);
        for (index, (record, tag)) in copy.tagged_records().enumerate().rev() {
            let was_here_untagged = match matches.as_ref().map(|matches| matches[index]) {
                Some(Some(ours)) => ours.number.min(record.number) <= untagged_up_to,
                Some(None) => record.number <= untagged_up_to && had_a_later_one,
                None => false,
            };
            if was_here_untagged || self.stamp.ledger.has_game(record.key(), tag) {
                had_a_later_one = true;
            } else {
                unseen.push((record, tag));
            }
        }
        unseen.reverse();
        unseen
    }

    /// A file that has lost its stamp is known by a game that the two have in common.
    pub fn is_same_workbook(&self, copy: &Self) -> bool {
        match (self.stamp.identity, copy.stamp.identity) {
            (Some(ours), Some(theirs)) => ours == theirs,
            (Some(_), None) => true,
            (None, _) => {
                self.records.is_empty() || self.match_rows(copy).iter().any(Option::is_some)
            }
        }
    }

    /// Mends a stamp that `is_lost`, or was altered, from the spare of the same workbook. The
    /// spare's games after the last that is here stay unknown, since a stale save lacks those too.
    ///
    /// Returns whether it took an earlier game of the spare's for deleted, which is a guess.
    pub fn repair_stamp(&mut self, spare: &Self, is_lost: bool) -> bool {
        let rows = Vec::from_iter(spare.tagged_records().zip(self.match_rows(spare)));
        let is_altered = rows.iter().any(|&((record, tag), matched)| {
            let is_stamped_alike = self.stamp.identity == spare.stamp.identity
                && self.stamp.ledger.tag_of(record.key()) == tag;
            matched == Some(record) && !is_stamped_alike
        });
        let known = rows
            .iter()
            .rposition(|(_, matched)| matched.is_some())
            .map_or(0, |last| last + 1);
        if !(is_altered || (is_lost && (known > 0 || self.records.is_empty()))) {
            return false;
        }

        let mut stamp = Stamp {
            backup_digests: self.stamp.backup_digests.clone(),
            ..spare.stamp.clone()
        };
        stamp.ledger.forget_rows();
        let mut has_guessed = false;
        for (index, &((record, tag), matched)) in rows.iter().enumerate() {
            match matched {
                Some(ours) => stamp.ledger.add_game(ours.key(), tag),
                None if index < known => has_guessed |= !self.stamp.ledger.has(tag),
                None => {
                    stamp.ledger.remove(tag);
                    stamp.highest_number =
                        stamp.highest_number.min(record.number.saturating_sub(1));
                }
            }
        }
        stamp.ledger.add_all_of(&self.stamp.ledger);
        *self = Self::from_file(
            std::mem::take(&mut self.records),
            self.guess_table.clone(),
            Some(stamp),
        );
        has_guessed
    }

    /// For each game of `copy`, the row here that is the same game by its looks, one to one. Two
    /// of its number, its time and its play must agree, since a number alone says nothing.
    fn match_rows(&self, copy: &Self) -> Vec<Option<&Record>> {
        type MatchKey = fn(&Record) -> (Option<u32>, Option<LocalTime>, Option<&Game>);
        let key_functions: [MatchKey; 4] = [
            |row| (Some(row.number), row.played, Some(&row.game)),
            |row| (None, row.played, Some(&row.game)),
            |row| (Some(row.number), row.played, None),
            |row| (Some(row.number), None, Some(&row.game)),
        ];
        let mut matches = vec![None; copy.records.len()];
        let mut unmatched = Vec::from_iter(&self.records);
        for key_of in key_functions {
            let mut alike: HashMap<_, Vec<&Record>> = HashMap::new();
            for &row in unmatched.iter().rev() {
                alike.entry(key_of(row)).or_default().push(row);
            }
            for (matched, row) in matches.iter_mut().zip(&copy.records) {
                *matched = matched.or_else(|| alike.get_mut(&key_of(row))?.pop());
            }
            unmatched = alike.into_values().flatten().collect();
            unmatched.sort_by_key(|row| row.number);
        }
        matches
    }

    /// Of a waiting workbook, what another workbook may take: only the games that never arrived
    /// anywhere. `arrived` is the ledger of the one that they waited for.
    pub fn only_waiting_games(&self, arrived: Option<&Ledger>) -> Self {
        let first = self.stamp.waiting_from.unwrap_or(0);
        let stamp = Stamp {
            identity: self.stamp.identity,
            waiting_from: Some(first),
            ..Stamp::default()
        };
        let mut waiting = Self {
            records: Vec::new(),
            guess_table: self.guess_table.clone(),
            stamp,
        };
        for (record, tag) in self
            .tagged_records()
            .filter(|(record, _)| record.number >= first)
        {
            if arrived.is_some_and(|arrived| arrived.has(tag)) {
                waiting.stamp.ledger.add(tag);
            } else {
                waiting.push_record(record.clone(), tag);
            }
        }
        waiting
    }

    /// Whether it is a waiting workbook that also has games which did arrive.
    pub fn has_already_saved_games(&self) -> bool {
        let first = self.records.first().zip(self.stamp.waiting_from);
        first.is_some_and(|(record, waiting_from)| record.number < waiting_from)
    }

    fn tagged_records(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Record, Tag)> + ExactSizeIterator {
        self.records
            .iter()
            .map(|record| (record, self.stamp.ledger.tag_of(record.key())))
    }
}
