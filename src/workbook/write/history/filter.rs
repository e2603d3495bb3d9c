//! Extends the history's AutoFilter to cover new games. Unlike an Excel table, a filter does not
//! change the cells that it covers, so it may grow over the owner's values.

use super::owner_cells::{OwnerCellKind, OwnerCellMap};
use crate::workbook::sheets::Address;
use crate::xlsx::{Book, RangeFeature, SheetXml, ranges};

/// Extends the filter down and to the right until it includes the cell `last`, unless a merged
/// range or an Excel table is in the way.
///
/// Returns the cell that is in the way, but only the first time that a game is left outside the
/// filter.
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
