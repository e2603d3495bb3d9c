//! Adds our charts to a sheet of a workbook that is being edited in place.

use super::sheet_writer;
use crate::error::Problem;
use crate::workbook::sheets::{Sheet, Style};
use crate::xlsx::{Book, Drawing, NewChart, Parts, SheetXml};

pub(super) fn add_charts(
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    sheet: &Sheet,
) -> Result<(), Problem> {
    if sheet.charts.is_empty() {
        return Ok(());
    }
    let mut drawing = match Drawing::open(book, sheet_xml)? {
        Some(drawing) => drawing,
        None => Drawing::create(book, sheet_xml)?,
    };
    for chart in new_charts(sheet, &sheet_xml.tab)? {
        drawing.add(book, &chart)?;
    }
    Ok(drawing.save(book)?)
}

/// Generates the XML of a sheet's charts, by writing the sheet to a temporary workbook with
/// rust_xlsxwriter and extracting the charts from it.
fn new_charts(sheet: &Sheet, tab: &str) -> Result<Vec<NewChart>, Problem> {
    let mut shown = sheet.clone();
    shown.cells.retain(|_, cell| cell.style != Style::Hidden);
    let mut workbook = sheet_writer::new_workbook();
    workbook.push_worksheet(sheet_writer::worksheet(&shown, tab)?);
    let mut parts = Parts::open(workbook.save_to_buffer()?.into())?;
    let mut charts: Vec<NewChart> = Vec::new();
    for (number, chart) in (1..).zip(&sheet.charts) {
        charts.push(NewChart {
            xml: parts.text(&format!("xl/charts/chart{number}.xml"))?,
            title: chart.title(),
            corner: chart.corner,
            pixels: [chart.width_pixels, chart.height_pixels()],
        });
    }
    Ok(charts)
}
