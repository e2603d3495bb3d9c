//! Cells of names and sentences, which start at the left and wrap in a row tall enough for them.

use std::collections::BTreeMap;

use rust_xlsxwriter::{Worksheet, XlsxError};

use crate::workbook::sheets::chart::ROW_PIXELS;
use crate::workbook::sheets::{Address, Area, Sheet, Style};
use crate::xlsx::Look;

const LINE_PIXELS: u32 = 19;
/// What Excel allows.
const TALLEST_ROW_PIXELS: u32 = 545;
/// In characters: the indent, and some to spare for wide letters.
const MARGIN: u32 = 4;

/// The cells of a [`Sheet`] that hold prose. A game's workbook has none, so no [`Style`] does this.
#[derive(Default)]
pub(super) struct Prose {
    cells: Vec<(Area, Style)>,
    lines_by_row: BTreeMap<u32, u32>,
}

impl Prose {
    /// Puts text in a cell, or across several of one row. It takes its ink and weight from `style`.
    pub fn put(&mut self, sheet: &mut Sheet, area: Area, text: String, style: Style) {
        let width: u32 = sheet
            .widths
            .range(area.first.column..=area.last.column)
            .map(|(_, width)| width)
            .sum();
        let lines = self.lines_by_row.entry(area.first.row).or_default();
        let room = width.saturating_sub(MARGIN).max(1);
        *lines = lines_of(&text, room).max(*lines);
        sheet.put(area.first, text, style);
        if area.first != area.last {
            sheet.merges.push(area);
        }
        self.cells.push((area, style));
    }

    /// Gives the cells their look and the rows their height, once the sheet is written.
    pub fn finish(&self, worksheet: &mut Worksheet) -> Result<(), XlsxError> {
        for (Area { first, last }, style) in &self.cells {
            let look = Look {
                border: Style::Body.look().border,
                is_centred: false,
                wraps: true,
                indent: 1,
                ..style.look()
            };
            worksheet.set_range_format(
                first.row,
                first.column,
                last.row,
                last.column,
                &look.format(),
            )?;
        }
        for (&row, &lines) in self.lines_by_row.iter().filter(|(_, lines)| **lines > 1) {
            let pixels = ROW_PIXELS + (lines - 1) * LINE_PIXELS;
            worksheet.set_row_height_pixels(row, pixels.min(TALLEST_ROW_PIXELS))?;
        }
        Ok(())
    }

    /// The height of the rows above `address`.
    pub fn pixels_above(&self, address: Address) -> u32 {
        let wrapped = self.lines_by_row.range(..address.row);
        let extra_lines: u32 = wrapped.map(|(_, lines)| lines.saturating_sub(1)).sum();
        address.row * ROW_PIXELS + extra_lines * LINE_PIXELS
    }
}

/// A column's width for these texts, up to `widest`.
pub(super) fn width_for<'a>(texts: impl IntoIterator<Item = &'a String>, widest: u32) -> u32 {
    let lines = texts.into_iter().flat_map(|text| text.lines());
    lines
        .map(|line| width_of(line) + MARGIN)
        .fold(12, u32::max)
        .min(widest)
}

/// No program fits a row's height when it opens a file, so the lines are counted here.
fn lines_of(text: &str, room: u32) -> u32 {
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
