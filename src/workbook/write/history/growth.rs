//! Grows the table over the history, so that a sort takes whole games along.
//!
//! Nothing grows over anything, and no formula is rewritten. What cannot grow stays short. The
//! owner hears of that once: on the save that first leaves a game out of it.

use std::collections::BTreeMap;

use super::calculated::Calculated;
use super::map::{Map, Thing};
use super::{filter, room};
use crate::workbook::notice::{Notice, first_few};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{Book, Error, Feature, Formulas, Grid, Table, Way, ranges};

/// Where new games go, and what else has to be written for the table's sake.
#[derive(Default)]
pub(super) struct Growth {
    pub rows: Vec<u32>,
    /// The table's totals, and the row that they move to.
    pub totals: Option<(Area, u32)>,
    pub calculated: Vec<Calculated>,
    /// The rows that are new to the table.
    pub added: Option<Area>,
    pub notices: Vec<Notice>,
}

pub(super) struct Grower<'a> {
    pub map: &'a Map<'a>,
    pub formulas: &'a Formulas,
    /// Those of the columns that the new games need.
    pub new_headings: &'a BTreeMap<u16, String>,
}

impl Grower<'_> {
    pub fn make_room(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        games: usize,
    ) -> Result<Growth, Error> {
        let tables = Table::all_on(book, &grid.tab)?;
        let table = tables
            .into_iter()
            .find(|table| Some(table.area) == self.map.table);
        let totals = table.as_ref().and_then(Table::totals);
        let is_free =
            |row: u32| self.map.is_free(row) && totals.is_none_or(|totals| !totals.has_row(row));
        let mut growth = Growth {
            rows: room::rows(self.map, games, is_free)?,
            ..Growth::default()
        };
        if let Some(mut table) = table {
            let (old, old_body) = (table.area, table.body());
            self.lengthen(book, grid, &mut table, &mut growth)?;
            self.widen(&mut table, &mut growth)?;
            if table.area != old {
                self.grow_what_follows(book, grid, old, &table, &mut growth)?;
            }
            growth.calculated = Calculated::all(self.map.layout, grid, &table, old_body)?;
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
        let obstacle = filter::grow(self.map, book, grid, Address { row, column });
        growth
            .notices
            .extend(obstacle.map(|cell| self.stays_short("filter", cell)));
        Ok(growth)
    }

    fn lengthen(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        table: &mut Table,
        growth: &mut Growth,
    ) -> Result<(), Error> {
        let (layout, body) = (self.map.layout, table.body());
        let Some(&last_game) = growth.rows.last().filter(|&&row| row > body.last.row) else {
            return Ok(());
        };
        let under = |last_row: u32| {
            body.row(table.area.last.row + 1)
                .reaching(body.row(last_row).last)
        };
        // What stands beside an earlier game belongs to it, and comes along.
        let is_in_the_way = |cell: Address, thing: Thing| match thing {
            Thing::Feature(feature) if feature != Feature::Comment => true,
            _ => !thing.is_filled_down() && !layout.has_our_cells(cell.row),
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
                let rows = room::rows(self.map, growth.rows.len(), is_free)?;
                let landing = rows.last().map_or(totals.last.row, |row| row + 1);
                let is_taken =
                    |cell: Address, thing: Thing| cell.row == landing || is_in_the_way(cell, thing);
                let obstacle = self
                    .what_holds(book, grid, totals)?
                    .or(self.map.first_in(under(landing), is_taken));
                if obstacle.is_none() {
                    (growth.rows, growth.totals) = (rows, Some((totals, landing)));
                    table.area.last.row = landing;
                }
                obstacle
            }
        };
        if layout.last_row() <= body.last.row {
            growth
                .notices
                .extend(obstacle.map(|cell| self.stays_short("table", cell)));
        }
        Ok(())
    }

    /// A cell of the totals that cannot move without something else moving or being rewritten.
    fn what_holds(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        totals: Area,
    ) -> Result<Option<Address>, Error> {
        let has_feature = self
            .map
            .first_in(totals, |_, thing| matches!(thing, Thing::Feature(_)));
        let mut formulas = grid.formulas.range(totals.first..=totals.last);
        let has_addresses = formulas
            .find(|&(&cell, formula)| formula.moved(cell, cell.below(1)).text != formula.text)
            .map(|(&cell, _)| cell);
        let ranges = ranges::all(book, grid)?;
        let is_pointed_at = |&cell: &Address| {
            let starts_here =
                |area: &Area| area.first.row == cell.row && area.has_column(cell.column);
            let ends_here = |area: Area| area.last.row == cell.row && area.has_column(cell.column);
            let names_it = |area: Area, way: Way| {
                way == Way::Address && (starts_here(&area) || ends_here(area))
            };
            ranges.iter().any(starts_here)
                || !self.formulas.reading(&grid.tab, None, names_it).is_empty()
        };
        Ok(has_feature
            .or(has_addresses)
            .or(totals.cells().find(is_pointed_at)))
    }

    /// A table that had all our columns takes the new ones, as long as they adjoin it.
    fn widen(&self, table: &mut Table, growth: &mut Growth) -> Result<(), Error> {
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
                    .push(self.stays_short("table", obstacle.unwrap_or(next)));
                break;
            }
            table.add_column(heading)?;
        }
        Ok(())
    }

    /// A bare range that ended with the table grows with it. A formula that did is named.
    fn grow_what_follows(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        old: Area,
        table: &Table,
        growth: &mut Growth,
    ) -> Result<(), Error> {
        let (new, added_rows) = (table.area, table.area.last.row - old.last.row);
        let old_last_game = table.body().last.row - added_rows;
        let ended_with_it = |area: Area| {
            // In a table of one game, a single cell is a whole column.
            let is_column = area.first == area.last && area.first.row == old.first.row + 1;
            let is_in_table = area.overlaps(old) && (area.first.row < area.last.row || is_column);
            is_in_table && [old_last_game, old.last.row].contains(&area.last.row)
        };
        ranges::change_all(book, grid, |mut area| {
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

        let added = new.row(old_last_game + 1).reaching(table.body().last);
        growth.added = Some(added);
        let left_short = |area: Area, way: Way| {
            way == Way::Address && area.first.row < area.last.row && ended_with_it(area)
        };
        // The last game's own formulas may rightly end with it, as a running total does.
        let last_game = Some(old.row(old_last_game));
        let formulas = self.formulas.reading(&grid.tab, last_game, left_short);
        if !formulas.is_empty() {
            growth.notices.push(Notice::StaysShort {
                what: "formula",
                cell: first_few(&formulas),
            });
        }
        Ok(())
    }

    fn stays_short(&self, what: &'static str, cell: Address) -> Notice {
        Notice::StaysShort {
            what,
            cell: format!("{}!{cell}", self.map.layout.tab),
        }
    }
}
