//! How far the rows and columns of a layout have been pushed by those that the owner inserted.

use std::collections::{BTreeMap, BTreeSet};

use super::Address;

/// The values in each line, which is a row or a column.
type Lines<T> = BTreeMap<u32, BTreeSet<T>>;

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

    /// Where the values that were `drawn` with these shifts are now, among those `found`. Columns
    /// come first, each known by the values that it has in any row.
    pub fn followed<T: Copy + Ord>(
        &self,
        drawn: &BTreeMap<Address, T>,
        found: &BTreeMap<Address, T>,
    ) -> Self {
        let in_column = |cell: Address, value: T| (u32::from(cell.column), value);
        let columns = self
            .columns
            .followed(&lines(drawn, in_column), &lines(found, in_column));
        let rows = self.rows.followed(
            &lines(drawn, |cell, value| {
                (cell.row, (columns.place(cell.column.into()), value))
            }),
            &lines(found, |cell, value| (cell.row, (cell.column.into(), value))),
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

impl Axis {
    fn shift(&self, line: u32) -> i32 {
        self.0
            .range(..=line)
            .next_back()
            .map_or(0, |(_, &shift)| shift)
    }

    fn place(&self, line: u32) -> u32 {
        // A record that was tampered with must not overflow the sums that follow.
        line.saturating_add_signed(self.shift(line)).min(1 << 24)
    }

    /// A line has moved as far as the one before it, if half its values are there. Otherwise it
    /// is at the nearest place that has them, and failing that it is gone. Lines keep their order.
    fn followed<T: Ord>(&self, drawn: &Lines<T>, found: &Lines<T>) -> Self {
        let certain = certain_places(drawn, found);
        let (mut shifts, mut moved, mut first_free) = (self.clone(), 0, 0);
        for (&line, values) in drawn {
            let distance = |line: u32, place: u32| {
                (place as i32 - self.place(line) as i32 - moved).unsigned_abs()
            };
            let is_there = |place: &u32| {
                let there = found
                    .get(place)
                    .map_or(0, |there| values.intersection(there).count());
                let is_another = certain.get(place).is_some_and(|&other| other != line);
                *place >= first_free && 2 * there >= values.len() && !is_another
            };
            let expected = self.place(line).checked_add_signed(moved);
            let place = expected.filter(is_there).or_else(|| {
                // Of the later lines, the one that has moved least ends the search. Beyond it, a
                // likeness would be the owner's copy.
                let later = certain
                    .range(first_free..)
                    .filter(|&(_, &other)| other > line);
                let end = later.min_by_key(|&(&place, &other)| distance(other, place));
                let between = found.range(first_free..end.map_or(u32::MAX, |(&place, _)| place));
                let places = between.map(|(&place, _)| place).filter(is_there);
                places.min_by_key(|&place| distance(line, place))
            });
            let Some(place) = place else { continue };
            let further = place as i32 - self.place(line) as i32 - moved;
            shifts.push_from(line, further);
            (moved, first_free) = (moved + further, place + 1);
        }
        shifts
    }

    /// Moves a line and all that follow it.
    fn push_from(&mut self, line: u32, further: i32) {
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

fn lines<T: Copy, Value: Ord>(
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

/// The places that have all the values of just one drawn line, each with that line.
fn certain_places<T: Ord>(drawn: &Lines<T>, found: &Lines<T>) -> BTreeMap<u32, u32> {
    let only_line = |(&place, there): (&u32, &BTreeSet<T>)| {
        let mut whole = drawn.iter().filter(|(_, values)| values.is_subset(there));
        let (&line, _) = whole.next()?;
        whole.next().is_none().then_some((place, line))
    };
    found.iter().filter_map(only_line).collect()
}
