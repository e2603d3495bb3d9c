//! Checks that an .ods file is small enough to load, before calamine reads it.
//!
//! A few bytes of an .ods can repeat a cell a billion times, and calamine would allocate every
//! repetition.

use std::io;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::error::Problem;
use crate::xlsx::Parts;

/// The most cells allowed in an .ods or .xls, as a number and as words for the error message. Each
/// sheet counts as the rectangle from A1 to its last non-empty row and column.
pub(super) const CELL_LIMIT: (u64, &str) = (
    1_000_000,
    "1,000,000 cells in an .ods or .xls, with the empty ones between them",
);
/// The most cell data allowed in an .ods or .xls, in bytes and as words for the error message.
pub(super) const SIZE_LIMIT: (u64, &str) = (64 << 20, "64 MiB of cells in an .ods or .xls");
const CONTENT: &str = "content.xml";

/// Fails if the .ods exceeds [`CELL_LIMIT`] or [`SIZE_LIMIT`]. It also verifies the zip checksums
/// of the parts that are read, which calamine may not do.
pub(super) fn check(parts: &mut Parts) -> Result<(), Problem> {
    let is_too_large = parts
        .all()
        .any(|part| part.name == CONTENT && part.size > SIZE_LIMIT.0);
    if is_too_large {
        return Err(Problem::TooLarge(SIZE_LIMIT.1));
    }
    if parts.has("meta.xml") {
        parts.unpack("meta.xml", &mut io::sink())?;
    }
    let content = parts.text(CONTENT)?;
    let mut reader = Reader::from_str(&content);
    reader.config_mut().expand_empty_elements = true;
    let mut counter = SizeCounter::default();
    loop {
        match reader.read_event().map_err(Problem::damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => counter.start_sheet(),
                "table:table-row" => {
                    counter.start_row(repeat_count(&tag, "table:number-rows-repeated"))
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let inside = reader.read_text(tag.name()).map_err(Problem::damaged)?;
                    let size = has_content(&tag).then(|| tag.len() as u64 + expanded_size(&inside));
                    counter.add_cells(repeat_count(&tag, "table:number-columns-repeated"), size)?;
                }
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Returns the repeat count in an attribute of an XML tag, or 1 if the attribute is missing. The
/// count is capped, so that sums of counts cannot overflow.
fn repeat_count(tag: &BytesStart, attribute: &str) -> u64 {
    let attribute = tag.try_get_attribute(attribute).ok().flatten();
    let count = attribute.map(|attribute| attribute.value.parse().unwrap_or(u64::MAX));
    count.unwrap_or(1).clamp(1, u32::MAX.into())
}

/// Returns whether a cell has a value or a formula. A cell with only a style counts as empty,
/// because a normal sheet ends with a million rows of such cells.
fn has_content(cell: &BytesStart) -> bool {
    cell.attributes().flatten().any(|attribute| {
        let name: &str = attribute.key.as_ref();
        name.contains("value") || name == "table:formula"
    })
}

/// Estimates the size in bytes of a cell's contents once they are loaded. One XML tag in an .ods
/// can stand for any number of spaces, so those are added.
fn expanded_size(inside: &str) -> u64 {
    let mut size = inside.len() as u64;
    let mut reader = Reader::from_str(inside);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => size += repeat_count(&tag, "text:c"),
            Ok(Event::Eof) | Err(_) => return size,
            Ok(_) => {}
        }
    }
}

/// Running totals of the cells and bytes that an .ods would take in memory.
#[derive(Default)]
struct SizeCounter {
    cells_on_earlier_sheets: u64,
    bytes: u64,
    /// The number of rows of the current sheet, up to its last non-empty cell so far.
    height: u64,
    /// The number of columns of the current sheet, up to its rightmost non-empty cell so far.
    width: u64,
    /// The number of rows read so far on the current sheet, including empty ones.
    row: u64,
    column: u64,
    row_repeats: u64,
}

impl SizeCounter {
    fn cells(&self) -> u64 {
        let on_this_sheet = self.height.saturating_mul(self.width);
        self.cells_on_earlier_sheets.saturating_add(on_this_sheet)
    }

    fn start_sheet(&mut self) {
        *self = Self {
            cells_on_earlier_sheets: self.cells(),
            bytes: self.bytes,
            ..Self::default()
        };
    }

    fn start_row(&mut self, repeats: u64) {
        self.row += repeats;
        self.row_repeats = repeats;
        self.column = 0;
    }

    /// Counts a cell that is repeated `repeats` times across the row, and fails if a limit is
    /// exceeded. `size` is the cell's size in bytes, or `None` if it is empty.
    fn add_cells(&mut self, repeats: u64, size: Option<u64>) -> Result<(), Problem> {
        self.column += repeats;
        let Some(size) = size else {
            return Ok(());
        };
        self.height = self.row;
        self.width = self.width.max(self.column);
        if self.cells() > CELL_LIMIT.0 {
            return Err(Problem::TooLarge(CELL_LIMIT.1));
        }
        let bytes = size.saturating_mul(repeats * self.row_repeats);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > SIZE_LIMIT.0 {
            return Err(Problem::TooLarge(SIZE_LIMIT.1));
        }
        Ok(())
    }
}
