//! Writes a complete new workbook with the sheets `Game`, `History` and `Stats`.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::sheet_writer::{CellWriter, properties, with_properties, worksheet};
use crate::error::Problem;
use crate::text::TITLE;
use crate::workbook::dates::Epoch;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::history::{self, Columns};
use crate::workbook::sheets::manifest::with_manifest;
use crate::workbook::sheets::shifts::Shifts;
use crate::workbook::sheets::{Address, Contents, Style, game, stats};
use crate::workbook::{Record, seal};
use crate::xlsx::{Book, Parts, SheetXml, Styles};

/// The size of a history, counted in guesses, from which its rows are written by our own streaming
/// code and not by rust_xlsxwriter.
///
/// rust_xlsxwriter would either hold all rows in memory, or use a temporary file and panic if the
/// disk is full.
const LONG_HISTORY: usize = 5_000;
/// The greatest total column width, in characters, at which the history is printed one page wide.
/// It is enough for games of up to ten guesses.
const WIDEST_ON_A_PAGE: u32 = 220;
/// The zoom of the history sheet, in percent. It shows all five guesses in a window that is 1280
/// pixels wide.
const HISTORY_ZOOM: u16 = 90;
/// The print scale, in percent, of a history that is too wide to fit on one page.
const MIN_PRINT_SCALE: u16 = 60;

/// Returns the bytes of a new workbook. A hash of its contents, called the seal, is stored in it,
/// so that a later save can detect whether the owner has edited it.
pub(crate) fn new_file(contents: &Contents) -> Result<Vec<u8>, Problem> {
    let records = &contents.games.records[..];
    let is_long = records
        .iter()
        .map(|record| record.game.rounds().len())
        .sum::<usize>()
        >= LONG_HISTORY;
    let (columns, header) = Columns::standard(records);
    let mut history = empty_history(&header)?;
    if !is_long {
        write_games(&mut history, &columns, records)?;
    }

    let game = with_manifest(
        &contents.game,
        HiddenText::GAME_MANIFEST,
        &Shifts::default(),
    );
    let stats = with_manifest(
        &contents.stats,
        HiddenText::STATS_MANIFEST,
        &Shifts::default(),
    );
    let mut workbook = with_properties(seal::add_placeholder(properties()));
    workbook.push_worksheet(worksheet(&game, game::NAME)?);
    workbook.push_worksheet(history);
    workbook.push_worksheet(worksheet(&stats, stats::NAME)?);
    let mut parts = Parts::open(workbook.save_to_buffer()?.into())?;
    if is_long {
        parts = stream_games(parts, &columns, records)?;
    }
    seal::apply(&mut parts)?;
    Ok(parts.finish()?)
}

/// Creates the history sheet with its header row and print settings.
///
/// The sheet gets no filter. Sorting from a filter's arrows moves only the filter's own columns, so
/// notes that the owner later wrote beside them would end up beside the wrong games.
fn empty_history(header: &[(String, u32)]) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet
        .set_name(history::NAME)?
        .set_zoom(HISTORY_ZOOM)
        .set_row_height(0, 20)?
        .set_freeze_panes(1, 1)?;
    let cell_format = Style::HistoryCell.format();
    for (column, (heading, width)) in (0..).zip(header) {
        sheet
            .set_column_width(column, *width)?
            .set_column_format(column, &cell_format)?;
        sheet.write_with_format(0, column, heading, &Style::Heading.format())?;
    }
    sheet.set_column_format(1, &Style::HistoryDate.format())?;

    sheet
        .set_landscape()
        .set_margins(0.4, 0.4, 0.7, 0.5, 0.3, 0.3);
    if header.iter().map(|(_, width)| width).sum::<u32>() <= WIDEST_ON_A_PAGE {
        sheet.set_print_fit_to_pages(1, 0);
    } else {
        // Fitting one long game to the page would shrink them all past reading.
        sheet
            .set_print_scale(MIN_PRINT_SCALE)
            .set_print_headings(true);
    }
    // Repeating the header row would make LibreOffice draw false page breaks through every sheet.
    sheet.set_header(format!("&L{TITLE}: all games&RPage &P"));
    Ok(sheet)
}

fn write_games(
    sheet: &mut Worksheet,
    columns: &Columns,
    records: &[Record],
) -> Result<(), XlsxError> {
    let mut writer = CellWriter::default();
    for (row, record) in (1..).zip(records) {
        for (column, cell) in columns.row(record, Epoch::From1900) {
            writer.write(sheet, Address { row, column }, &cell)?;
        }
    }
    Ok(())
}

/// Writes the rows of a long history into a new workbook that has only its header.
fn stream_games(parts: Parts, columns: &Columns, records: &[Record]) -> Result<Parts, Problem> {
    let mut book = Book::open(parts)?;
    let styles = Styles::register(&mut book, Style::formats())?;
    let mut sheet_xml = SheetXml::open(&mut book, history::NAME)?;
    sheet_xml.settings.extend_dimension(Address {
        row: records.len() as u32,
        column: 0,
    });
    sheet_xml.save(&mut book, (1..=records.len() as u32).collect(), |row| {
        let cells = columns.row(&records[row.index as usize - 1], Epoch::From1900);
        for (column, cell) in cells {
            row.put(column, cell.value, styles.number(cell.style));
        }
        Ok(())
    })?;
    Ok(book.into_parts()?)
}
