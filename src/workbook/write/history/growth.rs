//! Grows the table over the history, so that a sort takes whole games along.
//!
//! Nothing grows over anything, and no formula is rewritten. What cannot grow stays short. The
//! owner hears of that once: on the save that first leaves a game out of it.

use std::collections::BTreeMap;

use super::formula_columns::FormulaColumn;
use super::owner_cells::{OwnerCellKind, OwnerCellMap};
use super::{filter, free_space};
use crate::workbook::notice::{Notice, list_first_few};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{
    Book, Error, ExcelTable, FormulaIndex, RangeFeature, ReferenceKind, SheetXml, ranges,
};

/// Where new games go, and what else has to be written for the table's sake.
#[derive(Default)]
pub(super) struct GrowthPlan {
    pub rows: Vec<u32>,
    /// The table's totals, and the row that they move to.
    pub totals: Option<(Area, u32)>,
    pub formula_columns: Vec<FormulaColumn>,
    /// The rows that are new to the table.
    pub added_rows: Option<Area>,
    pub notices: Vec<Notice>,
}

pub(super) struct HistoryGrower<'a> {
    pub map: &'a OwnerCellMap<'a>,
    pub formulas: &'a FormulaIndex,
    /// Those of the columns that the new games need.
    pub new_headings: &'a BTreeMap<u16, String>,
}

impl HistoryGrower<'_> {
    pub fn make_room(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        games: usize,
    ) -> Result<GrowthPlan, Error> {
        let tables = ExcelTable::all_on(book, &sheet_xml.tab)?;
        let table = tables
            .into_iter()
            .find(|table| Some(table.area) == self.map.excel_table);
        let totals = table.as_ref().and_then(ExcelTable::totals);
        let is_free =
            |row: u32| self.map.is_free(row) && totals.is_none_or(|totals| !totals.has_row(row));
        let mut growth = GrowthPlan {
            rows: free_space::find_rows(self.map, games, is_free)?,
            ..GrowthPlan::default()
        };
        if let Some(mut table) = table {
            let (old, old_body) = (table.area, table.body());
            self.add_rows_to_table(book, sheet_xml, &mut table, &mut growth)?;
            self.add_columns_to_table(&mut table, &mut growth)?;
            if table.area != old {
                self.grow_dependent_ranges(book, sheet_xml, old, &table, &mut growth)?;
            }
            growth.formula_columns =
                FormulaColumn::all(self.map.layout, sheet_xml, &table, old_body)?;
            if games > 0 || table.area != old {
                table.save(book)?;
            }
        }
        let row = growth
            .rows
            .last()
            .copied()
            .unwrap_or(self.map.layout.last_row());
        let column = self.new_headings.keys().last().copied().unwrap_or(0);
        let obstacle = filter::grow(self.map, book, sheet_xml, Address { row, column });
        growth
            .notices
            .extend(obstacle.map(|cell| self.cannot_grow_notice("filter", cell)));
        Ok(growth)
    }

    fn add_rows_to_table(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        table: &mut ExcelTable,
        growth: &mut GrowthPlan,
    ) -> Result<(), Error> {
        let (layout, body) = (self.map.layout, table.body());
        let Some(&last_game) = growth.rows.last().filter(|&&row| row > body.last.row) else {
            return Ok(());
        };
        let under = |last_row: u32| {
            body.row(table.area.last.row + 1)
                .extended_to(body.row(last_row).last)
        };
        // What stands beside an earlier game belongs to it, and comes along.
        let is_in_the_way = |cell: Address, kind: OwnerCellKind| match kind {
            OwnerCellKind::Feature(feature) if feature != RangeFeature::Comment => true,
            _ => !kind.is_filled_down() && !layout.has_our_cells(cell.row),
        };

        let obstacle = match table.totals() {
            None => {
                let obstacle = self.map.first_in(under(last_game), is_in_the_way);
                let games = layout.game_rows.iter().chain(&growth.rows).copied();
                let reached = games.filter(|&row| obstacle.is_none_or(|cell| row < cell.row));
                table.area.last.row = reached.fold(body.last.row, u32::max);
                obstacle
            }
            Some(totals) if layout.last_row() > totals.last.row => Some(totals.first),
            Some(totals) => {
                let is_free = |row: u32| totals.has_row(row) || self.map.is_free(row);
                let rows = free_space::find_rows(self.map, growth.rows.len(), is_free)?;
                let destination = rows.last().map_or(totals.last.row, |row| row + 1);
                let is_taken = |cell: Address, kind: OwnerCellKind| {
                    cell.row == destination || is_in_the_way(cell, kind)
                };
                let obstacle = self
                    .find_totals_obstacle(book, sheet_xml, totals)?
                    .or(self.map.first_in(under(destination), is_taken));
                if obstacle.is_none() {
                    (growth.rows, growth.totals) = (rows, Some((totals, destination)));
                    table.area.last.row = destination;
                }
                obstacle
            }
        };
        if layout.last_row() <= body.last.row {
            growth
                .notices
                .extend(obstacle.map(|cell| self.cannot_grow_notice("table", cell)));
        }
        Ok(())
    }

    /// A cell of the totals that cannot move without something else moving or being rewritten.
    fn find_totals_obstacle(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        totals: Area,
    ) -> Result<Option<Address>, Error> {
        let has_feature = self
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

    /// A table that had all our columns takes the new ones, as long as they adjoin it.
    fn add_columns_to_table(
        &self,
        table: &mut ExcelTable,
        growth: &mut GrowthPlan,
    ) -> Result<(), Error> {
        let layout = self.map.layout;
        if !layout
            .columns
            .all()
            .all(|column| table.area.has_column(column))
        {
            return Ok(());
        }
        for (&column, heading) in self.new_headings {
            let next = Address {
                row: layout.header_row,
                column: table.area.last.column + 1,
            };
            if column != next.column || table.has_column(heading) {
                let obstacle = self.map.first_in(Area::down_from(next), |_, _| true);
                growth
                    .notices
                    .push(self.cannot_grow_notice("table", obstacle.unwrap_or(next)));
                break;
            }
            table.add_column(heading)?;
        }
        Ok(())
    }

    /// A bare range that ended with the table grows with it. A formula that did is named.
    fn grow_dependent_ranges(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        old: Area,
        table: &ExcelTable,
        growth: &mut GrowthPlan,
    ) -> Result<(), Error> {
        let (new, added_rows) = (table.area, table.area.last.row - old.last.row);
        let old_last_game = table.body().last.row - added_rows;
        let ended_with_it = |area: Area| {
            // In a table of one game, a single cell is a whole column.
            let is_column = area.first == area.last && area.first.row == old.first.row + 1;
            let is_in_table = area.overlaps(old) && (area.first.row < area.last.row || is_column);
            is_in_table && [old_last_game, old.last.row].contains(&area.last.row)
        };
        ranges::update_all(book, sheet_xml, |mut area| {
            if ended_with_it(area) {
                if area.columns() == old.columns() {
                    area.last.column = new.last.column;
                }
                area.last.row += added_rows;
            }
            area
        })?;
        if added_rows == 0 {
            return Ok(());
        }

        let added = new.row(old_last_game + 1).extended_to(table.body().last);
        growth.added_rows = Some(added);
        let left_short = |area: Area, kind: ReferenceKind| {
            kind == ReferenceKind::Address && area.first.row < area.last.row && ended_with_it(area)
        };
        // The last game's own formulas may rightly end with it, as a running total does.
        let last_game = Some(old.row(old_last_game));
        let formulas = self
            .formulas
            .find_readers(&sheet_xml.tab, last_game, left_short);
        if !formulas.is_empty() {
            growth.notices.push(Notice::StaysShort {
                what: "formula",
                cell: list_first_few(&formulas),
            });
        }
        Ok(())
    }

    fn cannot_grow_notice(&self, what: &'static str, cell: Address) -> Notice {
        Notice::StaysShort {
            what,
            cell: format!("{}!{cell}", self.map.layout.tab),
        }
    }
}
