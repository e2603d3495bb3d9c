//! The ledger: the list of every game and reset that a workbook has ever had.
//!
//! When two copies are merged, the ledger tells a game that a workbook never had from one that its
//! owner deleted. Game numbers cannot do that, because two computers may give the same number to
//! different games. Nor can a row's contents, because a script can play the same game twice in one
//! second, and a corrected row would look like a new game. So each game has a random id, its *tag*.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::dates::{DailyNumber, LocalTime};

/// The id of a game or a reset. A game keeps its tag in every copy of the workbook, even where it
/// gets another game number.
pub(crate) type Tag = u32;

/// The values by which the ledger recognises a game's row on the `History` sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RowKey {
    pub number: u32,
    /// When the game was played, in [seconds](LocalTime::seconds), or 0 if that is not known.
    pub seconds: i64,
    /// A checksum of the game's time, secret and guesses.
    pub checksum: u32,
}

/// What the ledger knows about one game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub tag: Tag,
    pub row: RowKey,
    /// Whether the tag was computed from the row, because the row was found without one. That
    /// happens to a typed or pasted row, and to every row of a file that has lost its ledger.
    /// Another file may then have the same game under another tag.
    pub has_derived_tag: bool,
    /// The game's marks, or `None` if it has none, as most games do.
    pub marks: Option<Box<Marks>>,
}

/// The facts about a game that its row does not show. They stay with the game through every merge.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marks {
    /// The day's number that this game was a try at, if it was played as today's number.
    pub daily: Option<DailyNumber>,
    /// Set if the computer's clock had gone back, to the later time that the history already had.
    pub played_after: Option<LocalTime>,
}

/// Every game and reset that a workbook has ever had.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// One entry for each game in the history, in the order of their numbers.
    pub present: Vec<Entry>,
    /// The games that were in this workbook's history, and have been deleted from it.
    pub deleted: Vec<Entry>,
    /// One tag for each time that the guess table was cleared, so that a merge repeats no reset.
    pub resets: BTreeSet<Tag>,
}

impl Entry {
    /// Returns the entry of a game that got `tag` when it was played, and has no marks.
    pub fn new(tag: Tag, row: RowKey) -> Self {
        Self {
            tag,
            row,
            has_derived_tag: false,
            marks: None,
        }
    }

    pub fn daily(&self) -> Option<DailyNumber> {
        self.marks.as_ref()?.daily
    }

    pub fn played_after(&self) -> Option<LocalTime> {
        self.marks.as_ref()?.played_after
    }
}

impl RowKey {
    /// Computes a tag for a row that has none. The tag depends only on the row, so every copy of
    /// the workbook computes the same one.
    pub fn derived_tag(self) -> Tag {
        let bytes = [self.number, self.checksum].map(u32::to_le_bytes);
        crc32fast::hash(bytes.as_flattened())
    }
}

impl Ledger {
    /// Returns the entries of the games in the history, and then those of the deleted games.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.present.iter().chain(&self.deleted)
    }

    /// Returns the tags of all the games, deleted or not, and of all the resets.
    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        let games = self.entries().map(|entry| entry.tag);
        games.chain(self.resets.iter().copied())
    }

    /// Returns the tags of the games that are in the history now.
    pub fn present_tags(&self) -> FxHashSet<Tag> {
        self.present.iter().map(|entry| entry.tag).collect()
    }

    /// Returns whether this ledger lists every game and every reset that `other` lists.
    pub fn has_all_of(&self, other: &Self) -> bool {
        let ours = FxHashSet::from_iter(self.tags());
        other.tags().all(|tag| ours.contains(&tag))
    }

    /// Returns a random tag that no game or reset in this ledger has.
    pub fn unused_tag(&self) -> Tag {
        loop {
            let tag: Tag = rand::random();
            if self.tags().all(|used| used != tag) {
                return tag;
            }
        }
    }
}
