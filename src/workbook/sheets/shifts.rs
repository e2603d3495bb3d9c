//! How far the rows and columns of a layout have been pushed by those that the owner inserted.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::Address;

/// The most rows or columns that are looked for in one place.
const REACH: i32 = 1_000;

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
    /// Columns come first, each known by the values that it has in any row.
    pub fn followed<T: Copy + Eq + Hash>(
        &self,
        drawn: &BTreeMap<Address, T>,
        found: &BTreeMap<Address, T>,
    ) -> Self {
        let columns = self.columns.followed(
            drawn
                .iter()
                .map(|(cell, &value)| (cell.column.into(), value)),
            found
                .iter()
                .map(|(cell, &value)| (cell.column.into(), value)),
        );
        let rows = self.rows.followed(
            drawn
                .iter()
                .map(|(cell, &value)| (cell.row, (columns.place(cell.column.into()), value))),
            found
                .iter()
                .map(|(cell, &value)| (cell.row, (cell.column.into(), value))),
        );
        Self { rows, columns }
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

    /// A line has moved as far as the one before it, if half of it is there. Otherwise it has
    /// moved to the nearest place where it or a later line is whole. So our own later lines
    /// outweigh a copy of them that the owner has pasted further away.
    fn followed<T: Eq + Hash>(
        &self,
        drawn: impl Iterator<Item = (u32, T)>,
        found: impl Iterator<Item = (u32, T)>,
    ) -> Self {
        let mut lines: BTreeMap<u32, Vec<T>> = BTreeMap::new();
        for (line, value) in drawn {
            lines.entry(line).or_default().push(value);
        }
        let mut present: HashMap<u32, HashSet<T>> = HashMap::new();
        for (line, value) in found {
            present.entry(line).or_default().insert(value);
        }
        let count = |line: u32, values: &[T], moved: i32| {
            let there = self
                .place(line)
                .checked_add_signed(moved)
                .and_then(|line| present.get(&line));
            there.map_or(0, |there| {
                values.iter().filter(|value| there.contains(value)).count()
            })
        };

        let (mut moves, mut moved) = (Self::default(), 0);
        for (&line, values) in &lines {
            if 2 * count(line, values, moved) >= values.len() {
                continue;
            }
            let mut nearest_first =
                (0..=REACH).flat_map(|distance| [moved + distance, moved - distance]);
            let has_a_whole_line = |&moved: &i32| {
                lines
                    .range(line..)
                    .any(|(&line, values)| count(line, values, moved) == values.len())
            };
            let Some(nearest) = nearest_first.find(has_a_whole_line) else {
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
