//! How far the rows and columns of a layout have been pushed by those that the owner inserted.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::Address;

/// The most rows or columns that can be inserted in one place and still be followed. Our sheets
/// are wider and higher than this, so a copy that is pasted beside one is out of reach.
const REACH: i32 = 8;

#[derive(Clone, Default)]
pub(crate) struct Shifts {
    pub rows: Axis,
    pub columns: Axis,
}

/// How far each line, a row or a column, has moved. One that is not listed follows the one before.
#[derive(Clone, Default)]
pub(crate) struct Axis(pub BTreeMap<u32, i32>);

impl Shifts {
    /// For a sheet that has moved as a whole.
    pub fn by(rows: i32, columns: i32) -> Self {
        Self {
            rows: Axis([(0, rows)].into()),
            columns: Axis([(0, columns)].into()),
        }
    }

    pub fn place(&self, cell: Address) -> Address {
        Address::new(
            self.rows.place(cell.row),
            self.columns.place(cell.column.into()),
        )
        .unwrap_or(cell)
    }

    /// Where the values that were `drawn` with these shifts are now, among those `found`.
    /// `record` is how far the hidden record has moved, in rows and columns. Columns come first,
    /// each known by the values that it has in any row.
    pub fn followed<T: Copy + Eq + Hash>(
        &self,
        drawn: &BTreeMap<Address, T>,
        found: &BTreeMap<Address, T>,
        record: (i32, i32),
    ) -> Self {
        let columns = self.columns.followed(
            drawn
                .iter()
                .map(|(cell, &value)| (cell.column.into(), value)),
            found
                .iter()
                .map(|(cell, &value)| (cell.column.into(), value)),
            record.1,
        );
        let rows = self.rows.followed(
            drawn
                .iter()
                .map(|(cell, &value)| (cell.row, (columns.place(cell.column.into()), value))),
            found
                .iter()
                .map(|(cell, &value)| (cell.row, (cell.column.into(), value))),
            record.0,
        );
        Self { rows, columns }
    }

    pub fn has_deletions(&self) -> bool {
        let has_some = |axis: &Axis| ![&0].into_iter().chain(axis.0.values()).is_sorted();
        has_some(&self.rows) || has_some(&self.columns)
    }

    /// Where to draw again. An inserted line stays, since the owner may have written in it, and
    /// their formulas have followed our cells past it. A deleted one comes back.
    pub fn without_deletions(&self) -> Self {
        Self {
            rows: self.rows.without_deletions(),
            columns: self.columns.without_deletions(),
        }
    }
}

impl Axis {
    fn shift(&self, line: u32) -> i32 {
        self.0
            .range(..=line)
            .next_back()
            .map_or(0, |(_, &shift)| shift)
    }

    fn place(&self, line: u32) -> u32 {
        line.saturating_add_signed(self.shift(line))
    }

    /// A line has moved as far as the one before it, unless it is not there. Then it has moved to
    /// the nearest place where it or a later line is, or else as far as the `record`.
    fn followed<T: Copy + Eq + Hash>(
        &self,
        drawn: impl Iterator<Item = (u32, T)>,
        found: impl Iterator<Item = (u32, T)>,
        record: i32,
    ) -> Self {
        let (lines, found) = (telling_values(drawn), HashSet::<(u32, T)>::from_iter(found));
        let is_there = |line: u32, values: &[T], moved: i32| {
            let place = self.place(line).checked_add_signed(moved);
            let there = values
                .iter()
                .filter(|&&value| place.is_some_and(|place| found.contains(&(place, value))));
            2 * there.count() >= values.len()
        };

        let (mut moves, mut moved) = (Self::default(), 0);
        for (&line, values) in &lines {
            if is_there(line, values, moved) {
                continue;
            }
            let nearest_first =
                (0..=REACH).flat_map(|distance| [moved + distance, moved - distance]);
            let has_a_line = |&moved: &i32| {
                lines
                    .range(line..)
                    .any(|(&line, values)| is_there(line, values, moved))
            };
            let Some(nearest) = nearest_first.chain([record]).find(has_a_line) else {
                break;
            };
            moved = nearest;
            // What lies before the first line, such as a hidden cell, has moved with that.
            let is_first = lines.keys().next() == Some(&line);
            moves.0.insert(if is_first { 0 } else { line }, moved);
        }
        let total = |&line: &u32| (line, self.shift(line).saturating_add(moves.shift(line)));
        Self(self.0.keys().chain(moves.0.keys()).map(total).collect())
    }

    fn without_deletions(&self) -> Self {
        let (mut kept, mut most) = (Self::default(), 0);
        for (&line, &shift) in &self.0 {
            if shift > most {
                most = shift;
                kept.0.insert(line, shift);
            }
        }
        kept
    }
}

/// For each line, the values that no other has. A zero would be found almost anywhere.
fn telling_values<T: Eq + Hash>(drawn: impl Iterator<Item = (u32, T)>) -> BTreeMap<u32, Vec<T>> {
    let mut only_line: HashMap<T, Option<u32>> = HashMap::new();
    for (line, value) in drawn {
        let known = only_line.entry(value).or_insert(Some(line));
        known.take_if(|other| *other != line);
    }
    let mut lines: BTreeMap<u32, Vec<T>> = BTreeMap::new();
    for (value, line) in only_line {
        if let Some(line) = line {
            lines.entry(line).or_default().push(value);
        }
    }
    lines
}
