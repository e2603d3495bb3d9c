//! The ledger: the list of the ids, called tags, of every game and [reset] that a workbook has ever
//! had.
//!
//! When two copies are merged, the ledger tells a game that a copy never had from one that its
//! owner deleted. Game numbers cannot do that, because two computers may give the same number to
//! different games. Nor can a row's contents, because a script can play the same game twice in one
//! second, and a corrected row would look like a new game.
//!
//! A *digest* is a checksum of a game's time, secret and guesses.
//!
//! [reset]: crate::reset_game

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

/// The random id of a game or a reset. A game keeps its tag in every copy of the workbook, even
/// where it gets another game number.
pub(crate) type Tag = u32;

/// The number of hexadecimal digits in each tag and each digest, when the ledger is written as
/// text.
const DIGITS: usize = 8;
/// The most games that are stored without a space between them. The text is split across cells only
/// at spaces, so each unbroken run must fit in a cell.
const GAMES_PER_WORD: usize = 250;
/// The label that is written in place of a game number, before tags that belong to no row, such as
/// the tags of resets.
const NO_ROW: &str = "-";

/// The key by which the ledger finds a game's row in the history: its number and a checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RowKey {
    pub number: u32,
    /// A checksum of the game's time, secret and guesses.
    pub digest: u32,
}

impl RowKey {
    /// Computes a tag for a row that has none, such as a row that the owner typed in. The tag
    /// depends only on the row, so every copy of the workbook computes the same one.
    pub fn derived_tag(self) -> Tag {
        crc32fast::hash(
            [self.number, self.digest]
                .map(u32::to_le_bytes)
                .as_flattened(),
        )
    }
}

/// Something other than a game or a reset that a workbook remembers. The ledger stores it as a tag
/// that is computed from the fact, so it can be looked up but not listed.
pub(crate) enum Fact<'a> {
    /// The [daily game] of this date and range has been played.
    ///
    /// [daily game]: crate::Daily
    DailyPlayed(&'a str, RangeInclusive<u32>),
    /// The game with this number and tag was played after every game with a lower number, although
    /// the clock showed an earlier time.
    ClockWentBack(u32, Tag),
    /// A save has looked at the file with this name and size in the workbook's folder.
    FileSeen(&'a str, u64),
    /// The user has been told that the file with this name has the game with this tag.
    FileMentioned(&'a str, Tag),
}

impl Fact<'_> {
    /// Returns the fact's tag. Workbooks store it, so the way it is computed must never change.
    pub fn tag(&self) -> Tag {
        let text = match self {
            Self::DailyPlayed(date, range) => {
                format!("daily {date} {} {}", range.start(), range.end())
            }
            Self::ClockWentBack(number, tag) => format!("clock {number} {tag}"),
            Self::FileSeen(name, size) => format!("{name} {size}"),
            Self::FileMentioned(name, tag) => format!("mentioned {name} {tag}"),
        };
        crc32fast::hash(text.as_bytes())
    }
}

/// The tags of everything that a workbook has ever had, and the row that each game's tag belongs
/// to.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// The tags of all games and resets that the workbook has had.
    ///
    /// Two other kinds of value are stored here, so that they are remembered and merged in the same
    /// way: the digest of each row that the owner typed in, and the tag of each [`Fact`].
    tags: BTreeSet<Tag>,
    /// The tag of each game that is in the history or was deleted from it, keyed by its row.
    by_row: BTreeMap<RowKey, Tag>,
}

impl Ledger {
    pub fn unused_tag(&self) -> Tag {
        loop {
            let tag = rand::random();
            if !self.has(tag) {
                return tag;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    /// Returns whether this workbook has ever had a game from another copy. `row` and `tag` are the
    /// game's row key and tag in that copy.
    ///
    /// The owner may have pasted that row into this workbook by hand, without its tag. It is then
    /// recognised by its derived tag or, if it was pasted under another number, by its digest. If
    /// it is the copy that lacks the game's tag, the game is recognised by its row, which the ledger
    /// keeps after a deletion too.
    pub fn has_game(&self, row: RowKey, tag: Tag) -> bool {
        let tag = if tag == row.derived_tag() {
            self.tag_of(row)
        } else {
            tag
        };
        [tag, row.derived_tag(), row.digest]
            .into_iter()
            .any(|tag| self.has(tag))
    }

    /// Returns the digest of each game that is in the history or was deleted from it.
    pub fn digests(&self) -> impl Iterator<Item = u32> {
        self.by_row.keys().map(|row| row.digest)
    }

    pub fn has_all_of(&self, other: &Self) -> bool {
        self.tags.is_superset(&other.tags)
    }

    /// Returns the tag stored for a row, or the row's derived tag if none is stored.
    pub fn tag_of(&self, row: RowKey) -> Tag {
        self.by_row
            .get(&row)
            .copied()
            .unwrap_or_else(|| row.derived_tag())
    }

    pub fn add_game(&mut self, row: RowKey, tag: Tag) {
        self.tags.insert(tag);
        self.by_row.insert(row, tag);
    }

    /// Adds a tag that belongs to no row, such as the tag of a reset.
    pub fn add(&mut self, tag: Tag) {
        self.tags.insert(tag);
    }

    pub fn remove(&mut self, tag: Tag) {
        self.tags.remove(&tag);
    }

    pub fn add_all_of(&mut self, other: &Self) {
        self.tags.extend(&other.tags);
    }

    /// Forgets which row each tag belongs to, so that game numbers can be used again. The tags
    /// stay.
    pub fn forget_rows(&mut self) {
        self.by_row.clear();
    }

    /// Updates the ledger after the owner's edits. `rows` are the history's current rows, sorted.
    ///
    /// A row that the ledger does not know takes over the tag of a row that has disappeared: one
    /// with the same digest (the row was renumbered), or else one with the same number (it was
    /// corrected). Any other unknown row gets a derived tag. It counts as typed in by the owner if
    /// its number is above `untagged_up_to`.
    pub fn track_edits(&mut self, rows: &[RowKey], untagged_up_to: u32) {
        let mut changed = Vec::from_iter(rows.iter().filter(|row| !self.by_row.contains_key(row)));
        let key_functions: [fn(&RowKey) -> u32; 2] = [|row| row.digest, |row| row.number];
        for key_of in key_functions {
            if changed.is_empty() {
                return;
            }
            let mut gone: BTreeMap<u32, Vec<RowKey>> = BTreeMap::new();
            for row in self
                .by_row
                .keys()
                .rev()
                .filter(|row| rows.binary_search(row).is_err())
            {
                gone.entry(key_of(row)).or_default().push(*row);
            }
            let mut unmatched: Vec<&RowKey> = Vec::new();
            for row in changed {
                let old = gone.get_mut(&key_of(row)).and_then(Vec::pop);
                if let Some(tag) = old.and_then(|old| self.by_row.remove(&old)) {
                    self.by_row.insert(*row, tag);
                } else {
                    unmatched.push(row);
                }
            }
            changed = unmatched;
        }
        for &row in changed {
            self.add_game(row, row.derived_tag());
            // The row may have been pasted from a copy in which it has another number and another
            // tag, so its digest is remembered too.
            if row.number > untagged_up_to {
                self.tags.insert(row.digest);
            }
        }
    }

    /// Parses a ledger from the space-separated words that its `Display` implementation writes.
    /// Returns `None` if any word is malformed.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut tags, mut rows) = (Vec::new(), Vec::new());
        for word in words {
            let (first, digits) = word.split_once('=')?;
            let value =
                |start: usize| u32::from_str_radix(digits.get(start..start + DIGITS)?, 16).ok();
            let values: Vec<u32> = (0..digits.len())
                .step_by(DIGITS)
                .map(value)
                .collect::<Option<_>>()?;
            if first == NO_ROW {
                tags.extend(values);
                continue;
            }
            for (number, &[tag, digest]) in
                (first.parse().ok()?..=u32::MAX).zip(values.as_chunks().0)
            {
                tags.push(tag);
                rows.push((RowKey { number, digest }, tag));
            }
        }
        let (tags, by_row) = (BTreeSet::from_iter(tags), BTreeMap::from_iter(rows));
        Some(Self { tags, by_row })
    }
}

/// Writes the ledger as text. `7=` is followed by the tag and digest of game 7, then those of game
/// 8, and so on. `-=` is followed by the tags that belong to no row.
impl fmt::Display for Ledger {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rows = Vec::from_iter(&self.by_row);
        let runs = rows.chunk_by(|(before, _), (row, _)| row.number - before.number == 1);
        for word in runs.flat_map(|run| run.chunks(GAMES_PER_WORD)) {
            write!(formatter, " {}=", word[0].0.number)?;
            for (RowKey { digest, .. }, tag) in word {
                write!(formatter, "{tag:0DIGITS$x}{digest:0DIGITS$x}")?;
            }
        }
        let with_row = BTreeSet::from_iter(self.by_row.values().copied());
        for word in Vec::from_iter(self.tags.difference(&with_row)).chunks(GAMES_PER_WORD) {
            write!(formatter, " {NO_ROW}=")?;
            for tag in word {
                write!(formatter, "{tag:0DIGITS$x}")?;
            }
        }
        Ok(())
    }
}
