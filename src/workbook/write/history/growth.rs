//! Extends the owner's Excel table over the history to include new games, so that sorting the table
//! keeps each game's row together.
//!
//! A table never grows over the owner's other content, and no formula is rewritten. If a table,
//! filter or formula cannot include a new game, the owner is told once, on the first save that
//! leaves a game out.

use std::collections::{BTreeMap, BTreeSet};

use super::formula_columns::{self, FormulaColumn};
use super::owner_cells::{OwnerCellKind, OwnerCellMap};
use super::{filter, free_space, short_formulas};
use crate::workbook::notice::Notice;
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{
    Book, Error, ExcelTable, FormulaIndex, RangeFeature, ReferenceKind, SheetCell, SheetXml, ranges,
};

/// The rows chosen for the new games, and the other changes that growing the Excel table requires.
#[derive(Default)]
pub(super) struct GrowthPlan {
    pub rows: Vec<u32>,
    /// The range of the Excel table's totals row and the row that it moves to, if it has to move.
    pub totals: Option<(Area, u32)>,
    pub formula_columns: Vec<FormulaColumn>,
    /// The range by which the Excel table grows, if it does.
    pub added_rows: Option<Area>,
    pub notices: Vec<Notice>,
}

impl GrowthPlan {
    /// Returns the rows of `table` that were just added to it or that get a new game, in ascending
    /// order.
    fn new_rows_in(&self, table: &ExcelTable) -> Vec<u32> {
        let mut rows: BTreeSet<u32> = self.added_rows.into_iter().flat_map(Area::rows).collect();
        rows.extend(
            self.rows
                .iter()
                .filter(|&&row| row <= table.body().last.row),
        );
        Vec::from_iter(rows)
    }
}

/// Chooses the rows for new games, and extends the Excel table and the filter over them.
pub(super) struct HistoryGrower<'a> {
    pub map: &'a OwnerCellMap<'a>,
    pub formulas: &'a FormulaIndex,
    /// The columns that the owner has added beside ours, and that describe each game, such as a
    /// column of notes.
    pub list_columns: &'a [u16],
    /// The heading of each column that is being added for the new games, keyed by column index.
    pub new_headings: &'a BTreeMap<u16, String>,
}

impl HistoryGrower<'_> {
    /// Chooses a row for each of `games` new games, and extends the Excel table and the filter to
    /// cover them.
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
        let mut short: Vec<SheetCell> = Vec::new();
        if let Some(mut table) = table {
            let (old, old_body) = (table.area, table.body());
            self.add_rows_to_table(book, sheet_xml, &mut table, &mut growth)?;
            self.add_columns_to_table(&mut table, &mut growth)?;
            if table.area != old {
                self.grow_dependent_ranges(book, sheet_xml, old, &table, &mut growth)?;
            }
            if growth.added_rows.is_some() {
                let totals_row = totals.map(|totals| totals.first.row);
                short = short_formulas::find(self.formulas, &sheet_xml.tab, old_body, totals_row);
            }
            let rows = growth.new_rows_in(&table);
            growth.formula_columns =
                formula_columns::in_table(sheet_xml, &table, old_body, self.list_columns, &rows)?;
            if games > 0 || table.area != old {
                table.save(book)?;
            }
        }
        let in_list =
            formula_columns::in_list(sheet_xml, self.map, self.list_columns, &growth.rows)?;
        short.extend(short_formulas::find_in_list(
            self.formulas,
            self.map.layout,
            &in_list,
        ));
        growth.formula_columns.extend(in_list);
        growth.notices.extend(short_formulas::notice(
            &short,
            self.map.layout,
            &growth.formula_columns,
        ));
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

    /// Extends the Excel table down over the new games, and plans the move of its totals row. If
    /// something is in the way, the table stops there and a notice is added.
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
        // The owner's cells in the row of an existing game belong to that game, so the table may
        // include them.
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
                    growth.rows = rows;
                    growth.totals = Some((totals, destination));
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

    /// Extends the Excel table to the right over newly added columns, as long as they are adjacent
    /// to it. A table that did not already cover all our columns is left alone.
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

    /// Extends the ranges of charts, colour rules and the like that ended at the Excel table's
    /// `old` last row.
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
            // In a table with only one game, a reference to a single cell stands for the whole
            // column.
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
        if added_rows > 0 {
            growth.added_rows = Some(new.row(old_last_game + 1).extended_to(table.body().last));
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
