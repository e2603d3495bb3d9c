//! Gives each game of a file that was just read its *tag*, the id that it has in every copy.
//!
//! The tags are stored in hidden text, the *stamp*. The owner may have deleted that, or corrected,
//! renumbered, typed or deleted rows. Only here is a game recognised by its row. Afterwards, games
//! are compared by their tags alone. This module does no I/O.

use rustc_hash::FxHashSet;

use super::games::{Games, GuessTable};
use super::ledger::{Entry, Ledger, Tag};
use super::matching::{Field, Matcher, Row};
use super::record::Record;
use super::stamp::Stamp;

/// The sets of fields that must be equal to recognise a row that is unchanged or renumbered.
const SAME_CONTENTS: [&[Field]; 2] = [&[Field::Checksum, Field::Number], &[Field::Checksum]];

/// The sets of fields that must be equal to recognise a corrected row in its own file's ledger.
const CORRECTED_HERE: [&[Field]; 3] = [
    &[Field::Time, Field::Number],
    &[Field::Time],
    &[Field::Number],
];

/// The sets of fields that must be equal to recognise a corrected game in another file. One field
/// is not enough, because two computers may give one number, or one time, to different games.
const CORRECTED_ELSEWHERE: [&[Field]; 3] = [
    &[Field::Time, Field::Secret],
    &[Field::Time, Field::Guesses],
    &[Field::Number, Field::Secret, Field::Guesses],
];

/// What was read from a file, before its rows have been matched with its ledger.
pub(crate) struct StoredGames {
    /// The games on the `History` sheet, ordered by game number.
    pub records: Vec<Record>,
    /// The guess table, or `None` if the file has no `Game` sheet.
    pub guess_table: Option<GuessTable>,
    /// The stamp as the last save wrote it, or `None` if the owner has deleted or changed it.
    pub stamp: Option<Stamp>,
}

impl StoredGames {
    /// Returns the file's games, tagged as its own stamp says. A file without a stamp becomes a new
    /// workbook, whose tags are all derived from its rows.
    pub fn tagged(&self) -> Games {
        self.tagged_by(self.stamp.clone().unwrap_or_else(Stamp::random))
    }

    /// Rebuilds a lost stamp from `last`, the latest save that is known. Returns the file's games,
    /// and the tags of those in `last` that are assumed to be deleted. Returns `None` if the two files have
    /// no game in common, and are therefore different workbooks.
    ///
    /// If the file `is_edit_of_last`, every missing game was deleted. Otherwise the file may be an
    /// older copy. The games after the last common one are then left for a merge to restore.
    pub fn with_stamp_of(&self, last: &Games, is_edit_of_last: bool) -> Option<(Games, Vec<Tag>)> {
        let mut games = self.tagged_by(Stamp::random()).retagged_like(last);
        let (theirs, present) = (&last.stamp.ledger, games.stamp.ledger.present_tags());
        let is_missing = |entry: &&Entry| !present.contains(&entry.tag);
        let known = match theirs.present.iter().rposition(|entry| !is_missing(&entry)) {
            _ if is_edit_of_last => theirs.present.len(),
            Some(last_common) => last_common + 1,
            None if present.is_empty() => 0,
            None => return None,
        };
        let (earlier, later) = theirs.present.split_at(known);
        let assumed: Vec<&Entry> = earlier.iter().filter(is_missing).collect();
        let deleted = theirs.deleted.iter().filter(is_missing);
        let highest = later.first().map_or(last.stamp.highest_number, |first| {
            first.row.number.saturating_sub(1)
        });
        games.stamp = Stamp {
            highest_number: highest.max(games.stamp.highest_number),
            ledger: Ledger {
                present: games.stamp.ledger.present,
                deleted: deleted.chain(assumed.iter().copied()).cloned().collect(),
                resets: theirs.resets.clone(),
            },
            ..last.stamp.clone()
        };
        Some((games, assumed.iter().map(|entry| entry.tag).collect()))
    }

    fn tagged_by(&self, mut stamp: Stamp) -> Games {
        let highest = self.records.last().map_or(0, |record| record.number);
        stamp.highest_number = stamp.highest_number.max(highest);
        let saved = stamp.ledger.present.iter().map(|entry| entry.row);
        if !saved.eq(self.records.iter().map(Record::key)) {
            follow_edits(&mut stamp.ledger, &self.records);
        }
        let mut games = Games {
            records: self.records.clone(),
            guess_table: Ok(None),
            stamp,
        };
        let latest = || Ok(games.latest().map(|(record, _)| record.game.clone()));
        games.guess_table = self.guess_table.clone().unwrap_or_else(latest);
        games
    }
}

impl Games {
    /// Gives these games the tags that they have in `other`, so that the two can be compared.
    ///
    /// Two tags can differ for one game only if one of them was derived from a row. So two games
    /// that both got their tags when they were played are never matched, however alike they look.
    pub fn retagged_like(mut self, other: &Self) -> Self {
        let known = FxHashSet::from_iter(other.stamp.ledger.tags());
        let (indexes, rows): (Vec<usize>, Vec<Row>) = (self.tagged().enumerate())
            .filter(|(_, (_, entry))| !known.contains(&entry.tag))
            .map(|(index, (record, entry))| (index, (entry, Some(record))))
            .unzip();
        if rows.is_empty() {
            return self;
        }
        let present: FxHashSet<Tag> = self.stamp.ledger.present_tags();
        let candidates: Vec<Row> = (other.tagged().map(|(record, entry)| (entry, Some(record))))
            .chain(other.stamp.ledger.deleted.iter().map(|entry| (entry, None)))
            .filter(|(entry, _)| !present.contains(&entry.tag))
            .collect();

        let mut matcher = Matcher::new(&rows, &candidates);
        let is_derived = |(entry, _): Row| entry.has_derived_tag;
        for fields in SAME_CONTENTS.into_iter().chain(CORRECTED_ELSEWHERE) {
            matcher.match_by(fields, |_| true, is_derived);
            matcher.match_by(fields, is_derived, |_| true);
        }
        let matches: Vec<Option<usize>> = matcher.matches;
        for (index, matched) in indexes.into_iter().zip(matches) {
            if let Some((theirs, _)) = matched.map(|candidate| candidates[candidate]) {
                let entry = &mut self.stamp.ledger.present[index];
                (entry.tag, entry.has_derived_tag) = (theirs.tag, theirs.has_derived_tag);
                entry.marks = entry.marks.take().or_else(|| theirs.marks.clone());
            }
        }
        self
    }
}

/// Updates a ledger so that its `present` entries belong to `records`, the rows that the history
/// has now. A row that matches no entry gets a derived tag. An entry that matches no row is listed
/// as deleted.
fn follow_edits(ledger: &mut Ledger, records: &[Record]) {
    let derive = |record: &Record| Entry {
        has_derived_tag: true,
        ..Entry::new(record.key().derived_tag(), record.key())
    };
    let mut entries: Vec<Entry> = records.iter().map(derive).collect();
    let rows: Vec<Row> = entries.iter().map(|entry| (entry, None)).collect();
    let saved: Vec<Row> = ledger.entries().map(|entry| (entry, None)).collect();
    let was_present: FxHashSet<Tag> = ledger.present_tags();

    let mut matcher = Matcher::new(&rows, &saved);
    for fields in SAME_CONTENTS {
        matcher.match_by(fields, |_| true, |_| true);
    }
    for fields in CORRECTED_HERE {
        matcher.match_by(fields, |_| true, |(old, _)| was_present.contains(&old.tag));
    }
    let matches: Vec<Option<usize>> = matcher.matches;

    let mut used = FxHashSet::from_iter(ledger.tags());
    for ((entry, record), matched) in entries.iter_mut().zip(records).zip(matches) {
        let old = matched.map(|index| saved[index].0);
        if let Some(old) = old.filter(|old| !record.has_replaced(old.row)) {
            *entry = Entry {
                row: entry.row,
                ..old.clone()
            };
        } else {
            while !used.insert(entry.tag) {
                entry.tag = entry.tag.wrapping_add(1);
            }
        }
    }
    let before: Vec<Entry> = std::mem::replace(&mut ledger.present, entries);
    let present: FxHashSet<Tag> = ledger.present_tags();
    ledger.deleted.extend(before);
    ledger.deleted.retain(|old| !present.contains(&old.tag));
}
