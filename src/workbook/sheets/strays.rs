//! Finds the *strays* on `Game` or `Stats`: values of ours that the owner has moved out of their
//! places, by sorting or dragging a table. A redraw clears them, so that no old figure stays.
//!
//! A stray is missing from its place, and stands somewhere else. Values that have moved equally far
//! are judged together, as a *block*.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Address, Area};

/// The most cells with one value that are tried as its new place. It keeps the search linear.
const MAX_CANDIDATES: usize = 128;

/// A distance in rows and columns.
type Offset = (i32, i16);

/// The values of ours that stand in the wrong cells.
#[derive(Clone, Default)]
pub(crate) struct Strays {
    /// The cells in which the strays stand now.
    pub cells: BTreeSet<Address>,
    /// Those of `cells` that the owner may have written, or moved away in order to keep them.
    pub doubtful: BTreeSet<Address>,
    /// Each range that was dragged, at its new position, and how far it has moved.
    pub drags: Vec<(Area, Offset)>,
    /// How many values of ours stand nowhere, because the owner has deleted or typed over them.
    pub lost: usize,
}

impl Strays {
    /// Compares the cells that the last save has `drawn` with the values `found` on the sheet now. A
    /// drawn cell has no value if it got only a border or a fill. What the owner has moved to
    /// `free_column` or beyond is theirs to keep.
    pub fn find<T: Copy + Ord>(
        drawn: &[(Address, Option<T>)],
        found: &BTreeMap<Address, T>,
        free_column: u16,
    ) -> Self {
        let places: BTreeSet<Address> = drawn.iter().map(|&(cell, _)| cell).collect();
        let mut cells_with: BTreeMap<T, Vec<Address>> = BTreeMap::new();
        let (mut missing, mut loose) = (BTreeSet::new(), found.clone());
        for (cell, value) in drawn
            .iter()
            .filter_map(|&(cell, value)| Some((cell, value?)))
        {
            cells_with.entry(value).or_default().push(cell);
            if found.get(&cell) == Some(&value) {
                loose.remove(&cell);
            } else {
                missing.insert((cell, value));
            }
        }
        // A value that was drawn only once, is in its place, and also stands elsewhere, was copied.
        // The rest of that copy is the owner's too, even if the originals have been cleared.
        let origin_of_copy = |(&cell, value): (&Address, &T)| match cells_with.get(value)?[..] {
            [place] if found.get(&place) == Some(value) => Some(offset_between(place, cell)),
            _ => None,
        };
        let copies: BTreeSet<Offset> = loose.iter().filter_map(origin_of_copy).collect();
        for (rows, columns) in copies {
            for (cell, value) in drawn {
                let copy: Address = cell.offset(rows, columns);
                if loose.get(&copy) == value.as_ref() {
                    loose.remove(&copy);
                }
            }
        }

        let mut strays = Self::default();
        for (offset, mut block) in blocks(&missing, &loose) {
            let moved = |cell: Address| cell.offset(offset.0, offset.1);
            block.retain(|&(cell, value)| {
                missing.contains(&(cell, value)) && loose.contains_key(&moved(cell))
            });
            let Some(origin) = Area::around(block.iter().map(|&(cell, _)| cell)) else {
                continue;
            };
            let target: Area = origin.map(moved);
            // A drag leaves empty cells behind, and a sort fills them again.
            let is_drag =
                (block.iter()).all(|(cell, _)| target.contains(*cell) || !found.contains_key(cell));
            let is_on_ours = block.iter().any(|&(cell, _)| places.contains(&moved(cell)));
            // A few common values, such as zeros, may be the owner's by coincidence.
            let values = BTreeSet::from_iter(block.iter().map(|(_, value)| value));
            let is_distinctive =
                values.len() > 2 || values.iter().any(|value| cells_with[value].len() == 1);
            let is_far_right = target.first.column >= free_column;
            if !is_far_right && !is_drag && !is_on_ours && !is_distinctive {
                continue;
            }
            let is_doubtful = !is_on_ours || (is_drag && block.len() == 1);
            let mut cells: BTreeSet<Address> = block.iter().map(|&(cell, _)| moved(cell)).collect();
            // A drag has also taken along the empty cells with borders, and the values that happen
            // to be equal to those that they covered.
            let dragged: Area = with_empty_rows(origin, drawn);
            for &(cell, value) in drawn.iter().filter(|_| is_drag) {
                if dragged.contains(cell) && found.get(&moved(cell)) == value.as_ref() {
                    cells.insert(moved(cell));
                    block.extend(value.map(|value| (cell, value)));
                }
            }
            for (cell, value) in block {
                missing.remove(&(cell, value));
                loose.remove(&moved(cell));
            }
            if !is_far_right {
                strays.doubtful.extend(cells.iter().filter(|_| is_doubtful));
                strays.cells.extend(cells);
                strays
                    .drags
                    .extend(is_drag.then(|| (dragged.map(moved), offset)));
            }
        }
        strays.lost = missing.len();
        strays
    }

    /// Returns where `area` was before the owner dragged it, or `None` if it is in no dragged range.
    pub fn before_drag(&self, area: Area) -> Option<Area> {
        let has_all = |(dragged, _): &&(Area, Offset)| dragged.intersection(area) == Some(area);
        let (_, (rows, columns)) = self.drags.iter().find(has_all)?;
        Some(area.map(|cell| cell.offset(-rows, -columns)))
    }
}

/// Groups the `missing` values by how far they would have moved to reach the `loose` cells with
/// equal values. The largest block comes first, and a value can be in several.
fn blocks<T: Copy + Ord>(
    missing: &BTreeSet<(Address, T)>,
    loose: &BTreeMap<Address, T>,
) -> Vec<(Offset, Vec<(Address, T)>)> {
    let mut cells_with: BTreeMap<T, Vec<Address>> = BTreeMap::new();
    for (&cell, &value) in loose {
        cells_with.entry(value).or_default().push(cell);
    }
    let mut blocks: BTreeMap<Offset, Vec<(Address, T)>> = BTreeMap::new();
    for &(place, value) in missing {
        for &cell in cells_with
            .get(&value)
            .into_iter()
            .flatten()
            .take(MAX_CANDIDATES)
        {
            blocks
                .entry(offset_between(place, cell))
                .or_default()
                .push((place, value));
        }
    }
    let mut blocks = Vec::from_iter(blocks);
    blocks
        .sort_by_key(|((rows, columns), block)| (Reverse(block.len()), columns.abs(), rows.abs()));
    blocks
}

/// Extends `area` down over the empty rows at the end of its table, such as unused rounds.
fn with_empty_rows<T>(mut area: Area, drawn: &[(Address, Option<T>)]) -> Area {
    for (cell, value) in drawn {
        if value.is_none() && *cell == area.row(area.last.row + 1).first {
            area.last.row += 1;
        }
    }
    area
}

fn offset_between(from: Address, to: Address) -> Offset {
    (
        to.row as i32 - from.row as i32,
        to.column as i16 - from.column as i16,
    )
}
