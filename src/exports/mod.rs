//! The workbooks that play by themselves, inside a spreadsheet program.

mod macros;
mod secrets;
mod worksheet;

pub use macros::MacroWorkbook;
pub use worksheet::{Worksheet, WorksheetError};
