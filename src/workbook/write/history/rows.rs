//! Writes the rows of new games on the `History` sheet of an edited workbook, or clears all its
//! games.

use std::collections::{BTreeMap, BTreeSet};

use super::formats::RowFormats;
use super::growth;
use super::list::GameList;
use super::new_columns;
use super::owner_cells::OwnerCellMap;
use crate::workbook::Record;
use crate::workbook::notice::Notice;
use crate::workbook::read::HistoryLayout;
use crate::workbook::sheets::history::Columns;
use crate::workbook::sheets::{Address, Area, Cell, Style, Value};
use crate::xlsx::{Book, Error, FormulaIndex, RangeFeature, Row, SheetXml, Styles};

/// The change to make to the history: add these games, or clear all games.
#[derive(Clone, Copy)]
pub(crate) enum HistoryChange<'a> {
    Add(&'a [Record]),
    Clear,
}

/// Edits the history sheet of an existing workbook.
pub(crate) struct HistoryWriter<'a> {
    pub layout: &'a HistoryLayout,
    pub styles: &'a Styles<Style>,
}

/// The outcome of editing the history sheet.
pub(crate) struct HistoryResult {
    /// The owner's cells that were overwritten, because their column needed a heading.
    pub displaced: Vec<Address>,
    pub changed_cells: Vec<Area>,
    /// The indexes of the rows that hold a game after the edit, in ascending order.
    pub game_rows: Vec<u32>,
    /// The workbook's formulas, with the references that they have after the edit.
    pub formulas: FormulaIndex,
    pub notices: Vec<Notice>,
}

impl HistoryWriter<'_> {
    pub fn apply(
        &self,
        book: &mut Book,
        sheet_xml: SheetXml,
        rows: HistoryChange,
    ) -> Result<HistoryResult, Error> {
        match rows {
            HistoryChange::Add(games) => self.add(book, sheet_xml, games),
            HistoryChange::Clear => self.clear(book, sheet_xml),
        }
    }

    /// Clears our cells in every game's row. The owner's cell formats stay, except in the coloured
    /// guess columns. Formulas that the owner has filled down stay too, for future games.
    fn clear(&self, book: &mut Book, sheet_xml: SheetXml) -> Result<HistoryResult, Error> {
        let HistoryLayout {
            game_rows, columns, ..
        } = self.layout;
        let stays = |cell: &Address| {
            columns.may_be_computed(cell.column) && sheet_xml.is_filled_down(*cell)
        };
        let kept: BTreeSet<Address> = sheet_xml.formulas.keys().copied().filter(stays).collect();
        let formulas = FormulaIndex::build(book, &[&sheet_xml])?;
        sheet_xml.save(book, game_rows.iter().copied().collect(), |row| {
            for column in columns.all() {
                if kept.contains(&row.address(column)) {
                    continue;
                }
                if let Some(style) = row.style(column)
                    && !columns.guesses.contains(&column)
                {
                    row.put(column, Value::Blank, style);
                } else {
                    row.take(column);
                }
            }
            Ok(())
        })?;
        let cells = our_areas(game_rows.iter().copied(), columns);
        Ok(HistoryResult {
            displaced: Vec::new(),
            changed_cells: cells,
            game_rows: Vec::new(),
            formulas,
            notices: Vec::new(),
        })
    }

    /// Writes a row for each of `games`, and corrects outdated `Outcome` and `Guesses` cells in the
    /// existing rows.
    fn add(
        &self,
        book: &mut Book,
        mut sheet_xml: SheetXml,
        games: &[Record],
    ) -> Result<HistoryResult, Error> {
        let layout = self.layout;
        let mut map =
            OwnerCellMap::new(layout, &sheet_xml, RangeFeature::all_on(book, &sheet_xml)?);
        let (columns, headings) = new_columns::add_columns(&map, &mut sheet_xml.settings, games)?;
        let (columns, count) = (&columns, games.len() as u32);
        let mut room =
            growth::make_room(&GameList::new(&map), book, &mut sheet_xml, count, headings)?;
        if !room.inserted.is_empty() {
            map = map.after_inserting(room.inserted.start, room.inserted.len() as u32);
        }
        let list = &GameList::new(&map);
        let growth = growth::grow(list, book, &mut sheet_xml, &mut room)?;
        let formulas = FormulaIndex::build(book, &[&sheet_xml])?;

        let formats = RowFormats::read(
            self.styles,
            &sheet_xml,
            layout,
            columns,
            &list.owner_columns,
        )?;
        let new_games: BTreeMap<u32, &Record> = room.rows.clone().zip(games).collect();
        let mut wanted: BTreeSet<u32> = growth.new_rows.clone();
        wanted.extend(layout.outdated_rows.keys());
        if !room.headings.is_empty() {
            wanted.insert(layout.header_row);
        }

        let mut cells = our_areas(wanted.iter().copied(), columns);
        for column in &growth.formula_columns {
            cells.extend(column.new_cells().map(Area::from));
        }
        for area in &cells {
            sheet_xml.settings.extend_dimension(area.last);
        }

        sheet_xml.save(book, wanted, |row| {
            if row.index == layout.header_row {
                self.put_headings(row, &room.headings);
            }
            if growth.new_rows.contains(&row.index) {
                formats.continue_height(row);
                let mut styles = formats.choose(row);
                styles.retain(|&column, _| !map.is_covered(row.address(column)));
                for column in &growth.formula_columns {
                    column.fill(row, styles.get(&column.column()).copied())?;
                }
                if let Some(record) = new_games.get(&row.index) {
                    self.put_game(row, columns, &formats, &styles, record)?;
                }
            }
            self.update_outdated_row(row, columns);
            Ok(())
        })?;
        let game_rows = layout.game_rows.iter().copied().chain(room.rows).collect();
        let header = room.headings.keys().map(|&column| Address {
            row: layout.header_row,
            column,
        });
        Ok(HistoryResult {
            displaced: header
                .filter(|cell| layout.owner_cells.contains_key(cell))
                .collect(),
            changed_cells: cells,
            game_rows,
            formulas,
            notices: growth.notices,
        })
    }

    fn put_headings(&self, row: &mut Row, headings: &BTreeMap<u16, String>) {
        let owners = row.style(self.layout.columns.guesses[0]);
        let style = owners.unwrap_or(self.styles.number(Style::Heading));
        for (&column, heading) in headings {
            row.put(column, heading.clone().into(), style);
        }
    }

    /// Writes one game into `row`, with the style numbers in `styles`. Coloured guesses, and
    /// columns that `styles` leaves out, get our own style.
    fn put_game(
        &self,
        row: &mut Row,
        columns: &Columns,
        formats: &RowFormats,
        styles: &BTreeMap<u16, u32>,
        record: &Record,
    ) -> Result<(), Error> {
        row.unhide();
        for &column in &columns.guesses {
            // The row may still have the colours of a game whose values the owner deleted.
            row.take(column);
        }
        formats.format_empty_cells(row, styles);
        for (column, Cell { value, style }) in columns.row(record, self.layout.epoch) {
            if row.is_formula(column) {
                row.set_result(column, &value)?;
                continue;
            }
            let number = match (style, styles.get(&column)) {
                (Style::HistoryGuess(_), _) | (_, None) => self.styles.number(style),
                (_, Some(&chosen)) => chosen,
            };
            row.put(column, value, number);
        }
        Ok(())
    }

    /// Corrects the outcome, the number of guesses and the colours in a row whose game the owner
    /// has edited.
    fn update_outdated_row(&self, row: &mut Row, columns: &Columns) {
        let Some(stale) = self.layout.outdated_rows.get(&row.index) else {
            return;
        };
        for (column, Cell { value, style }) in columns.derived_cells(&stale.game) {
            let is_wrong = stale.has_wrong_outcome || Some(column) != columns.outcome;
            if is_wrong && !row.is_formula(column) {
                row.put(
                    column,
                    value,
                    row.style(column).unwrap_or(self.styles.number(style)),
                );
            }
        }
        if stale.needs_colours {
            for (column, cell) in columns.guess_cells(&stale.game) {
                row.set_style(column, self.styles.number(cell.style));
            }
        }
    }
}

/// Returns one range for each of `rows`, reaching from our first column to our last.
fn our_areas(rows: impl Iterator<Item = u32>, columns: &Columns) -> Vec<Area> {
    let (first, last) = (
        columns.all().min().unwrap_or(0),
        columns.all().max().unwrap_or(0),
    );
    rows.map(|row| Address { row, column: first }.to(Address { row, column: last }))
        .collect()
}
