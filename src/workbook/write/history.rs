//! Changes the history's rows in place, among the owner's columns, notes and totals.

use std::collections::{BTreeMap, BTreeSet};

use super::room;
use crate::workbook::Record;
use crate::workbook::dates::Epoch;
use crate::workbook::read::Layout;
use crate::workbook::sheets::history::Columns;
use crate::workbook::sheets::{Address, Area, Cell, Style, Value};
use crate::xlsx::Book;
use crate::xlsx::Error;
use crate::xlsx::Formulas;
use crate::xlsx::Grid;
use crate::xlsx::Row;
use crate::xlsx::Styles;
use crate::xlsx::tables::{self, Table};
use crate::xlsx::xml::Element;

pub(super) struct History<'a> {
    pub layout: &'a Layout,
    pub styles: &'a Styles<Style>,
    pub epoch: Epoch,
}

/// The totals row of an Excel table, on its way to below the new games.
struct Totals {
    from: Area,
    cells: Vec<(u16, Element)>,
}

impl History<'_> {
    /// Empties our cells of every game. The owner's formats stay, but for the guesses' colours.
    pub fn clear(&self, book: &mut Book) -> Result<(), Error> {
        let Layout {
            tab,
            game_rows,
            columns,
            ..
        } = self.layout;
        let part = book.part_of(tab)?;
        Grid::open(book, &part)?.save(book, game_rows.iter().copied().collect(), |row| {
            if game_rows.binary_search(&row.index).is_ok() {
                for column in columns.all() {
                    let style = row
                        .style(column)
                        .filter(|_| !columns.guesses.contains(&column));
                    row.take(column)?;
                    style.map_or(Ok(()), |style| row.put(column, Value::Blank, style))?;
                }
            }
            self.forget_results(row);
            Ok(())
        })
    }

    /// Adds `games`, and mends the derived cells of those already there.
    pub fn add(&self, book: &mut Book, formulas: &Formulas, games: &[Record]) -> Result<(), Error> {
        let layout = self.layout;
        let part = book.part_of(&layout.tab)?;
        let mut grid = Grid::open(book, &part)?;
        let header = Address {
            row: layout.header_row,
            column: layout.columns.number,
        };
        let (ours, others): (Vec<Table>, Vec<Table>) = Table::all_on(book, &grid)?
            .into_iter()
            .partition(|table| table.area.contains(header));
        let table = ours.into_iter().next();
        let mut obstacles = grid.frame.merges();
        obstacles.extend(others.iter().map(|table| table.area));

        let (columns, new_headings) = room::columns(layout, &mut grid.frame, &obstacles, games)?;
        let mut rows = room::rows(layout, &obstacles, None, games.len())?;
        let passed_totals = table
            .as_ref()
            .and_then(Table::totals)
            .filter(|totals| rows.last() > Some(&totals.last.row));
        let mut totals = None;
        if let Some(from) = passed_totals {
            let moved_up = room::rows(layout, &obstacles, Some(from.last.row), games.len())?;
            totals = self.lift_totals(&grid, formulas, from, &moved_up)?;
            rows = if totals.is_some() { moved_up } else { rows };
        }
        let last_game = rows
            .last()
            .or(layout.game_rows.last())
            .map_or(header.row, |&row| row);
        let last_row = last_game + u32::from(totals.is_some());
        let last = Address {
            row: last_row,
            column: new_headings.keys().last().map_or(0, |&column| column),
        };

        grid.frame.reach(last);
        tables::grow_filter(book, &mut grid, &layout.tab, header, last);
        if let Some(table) = table {
            // Totals that cannot move end the table, and the games go on under it.
            let stays_short = table.totals().is_some() && totals.is_none();
            let last = if stays_short {
                Address { row: 0, ..last }
            } else {
                last
            };
            let headings = layout
                .headings
                .clone()
                .into_iter()
                .chain(new_headings.clone())
                .collect();
            table.grow(book, &layout.tab, last, &headings, &obstacles)?;
        }

        let column_styles: BTreeMap<u16, u32> = columns
            .all()
            .filter_map(|column| Some((column, grid.frame.column(column)?.number("style")?)))
            .collect();
        let new_games: BTreeMap<u32, &Record> = rows.into_iter().zip(games).collect();
        let mut wanted: BTreeSet<u32> = new_games.keys().copied().collect();
        wanted.extend(layout.stale.iter().map(|stale| stale.row));
        wanted.extend((!new_headings.is_empty()).then_some(header.row));
        wanted.extend(totals.is_some().then_some(last_row));

        grid.save(book, wanted, |row| {
            if let Some(totals) = &totals {
                totals.move_down(row, last_row)?;
            }
            if row.index == header.row {
                let style = row
                    .style(layout.columns.guesses[0])
                    .unwrap_or(self.styles.number(Style::HistoryHeading));
                for (&column, heading) in &new_headings {
                    row.put(column, heading.clone().into(), style)?;
                }
            }
            if let Some(record) = new_games.get(&row.index) {
                self.put_game(row, &columns, &column_styles, record)?;
            }
            self.mend(row, &columns)?;
            self.forget_results(row);
            Ok(())
        })
    }

    /// `None` if the row under the new games is taken, or a formula would be left pointing at a
    /// game.
    fn lift_totals(
        &self,
        grid: &Grid,
        formulas: &Formulas,
        from: Area,
        rows: &[u32],
    ) -> Result<Option<Totals>, Error> {
        let columns = from.first.column..=from.last.column;
        let landing = rows.last().map_or(0, |row| row + 1);
        for index in from.last.row + 1..=landing {
            let row = grid.row(index)?;
            if columns.clone().any(|column| row.is_filled(column)) {
                return Ok(None);
            }
        }
        if formulas.mention(&self.layout.tab, from, &grid.formulas()) {
            return Ok(None);
        }
        let mut row = grid.row(from.last.row)?;
        let mut cells: Vec<(u16, Element)> = Vec::new();
        for column in columns {
            cells.extend(row.take(column)?.map(|cell| (column, cell)));
        }
        Ok(Some(Totals { from, cells }))
    }

    /// Plain cells take the format that the owner gave the cell or its column.
    fn put_game(
        &self,
        row: &mut Row,
        columns: &Columns,
        column_styles: &BTreeMap<u16, u32>,
        record: &Record,
    ) -> Result<(), Error> {
        row.unhide();
        for &column in &columns.guesses {
            // A game whose values were deleted has left its colours.
            row.take(column)?;
        }
        for (column, Cell { value, style }) in columns.row(record, self.epoch) {
            let owners = row
                .style(column)
                .or(column_styles.get(&column).copied())
                .filter(|&number| {
                    let is_suitable =
                        self.styles.shows_date(number) == (style == Style::HistoryDate);
                    number != 0 && is_suitable && !matches!(style, Style::HistoryGuess(_))
                });
            row.put(column, value, owners.unwrap_or(self.styles.number(style)))?;
        }
        Ok(())
    }

    fn mend(&self, row: &mut Row, columns: &Columns) -> Result<(), Error> {
        let Ok(position) = self
            .layout
            .stale
            .binary_search_by_key(&row.index, |stale| stale.row)
        else {
            return Ok(());
        };
        let stale = &self.layout.stale[position];
        for (column, Cell { value, style }) in columns.derived_cells(&stale.game) {
            let is_wrong = stale.needs_colours || Some(column) != columns.outcome;
            if is_wrong && !row.is_formula(column) {
                row.put(
                    column,
                    value,
                    row.style(column).unwrap_or(self.styles.number(style)),
                )?;
            }
        }
        for (column, cell) in columns
            .guess_cells(&stale.game)
            .filter(|_| stale.needs_colours)
        {
            row.restyle(column, self.styles.number(cell.style));
        }
        Ok(())
    }

    /// The results that are part of a game or of the header stay, since we read them.
    fn forget_results(&self, row: &mut Row) {
        let is_read = row.index == self.layout.header_row
            || self.layout.game_rows.binary_search(&row.index).is_ok();
        row.forget_results(|column| is_read && self.layout.is_ours(column));
    }
}

impl Totals {
    fn move_down(&self, row: &mut Row, landing: u32) -> Result<(), Error> {
        for (column, cell) in &self.cells {
            if self.from.has_row(row.index) {
                row.take(*column)?;
            } else if row.index == landing {
                row.put_back(*column, cell.clone());
            }
        }
        Ok(())
    }
}
