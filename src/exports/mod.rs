//! The two files that are played inside a spreadsheet program: the macro workbook and the
//! worksheet.

mod macros;
mod secrets;
mod worksheet;

pub use macros::MacroWorkbook;
pub use worksheet::{Worksheet, WorksheetError};
