//! Reads a sheet one row at a time, and finds sheets by the rows that they contain.

use std::collections::HashMap;

use calamine::{DataRef, DataType};

use super::WorkbookReader;
pub(super) use super::row::{FilledCell, FilledRow, comparable_letters, find_header};
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden;

/// The placeholder value of a formula that was saved without its result, so that the cell is not
/// mistaken for a blank.
const UNCALCULATED: &str = "a formula with no saved result";
/// A length limit for a cell's text, and the placeholder that is read in place of any longer text.
/// Thousands of cells can share one huge text, and processing it for each would be slow.
const LONG_TEXT: (usize, &str) = (2_000, "a long text");
/// How many rows are searched for our headings, on a sheet that does not have the expected name.
const ROWS_SEARCHED: u32 = 200;

/// Returns the names of the sheets that have a row which passes `test`. If the sheet named `usual`
/// has such a row, only that sheet is returned.
pub(super) fn tabs_with(
    reader: &mut WorkbookReader,
    usual: &str,
    test: impl Fn(&FilledRow) -> bool,
) -> Result<Vec<String>, Problem> {
    if let Some(tab) = reader.tab_named(usual)
        && find_map(reader, &tab, |row| Ok(test(row).then_some(())))?.is_some()
    {
        return Ok(vec![tab]);
    }
    let mut tabs = reader.tabs();
    tabs.retain(|tab| {
        // The search stops with `Some(true)` at a match, and with `Some(false)` when it gives up.
        let verdict = |row: &FilledRow| {
            if row.index >= ROWS_SEARCHED {
                Some(false)
            } else if test(row) {
                Some(true)
            } else {
                None
            }
        };
        // An error on one of the owner's own sheets is ignored.
        matches!(
            find_map(reader, tab, |row| Ok(verdict(row))),
            Ok(Some(true))
        )
    });
    Ok(tabs)
}

/// Reads a sheet's non-empty rows into memory. If none of its first [`ROWS_SEARCHED`] rows passes
/// `is_wanted`, the sheet is of no interest, and the rows after those are not read.
pub(super) fn collect<'a>(
    reader: &'a mut WorkbookReader,
    tab: &'a str,
    is_wanted: impl Fn(&FilledRow) -> bool,
) -> Result<Vec<FilledRow<'a>>, Problem> {
    let (mut rows, mut takes_all) = (Vec::new(), false);
    find_map(reader, tab, |row| {
        takes_all = takes_all || is_wanted(row);
        rows.push(row.clone());
        Ok((!takes_all && row.index >= ROWS_SEARCHED).then_some(()))
    })?;
    Ok(rows)
}

/// Calls `visit` on every non-empty row of a sheet, from top to bottom.
pub(crate) fn for_each(
    reader: &mut WorkbookReader,
    tab: &str,
    mut visit: impl FnMut(&FilledRow) -> Result<(), Problem>,
) -> Result<(), Problem> {
    find_map(reader, tab, |row| visit(row).map(|()| None::<()>)).map(drop)
}

/// Calls `visit` on each non-empty row of a sheet from top to bottom, and returns the first `Some`
/// that it gives.
pub(super) fn find_map<'a, T>(
    reader: &'a mut WorkbookReader,
    tab: &'a str,
    mut visit: impl FnMut(&FilledRow<'a>) -> Result<Option<T>, Problem>,
) -> Result<Option<T>, Problem> {
    let mut row = FilledRow {
        tab,
        index: 0,
        cells: Vec::new(),
    };
    let mut long_texts: HashMap<*const u8, &str> = HashMap::new();
    for cell in reader.cells(tab)? {
        let (position, value, is_formula) = cell?;
        let value = match value {
            DataRef::Empty if is_formula => DataRef::SharedString(UNCALCULATED),
            DataRef::Empty => continue,
            DataRef::SharedString(text) if text.len() > LONG_TEXT.0 => DataRef::SharedString(
                long_texts
                    .entry(text.as_ptr())
                    .or_insert_with(|| shortened(text)),
            ),
            value => value,
        };
        if !is_formula
            && value
                .get_string()
                .is_some_and(|text| text.trim().is_empty())
        {
            continue;
        }
        let follows = |next: &Address| {
            row.cells
                .last()
                .is_none_or(|last| row.address(last.column) < *next)
        };
        let Some(address) = Address::new(position.0, position.1).filter(follows) else {
            return Err(Problem::damaged(format!(
                "the cells of {tab} are out of place"
            )));
        };
        if address.row != row.index && !row.cells.is_empty() {
            if let Some(found) = visit(&row)? {
                return Ok(Some(found));
            }
            row.cells.clear();
        }
        row.index = address.row;
        row.cells.push(FilledCell {
            column: address.column,
            value,
            is_formula,
        });
    }
    if row.cells.is_empty() {
        Ok(None)
    } else {
        visit(&row)
    }
}

/// Trims a long text, and replaces it with a placeholder if it is still too long. This program's
/// own hidden data is kept whole.
fn shortened(text: &str) -> &str {
    let is_hidden_text =
        text.starts_with(hidden::PREFIX) && text.len() <= 2 * hidden::LONGEST_PIECE;
    let trimmed = text.trim();
    if is_hidden_text || trimmed.len() <= LONG_TEXT.0 {
        trimmed
    } else {
        LONG_TEXT.1
    }
}
