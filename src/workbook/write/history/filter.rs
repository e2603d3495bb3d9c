//! Grows the filter over the history. Unlike a table, a filter changes nothing about the cells under
//! it, so values do not stop it.

use super::owner_cells::{OwnerCellKind, OwnerCellMap};
use crate::workbook::sheets::Address;
use crate::xlsx::{Book, RangeFeature, SheetXml, ranges};

/// Grows it down and to the right as far as `last`. Returns what is in the way, if that leaves a
/// game out for the first time.
pub(super) fn grow(
    map: &OwnerCellMap,
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    last: Address,
) -> Option<Address> {
    let old = map.filter?;
    if map.excel_table.is_some_and(|table| table.overlaps(old)) {
        // Some programs leave our filter under a new table, which Excel would then delete.
        ranges::remove_filter(book, sheet_xml, old);
        return None;
    }
    let is_in_the_way = |cell: Address, kind: OwnerCellKind| {
        matches!(
            kind,
            OwnerCellKind::Feature(RangeFeature::Table | RangeFeature::Merge)
        ) && !old.contains(cell)
    };
    let (mut new, mut obstacle) = (old, None);
    for corner in [Address { column: 0, ..last }, Address { row: 0, ..last }] {
        let grown = new.extended_to(corner);
        let table = map
            .excel_table
            .and_then(|table| table.intersection(grown))
            .map(|area| area.first);
        match map.first_in(grown, is_in_the_way).or(table) {
            None => new = grown,
            Some(cell) => obstacle = obstacle.or(Some(cell)),
        }
    }
    if new != old {
        ranges::set_filter(book, sheet_xml, new);
    }
    obstacle.filter(|_| old.has_row(map.layout.last_row()))
}
