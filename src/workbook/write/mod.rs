//! Turns the description of the sheets into the bytes of an .xlsx file. Start at
//! [`workbook_bytes`].

mod charts;
mod dispatch;
mod edited;
mod history;
mod new_file;
mod redraw;
mod sheet_writer;

pub(super) use dispatch::workbook_bytes;
pub(super) use edited::{Edit, Loss};
pub(super) use history::HistoryChange;
pub(super) use new_file::new_file;
pub(crate) use sheet_writer::{new_workbook, properties, with_properties, worksheet};
