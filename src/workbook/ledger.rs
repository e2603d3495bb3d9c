//! The ledger: a tag for every game that a workbook has ever had, and for every reset.
//!
//! It tells a game that a copy never had from one that its owner deleted. Numbers cannot, since
//! another computer may have given the same number to another game. Nor can the row itself, since
//! a script plays the same game twice in a second, and a corrected row would be another game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Random. A game keeps its tag in every copy, even where it has to take another number.
pub(crate) type Tag = u32;

/// A tag and a digest are each written with this many hexadecimal digits.
const DIGITS: usize = 8;
/// So that no word of the text is too long for a cell.
const GAMES_PER_WORD: usize = 250;
const NO_ROW: &str = "-";

/// What the ledger knows a game's row by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RowKey {
    pub number: u32,
    /// The checksum of the game's time and its play.
    pub digest: u32,
}

impl RowKey {
    /// For a row that was never given one. Every copy of the row will agree on it.
    pub fn derived_tag(self) -> Tag {
        crc32fast::hash(
            [self.number, self.digest]
                .map(u32::to_le_bytes)
                .as_flattened(),
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// Format 3 keeps two other things among the tags: the digest of each row that was typed in,
    /// and a checksum of each conflict copy's name that was mentioned. Like a tag, each says that
    /// the workbook has met something, and a copy passes it on.
    tags: BTreeSet<Tag>,
    /// The tags of the games in the history, and of those deleted from it.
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

    /// Whether it has had the game of this row of a copy, which gives the row this `tag`. A row that
    /// got here without its tag is known by the one that it gave itself or, if it was pasted under
    /// another number, by its digest.
    pub fn has_game(&self, row: RowKey, tag: Tag) -> bool {
        [tag, row.derived_tag(), row.digest]
            .into_iter()
            .any(|tag| self.has(tag))
    }

    pub fn has_all_of(&self, other: &Self) -> bool {
        self.tags.is_superset(&other.tags)
    }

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

    /// Remembers something that has no row here, such as a reset.
    pub fn add(&mut self, tag: Tag) {
        self.tags.insert(tag);
    }

    pub fn remove(&mut self, tag: Tag) {
        self.tags.remove(&tag);
    }

    pub fn add_all_of(&mut self, other: &Self) {
        self.tags.extend(&other.tags);
    }

    /// Frees the numbers for new games, and still remembers the old ones.
    pub fn forget_rows(&mut self) {
        self.by_row.clear();
    }

    /// Catches up with what the owner has done to the `rows`, which are sorted. A changed row takes
    /// the tag of one that has gone: one with its digest if it was renumbered, or else one with its
    /// number if it was corrected. Any other was typed in, unless it is among the `forgotten` ones.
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
            changed.retain(|&&row| {
                let old = gone.get_mut(&key_of(&row)).and_then(Vec::pop);
                let tag = old.and_then(|old| self.by_row.remove(&old));
                self.by_row.extend(tag.map(|tag| (row, tag)));
                tag.is_none()
            });
        }
        for &row in changed {
            self.add_game(row, row.derived_tag());
            // It may have been pasted from a copy, where it has another number and another tag.
            self.tags
                .extend((row.number > untagged_up_to).then_some(row.digest));
        }
    }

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

/// After `7=` come the tag and the digest of game 7, of game 8 and so on. After `-=` come tags that
/// have no row.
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
