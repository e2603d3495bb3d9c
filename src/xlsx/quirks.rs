//! Mends the oddities of other programs' files that spreadsheets forgive and calamine refuses.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::address::Area;
use super::error::Error;
use super::parts::Parts;
use super::xml::{DECLARATION, Element};

/// A sheet gives its dimension within this many bytes.
const START_OF_PART: usize = 4096;
/// The start of the tag, and the cells that it names.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static DIMENSION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(<(?:\w+:)?dimension)\b(?:\s+ref\s*=\s*["']([^"']*)["'])?"#;
    Regex::new(pattern).expect("a valid pattern")
});
const WORKBOOK: &str = "xl/workbook.xml";
const TAB_STATES: [&str; 3] = ["visible", "hidden", "veryHidden"];

/// The mended file, or `None` if it has no quirk. Every checksum is tested on the way.
pub(crate) fn mend(mut parts: Parts) -> Result<Option<Vec<u8>>, Error> {
    let mut is_mended = parts.is_odd();
    for name in parts.names() {
        let mut start = Start::default();
        parts.unpack(&name, &mut start)?;
        if name.contains("worksheets/") && has_odd_dimension(&String::from_utf8_lossy(&start.0)) {
            let sheet = parts.text(&name)?;
            parts.put(&name, &DIMENSION.replace(&sheet, r#"$1 ref="A1""#))?;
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

/// Whether a sheet has a `dimension` tag that names no plain block of cells, like `A:N`.
fn has_odd_dimension(sheet: &str) -> bool {
    let head = sheet.split("sheetData").next().unwrap_or_default();
    DIMENSION.captures(head).is_some_and(|tag| {
        let cells = tag.get(2).map_or("", |cells| cells.as_str());
        cells.contains('$') || Area::parse(cells).is_none()
    })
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
