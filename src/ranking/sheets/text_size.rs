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
    lines
        .map(|line| width_of(line) + MARGIN)
        .fold(12, u32::max)
        .min(widest)
}

/// Returns the row height in pixels that `text` needs when it wraps in a column that is `width`
/// characters wide.
pub(super) fn height_for(text: &str, width: u32) -> u32 {
    let more_lines = count_lines(text, width - MARGIN).saturating_sub(1);
    TALLEST_ROW_PIXELS.min(ROW_PIXELS + more_lines * LINE_PIXELS)
}

fn count_lines(text: &str, room: u32) -> u32 {
    let mut lines = 0;
    for paragraph in text.lines() {
        let mut used = 0;
        for word in paragraph.split_inclusive(' ').map(width_of) {
            if used % room + word > room + 1 {
                used = used.next_multiple_of(room);
            }
            used += word;
        }
        lines += used.div_ceil(room);
    }
    lines
}

/// Returns the display width of `text` in characters. A wide East Asian character counts as two.
fn width_of(text: &str) -> u32 {
    text.width() as u32
}
