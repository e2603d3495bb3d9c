//! Reads a sheet that people may have rearranged: a row at a time, and columns by their headings.

use std::collections::HashMap;

use calamine::{DataRef, DataType};

use super::WorkbookReader;
pub(super) use super::row::{FilledCell, FilledRow, comparable_letters, find_header};
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden;

/// Stands in for a formula that was saved without its result, which must not pass for a blank.
const UNCALCULATED: &str = "a formula with no saved result";
/// Stands in for text longer than any that we show, which thousands of cells may share.
const LONG_TEXT: (usize, &str) = (2_000, "a long text");
/// How far down a sheet of another name is searched for our headings.
const ROWS_SEARCHED: u32 = 200;

/// The sheets with a row that passes `test`. If the one with the usual name has such a row, it
/// alone.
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
        let verdict = |row: &FilledRow| {
            if row.index < ROWS_SEARCHED {
                test(row).then_some(true)
            } else {
                Some(false)
            }
        };
        // What we cannot read on the owner's sheets is no business of ours.
        matches!(
            find_map(reader, tab, |row| Ok(verdict(row))),
            Ok(Some(true))
        )
    });
    Ok(tabs)
}

/// The rows of a sheet, in one pass. Unless `is_wanted` holds for one near the top, only those.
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

pub(crate) fn for_each(
    reader: &mut WorkbookReader,
    tab: &str,
    mut visit: impl FnMut(&FilledRow) -> Result<(), Problem>,
) -> Result<(), Problem> {
    find_map(reader, tab, |row| visit(row).map(|()| None::<()>)).map(drop)
}

/// Visits the rows that are not blank, until one gives a result.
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

fn shortened(text: &str) -> &str {
    let is_hidden_text =
        text.starts_with(hidden::PREFIX) && text.len() <= 2 * hidden::LONGEST_PIECE;
    Some(text.trim())
        .filter(|text| is_hidden_text || text.len() <= LONG_TEXT.0)
        .unwrap_or(LONG_TEXT.1)
}
