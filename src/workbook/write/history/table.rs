//! Extends the owner's Excel table over new games and new columns, so that sorting the table keeps
//! each game whole.

use std::collections::BTreeMap;
use std::ops::Range;

use super::list::GameList;
use super::new_columns::filler_heading;
use super::owner_cells::OwnerCellKind;
use crate::workbook::notice::Notice;
use crate::xlsx::{Address, Area, Error, ExcelTable, RangeFeature, SheetXml};

/// The most characters that the name of an Excel table's column can have.
const MAX_NAME_LENGTH: usize = 255;

/// Extends the Excel table down over the `rows` of the new games. A table with a totals row has
/// already grown, because those rows were inserted above its totals.
///
/// The table stops above a merged cell, another table, or a remark that stands between the games. A
/// notice about that is returned only if the table covered every game before this save, so that
/// later saves do not repeat it.
pub(super) fn add_rows(
    list: &GameList,
    table: &mut ExcelTable,
    rows: &Range<u32>,
) -> Option<Notice> {
    let (layout, area) = (list.layout, table.area);
    let last_game: u32 = rows.clone().last().filter(|&row| row > area.last.row)?;
    if table.totals().is_some() {
        return None;
    }
    // The owner's cells in the row of a game belong to that game, so the table may include them.
    let is_in_the_way = |cell: Address, kind: OwnerCellKind| match kind {
        OwnerCellKind::Feature(feature) if feature != RangeFeature::Comment => true,
        _ => !kind.is_filled_down() && !layout.has_our_cells(cell.row) && !rows.contains(&cell.row),
    };
    let under: Area = area
        .row(area.last.row + 1)
        .first
        .to(area.row(last_game).last);
    let obstacle: Option<Address> = list.map.first_in(under, is_in_the_way);
    let games = layout.game_rows.iter().copied().chain(rows.clone());
    let reached = games.filter(|&row| obstacle.is_none_or(|cell| row < cell.row));
    table.area.last.row = reached.fold(area.last.row, u32::max);
    let obstacle = obstacle.filter(|_| layout.last_row() <= area.last.row)?;
    Some(list.cannot_grow_notice("table", obstacle))
}

/// Extends the Excel table to the right as far as `last_column`, also over any columns of the
/// owner's that lie between. Only a filter, another table or an array formula stops it, and a notice
/// is then returned if there are new `headings`.
///
/// Each column of a table needs a heading of plain text that no other column has. A column
/// without one is given a heading, which is added to `headings`.
pub(super) fn add_columns(
    list: &GameList,
    sheet_xml: &mut SheetXml,
    table: &mut ExcelTable,
    last_column: u16,
    headings: &mut BTreeMap<u16, String>,
) -> Result<Option<Notice>, Error> {
    let GameList { layout, map, .. } = list;
    if last_column <= table.area.last.column {
        return Ok(None);
    }
    let first = Address {
        column: table.area.last.column + 1,
        ..table.area.first
    };
    let added = first.to(Address {
        column: last_column,
        ..table.area.last
    });
    let is_in_the_way = |_: Address, kind: OwnerCellKind| {
        matches!(
            kind,
            OwnerCellKind::Feature(
                RangeFeature::Table | RangeFeature::ArrayFormula | RangeFeature::Filter
            )
        )
    };
    // A filter that lies under the table already is about to be removed.
    let filter = map
        .filter
        .filter(|filter| filter.overlaps(added) && !filter.overlaps(table.area));
    if let Some(cell) = map
        .first_in(added, is_in_the_way)
        .or(filter.map(|area| area.first))
    {
        return Ok((!headings.is_empty()).then(|| list.cannot_grow_notice("table", cell)));
    }
    // A table cannot hold merged cells. Their value stays in the first of them.
    let mut merges = sheet_xml.settings.merges();
    merges.retain(|merge| !merge.overlaps(added));
    sheet_xml.settings.set_merges(&merges)?;

    for column in added.columns() {
        let is_usable = |name: &&String| {
            !table.has_column(name)
                && name.chars().count() <= MAX_NAME_LENGTH
                && !name.contains(char::is_control)
        };
        let heading = headings.get(&column).or(layout.headings.get(&column));
        let name = match heading {
            // Our own headings never change, because the games are read by them.
            Some(name) if layout.is_our_column(column) || is_usable(&name) => name.clone(),
            _ => {
                let mut fillers = (column..=u16::MAX).map(filler_heading);
                let name = fillers
                    .find(|name| !table.has_column(name))
                    .unwrap_or_default();
                headings.insert(column, name.clone());
                name
            }
        };
        table.add_column(&name)?;
    }
    Ok(None)
}
