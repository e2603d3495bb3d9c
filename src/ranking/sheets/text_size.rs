//! Measures names and sentences, since no program fits a row or a column when it opens a file.

use super::ROW_PIXELS;

const LINE_PIXELS: u32 = 19;
/// What Excel allows.
const TALLEST_ROW_PIXELS: u32 = 545;
/// In characters: the indent, and some to spare for wide letters.
const MARGIN: u32 = 4;

/// A column's width for these texts, up to `widest`.
pub(super) fn width_for<'a>(texts: impl IntoIterator<Item = &'a String>, widest: u32) -> u32 {
    let lines = texts.into_iter().flat_map(|text| text.lines());
    lines
        .map(|line| width_of(line) + MARGIN)
        .fold(12, u32::max)
        .min(widest)
}

/// A row's height in pixels, for text that wraps in a column of this width.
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

/// The letters of East Asia, which begin at U+2E80, are twice as wide.
fn width_of(text: &str) -> u32 {
    text.chars()
        .map(|c| if c < '\u{2E80}' { 1 } else { 2 })
        .sum()
}
