//! Merges the games of another file into a workbook, by comparing their tags.
//!
//! A merge adds only games that the workbook has never had, so no game is doubled, and a deleted
//! game comes back only on request. This module does no I/O.

use rustc_hash::FxHashSet;

use super::games::Games;
use super::ledger::{Entry, Tag};
use super::stamp::{Relation, Stamp};

/// What a merge takes from the other file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Merge {
    /// The new games, and also the deletions and resets, because the file is this workbook's own
    /// latest save.
    Everything,
    /// The games that the workbook has never had.
    NewGames,
    /// Those, and the games that were deleted from the workbook.
    NewAndDeletedGames,
    /// The new games that a waiting file was written for, without the history that it repeats.
    WaitingGames,
}

/// What a workbook knows about a game of another file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    /// The game is in the workbook's history.
    Present,
    /// The workbook had the game, and its owner deleted it.
    Deleted,
    /// The workbook probably had the game, but its ledger could not record that.
    ProbablyDeleted,
    /// The workbook has never had the game.
    New,
}

impl Games {
    /// Returns what this workbook knows about each game of `other`, in the order of their numbers.
    /// `other` must have been [retagged](Self::retagged_like) to agree with this workbook.
    pub fn presence_of(&self, other: &Self) -> Vec<Presence> {
        let present: FxHashSet<Tag> = self.stamp.ledger.present_tags();
        let deleted = FxHashSet::from_iter(self.stamp.ledger.deleted.iter().map(|game| game.tag));
        let is_copy = self.stamp.relation_to(&other.stamp) == Relation::Same;
        let presence = |entry: &Entry| {
            let is_forgotten = (1..=self.stamp.forgotten_up_to).contains(&entry.row.number);
            // A row that the owner types into an open workbook reaches only the waiting file's
            // ledger.
            let was_typed_here = entry.has_derived_tag && !other.is_waiting(entry);
            if present.contains(&entry.tag) {
                Presence::Present
            } else if deleted.contains(&entry.tag) {
                Presence::Deleted
            } else if is_copy && (is_forgotten || was_typed_here) {
                Presence::ProbablyDeleted
            } else {
                Presence::New
            }
        };
        other.stamp.ledger.present.iter().map(presence).collect()
    }

    /// Returns the tags of the games of `other` that have one of these kinds of presence here.
    pub fn tags_in(&self, other: &Self, kinds: &[Presence]) -> Vec<Tag> {
        let games = other.tagged().zip(self.presence_of(other));
        let wanted = games.filter(|(_, presence)| kinds.contains(presence));
        wanted.map(|((_, entry), _)| entry.tag).collect()
    }

    /// Adds the games of `other` that `merge` asks for, and returns how many there were. If one of
    /// them is the latest of all, the guess table shows it.
    pub fn merge_from(&mut self, other: &Self, merge: Merge) -> usize {
        let has_news = !self.stamp.ledger.has_all_of(&other.stamp.ledger);
        let rows_before = self.records.len();
        for ((record, entry), presence) in other.tagged().zip(self.presence_of(other)) {
            let is_wanted = match merge {
                Merge::Everything | Merge::NewGames => presence == Presence::New,
                Merge::NewAndDeletedGames => presence != Presence::Present,
                Merge::WaitingGames => presence == Presence::New && other.is_waiting(entry),
            };
            if is_wanted {
                self.push(record.clone(), entry.clone());
            }
        }
        let added = self.records.len() - rows_before;
        let present: FxHashSet<Tag> = self.stamp.ledger.present_tags();
        let deleted = &mut self.stamp.ledger.deleted;
        deleted.retain(|entry| !present.contains(&entry.tag));

        if merge == Merge::Everything && has_news {
            self.take_bookkeeping_of(&other.stamp);
        }
        // A reset in any other file may be older than the game that this workbook shows.
        let is_later_save = match merge {
            Merge::Everything => has_news,
            Merge::WaitingGames => added > 0,
            Merge::NewGames | Merge::NewAndDeletedGames => false,
        };
        if is_later_save && other.guess_table == Ok(None) {
            self.guess_table = Ok(None);
        } else if let Some(first_added) = self.records.get(rows_before)
            && let Some((latest, _)) = self.latest()
            && latest.number >= first_added.number
        {
            self.guess_table = Ok(Some(latest.game.clone()));
        }
        added
    }

    /// Takes over all that a later save of this workbook knew. Its games that were not merged are
    /// listed as deleted.
    fn take_bookkeeping_of(&mut self, later: &Stamp) {
        let stamp = &mut self.stamp;
        let known = FxHashSet::from_iter(stamp.ledger.tags());
        let is_unknown = |entry: &&Entry| !known.contains(&entry.tag);
        let unknown = later.ledger.entries().filter(is_unknown);
        stamp.ledger.deleted.extend(unknown.cloned());
        stamp.ledger.resets.extend(&later.ledger.resets);
        stamp.seen_files.extend(&later.seen_files);
        stamp.forgotten_up_to = stamp.forgotten_up_to.max(later.forgotten_up_to);
    }

    /// Returns whether a game is one that this waiting file was written for, and is not part of the
    /// history that the file repeats. In any other kind of file, this is true of every game.
    pub fn is_waiting(&self, entry: &Entry) -> bool {
        Some(entry.row.number) >= self.stamp.waiting_from
    }

    /// Returns a copy of this waiting file's data that does not repeat the workbook's history.
    pub fn only_waiting_games(&self) -> Self {
        let mut waiting = Self::empty();
        waiting.merge_from(self, Merge::WaitingGames);
        waiting.guess_table = self.guess_table.clone();
        waiting.stamp.identity = self.stamp.identity;
        waiting.stamp.waiting_from = self.stamp.waiting_from;
        waiting.stamp.ledger.resets = self.stamp.ledger.resets.clone();
        waiting
    }
}
