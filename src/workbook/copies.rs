//! Merges the games from another copy of a workbook, such as a [waiting file] or a conflicted copy.
//!
//! A merge adds only the games whose [tags] are not in the [ledger], so no game is doubled and a
//! deleted game does not come back. This module does no I/O.
//!
//! [waiting file]: crate::workbook::store::waiting
//! [tags]: crate::workbook::ledger::Tag
//! [ledger]: crate::workbook::ledger

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::dates::LocalTime;
use super::games::Games;
use super::ledger::{Fact, Ledger, Tag};
use super::record::Record;
use super::stamp::Stamp;
use crate::game::Game;

/// How a copy came about, which decides how far its history can differ from the workbook's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CopyKind {
    /// An earlier or later state of the workbook's own history, such as a waiting file or a backup.
    SameHistory,
    /// A copy that was changed independently of the workbook. The usual case is a *conflicted
    /// copy*, which a sync program such as Dropbox makes when two computers have changed one file.
    Conflicted,
}

impl Games {
    /// Adds the games of `copy` that this workbook has never had, and returns how many there were.
    ///
    /// If one of the added games is the latest of all, the guess table shows it. A [reset] in a
    /// conflicted copy is ignored, because it may be older than the game that this workbook shows.
    ///
    /// [reset]: crate::reset_game
    pub fn merge_from(&mut self, copy: &Self, kind: CopyKind) -> usize {
        if self.has_seen_all_of(copy) {
            return 0;
        }
        let unseen = self.unseen_games_in(copy, kind);
        let highest_before = self.stamp.highest_number;
        let has_one_history = self.shares_history_with(copy, kind);
        if has_one_history {
            self.stamp.identity = self.stamp.identity.or(copy.stamp.identity);
            self.stamp.untagged_up_to = self.stamp.untagged_up_to.max(copy.stamp.untagged_up_to);
        }
        for &(record, tag) in &unseen {
            self.push_record(record.clone(), tag);
            // A waiting game keeps its place as the latest, even if it has to take another number.
            if kind == CopyKind::SameHistory
                && copy
                    .stamp
                    .ledger
                    .has(Fact::ClockWentBack(record.number, tag).tag())
            {
                self.stamp
                    .ledger
                    .add(Fact::ClockWentBack(self.stamp.highest_number, tag).tag());
            }
            // The game may come again from a third copy that still has its real tag.
            if !has_one_history && record.number <= copy.stamp.untagged_up_to {
                self.stamp.ledger.add(record.key().digest);
            }
        }
        // Taking all the copy's tags stops a game that was deleted from the copy from arriving
        // later through a third copy.
        self.stamp.ledger.add_all_of(&copy.stamp.ledger);
        if kind == CopyKind::SameHistory && copy.guess_table == Ok(None) {
            self.guess_table = Ok(None);
        } else if let Some(latest) = self.latest()
            && latest.number > highest_before
        {
            self.guess_table = Ok(Some(latest.game.clone()));
        }
        unseen.len()
    }

    /// Returns whether this workbook already knows every game and every reset that `copy` has had.
    pub fn has_seen_all_of(&self, copy: &Self) -> bool {
        self.stamp.ledger.has_all_of(&copy.stamp.ledger)
    }

    /// Returns the games of `copy` that this workbook has never had, oldest first, each with its
    /// tag.
    ///
    /// Games that were saved without a tag are compared by their rows instead. Such a game is left
    /// out if a row here matches it. If this workbook and `copy` have
    /// [one history](Self::shares_history_with), it is also left out if this workbook has had a
    /// later game of `copy`, because the owner must then have deleted it here.
    pub fn unseen_games_in<'a>(&self, copy: &'a Self, kind: CopyKind) -> Vec<(&'a Record, Tag)> {
        let untagged_up_to = self.stamp.untagged_up_to.max(copy.stamp.untagged_up_to);
        let has_one_history = self.shares_history_with(copy, kind);
        let can_match = untagged_up_to > 0
            && (self.is_same_workbook(copy)
                || (kind == CopyKind::Conflicted && self.has_a_game_of(copy)));
        let matches = can_match.then(|| self.match_rows(copy));
        let mut unseen: Vec<(&Record, Tag)> = Vec::new();
        let mut had_a_later_one = false;
        for (index, (record, tag)) in copy.tagged_records().enumerate().rev() {
            let was_here_untagged = match matches.as_ref().map(|matches| matches[index]) {
                Some(Some(ours)) => ours.number.min(record.number) <= untagged_up_to,
                Some(None) => has_one_history && record.number <= untagged_up_to && had_a_later_one,
                None => false,
            };
            if was_here_untagged || self.stamp.ledger.has_game(record.key(), tag) {
                had_a_later_one = true;
            } else {
                unseen.push((record, tag));
            }
        }
        unseen.reverse();
        self.without_rewritten_games(unseen, copy)
    }

    /// Returns `unseen` without the games of this workbook that the owner has both corrected and
    /// renumbered in `copy`.
    ///
    /// The copy's ledger records such an edit as one deleted game and one new game that the owner
    /// typed in. Those two count as the same game if they have the same time, or the same secret
    /// and guesses.
    fn without_rewritten_games<'a>(
        &self,
        mut unseen: Vec<(&'a Record, Tag)>,
        copy: &Self,
    ) -> Vec<(&'a Record, Tag)> {
        if !unseen.iter().any(|&(record, tag)| is_typed(record, tag)) {
            return unseen;
        }
        let in_copy: HashSet<Tag> = copy.tagged_records().map(|(_, tag)| tag).collect();
        let (mut times, mut games) = (HashSet::new(), HashSet::new());
        for (record, tag) in self.tagged_records() {
            if copy.stamp.ledger.has(tag) && !in_copy.contains(&tag) {
                times.extend(record.played);
                games.insert(&record.game);
            }
        }
        unseen.retain(|&(record, tag)| {
            let is_rewritten = is_typed(record, tag)
                && (record.played.is_some_and(|time| times.remove(&time))
                    || games.remove(&record.game));
            !is_rewritten
        });
        unseen
    }

    /// Returns whether this workbook and `copy` once had the same untagged games, which are games
    /// that an older file format saved without tags. If so, an untagged game that only `copy` has
    /// may have been deleted from this workbook, and a merge must not bring a deleted game back.
    ///
    /// For a conflicted copy, this is true only if both files still have the same [identity]. A
    /// file that has lost its [stamp] has lost its tags too, so its untagged games may have been
    /// played on another computer.
    ///
    /// [stamp]: crate::workbook::stamp
    /// [identity]: crate::workbook::stamp::Stamp::identity
    fn shares_history_with(&self, copy: &Self, kind: CopyKind) -> bool {
        match kind {
            CopyKind::SameHistory => self.is_same_workbook(copy),
            CopyKind::Conflicted => self.stamp.identity == copy.stamp.identity,
        }
    }

    /// Returns whether any game of `copy` is here too, with the same time, secret and guesses.
    fn has_a_game_of(&self, copy: &Self) -> bool {
        let ours: HashSet<u32> = self
            .records
            .iter()
            .map(|record| record.key().digest)
            .collect();
        copy.records
            .iter()
            .any(|record| ours.contains(&record.key().digest))
    }

    /// Returns whether `copy` is a copy of this workbook, judged by the random identity that each
    /// stores.
    ///
    /// A copy without an identity is assumed to be one. If this workbook has lost its identity, the
    /// two must have a game in common, unless this workbook has no games at all.
    pub fn is_same_workbook(&self, copy: &Self) -> bool {
        match (self.stamp.identity, copy.stamp.identity) {
            (Some(ours), Some(theirs)) => ours == theirs,
            (Some(_), None) => true,
            (None, _) => {
                self.records.is_empty() || self.match_rows(copy).iter().any(Option::is_some)
            }
        }
    }

    /// Rebuilds this workbook's stamp (its hidden identity and ledger) from `spare`, the copy of
    /// the last save. Does nothing unless `is_lost` says that the stamp is missing, or the stamp
    /// disagrees with the spare's about a row that both files have.
    ///
    /// Rows that match a row of the spare get their tags back. `is_up_to_date` is true if the
    /// workbook is known to be an edit of the last save. The spare's unmatched games then count as
    /// deleted by the owner.
    ///
    /// Otherwise the owner may have saved an outdated version of the file. The spare's games after
    /// the last match are then left out of the ledger, so that a merge restores them, and only its
    /// unmatched earlier games are assumed to be deleted.
    ///
    /// Returns whether any game was assumed to be deleted, so that the caller can keep a backup.
    pub fn repair_stamp(&mut self, spare: &Self, is_lost: bool, is_up_to_date: bool) -> bool {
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
        let is_spare_of_this_workbook = is_up_to_date || known > 0 || self.records.is_empty();
        let needs_repair = is_altered || (is_lost && is_spare_of_this_workbook);
        if !needs_repair {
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
                None if is_up_to_date => {}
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

    /// Matches the games of `copy` to this workbook's games by their contents, without using tags.
    /// Returns the match, if any, for each game of `copy` in order. No game is matched twice.
    ///
    /// Two games match if they agree in at least two of their number, their time, and their secret
    /// and guesses. A number alone is not enough, because two computers may give it to different
    /// games.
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
                if matched.is_none() {
                    *matched = alike.get_mut(&key_of(row)).and_then(Vec::pop);
                }
            }
            unmatched = alike.into_values().flatten().collect();
            unmatched.sort_by_key(|row| row.number);
        }
        matches
    }

    /// Returns this waiting file's data, reduced to the games that have not yet reached a workbook.
    ///
    /// A waiting file also repeats the whole earlier history, which must not be merged into an
    /// unrelated workbook. `arrived` is the ledger of the workbook that the file was written for,
    /// and the games listed there are left out too.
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

    /// Returns this waiting file's data without the rows that the owner had typed into the workbook
    /// before the first save went to a waiting file. Any other file's data is returned whole.
    ///
    /// The workbook could not record those rows in its ledger, because it was open. If the owner
    /// then corrected or deleted one, a merge would take the old row for a new game.
    pub fn without_rows_typed_earlier(&self) -> Cow<'_, Self> {
        let earlier =
            self.stamp.untagged_up_to.saturating_add(1)..self.stamp.waiting_from.unwrap_or(0);
        let mut games = Cow::Borrowed(self);
        let typed: HashMap<u32, Tag> = self
            .tagged_records()
            .filter(|&(record, tag)| earlier.contains(&record.number) && is_typed(record, tag))
            .map(|(record, tag)| (record.number, tag))
            .collect();
        if !typed.is_empty() {
            let games = games.to_mut();
            for record in games
                .records
                .extract_if(.., |record| typed.contains_key(&record.number))
            {
                games.stamp.ledger.remove(typed[&record.number]);
                games.stamp.ledger.remove(record.key().digest);
            }
        }
        games
    }

    /// Returns whether this is a waiting file that also holds older games, which the workbook
    /// already had when the waiting file was written.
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

/// Returns whether the owner typed this row in. Such a row has a tag that is computed from the row
/// itself, where a saved game has a random one.
fn is_typed(record: &Record, tag: Tag) -> bool {
    tag == record.key().derived_tag()
}
