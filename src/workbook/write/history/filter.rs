//! Grows the filter over the history. Unlike a table, a filter changes nothing about the cells under
//! it, so values do not stop it.

use super::map::{Map, Thing};
use crate::workbook::sheets::Address;
use crate::xlsx::{Book, Feature, Grid, ranges};

/// Grows it down and to the right as far as `last`. Returns what is in the way, if that leaves a
/// game out for the first time.
pub(super) fn grow(map: &Map, book: &mut Book, grid: &mut Grid, last: Address) -> Option<Address> {
    let old = map.filter?;
    if map.table.is_some_and(|table| table.overlaps(old)) {
        // Some programs leave our filter under a new table, which Excel would then delete.
        ranges::remove_filter(book, grid, old);
        return None;
    }
    let is_in_the_way = |cell: Address, thing: Thing| {
        matches!(thing, Thing::Feature(Feature::Table | Feature::Merge)) && !old.contains(cell)
    };
    let (mut new, mut obstacle) = (old, None);
    for corner in [Address { column: 0, ..last }, Address { row: 0, ..last }] {
        let grown = new.reaching(corner);
        let table = map
            .table
            .and_then(|table| table.within(grown))
            .map(|area| area.first);
        match map.first_in(grown, is_in_the_way).or(table) {
            None => new = grown,
            Some(cell) => obstacle = obstacle.or(Some(cell)),
        }
    }
    if new != old {
        ranges::set_filter(book, grid, new);
    }
    obstacle.filter(|_| old.has_row(map.layout.last_row()))
}
