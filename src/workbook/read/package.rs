//! Decides whether a file is a sound workbook and, if it is not, what it is.

use std::io::{self, Cursor, Write};
use std::ops::Range;

use calamine::{Reader, SheetType, Xlsx};

use crate::error::Problem;
use crate::text::excerpt;
use crate::workbook::dates::Epoch;
use crate::workbook::sheets::Area;
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
use crate::xlsx::{Bytes, Parts};

/// A sheet gives its dimension within this many bytes.
const START_OF_PART: usize = 4096;

pub(crate) struct Package {
    /// The file, with the quirks mended that calamine would refuse.
    pub bytes: Bytes,
    pub xlsx: Xlsx<Cursor<Bytes>>,
    pub has_macros: bool,
    /// Whether its properties say that it is ours. Some programs drop them.
    pub is_marked: bool,
}

impl Package {
    /// Tests every checksum first. calamine stops before the end of a part, where the zip crate
    /// tests them, and would return a flipped bit as data.
    pub fn open(bytes: Bytes) -> Result<Self, Problem> {
        if !bytes.starts_with(b"PK") {
            return Err(identify(&bytes));
        }
        let mut parts = Parts::open(bytes.clone())?;
        if parts.has("mimetype") && parts.has("content.xml") {
            return Err(Problem::Foreign("an OpenDocument file (.ods)"));
        } else if parts.has("xl/workbook.bin") {
            return Err(Problem::Foreign("a binary Excel workbook (.xlsb)"));
        } else if !parts.has("xl/workbook.xml") && !parts.has("xl/styles.xml") {
            return Err(Problem::Foreign(
                "a zip archive or another kind of document",
            ));
        }

        let mut is_mended = parts.has_backslashes();
        for name in parts.names() {
            let mut start = Start::default();
            parts.unpack(&name, &mut start)?;
            if name.contains("worksheets/")
                && odd_dimension(&String::from_utf8_lossy(&start.0)).is_some()
            {
                let mut sheet = parts.text(&name)?;
                if let Some(dimension) = odd_dimension(&sheet) {
                    sheet.replace_range(dimension, "A1");
                }
                parts.put(&name, &sheet)?;
                is_mended = true;
            }
        }
        Self::open_unchecked(if is_mended {
            parts.finish()?.into()
        } else {
            bytes
        })
    }

    /// For bytes that were checked before, or that we have just made.
    pub fn open_unchecked(bytes: Bytes) -> Result<Self, Problem> {
        let has_macros = Parts::open(bytes.clone())?.has("xl/vbaProject.bin");
        let mut xlsx = Xlsx::new(Cursor::new(bytes.clone())).map_err(Problem::damaged)?;
        let properties = xlsx
            .workbook_properties()
            .map_err(Problem::damaged)?
            .custom_properties;
        if properties.contains_key(RANKING_PROPERTY) {
            return Err(Problem::Ranking);
        }
        let version = properties.get(FORMAT_PROPERTY);
        version.map_or(Ok(()), |version| check_version(version))?;
        Ok(Self {
            bytes,
            xlsx,
            has_macros,
            is_marked: version.is_some(),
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

/// Keeps the start of what is written to it.
#[derive(Default)]
struct Start(Vec<u8>);

impl Write for Start {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .extend(&bytes[..bytes.len().min(START_OF_PART - self.0.len())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where a sheet gives its dimension, if that is no block of cells, like `A:N`.
fn odd_dimension(sheet: &str) -> Option<Range<usize>> {
    let attribute = "dimension ref=";
    let start = sheet.find(attribute)? + attribute.len() + 1;
    let end = start + sheet.get(start..)?.find(['"', '\''])?;
    let is_plain = !sheet[start..end].contains('$') && Area::parse(&sheet[start..end]).is_some();
    (!is_plain).then_some(start..end)
}

/// Names a file that is not a zip archive.
fn identify(bytes: &[u8]) -> Problem {
    let start = &bytes[..bytes.len().min(512)];
    let is_utf16 = start.starts_with(b"\xFF\xFE") || start.starts_with(b"\xFE\xFF");
    if bytes.is_empty() {
        Problem::damaged("it is an empty file")
    } else if start.starts_with(b"\xD0\xCF\x11\xE0") {
        match cfb::CompoundFile::open(Cursor::new(bytes)) {
            Ok(file) if file.exists("EncryptedPackage") => Problem::Encrypted,
            _ => Problem::Foreign("an old Office file (.xls)"),
        }
    } else if is_utf16 || !start.contains(&0) {
        Problem::Foreign("a CSV or other text file")
    } else {
        Problem::damaged("or it is an unknown kind of file")
    }
}
