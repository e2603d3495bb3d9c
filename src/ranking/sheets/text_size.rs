//! Estimates the column widths and row heights that text needs. Spreadsheet programs do not
//! reliably fit these by themselves when they open a file.

use unicode_width::UnicodeWidthStr;

use crate::workbook::sheets::chart::ROW_PIXELS;

const LINE_PIXELS: u32 = 19;
/// The greatest row height that Excel allows.
const TALLEST_ROW_PIXELS: u32 = 545;
/// The extra width of a column in characters, for the cell's indent and for wide letters.
const MARGIN: u32 = 4;

/// Returns a column width in characters that fits the longest of `texts`, but is at most `widest`.
pub(super) fn width_for<'a>(texts: impl IntoIterator<Item = &'a String>, widest: u32) -> u32 {
    let lines = texts.into_iter().flat_map(|text| text.lines());
    let widths = lines.map(|line| line.width() as u32 + MARGIN);
    widths.fold(12, u32::max).min(widest)
}

/// Returns the row height in pixels that `text` needs when it wraps in a column that is `width`
/// characters wide. The margin leaves room for the words that move to the next line.
pub(super) fn height_for(text: &str, width: u32) -> u32 {
    let lines = text
        .lines()
        .map(|line| (line.width() as u32).div_ceil(width - MARGIN));
    let more_lines = lines.sum::<u32>().saturating_sub(1);
    TALLEST_ROW_PIXELS.min(ROW_PIXELS + more_lines * LINE_PIXELS)
}
