//! From sheets to the bytes of a file. [`workbook`] is the way in.

mod charts;
mod choice;
mod edited;
mod fresh;
mod history;
mod pen;
mod redraw;

pub(super) use choice::workbook;
pub(super) use edited::{Edit, Loss};
pub(super) use fresh::new_file;
pub(super) use history::Rows;
pub(crate) use pen::{new_workbook, properties, with_properties, worksheet};
