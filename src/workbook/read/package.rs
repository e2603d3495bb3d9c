//! Decides whether a file is a sound workbook and, if it is not, what it is.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, SheetType, Xlsx};

use super::converted::{self, Converted};
use crate::error::Problem;
use crate::text::excerpt;
use crate::workbook::dates::Epoch;
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
use crate::xlsx::{Bytes, Parts, quirks};

/// How an .xls begins, and so does an .xlsx that has a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(crate) struct Package {
    /// The file, with the quirks mended that calamine would refuse.
    pub bytes: Bytes,
    pub xlsx: Xlsx<Cursor<Bytes>>,
    pub has_macros: bool,
    /// Whether its properties say that it is ours. Some programs drop them.
    pub is_marked: bool,
    /// What the file is, if it is an .ods or .xls. `bytes` then has only its values.
    pub converted_from: Option<&'static str>,
}

impl Package {
    /// Tests every checksum first. calamine stops before the end of a part, where the zip crate
    /// tests them, and would return a flipped bit as data.
    pub fn open(bytes: Bytes) -> Result<Self, Problem> {
        if bytes.starts_with(COMPOUND_FILE) {
            return match cfb::CompoundFile::open(Cursor::new(&bytes)) {
                Ok(file) if file.exists("EncryptedPackage") => Err(Problem::Encrypted),
                _ => Self::of_converted(converted::from_xls(bytes.clone())?),
            };
        } else if !bytes.starts_with(b"PK") {
            return Err(identify(&bytes));
        }
        let parts = Parts::open(bytes.clone())?;
        if parts.has("mimetype") && (parts.has("content.xml") || parts.has("encrypted-package")) {
            return Self::of_converted(converted::from_ods(bytes, parts)?);
        } else if parts.has("xl/workbook.bin") {
            return Err(Problem::Foreign("a binary Excel workbook (.xlsb)"));
        } else if !parts.has("xl/workbook.xml") && !parts.has("xl/styles.xml") {
            return Err(Problem::Foreign(
                "a zip archive or another kind of document",
            ));
        }
        Self::open_unchecked(quirks::mend(parts)?.map_or(bytes, Bytes::from))
    }

    /// For bytes that were checked before, or that we have just made.
    pub fn open_unchecked(bytes: Bytes) -> Result<Self, Problem> {
        let has_macros = Parts::open(bytes.clone())?.has("xl/vbaProject.bin");
        let mut xlsx = Xlsx::new(Cursor::new(bytes.clone())).map_err(Problem::damaged)?;
        let properties = xlsx.workbook_properties().map_err(Problem::damaged)?;
        Ok(Self {
            bytes,
            xlsx,
            has_macros,
            is_marked: is_marked(&properties.custom_properties)?,
            converted_from: None,
        })
    }

    fn of_converted(converted: Converted) -> Result<Self, Problem> {
        Ok(Self {
            is_marked: is_marked(&converted.custom_properties)?,
            converted_from: Some(converted.original),
            ..Self::open_unchecked(converted.xlsx)?
        })
    }

    /// The names of the worksheets, in order.
    pub fn tabs(&self) -> Vec<String> {
        let worksheets = self
            .xlsx
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        worksheets.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn tab_named(&self, name: &str) -> Option<String> {
        self.tabs()
            .into_iter()
            .find(|tab| tab.trim().eq_ignore_ascii_case(name))
    }

    pub fn epoch(&self) -> Epoch {
        if self.xlsx.has_1904_epoch() {
            Epoch::From1904
        } else {
            Epoch::From1900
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
fn is_marked(properties: &HashMap<String, String>) -> Result<bool, Problem> {
    if properties.contains_key(RANKING_PROPERTY) {
        return Err(Problem::Ranking);
    }
    match properties.get(FORMAT_PROPERTY) {
        Some(version) => check_version(version).map(|()| true),
        None => Ok(false),
    }
}

/// Names a file that is no kind of workbook.
fn identify(bytes: &[u8]) -> Problem {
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
