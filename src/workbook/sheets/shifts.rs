//! Tracks how far our cells have moved, after the owner has inserted or deleted rows and columns.
//!
//! Rows and columns are handled by the same code, which calls either of them a *line*.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Address;

/// The set of values in each row or column, keyed by its index.
type Lines<T> = BTreeMap<u32, BTreeSet<T>>;

/// How far each of our rows and columns is from its standard position.
#[derive(Clone, Default)]
pub(crate) struct Shifts {
    pub rows: AxisShifts,
    pub columns: AxisShifts,
}

/// How far each row, or each column, is from its standard position.
///
/// The map has a key only where the distance changes. For example, `{8: 1}` means that lines 0 to 7
/// are in place, and that line 8 and all later lines have moved by one.
#[derive(Clone, Default)]
pub(crate) struct AxisShifts(pub BTreeMap<u32, i32>);

impl Shifts {
    /// Returns the shifts that move every cell by the same number of rows and columns.
    pub fn by(rows: i32, columns: i32) -> Self {
        Self {
            rows: AxisShifts([(0, rows)].into()),
            columns: AxisShifts([(0, columns)].into()),
        }
    }

    /// Converts a cell's standard address to its shifted address.
    pub fn apply(&self, cell: Address) -> Address {
        Address::new(
            self.rows.apply(cell.row),
            self.columns.apply(cell.column.into()),
        )
        .unwrap_or(cell)
    }

    /// Works out the current shifts, by searching the sheet for the values that the last save
    /// wrote.
    ///
    /// `self` is the shifts at that save, `drawn` is its values at their standard addresses, and
    /// `found` is the values on the sheet now. Columns are located first, by the values that they
    /// contain in any row, and then rows.
    pub fn detect<T: Copy + Ord>(
        &self,
        drawn: &BTreeMap<Address, T>,
        found: &BTreeMap<Address, T>,
    ) -> Self {
        let in_column = |cell: Address, value: T| (u32::from(cell.column), value);
        let columns = self.columns.detect(
            &group_by_line(drawn, in_column),
            &group_by_line(found, in_column),
        );
        let rows = self.rows.detect(
            &group_by_line(drawn, |cell, value| {
                (cell.row, (columns.apply(cell.column.into()), value))
            }),
            &group_by_line(found, |cell, value| (cell.row, (cell.column.into(), value))),
        );
        Self { rows, columns }
    }

    /// Returns the shifts to use for the next redraw, which keep inserted lines and restore deleted
    /// ones.
    ///
    /// Inserted lines are kept because the owner may have written in them, and because the owner's
    /// formulas already refer to our cells at their shifted addresses.
    pub fn without_deletions(&self) -> Self {
        Self {
            rows: self.rows.without_deletions(),
            columns: self.columns.without_deletions(),
        }
    }
}

impl AxisShifts {
    fn shift(&self, line: u32) -> i32 {
        self.0
            .range(..=line)
            .next_back()
            .map_or(0, |(_, &shift)| shift)
    }

    fn apply(&self, line: u32) -> u32 {
        // The cap stops a corrupted manifest from causing an overflow in later arithmetic.
        line.saturating_add_signed(self.shift(line)).min(1 << 24)
    }

    /// Works out how far each of the `drawn` rows or columns has moved, given the values `found`
    /// now.
    ///
    /// A line is first looked for at the same shift as the line before it, and counts as found if
    /// at least half of its values are there. Otherwise the nearest position with those values is
    /// used. A line that is found nowhere was deleted. Lines never change their order.
    fn detect<T: Ord>(&self, drawn: &Lines<T>, found: &Lines<T>) -> Self {
        let (best_matches, empty) = (
            LazyCell::new(|| best_matches(drawn, found)),
            BTreeSet::new(),
        );
        let (mut shifts, mut first_free) = (self.clone(), 0);
        for (&line, values) in drawn {
            let at = |position: u32| found.get(&position).unwrap_or(&empty);
            let is_there = |&position: &u32| {
                let is_best_match = || {
                    best_matches
                        .get(&position)
                        .is_none_or(|&matched| matched == line)
                };
                let there = values.intersection(at(position)).count();
                there == values.len() || (2 * there >= values.len() && is_best_match())
            };
            let expected = shifts.apply(line);
            let position = if is_there(&expected) {
                Some(expected)
            } else {
                // Inserting or deleting moves a whole line. So if some of its values are still at
                // the expected position, a candidate that lacks them is only a copy.
                let has_the_rest = |&position: &u32| {
                    values
                        .intersection(at(expected))
                        .all(|value| at(position).contains(value))
                };
                let end = shifts.end_of_search(line, found, &best_matches, first_free);
                let positions = found.range(first_free..end).map(|(&position, _)| position);
                positions
                    .filter(is_there)
                    .filter(has_the_rest)
                    .min_by_key(|position| position.abs_diff(expected))
            };
            if let Some(position) = position {
                shifts.shift_from(line, position as i32 - expected as i32);
                first_free = position + 1;
            }
        }
        shifts
    }

    /// Returns the position before which to stop searching for the row or column that was drawn at
    /// `line`, or `u32::MAX` if there is no limit. The search starts at the position `first_free`.
    ///
    /// Lines keep their order, so the search must not pass a line that we drew below or to the
    /// right of this one. Nor may it enter a copy of our cells that the owner has pasted. Such a
    /// copy shows as an empty line, followed by a repeat of a line that we drew above or to the
    /// left.
    fn end_of_search<T>(
        &self,
        line: u32,
        found: &Lines<T>,
        best_matches: &BTreeMap<u32, u32>,
        first_free: u32,
    ) -> u32 {
        let later = best_matches
            .range(first_free..)
            .filter(|&(_, &matched)| matched > line);
        let next = later.min_by_key(|&(position, &matched)| position.abs_diff(self.apply(matched)));
        let gap = (first_free..).find(|position| !found.contains_key(position));
        let copy = best_matches
            .range(gap.unwrap_or(first_free)..)
            .find(|&(_, &matched)| matched < line);
        let limits = next.into_iter().chain(copy).map(|(&position, _)| position);
        limits.min().unwrap_or(u32::MAX)
    }

    /// Increases the shift of `line`, and of every line after it, by the distance `further`.
    fn shift_from(&mut self, line: u32, further: i32) {
        if further != 0 {
            self.0.insert(line, self.shift(line));
            for (_, shift) in self.0.range_mut(line..) {
                *shift = shift.saturating_add(further);
            }
        }
    }

    pub fn has_deletions(&self) -> bool {
        let kept = self.without_deletions();
        self.0
            .iter()
            .any(|(&line, &shift)| shift != kept.shift(line))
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

fn group_by_line<T: Copy, Value: Ord>(
    cells: &BTreeMap<Address, T>,
    in_line: impl Fn(Address, T) -> (u32, Value),
) -> Lines<Value> {
    let mut lines = Lines::new();
    for (&cell, &value) in cells {
        let (line, value) = in_line(cell, value);
        lines.entry(line).or_default().insert(value);
    }
    lines
}

/// Maps each row or column position on the sheet to the `drawn` line that it most resembles.
///
/// A position is included only if it holds more than half of that line's values, and no other line
/// matches it equally well. If it holds the same percentage of the values of two lines, the line
/// with more matching values is the better match.
fn best_matches<T: Ord>(drawn: &Lines<T>, found: &Lines<T>) -> BTreeMap<u32, u32> {
    let mut best_matches = BTreeMap::new();
    for (&position, there) in found {
        let likeness = |values: &BTreeSet<T>| {
            let common = values.intersection(there).count();
            (100 * common / values.len(), common)
        };
        let mut lines =
            Vec::from_iter(drawn.iter().map(|(&line, values)| (likeness(values), line)));
        lines.sort_unstable();
        if let [.., (second, _), (best @ (51.., _), line)] = lines[..]
            && second < best
        {
            best_matches.insert(position, line);
        }
    }
    best_matches
}
