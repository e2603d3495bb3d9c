//! The ledger: a tag for every game that a workbook has ever had, and for every reset.
//!
//! It tells a game that a copy never had from one that its owner deleted. Numbers cannot, since
//! another computer may have given the same number to another game. Nor can the row itself, since
//! a script plays the same game twice in a second, and a corrected row would be another game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Random. A game keeps its tag in every copy, even where it has to take another number.
pub(crate) type Tag = u32;

const TAG_DIGITS: usize = 8;
/// So that no word of the text is too long for a cell.
const TAGS_IN_A_WORD: usize = 500;
const NO_NUMBER: &str = "-";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    tags: BTreeSet<Tag>,
    /// The tags of the games in the history, and of those deleted from it.
    by_number: BTreeMap<u32, Tag>,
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

    pub fn has_all_of(&self, other: &Self) -> bool {
        self.tags.is_superset(&other.tags)
    }

    pub fn tag_of(&self, number: u32) -> Option<Tag> {
        self.by_number.get(&number).copied()
    }

    pub fn add_game(&mut self, number: u32, tag: Tag) {
        self.tags.insert(tag);
        self.by_number.insert(number, tag);
    }

    /// Remembers something that has no row here, such as a reset.
    pub fn add(&mut self, tag: Tag) {
        self.tags.insert(tag);
    }

    pub fn add_all_of(&mut self, other: &Self) {
        self.tags.extend(&other.tags);
    }

    /// Frees the numbers for new games, and still remembers the old ones.
    pub fn forget_numbers(&mut self) {
        self.by_number.clear();
    }

    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut ledger = Self::default();
        for word in words {
            let (first, digits) = word.split_once('=')?;
            for (index, start) in (0..).zip((0..digits.len()).step_by(TAG_DIGITS)) {
                let tag = Tag::from_str_radix(digits.get(start..start + TAG_DIGITS)?, 16).ok()?;
                match first {
                    NO_NUMBER => ledger.add(tag),
                    _ => ledger.add_game(first.parse::<u32>().ok()?.checked_add(index)?, tag),
                }
            }
        }
        Some(ledger)
    }
}

/// `7=0a0a0a0a0b0b0b0b` has the tags of games 7 and 8, and `-=0c0c0c0c` one without a number.
impl fmt::Display for Ledger {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let numbered = Vec::from_iter(&self.by_number);
        let runs = numbered.chunk_by(|(before, _), (number, _)| **number - **before == 1);
        for word in runs.flat_map(|run| run.chunks(TAGS_IN_A_WORD)) {
            write!(formatter, " {}=", word[0].0)?;
            word.iter()
                .try_for_each(|(_, tag)| write!(formatter, "{tag:0TAG_DIGITS$x}"))?;
        }
        let with_number = BTreeSet::from_iter(self.by_number.values().copied());
        for word in Vec::from_iter(self.tags.difference(&with_number)).chunks(TAGS_IN_A_WORD) {
            write!(formatter, " {NO_NUMBER}=")?;
            word.iter()
                .try_for_each(|tag| write!(formatter, "{tag:0TAG_DIGITS$x}"))?;
        }
        Ok(())
    }
}
