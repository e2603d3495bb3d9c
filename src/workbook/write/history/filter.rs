//! Extends the history's AutoFilter over the whole [list] of games. Sorting from the filter's
//! arrows moves only the cells that it covers, so a column outside it would stay behind.
//!
//! [list]: super::list::GameList

use super::list::GameList;
use super::owner_cells::OwnerCellKind;
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{Book, RangeFeature, SheetXml, ranges};

/// Extends the filter down and to both sides, until it covers `grown`, which is the list with its
/// new games. It does not grow in a direction in which it would overlap an Excel table, nor down
/// over merged cells.
///
/// Returns the cell that stopped the filter from growing down, but only if the filter covered every
/// game before this save, so that the owner is told once. In every other case, including a sheet
/// with no filter, it returns `None`.
pub(super) fn grow(
    list: &GameList,
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    grown: Area,
) -> Option<Address> {
    let map = list.map;
    let old = map.filter?;
    if map.excel_table.is_some_and(|table| table.overlaps(old)) {
        // Some programs leave a filter under a new table, which Excel would then delete.
        ranges::remove_filter(book, sheet_xml, old);
        return None;
    }
    let is_in_the_way = |cell: Address, kind: OwnerCellKind| match kind {
        OwnerCellKind::Feature(RangeFeature::Table) => true,
        OwnerCellKind::Feature(RangeFeature::Merge) => !old.has_row(cell.row),
        _ => false,
    };
    let obstacle_in = |area: Area| {
        let table = map.excel_table.and_then(|table| table.intersection(area));
        map.first_in(area, is_in_the_way)
            .or(table.map(|area| area.first))
    };

    let mut new = old;
    let left = Address {
        column: old.first.column.min(grown.first.column),
        ..old.first
    };
    let right = Address {
        column: grown.last.column,
        ..old.last
    };
    let wider = left.to(old.last).extended_to(right);
    if obstacle_in(wider).is_none() {
        new = wider;
    }
    let longer = new.extended_to(Address {
        row: grown.last.row,
        ..new.last
    });
    let obstacle = obstacle_in(longer);
    if obstacle.is_none() {
        new = longer;
    }
    ranges::set_filter(book, sheet_xml, new);
    obstacle.filter(|_| old.has_row(list.area.last.row))
}
