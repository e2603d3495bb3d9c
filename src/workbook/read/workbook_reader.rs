//! Opens an .xlsx, .ods or .xls file to read its cells, or explains why the file is not a usable
//! workbook.

use std::collections::HashMap;
use std::io::Cursor;
use std::iter;

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::ods_and_xls::{self, InMemoryWorkbook, RawCell};
use crate::error::Problem;
use crate::text::excerpt;
use crate::workbook::dates::Epoch;
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
use crate::xlsx::{Bytes, Parts, quirks};

/// The first bytes of an .xls file. An .xlsx file with a password starts with the same bytes.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// An open workbook in any supported format, whose cells can be read sheet by sheet.
pub(crate) struct WorkbookReader {
    /// The file's bytes, after the repair of any small faults that calamine would reject.
    pub bytes: Bytes,
    source: Source,
    pub has_macros: bool,
    /// Whether the file has the document property that marks it as ours. Some programs drop
    /// document properties, so a file without it may still be ours.
    pub has_format_property: bool,
    /// When a program last saved the file, as the file's own properties give it in ISO 8601.
    pub modified: Option<String>,
}

enum Source {
    Xlsx(Box<Xlsx<Cursor<Bytes>>>),
    InMemory(InMemoryWorkbook),
}

type Cells<'a> = Box<dyn Iterator<Item = Result<RawCell<DataRef<'a>>, Problem>> + 'a>;

impl WorkbookReader {
    /// Opens a workbook, after detecting its format and verifying all its zip checksums.
    ///
    /// The checksums need a pass of their own. The zip crate verifies one only at the end of a
    /// part, and calamine stops reading before that, so it would return corrupted data as if it
    /// were valid.
    pub fn open(bytes: Bytes) -> Result<Self, Problem> {
        if bytes.starts_with(COMPOUND_FILE) {
            return match cfb::CompoundFile::open(Cursor::new(&bytes)) {
                Ok(file) if file.exists("EncryptedPackage") => Err(Problem::Encrypted),
                _ => Self::from_memory(ods_and_xls::from_xls(bytes.clone())?, bytes),
            };
        } else if !bytes.starts_with(b"PK") {
            return Err(describe_other_file(&bytes));
        }
        let parts = Parts::open(bytes.clone())?;
        if parts.has("mimetype") && (parts.has("content.xml") || parts.has("encrypted-package")) {
            return Self::from_memory(ods_and_xls::from_ods(bytes.clone(), parts)?, bytes);
        } else if parts.has("xl/workbook.bin") {
            return Err(Problem::Foreign("a binary Excel workbook (.xlsb)"));
        } else if !parts.has("xl/workbook.xml") && !parts.has("xl/styles.xml") {
            return Err(Problem::Foreign(
                "a zip archive or another kind of document",
            ));
        }
        Self::open_unchecked(quirks::repair(parts)?.map_or(bytes, Bytes::from))
    }

    /// Opens an .xlsx without verifying its checksums or repairing it. Use this only for bytes that
    /// were checked before, or that this program has just written.
    pub fn open_unchecked(bytes: Bytes) -> Result<Self, Problem> {
        let has_macros = Parts::open(bytes.clone())?.has("xl/vbaProject.bin");
        let mut xlsx = Xlsx::new(Cursor::new(bytes.clone())).map_err(Problem::damaged)?;
        let properties = xlsx.workbook_properties().map_err(Problem::damaged)?;
        Ok(Self {
            bytes,
            source: Source::Xlsx(Box::new(xlsx)),
            has_macros,
            has_format_property: check_properties(&properties.custom_properties)?,
            modified: properties.modified,
        })
    }

    fn from_memory(converted: InMemoryWorkbook, bytes: Bytes) -> Result<Self, Problem> {
        Ok(Self {
            bytes,
            has_macros: false,
            has_format_property: check_properties(&converted.custom_properties)?,
            modified: None,
            source: Source::InMemory(converted),
        })
    }

    /// Returns a description of the file's type if it is an .ods or .xls, and `None` for an .xlsx.
    pub fn read_only_format(&self) -> Option<&'static str> {
        match &self.source {
            Source::Xlsx(_) => None,
            Source::InMemory(file) => Some(file.description),
        }
    }

    /// Returns the names of the sheets that have cells, in order.
    pub fn tabs(&self) -> Vec<String> {
        match &self.source {
            Source::Xlsx(xlsx) => {
                let sheets = xlsx.sheets_metadata().iter();
                let worksheets = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet);
                worksheets.map(|sheet| sheet.name.clone()).collect()
            }
            Source::InMemory(file) => file.sheets.iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    /// Returns the cells of the sheet named `tab`, row by row.
    ///
    /// The cells of an .xlsx are streamed. Loading them as a calamine range would allocate the
    /// whole rectangle, which takes gigabytes if one stray cell is far away.
    pub(super) fn cells<'a>(&'a mut self, tab: &'a str) -> Result<Cells<'a>, Problem> {
        let mut reader = match &mut self.source {
            Source::Xlsx(xlsx) => xlsx.worksheet_cells_reader(tab).map_err(Problem::damaged)?,
            Source::InMemory(file) => return Ok(Box::new(file.cells(tab).map(Ok))),
        };
        Ok(Box::new(iter::from_fn(move || {
            let cell = reader.next_cell_with_formula_metadata().transpose()?;
            Some(
                cell.map(|cell| (cell.pos, cell.value, cell.formula.is_some()))
                    .map_err(Problem::damaged),
            )
        })))
    }

    pub fn tab_named(&self, name: &str) -> Option<String> {
        self.tabs()
            .into_iter()
            .find(|tab| tab.trim().eq_ignore_ascii_case(name))
    }

    pub fn epoch(&self) -> Epoch {
        match &self.source {
            Source::Xlsx(xlsx) if xlsx.has_1904_epoch() => Epoch::From1904,
            Source::InMemory(file) if file.has_1904_epoch => Epoch::From1904,
            _ => Epoch::From1900,
        }
    }
}

/// Fails unless `version` is a workbook format version that this release can read.
pub(super) fn check_version(version: &str) -> Result<(), Problem> {
    let is_known = |number: f64| (1..=FORMAT_VERSION).any(|known| f64::from(known) == number);
    match version.trim().parse() {
        Ok(number) if is_known(number) => Ok(()),
        _ => Err(Problem::Newer(excerpt(version.trim(), 20))),
    }
}

/// Returns whether the document properties mark the file as one of our workbooks. Fails if they
/// show that it is a class ranking, or has a newer format than this release reads.
fn check_properties(properties: &HashMap<String, String>) -> Result<bool, Problem> {
    if properties.contains_key(RANKING_PROPERTY) {
        return Err(Problem::Ranking);
    }
    match properties.get(FORMAT_PROPERTY) {
        Some(version) => check_version(version).map(|()| true),
        None => Ok(false),
    }
}

/// Returns the error for a file that is not any kind of workbook, with a guess at what it is.
fn describe_other_file(bytes: &[u8]) -> Problem {
    let start = &bytes[..bytes.len().min(512)];
    let is_utf16 = start.starts_with(b"\xFF\xFE") || start.starts_with(b"\xFE\xFF");
    if bytes.is_empty() {
        Problem::damaged("it is an empty file")
    } else if is_utf16 || !start.contains(&0) {
        Problem::Foreign("a CSV or other text file")
    } else {
        Problem::damaged("or it is an unknown kind of file")
    }
}
