//! Extends the owner's Excel table over new games and new columns, so that sorting the table keeps
//! each game whole.

use std::collections::BTreeMap;

use super::list::GameList;
use super::new_columns::filler_heading;
use super::owner_cells::OwnerCellKind;
use crate::workbook::notice::Notice;
use crate::xlsx::{
    Address, Area, Book, Error, ExcelTable, FormulaIndex, RangeFeature, ReferenceKind, SheetXml,
    ranges,
};

/// The most characters that the name of an Excel table's column can have.
const MAX_NAME_LENGTH: usize = 255;

pub(super) struct TableGrower<'a> {
    pub list: &'a GameList<'a>,
    pub formulas: &'a FormulaIndex,
}

impl TableGrower<'_> {
    /// Extends the Excel table down over the `rows` of the new games. If its totals row can move
    /// down, `rows` is changed so that the games start where that row was.
    ///
    /// The table stops above a merged cell, or a value, formula or comment of the owner's that is
    /// neither filled down nor in a game's row. A notice about that is returned only if the table
    /// covered every game before this save, so that later saves do not repeat it.
    pub fn add_rows(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        table: &mut ExcelTable,
        rows: &mut Vec<u32>,
    ) -> Result<Option<Notice>, Error> {
        let (layout, body) = (self.list.layout, table.body());
        let Some(&last_game) = rows.last().filter(|&&row| row > body.last.row) else {
            return Ok(None);
        };
        let under = |last_row: u32| {
            body.row(table.area.last.row + 1)
                .extended_to(body.row(last_row).last)
        };
        // The owner's cells in the row of an existing game belong to that game, so the table may
        // include them.
        let is_in_the_way = |cell: Address, kind: OwnerCellKind| match kind {
            OwnerCellKind::Feature(feature) if feature != RangeFeature::Comment => true,
            _ => !kind.is_filled_down() && !layout.has_our_cells(cell.row),
        };

        let obstacle = match table.totals() {
            None => {
                let obstacle = self.list.map.first_in(under(last_game), is_in_the_way);
                let games = layout.game_rows.iter().chain(&*rows).copied();
                let reached = games.filter(|&row| obstacle.is_none_or(|cell| row < cell.row));
                table.area.last.row = reached.fold(body.last.row, u32::max);
                obstacle
            }
            Some(totals) if layout.last_row() > totals.last.row => Some(totals.first),
            Some(totals) => {
                let is_free = |row: u32| totals.has_row(row) || self.list.is_free(row);
                let moved_up = self.list.rows_below(rows.len(), is_free)?;
                let destination = moved_up.last().map_or(totals.last.row, |row| row + 1);
                let is_taken = |cell: Address, kind: OwnerCellKind| {
                    cell.row == destination || is_in_the_way(cell, kind)
                };
                let obstacle = self
                    .find_totals_obstacle(book, sheet_xml, totals)?
                    .or(self.list.map.first_in(under(destination), is_taken));
                if obstacle.is_none() {
                    *rows = moved_up;
                    table.area.last.row = destination;
                }
                obstacle
            }
        };
        let obstacle = obstacle.filter(|_| layout.last_row() <= body.last.row);
        Ok(obstacle.map(|cell| self.list.cannot_grow_notice("table", cell)))
    }

    /// Returns a cell that stops the Excel table's totals row from being moved down, if there is
    /// one.
    ///
    /// That is a cell with a merge or a comment, a formula with relative references, or a cell that
    /// another formula or range points at. Moving it would mean rewriting those.
    fn find_totals_obstacle(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        totals: Area,
    ) -> Result<Option<Address>, Error> {
        let has_feature = self
            .list
            .map
            .first_in(totals, |_, kind| matches!(kind, OwnerCellKind::Feature(_)));
        let mut formulas = sheet_xml.formulas.range(totals.first..=totals.last);
        let has_addresses = formulas
            .find(|&(&cell, formula)| formula.copied(cell, cell.below(1)).text != formula.text)
            .map(|(&cell, _)| cell);
        let ranges = ranges::all(book, sheet_xml)?;
        let is_pointed_at = |&cell: &Address| {
            let starts_here =
                |area: &Area| area.first.row == cell.row && area.has_column(cell.column);
            let ends_here = |area: Area| area.last.row == cell.row && area.has_column(cell.column);
            let names_it = |area: Area, kind: ReferenceKind| {
                kind == ReferenceKind::Address && (starts_here(&area) || ends_here(area))
            };
            ranges.iter().any(starts_here)
                || !self
                    .formulas
                    .find_readers(&sheet_xml.tab, None, names_it)
                    .is_empty()
        };
        Ok(has_feature
            .or(has_addresses)
            .or(totals.cells().find(is_pointed_at)))
    }

    /// Extends the Excel table to the right as far as `last_column`, also over any columns of the
    /// owner's that lie between. Only another table or an array formula stops it, and a notice is
    /// then returned if there are new `headings`.
    ///
    /// Each column of a table needs a heading of plain text that no other column has. A column
    /// without one is given a heading, which is added to `headings`.
    pub fn add_columns(
        &self,
        sheet_xml: &mut SheetXml,
        table: &mut ExcelTable,
        last_column: u16,
        headings: &mut BTreeMap<u16, String>,
    ) -> Result<Option<Notice>, Error> {
        let GameList { layout, map, .. } = self.list;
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
                OwnerCellKind::Feature(RangeFeature::Table | RangeFeature::ArrayFormula)
            )
        };
        if let Some(cell) = map.first_in(added, is_in_the_way) {
            return Ok((!headings.is_empty()).then(|| self.list.cannot_grow_notice("table", cell)));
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
                    headings.insert(column, filler_heading(column));
                    filler_heading(column)
                }
            };
            table.add_column(&name)?;
        }
        Ok(None)
    }
}
