//! How far the rows and columns of a layout have been pushed by those that the owner inserted.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Address;

/// The values in each line, which is a row or a column.
type Lines<T> = BTreeMap<u32, BTreeSet<T>>;

#[derive(Clone, Default)]
pub(crate) struct Shifts {
    pub rows: AxisShifts,
    pub columns: AxisShifts,
}

/// How far each line, a row or a column, has moved. One that is not listed follows the one before.
#[derive(Clone, Default)]
pub(crate) struct AxisShifts(pub BTreeMap<u32, i32>);

impl Shifts {
    /// For a sheet that has moved as a whole.
    pub fn by(rows: i32, columns: i32) -> Self {
        Self {
            rows: AxisShifts([(0, rows)].into()),
            columns: AxisShifts([(0, columns)].into()),
        }
    }

    pub fn apply(&self, cell: Address) -> Address {
        Address::new(
            self.rows.apply(cell.row),
            self.columns.apply(cell.column.into()),
        )
        .unwrap_or(cell)
    }

    /// Where the values that were `drawn` with these shifts are now, among those `found`. Columns
    /// come first, each known by the values that it has in any row.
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

    /// Whether a redraw has to put some of our cells back where they were before a deletion.
    pub fn has_deletions(&self) -> bool {
        self.rows.has_deletions() || self.columns.has_deletions()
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

impl AxisShifts {
    fn shift(&self, line: u32) -> i32 {
        self.0
            .range(..=line)
            .next_back()
            .map_or(0, |(_, &shift)| shift)
    }

    fn apply(&self, line: u32) -> u32 {
        // A record that was tampered with must not overflow the sums that follow.
        line.saturating_add_signed(self.shift(line)).min(1 << 24)
    }

    /// A line has moved as far as the one before it, if half its values are there. Otherwise it
    /// is at the nearest place that has them, and failing that it is gone. Lines keep their order.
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
            let position = Some(expected).filter(is_there).or_else(|| {
                // A line moves whole, so a place that lacks what stayed behind has only a copy.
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
            });
            if let Some(position) = position {
                shifts.shift_from(line, position as i32 - expected as i32);
                first_free = position + 1;
            }
        }
        shifts
    }

    /// A `line` is looked for only up to the later line that has moved least, and up to a second
    /// sight of an earlier one after an empty line, which is a copy that the owner has pasted.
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
        next.into_iter()
            .chain(copy)
            .fold(u32::MAX, |end, (&position, _)| end.min(position))
    }

    /// Moves a line and all that follow it.
    fn shift_from(&mut self, line: u32, further: i32) {
        if further != 0 {
            self.0.insert(line, self.shift(line));
            self.0
                .range_mut(line..)
                .for_each(|(_, shift)| *shift = shift.saturating_add(further));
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

/// For each place, the drawn line that it has the largest share of, if that is over half and no
/// other line does as well.
fn best_matches<T: Ord>(drawn: &Lines<T>, found: &Lines<T>) -> BTreeMap<u32, u32> {
    let mut best_matches = BTreeMap::new();
    for (&position, there) in found {
        let share = |values: &BTreeSet<T>| 100 * values.intersection(there).count() / values.len();
        let mut shares = Vec::from_iter(drawn.iter().map(|(&line, values)| (share(values), line)));
        shares.sort_unstable();
        if let [.., (second, _), (best @ 51.., line)] = shares[..]
            && second < best
        {
            best_matches.insert(position, line);
        }
    }
    best_matches
}
