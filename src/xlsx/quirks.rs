//! Repairs small faults in an .xlsx file that spreadsheet programs tolerate but calamine rejects.

use std::io::{self, Write};
use std::ops::Range;

use super::address::Area;
use super::error::Error;
use super::parts::Parts;
use super::{Book, Element, XmlPart};

/// How many bytes at the start of a sheet's XML are searched for its `dimension` element.
const PREFIX_LENGTH: usize = 4096;
const WORKBOOK: &str = "xl/workbook.xml";
const TAB_STATES: [&str; 3] = ["visible", "hidden", "veryHidden"];

/// Returns the bytes of a repaired file, or `None` if the file needs no repair.
///
/// This unpacks every [part], so it also fails if any part's checksum is wrong.
///
/// [part]: crate::xlsx::Parts
pub(crate) fn repair(mut parts: Parts) -> Result<Option<Vec<u8>>, Error> {
    let mut is_repaired = parts.has_zip_quirks();
    for name in parts.names() {
        let mut start = PrefixBuffer::default();
        parts.unpack(&name, &mut start)?;
        // Excel Mobile wrote UTF-16. Custom XML may also be in it, but is never read here.
        if is_utf16(&start.0) && !name.starts_with("customXml") {
            convert_to_utf8(&mut parts, &name)?;
            is_repaired = true;
        }
        let start = String::from_utf8_lossy(&start.0);
        if name.contains("worksheets/") && find_bad_dimension(&start).is_some() {
            let mut sheet = parts.text(&name)?;
            if let Some(attributes) = find_bad_dimension(&sheet) {
                sheet.replace_range(attributes, r#" ref="A1""#);
            }
            parts.put(&name, &sheet)?;
            is_repaired = true;
        }
    }
    // If the list of sheets cannot be parsed here, it is left for calamine to accept or reject.
    if let Ok(workbook) = XmlPart::open(&mut parts, WORKBOOK) {
        let lacks_a_part = workbook.root.items("sheets").any(has_no_part);
        is_repaired |= repair_tab_states(&mut parts, workbook)?;
        if lacks_a_part {
            parts = with_empty_sheets(parts)?;
            is_repaired = true;
        }
    }
    if !is_repaired {
        return Ok(None);
    }
    Ok(Some(parts.finish()?))
}

/// Returns whether a part starts as XML in UTF-16 does, with a byte order mark and a `<`.
fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, b'<', 0, ..] | [0xFE, 0xFF, 0, b'<', ..])
}

/// Converts a part to UTF-8, and drops the XML declaration that names its old encoding.
fn convert_to_utf8(parts: &mut Parts, name: &str) -> Result<(), Error> {
    let mut bytes: Vec<u8> = Vec::new();
    parts.unpack(name, &mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let declared = text
        .strip_prefix("<?xml")
        .and_then(|rest| rest.split_once("?>"));
    parts.put(name, declared.map_or(&text, |(_, body)| body))
}

/// Returns a copy of the file without its damaged parts. A damaged sheet is replaced by an empty
/// one.
pub(crate) fn salvage(mut parts: Parts) -> Result<Vec<u8>, Error> {
    for name in parts.names() {
        if parts.unpack(&name, &mut io::sink()).is_err() {
            parts.remove(&name);
            if name.starts_with("xl/worksheets/sheet") {
                parts.put(&name, "<worksheet><sheetData/></worksheet>")?;
            }
        }
    }
    parts.finish()
}

/// Checks whether a sheet declares its used range in a form that calamine rejects, such as `A:N`.
/// If so, returns the byte range of the attributes of the `dimension` element.
fn find_bad_dimension(sheet: &str) -> Option<Range<usize>> {
    let head = sheet.split("sheetData").next()?;
    let start = head.find("<dimension").or(head.find(":dimension"))? + "<dimension".len();
    let attributes = head[start..].split(['/', '>']).next()?;
    let cells = attributes.split(['"', '\'']).nth(1).unwrap_or_default();
    let is_odd = cells.contains('$') || Area::parse(cells).is_none();
    is_odd.then_some(start..start + attributes.len())
}

/// Removes invalid visibility states from the list of sheets, and returns whether there were any.
///
/// ExcelJS once wrote `state="show"`. A sheet without a state is visible.
fn repair_tab_states(parts: &mut Parts, mut workbook: XmlPart) -> Result<bool, Error> {
    let Some(tabs) = workbook.root.child_mut("sheets") else {
        return Ok(false);
    };
    let mut is_repaired = false;
    for tab in tabs.elements_mut() {
        if let Some(state) = tab.get("state")
            && !TAB_STATES.contains(&state.as_str())
        {
            tab.unset("state");
            is_repaired = true;
        }
    }
    workbook.save(parts)?;
    Ok(is_repaired)
}

/// Returns whether a `sheet` element has an empty `r:id`, and so is linked to no part. Excel has
/// written such elements for the macro modules of very old workbooks.
fn has_no_part(sheet: &Element) -> bool {
    sheet.relationship_id().is_none_or(|id| id.is_empty())
}

/// Adds a blank sheet's XML to the archive for each sheet that the workbook lists without linking
/// it to any XML. Removing such a sheet instead would break defined names, which refer to sheets by
/// their position.
fn with_empty_sheets(parts: Parts) -> Result<Parts, Error> {
    let mut book = Book::open(parts)?;
    let count = book
        .workbook
        .root
        .items("sheets")
        .filter(|sheet| has_no_part(sheet))
        .count();
    let mut ids: Vec<String> = Vec::new();
    for _ in 0..count {
        ids.push(book.add_empty_sheet_part()?);
    }
    let sheets = book
        .workbook
        .root
        .child_mut("sheets")
        .into_iter()
        .flat_map(Element::elements_mut);
    for (sheet, id) in sheets.filter(|sheet| has_no_part(sheet)).zip(ids) {
        sheet.set_relationship_id(&id);
    }
    book.into_parts()
}

/// A writer that keeps only the first [`PREFIX_LENGTH`] bytes written to it.
#[derive(Default)]
struct PrefixBuffer(Vec<u8>);

impl Write for PrefixBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = PREFIX_LENGTH - self.0.len();
        self.0.extend(&bytes[..bytes.len().min(room)]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
