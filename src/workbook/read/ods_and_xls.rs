//! Reads an .ods or .xls file. calamine cannot stream these formats, so all cells are loaded into
//! memory.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, OdsError, Reader, Xls, XlsError, XlsOptions};

use super::ods_limits::{self, CELL_LIMIT, SIZE_LIMIT};
use super::xls_limits;
use crate::error::Problem;
use crate::xlsx::{Bytes, Parts};

const ODS: &str = "an OpenDocument file (.ods)";
const XLS: &str = "an old Office file (.xls)";

/// A cell as it is read from a file: its `(row, column)`, its value, and whether it has a formula.
pub(super) type RawCell<Value> = ((u32, u32), Value, bool);

/// A sheet's name, and its cells that are not empty.
type SheetCells = (String, Vec<RawCell<Data>>);

/// The contents of an .ods or .xls file.
pub(super) struct InMemoryWorkbook {
    /// The file's type in words for an error message, such as "an old Office file (.xls)".
    pub description: &'static str,
    pub sheets: Vec<SheetCells>,
    pub custom_properties: HashMap<String, String>,
    pub has_1904_epoch: bool,
}

pub(super) fn from_ods(bytes: Bytes, mut parts: Parts) -> Result<InMemoryWorkbook, Problem> {
    // The error must not be `Damaged`, because `recover` would then overwrite the file with an
    // .xlsx.
    let unreadable = Problem::Unreadable(ODS);
    let manifest = parts.text("META-INF/manifest.xml").unwrap_or_default();
    if manifest.contains("encryption-data") {
        return Err(Problem::Encrypted);
    }
    match ods_limits::check(&mut parts) {
        Err(Problem::Damaged(_)) => return Err(unreadable),
        checked => checked?,
    }
    let read = || -> Result<InMemoryWorkbook, OdsError> {
        let mut ods = Ods::new(Cursor::new(bytes))?;
        Ok(InMemoryWorkbook {
            description: ODS,
            sheets: sheets(&mut ods)?,
            custom_properties: ods.workbook_properties()?.custom_properties,
            has_1904_epoch: false,
        })
    };
    read().map_err(|_| unreadable)
}

pub(super) fn from_xls(bytes: Bytes) -> Result<InMemoryWorkbook, Problem> {
    if xls_limits::shared_text_size(&bytes).map_err(|_| Problem::Unreadable(XLS))? > SIZE_LIMIT.0 {
        return Err(Problem::TooLarge(SIZE_LIMIT.1));
    }
    let read = || -> Result<InMemoryWorkbook, XlsError> {
        let mut options = XlsOptions::default();
        options.max_cells = CELL_LIMIT.0 as usize;
        let mut xls = Xls::new_with_options(Cursor::new(bytes), options)?;
        Ok(InMemoryWorkbook {
            description: XLS,
            sheets: sheets(&mut xls)?,
            custom_properties: xls.workbook_properties()?.custom_properties,
            has_1904_epoch: xls.has_1904_epoch(),
        })
    };
    read().map_err(|error| match error {
        XlsError::Password => Problem::Encrypted,
        XlsError::CellLimitExceeded { .. } => Problem::TooLarge(CELL_LIMIT.1),
        _ => Problem::Unreadable(XLS),
    })
}

fn sheets<Book: Reader<Cursor<Bytes>>>(book: &mut Book) -> Result<Vec<SheetCells>, Book::Error> {
    let mut sheets: Vec<SheetCells> = Vec::new();
    for name in book.sheet_names() {
        let (values, formulas) = (book.worksheet_range(&name)?, book.worksheet_formula(&name)?);
        let (top, left) = values.start().unwrap_or_default();
        let cells = values.used_cells().map(|(row, column, value)| {
            let position = (top + row as u32, left + column as u32);
            let formula = formulas.get_value(position);
            (
                position,
                value.clone(),
                formula.is_some_and(|text| !text.is_empty()),
            )
        });
        sheets.push((name, cells.collect()));
    }
    Ok(sheets)
}

impl InMemoryWorkbook {
    /// Returns the cells of the sheet named `tab`, with their values converted to the types that
    /// calamine gives for an .xlsx.
    pub fn cells(&self, tab: &str) -> impl Iterator<Item = RawCell<DataRef<'_>>> {
        let sheet = self
            .sheets
            .iter()
            .filter(move |(name, _)| name == tab)
            .take(1);
        sheet
            .flat_map(|(_, cells)| cells)
            .map(|(position, value, is_formula)| {
                let value = match value {
                    Data::Empty => DataRef::Empty,
                    Data::Int(number) => DataRef::Float(*number as f64),
                    Data::Float(number) => DataRef::Float(*number),
                    Data::DateTime(date) => DataRef::Float(date.as_f64()),
                    Data::DateTimeIso(text) | Data::DurationIso(text) | Data::String(text) => {
                        DataRef::SharedString(text)
                    }
                    Data::Bool(truth) => DataRef::Bool(*truth),
                    Data::Error(error) => DataRef::Error(error.clone()),
                };
                (*position, value, *is_formula)
            })
    }
}
