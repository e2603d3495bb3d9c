//! Parses the bytes of a workbook into its games. Start at [`SavedFile::read`].

mod file;
mod game_setup;
mod guess_table;
mod hidden;
mod history;
mod history_layout;
pub(super) mod legacy;
mod ods_and_xls;
mod ods_limits;
mod row;
mod rows;
mod scanned_sheets;
mod sheet_scan;
mod workbook_reader;
mod worksheet;
mod xls_limits;

pub(crate) use file::{SavedFile, read_without_history};
pub(super) use history_layout::{HistoryLayout, OwnerCell};
pub(super) use scanned_sheets::ScannedSheets;
pub(super) use sheet_scan::SheetScan;
use workbook_reader::WorkbookReader;
pub(crate) use worksheet::{InvalidGuess, InvalidReason, WorksheetDetails};
