//! Decides whether a file is a sound workbook and, if it is not, what it is.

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

/// How an .xls begins, and so does an .xlsx that has a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(crate) struct WorkbookReader {
    /// The file, with the quirks mended that calamine would refuse.
    pub bytes: Bytes,
    source: Source,
    pub has_macros: bool,
    /// Whether its properties say that it is ours. Some programs drop them.
    pub has_format_property: bool,
}

enum Source {
    Xlsx(Box<Xlsx<Cursor<Bytes>>>),
    InMemory(InMemoryWorkbook),
}

type Cells<'a> = Box<dyn Iterator<Item = Result<RawCell<DataRef<'a>>, Problem>> + 'a>;

impl WorkbookReader {
    /// Tests every checksum first. calamine stops before the end of a part, where the zip crate
    /// tests them, and would return a flipped bit as data.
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

    /// For bytes that were checked before, or that we have just made.
    pub fn open_unchecked(bytes: Bytes) -> Result<Self, Problem> {
        let has_macros = Parts::open(bytes.clone())?.has("xl/vbaProject.bin");
        let mut xlsx = Xlsx::new(Cursor::new(bytes.clone())).map_err(Problem::damaged)?;
        let properties = xlsx.workbook_properties().map_err(Problem::damaged)?;
        Ok(Self {
            bytes,
            source: Source::Xlsx(Box::new(xlsx)),
            has_macros,
            has_format_property: check_properties(&properties.custom_properties)?,
        })
    }

    fn from_memory(converted: InMemoryWorkbook, bytes: Bytes) -> Result<Self, Problem> {
        Ok(Self {
            bytes,
            has_macros: false,
            has_format_property: check_properties(&converted.custom_properties)?,
            source: Source::InMemory(converted),
        })
    }

    /// What the file is, if it is an .ods or .xls.
    pub fn read_only_format(&self) -> Option<&'static str> {
        match &self.source {
            Source::Xlsx(_) => None,
            Source::InMemory(file) => Some(file.description),
        }
    }

    /// The names of the worksheets, in order.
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

    /// Those of an .xlsx are streamed, because calamine's ranges allocate the whole rectangle:
    /// gigabytes, for one stray cell far away.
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

pub(super) fn check_version(version: &str) -> Result<(), Problem> {
    let is_known = |number: f64| (1..=FORMAT_VERSION).any(|known| f64::from(known) == number);
    match version.trim().parse() {
        Ok(number) if is_known(number) => Ok(()),
        _ => Err(Problem::Newer(excerpt(version.trim(), 20))),
    }
}

/// Refuses a file that is ours and yet has no games for us: a ranking, or a newer format.
fn check_properties(properties: &HashMap<String, String>) -> Result<bool, Problem> {
    if properties.contains_key(RANKING_PROPERTY) {
        return Err(Problem::Ranking);
    }
    match properties.get(FORMAT_PROPERTY) {
        Some(version) => check_version(version).map(|()| true),
        None => Ok(false),
    }
}

/// Names a file that is no kind of workbook.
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
