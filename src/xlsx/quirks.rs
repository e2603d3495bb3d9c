//! Mends the oddities of other programs' files that spreadsheets forgive and calamine refuses.

use std::io::{self, Write};
use std::ops::Range;

use super::address::Area;
use super::error::Error;
use super::parts::Parts;
use super::xml::{DECLARATION, Element};

/// A sheet gives its dimension within this many bytes.
const START_OF_PART: usize = 4096;
const WORKBOOK: &str = "xl/workbook.xml";
const TAB_STATES: [&str; 3] = ["visible", "hidden", "veryHidden"];

/// The mended file, or `None` if it has no quirk. Every checksum is tested on the way.
pub(crate) fn mend(mut parts: Parts) -> Result<Option<Vec<u8>>, Error> {
    let mut is_mended = parts.is_odd();
    for name in parts.names() {
        let mut start = Start::default();
        parts.unpack(&name, &mut start)?;
        let start = String::from_utf8_lossy(&start.0);
        if name.contains("worksheets/") && odd_dimension(&start).is_some() {
            let mut sheet = parts.text(&name)?;
            if let Some(attributes) = odd_dimension(&sheet) {
                sheet.replace_range(attributes, r#" ref="A1""#);
            }
            parts.put(&name, &sheet)?;
            is_mended = true;
        }
    }
    is_mended |= mend_tab_states(&mut parts)?;
    is_mended.then(|| parts.finish()).transpose()
}

/// The file without the parts that are damaged. A sheet among those is left empty.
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

/// Where a sheet's `dimension` tag has its attributes, if they name no plain block, like `A:N`.
fn odd_dimension(sheet: &str) -> Option<Range<usize>> {
    let head = sheet.split("sheetData").next()?;
    let start = head.find("<dimension").or(head.find(":dimension"))? + "<dimension".len();
    let attributes = head[start..].split(['/', '>']).next()?;
    let cells = attributes.split(['"', '\'']).nth(1).unwrap_or_default();
    let is_odd = cells.contains('$') || Area::parse(cells).is_none();
    is_odd.then_some(start..start + attributes.len())
}

/// ExcelJS once wrote `state="show"`. A tab without a state is visible.
fn mend_tab_states(parts: &mut Parts) -> Result<bool, Error> {
    // Whether such a part can be read after all is for calamine to say.
    let Ok(mut workbook) = parts.text(WORKBOOK).and_then(|xml| Element::parse(&xml)) else {
        return Ok(false);
    };
    let Some(tabs) = workbook.child_mut("sheets") else {
        return Ok(false);
    };
    let mut is_mended = false;
    for tab in tabs.elements_mut() {
        if let Some(state) = tab.get("state")
            && !TAB_STATES.contains(&state.as_str())
        {
            tab.unset("state");
            is_mended = true;
        }
    }
    if is_mended {
        parts.put(WORKBOOK, &format!("{DECLARATION}{workbook}"))?;
    }
    Ok(is_mended)
}

/// Keeps the start of what is written to it.
#[derive(Default)]
struct Start(Vec<u8>);

impl Write for Start {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = START_OF_PART - self.0.len();
        self.0.extend(&bytes[..bytes.len().min(room)]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
