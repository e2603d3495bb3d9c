//! Makes room for new games directly under the last one, and extends everything that covers the
//! whole list: the Excel table, the filter, the owner's formula columns, and every range in a
//! formula, a chart or a rule.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::formula_columns::{self, FormulaColumn};
use super::list::GameList;
use super::{filter, table};
use crate::workbook::notice::Notice;
use crate::xlsx::ranges::{self, RangeUse};
use crate::xlsx::{self, Address, Area, Book, Error, ExcelTable, SheetXml};

/// The rows and columns that a save adds to the list.
pub(super) struct Room {
    /// The rows of the new games.
    pub rows: Range<u32>,
    /// Those of `rows` that are inserted, because the owner has something in the way.
    pub inserted: Range<u32>,
    /// The headings to write, keyed by column.
    pub headings: BTreeMap<u16, String>,
}

/// The cells that have to be written along with the new games.
pub(super) struct Growth {
    /// The rows that join the list: those of the new games, and any others that the Excel table has
    /// grown over.
    pub new_rows: BTreeSet<u32>,
    pub formula_columns: Vec<FormulaColumn>,
    pub notices: Vec<Notice>,
}

/// Makes room for `games` new games, and extends the ranges that cover the list over them.
/// `headings` has the heading of each new column.
///
/// The free rows under the last game are used first. For the other games, rows are inserted, as a
/// person would insert them.
pub(super) fn make_room(
    list: &GameList,
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    games: u32,
    headings: BTreeMap<u16, String>,
) -> Result<Room, Error> {
    let rows: Range<u32> = list.area.last.row + 1..list.area.last.row + 1 + games;
    if Address::new(rows.end - 1, 0).is_none() {
        return Err(Error::Unsupported("no empty row left".to_owned()));
    }
    let totals = table_of(list, book)?.and_then(|table| table.totals());
    let is_taken = |&row: &u32| !list.is_free(row) || totals.is_some_and(|area| area.has_row(row));
    let inserted = rows.clone().find(is_taken).unwrap_or(rows.end)..rows.end;
    let room = Room {
        rows,
        inserted,
        headings,
    };
    if games > 0 || !room.headings.is_empty() {
        ranges::move_references(book, sheet_xml, |range, usage| {
            Some(room.new_range(list, range, usage))
        })?;
    }
    if !room.inserted.is_empty() {
        let count = room.inserted.len() as u32;
        xlsx::insert_rows(book, sheet_xml, room.inserted.start, count)?;
    }
    Ok(room)
}

/// Extends the Excel table and the filter over the `room` that was made, and finds the formula
/// columns to continue. `list` must describe the sheet as it is with the inserted rows.
pub(super) fn grow(
    list: &GameList,
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    room: &mut Room,
) -> Result<Growth, Error> {
    let our_columns = (list.layout.columns.all()).chain(room.headings.keys().copied());
    let corner = Address {
        row: room.rows.end - 1,
        column: our_columns.max().unwrap_or(0),
    };
    let mut new_rows: BTreeSet<u32> = room.rows.clone().collect();
    let mut notices: Vec<Notice> = Vec::new();
    let mut table: Option<ExcelTable> = table_of(list, book)?;
    if let Some(table) = &mut table {
        let old_end: u32 = table.body().last.row;
        notices.extend(table::add_rows(list, table, &room.rows));
        notices.extend(table::add_columns(
            list,
            sheet_xml,
            table,
            corner.column,
            &mut room.headings,
        )?);
        new_rows.extend(old_end + 1..=table.body().last.row);
    }
    let formula_columns = formula_columns::find(list, sheet_xml, table.as_ref(), &new_rows)?;
    if let Some(table) = table {
        table.save(book)?;
    }
    let obstacle = filter::grow(list, book, sheet_xml, list.area.extended_to(corner));
    notices.extend(obstacle.map(|cell| list.cannot_grow_notice("filter", cell)));
    Ok(Growth {
        new_rows,
        formula_columns,
        notices,
    })
}

/// Opens the Excel table that lies over the list, if there is one.
fn table_of(list: &GameList, book: &mut Book) -> Result<Option<ExcelTable>, Error> {
    let mut tables = ExcelTable::all_on(book, &list.layout.tab)?.into_iter();
    Ok(tables.find(|table| Some(table.area) == list.map.excel_table))
}

impl Room {
    /// Returns `range` as it should be after the new games are added. It moves with the inserted
    /// rows. If it covers all the games, it also grows over the new ones.
    fn new_range(&self, list: &GameList, range: Area, usage: RangeUse) -> Area {
        let moved: Area = range.after_inserting(self.inserted.start, self.inserted.len() as u32);
        // While there is only one game, a range within that game's row is about that game alone.
        let has_several_rows = range.first.row < range.last.row;
        let follows_the_games = match usage {
            RangeUse::Rule => true,
            RangeUse::Data => has_several_rows || range.first == range.last,
            RangeUse::Formula => has_several_rows,
            RangeUse::Place | RangeUse::Link | RangeUse::RunningFormula => false,
        };
        if !follows_the_games || !list.is_covered_by(range) {
            return moved;
        }
        // A formula gets no new columns, because its own column might then lie inside its range.
        let has_all_columns = usage != RangeUse::Formula
            && (list.layout.columns.all()).all(|column| range.has_column(column));
        let last_column = self.headings.keys().last().filter(|_| has_all_columns);
        range.first.to(moved.last).extended_to(Address {
            row: self.rows.end - 1,
            column: last_column.copied().unwrap_or(0),
        })
    }
}
