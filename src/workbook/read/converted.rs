//! Turns the values of an .ods or .xls into an .xlsx in memory, so that one reader serves all three.

use std::collections::HashMap;
use std::io::{self, BufWriter, Cursor, Write};

use calamine::{Data, Ods, OdsError, Range, Reader, Xls, XlsError, XlsOptions};
use quick_xml::escape::escape;
use rust_xlsxwriter::utility::row_col_to_cell;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::repeats::{self, CELL_LIMIT, SIZE_LIMIT};
use super::xls_records;
use crate::error::Problem;
use crate::xlsx::{Bytes, COMPRESSION_LEVEL, Parts};

const ODS: &str = "an OpenDocument file (.ods)";
const XLS: &str = "an old Office file (.xls)";
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub(super) struct Converted {
    /// What the file was, in words.
    pub original: &'static str,
    /// It has just the parts that calamine reads, and is never saved.
    pub xlsx: Bytes,
    pub custom_properties: HashMap<String, String>,
}

pub(super) fn from_ods(bytes: Bytes, mut parts: Parts) -> Result<Converted, Problem> {
    // Not `Damaged`, which `recover` would answer by writing to the file.
    let unreadable = Problem::Unreadable(ODS);
    let manifest = parts.text("META-INF/manifest.xml").unwrap_or_default();
    if manifest.contains("encryption-data") {
        return Err(Problem::Encrypted);
    }
    match repeats::check(&mut parts) {
        Err(Problem::Damaged(_)) => return Err(unreadable),
        checked => checked?,
    }
    let read = || -> Result<Converted, OdsError> {
        let mut ods = Ods::new(Cursor::new(bytes.clone()))?;
        Ok(Converted {
            original: ODS,
            custom_properties: ods.workbook_properties()?.custom_properties,
            xlsx: as_xlsx(&mut ods, false)?,
        })
    };
    read().map_err(|_| unreadable)
}

pub(super) fn from_xls(bytes: Bytes) -> Result<Converted, Problem> {
    if xls_records::measure(&bytes).map_err(|_| Problem::Unreadable(XLS))? > SIZE_LIMIT.0 {
        return Err(Problem::TooLarge(SIZE_LIMIT.1));
    }
    let read = || -> Result<Converted, XlsError> {
        let mut options = XlsOptions::default();
        options.max_cells = CELL_LIMIT.0 as usize;
        let mut xls = Xls::new_with_options(Cursor::new(bytes), options)?;
        let is_1904 = xls.has_1904_epoch();
        Ok(Converted {
            original: XLS,
            custom_properties: xls.workbook_properties()?.custom_properties,
            xlsx: as_xlsx(&mut xls, is_1904)?,
        })
    };
    read().map_err(|error| match error {
        XlsError::Password => Problem::Encrypted,
        XlsError::CellLimitExceeded { .. } => Problem::TooLarge(CELL_LIMIT.1),
        _ => Problem::Unreadable(XLS),
    })
}

/// rust_xlsxwriter will not do here: it refuses some names and texts that these formats allow, and
/// guesses the type of a formula's result.
fn as_xlsx<Book: Reader<Cursor<Bytes>>>(
    book: &mut Book,
    is_1904: bool,
) -> Result<Bytes, Book::Error> {
    let options = SimpleFileOptions::default().compression_level(Some(COMPRESSION_LEVEL.into()));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut tabs, mut links) = (String::new(), String::new());
    for (id, name) in (1..).zip(book.sheet_names()) {
        let (values, formulas) = (book.worksheet_range(&name)?, book.worksheet_formula(&name)?);
        let part = format!("worksheets/sheet{id}.xml");
        zip.start_file(format!("xl/{part}"), options)
            .map_err(io::Error::from)?;
        write_sheet(BufWriter::new(&mut zip), &values, &formulas)?;
        tabs += &format!(
            r#"<sheet name="{}" sheetId="{id}" r:id="rId{id}"/>"#,
            escape(&name)
        );
        links += &link(id, "worksheet", &part);
    }
    let workbook = format!(
        r#"<workbook xmlns:r="{RELATIONSHIPS}"><workbookPr date1904="{}"/><sheets>{tabs}</sheets></workbook>"#,
        u8::from(is_1904)
    );
    let all = |links: String| format!("<Relationships>{links}</Relationships>");
    for (part, xml) in [
        (
            "_rels/.rels",
            all(link(1, "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/_rels/workbook.xml.rels", all(links)),
        ("xl/workbook.xml", workbook),
    ] {
        zip.start_file(part, options).map_err(io::Error::from)?;
        zip.write_all(xml.as_bytes())?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.into_inner().into())
}

fn link(id: u32, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="rId{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
}

fn write_sheet(
    mut out: impl Write,
    values: &Range<Data>,
    formulas: &Range<String>,
) -> io::Result<()> {
    let (top, left) = values.start().unwrap_or_default();
    write!(out, "<worksheet><sheetData>")?;
    for (row, cells) in (top..).zip(values.rows()) {
        write!(out, "<row>")?;
        for (column, value) in (left..).zip(cells) {
            let Some((kind, text)) = stored(value) else {
                continue;
            };
            // The reader asks only whether a cell has a formula, never which.
            let formula = match formulas.get_value((row, column)) {
                Some(formula) if !formula.is_empty() => "<f>0</f>",
                _ => "",
            };
            let address = row_col_to_cell(row, column as u16);
            write!(
                out,
                r#"<c r="{address}" t="{kind}">{formula}<v>{}</v></c>"#,
                escape(text)
            )?;
        }
        write!(out, "</row>")?;
    }
    write!(out, "</sheetData></worksheet>")?;
    out.flush()
}

/// A value's type and text, as an .xlsx has them.
fn stored(value: &Data) -> Option<(&'static str, String)> {
    Some(match value {
        Data::Empty => return None,
        Data::Int(_) | Data::Float(_) => ("n", value.to_string()),
        Data::DateTime(date) => ("n", date.as_f64().to_string()),
        Data::DateTimeIso(text) => ("d", text.clone()),
        Data::Bool(truth) => ("b", u8::from(*truth).to_string()),
        Data::Error(_) => ("e", "#VALUE!".to_owned()),
        Data::String(text) | Data::DurationIso(text) => ("str", text.clone()),
    })
}
