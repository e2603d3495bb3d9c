//! Draws the panels of the sheets `Class` and `Progress`. Each sheet has three panels side by side,
//! and is sized for a projector of 1280 by 720 pixels.
//!
//! A panel has a question, a sentence that answers it, a chart or a table, and a closing remark.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::bar_chart::bar_chart;
use super::{ANCHOR, CAPTION};
use crate::palette::INK;
use crate::workbook::sheets::{Address, Style};

/// The widths of the four columns of each panel. LibreOffice draws them a tenth wider.
const COLUMN_PIXELS: [u32; 4] = [52, 52, 126, 100];
const GAP_PIXELS: u32 = 16;
pub(super) const LAST_COLUMN: u16 = COLUMN_PIXELS.len() as u16 - 1;

// `SENTENCE`, `FIGURES` and `REMARK` are row offsets from the question.
const SENTENCE: u32 = 1;
pub(super) const FIGURES: u32 = 2;
pub(super) const FIGURE_ROWS: u32 = 6;
pub(super) const REMARK: u32 = FIGURES + FIGURE_ROWS;
const QUESTION_PIXELS: u32 = 32;
const SENTENCE_PIXELS: u32 = 96;
const FIGURE_ROW_PIXELS: u32 = 28;
const REMARK_PIXELS: u32 = 156;
/// The height of a panel's chart in pixels. Below 160, LibreOffice breaks a label such as `100%`
/// over two lines.
const CHART_PIXELS: u32 = FIGURE_ROWS * FIGURE_ROW_PIXELS - 8;
pub(super) const FONT_SIZE: u8 = 13;

const ABOUT_THE_RULE: &str =
    "The rule is to guess the middle of the numbers that are still possible, using every clue.";
pub(super) const ABOUT_WASTE: &str =
    "We call a guess wasted if a clue had already ruled out that number.";

/// Sizes the sheet's rows and columns for three panels, and says above them what the rule is.
/// Returns the top left cell of each panel.
pub(super) fn lay_out(sheet: &mut Worksheet) -> Result<[Address; 3], XlsxError> {
    let panel = [&COLUMN_PIXELS[..], &[GAP_PIXELS]].concat();
    for (column, pixels) in (ANCHOR.column..).zip(panel.repeat(3)) {
        sheet.set_column_width_pixels(column, pixels)?;
    }
    let Address { row, column } = CAPTION.below(1);
    sheet
        .write_with_format(row, column, ABOUT_THE_RULE, &Style::Question.format())?
        .set_row_height_pixels(row, FIGURE_ROW_PIXELS)?
        .set_row_height_pixels(ANCHOR.row + REMARK, REMARK_PIXELS)?
        .set_row_height_pixels(ANCHOR.row, QUESTION_PIXELS)?
        .set_row_height_pixels(ANCHOR.row + SENTENCE, SENTENCE_PIXELS)?;
    for row in FIGURES..FIGURES + FIGURE_ROWS {
        sheet.set_row_height_pixels(ANCHOR.row + row, FIGURE_ROW_PIXELS)?;
    }
    Ok([0, 1, 2].map(|index| ANCHOR.offset(0, index * panel.len() as i16)))
}

/// Writes the closing remark of the panel at `corner`.
pub(super) fn write_remark(
    sheet: &mut Worksheet,
    corner: Address,
    remark: &str,
) -> Result<(), XlsxError> {
    let format = paragraph().set_align(FormatAlign::Top);
    write_across_panel(sheet, corner.below(REMARK), remark, &format)
}

/// Writes a panel's heading, which is a question, and the sentence that answers it.
pub(super) fn write_question(
    sheet: &mut Worksheet,
    corner: Address,
    question: &str,
    answer: &str,
) -> Result<(), XlsxError> {
    let heading = Style::Heading.format().set_font_size(FONT_SIZE + 1);
    write_across_panel(sheet, corner, question, &heading)?;
    write_across_panel(sheet, corner.below(SENTENCE), answer, &paragraph())
}

/// Writes text in one row of a panel, with the panel's columns merged. `start` is the row's first
/// cell.
fn write_across_panel(
    sheet: &mut Worksheet,
    start: Address,
    text: &str,
    format: &Format,
) -> Result<(), XlsxError> {
    let Address { row, column } = start;
    sheet.merge_range(row, column, row, column + LAST_COLUMN, text, format)?;
    Ok(())
}

/// Returns the format of a sentence, which is large enough for a projector.
pub(super) fn paragraph() -> Format {
    Style::Paragraph
        .format()
        .set_font_size(FONT_SIZE)
        .set_font_color(INK)
        .set_align(FormatAlign::VerticalCenter)
}

/// Draws a bar chart in a panel. Its data is written to the cells behind the chart, where a screen
/// reader can find it.
pub(super) fn draw_bars(
    sheet: &mut Worksheet,
    corner: Address,
    bars: &[(&str, f64)],
    number_format: &str,
) -> Result<(), XlsxError> {
    let first = corner.below(FIGURES);
    let figure_format = Format::new().set_num_format(number_format);
    for (row, &(name, figure)) in (first.row..).zip(bars) {
        sheet
            .write_with_format(row, first.column, name, &Style::LegendText.format())?
            .write_with_format(row, first.column + 2, figure, &figure_format)?;
    }
    let last = first.below(bars.len() as u32 - 1);

    let tab = sheet.name();
    let column = |right: u16| {
        (
            &*tab,
            first.row,
            first.column + right,
            last.row,
            first.column + right,
        )
    };
    let largest = bars.iter().map(|&(_, figure)| figure).fold(0.0, f64::max);
    let mut chart = bar_chart(column(0), column(2), largest, number_format);
    chart
        .set_width(COLUMN_PIXELS.iter().sum())
        .set_height(CHART_PIXELS)
        .set_alt_text("A bar for each of the figures in the cells behind this chart");
    sheet.insert_chart(first.row, first.column, &chart)?;
    Ok(())
}
