//! Converts our description of a sheet into a rust_xlsxwriter worksheet, for a new file.

use std::collections::HashMap;

use rust_xlsxwriter::{DocProperties, Format, Workbook, Worksheet, XlsxError};

use crate::text::TITLE;
use crate::workbook::sheets::chart::ROW_PIXELS;
use crate::workbook::sheets::{Address, Cell, PageSetup, Sheet, Style, Value};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION};
use crate::xlsx::COMPRESSION_LEVEL;

/// Creates an empty workbook whose document properties mark it as written by this program.
pub(crate) fn new_workbook() -> Workbook {
    with_properties(properties())
}

pub(crate) fn properties() -> DocProperties {
    DocProperties::new()
        .set_title(TITLE)
        .set_custom_property(FORMAT_PROPERTY, FORMAT_VERSION as i32)
}

pub(crate) fn with_properties(properties: DocProperties) -> Workbook {
    let mut workbook = Workbook::new();
    workbook
        .set_properties(&properties)
        .set_zip_compression_level(COMPRESSION_LEVEL);
    workbook
}

/// Builds a rust_xlsxwriter worksheet named `tab` from the description in `sheet`.
pub(crate) fn worksheet(sheet: &Sheet, tab: &str) -> Result<Worksheet, XlsxError> {
    let mut worksheet = Worksheet::new();
    worksheet
        .set_name(tab)?
        .set_screen_gridlines(false)
        .set_default_row_height_pixels(ROW_PIXELS);
    worksheet
        .set_row_height(0, 8)?
        .set_row_height(1, Sheet::TITLE_POINTS)?;
    for (&column, &width) in &sheet.widths {
        worksheet.set_column_width(column, width)?;
    }
    // The cursor starts in A2, so that the formula bar does not show the hidden text in row 1.
    worksheet.set_selection(1, 0, 1, 0)?;
    worksheet.set_print_center_horizontally(true);
    match sheet.page {
        PageSetup::Landscape => worksheet.set_print_fit_to_pages(1, 1).set_landscape(),
        PageSetup::Portrait => worksheet.set_print_fit_to_pages(1, 1),
        PageSetup::Several { break_at } => worksheet
            .set_print_fit_to_pages(1, 0)
            .set_page_breaks(&[break_at])?,
    };

    let mut writer = CellWriter::default();
    for area in &sheet.merges {
        let (first, last) = (area.first, area.last);
        worksheet.merge_range(
            first.row,
            first.column,
            last.row,
            last.column,
            "",
            &Style::Paragraph.format(),
        )?;
    }
    for (&address, cell) in &sheet.cells {
        writer.write(&mut worksheet, address, cell)?;
    }
    for chart in &sheet.charts {
        worksheet.insert_chart(chart.corner.row, chart.corner.column, &chart.build(tab))?;
    }
    Ok(worksheet)
}

/// Writes cells to a rust_xlsxwriter worksheet, and caches the format of each style.
#[derive(Default)]
pub(crate) struct CellWriter(HashMap<Style, Format>);

impl CellWriter {
    pub fn write(
        &mut self,
        sheet: &mut Worksheet,
        Address { row, column }: Address,
        cell: &Cell,
    ) -> Result<(), XlsxError> {
        let format = self
            .0
            .entry(cell.style)
            .or_insert_with(|| cell.style.format());
        match &cell.value {
            Value::Blank => sheet.write_blank(row, column, format),
            Value::Number(number) => sheet.write_number_with_format(row, column, *number, format),
            Value::Text(text) => sheet.write_string_with_format(row, column, text.as_ref(), format),
        }
        .map(drop)
    }
}
