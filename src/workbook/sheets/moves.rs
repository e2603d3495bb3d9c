//! [`Moves`]: where each of our cells goes when a redraw puts it in another place.
//!
//! That happens when the redraw brings back a row or column that the owner has deleted, and when
//! the list of custom games on `Stats` gets longer or shorter. The owner's references are then
//! changed, so that they read the same figures as before.

use std::collections::{BTreeMap, HashMap};

use super::manifest::{CellManifest, ValueHash};
use super::shifts::Shifts;
use super::{Address, Area, Sheet, Value};
use crate::game::Rules;

/// The new address of each of our cells, keyed by its old one. It is `None` if the cell's row is no
/// longer drawn.
pub(crate) struct Moves(BTreeMap<Address, Option<Address>>);

impl Moves {
    /// Works out where each cell of the previous save, listed in `last`, goes when `sheet` is
    /// drawn. `old` says how far our rows and columns are from their standard positions now, and
    /// `new` says how far they will be after the redraw.
    pub fn between(last: &CellManifest, old: &Shifts, sheet: &Sheet, new: &Shifts) -> Self {
        let new_rows = sheet
            .movable_from
            .map(|first| (first.row, match_rows(last, sheet, first)));
        let mut moves: BTreeMap<Address, Option<Address>> = BTreeMap::new();
        // A deleted line gets the same old address as the line after it. That later line is the one
        // which is really there, and it replaces the deleted one in the map.
        for &cell in last.cells.keys() {
            let row = match &new_rows {
                Some((first, new_rows)) if cell.row >= *first => new_rows.get(&cell.row).copied(),
                _ => Some(cell.row),
            };
            moves.insert(
                old.apply(cell),
                row.map(|row| new.apply(Address { row, ..cell })),
            );
        }
        Self(moves)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(&old, &new)| new == Some(old))
    }

    /// Returns the range that a reference to `area` must point at after the redraw. Each edge moves
    /// as far as the cell of ours in `area` that is nearest to that edge. An area with none of our
    /// cells is unchanged. Returns `None` if it had cells of ours and none of them is drawn any
    /// more.
    pub fn apply(&self, area: Area) -> Option<Area> {
        let ours = self
            .0
            .range(area.first..=area.last)
            .filter(|(old, _)| area.contains(**old));
        if ours.clone().next().is_none() {
            return Some(area);
        }
        let kept = Vec::from_iter(ours.filter_map(|(&old, &new)| Some((old, new?))));
        let (top, bottom) = (kept.first()?, kept.last()?);
        let left = kept.iter().min_by_key(|(old, _)| old.column)?;
        let right = kept.iter().max_by_key(|(old, _)| old.column)?;
        let moved =
            |corner: Address, by_row: &(Address, Address), by_column: &(Address, Address)| {
                let is_gone = self.0.get(&corner) == Some(&None);
                let row = if is_gone { by_row.0.row } else { corner.row };
                let rows = by_row.1.row as i32 - by_row.0.row as i32;
                let columns = by_column.1.column as i16 - by_column.0.column as i16;
                Address { row, ..corner }.offset(
                    if area.spans_all_rows() { 0 } else { rows },
                    if area.spans_all_columns() { 0 } else { columns },
                )
            };
        Some(moved(area.first, top, left).to(moved(area.last, bottom, right)))
    }
}

/// Maps each row of the previous save, `last`, to the row of `sheet` that has the same label. The
/// labels are the cell `first` and those below it. If a label occurs twice, the rows are matched in
/// order. A row whose label is not in `sheet` is left out.
fn match_rows(last: &CellManifest, sheet: &Sheet, first: Address) -> HashMap<u32, u32> {
    let mut rows_with_label: BTreeMap<ValueHash, Vec<u32>> = BTreeMap::new();
    for (address, cell) in sheet.cells.range(first..).rev() {
        if address.column == first.column {
            for label in spellings(&cell.value) {
                rows_with_label.entry(label).or_default().push(address.row);
            }
        }
    }
    let labels = last
        .cells
        .range(first..)
        .filter(|(address, _)| address.column == first.column);
    labels
        .filter_map(|(address, &label)| {
            Some((address.row, rows_with_label.get_mut(&label?)?.pop()?))
        })
        .collect()
}

/// Returns the hashes of the ways in which a row's label may be spelled in a saved file. A label
/// that starts with a game's title, such as `Five Rounds`, has a second hash, because earlier
/// releases wrote `five-rounds`.
fn spellings(label: &Value) -> Vec<ValueHash> {
    let mut hashes = Vec::from_iter(ValueHash::of(label));
    if let Value::Text(text) = label {
        for rules in Rules::STANDARD {
            if let Some(settings) = text.strip_prefix(rules.title()) {
                hashes.push(ValueHash::of_text(&format!("{}{settings}", rules.name())));
            }
        }
    }
    hashes
}
