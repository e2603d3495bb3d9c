//! Adds or clears games on the `History` sheet of an edited workbook, and keeps the owner's own
//! columns, comments, Excel tables and totals.

mod filter;
mod formats;
mod formula_columns;
mod growth;
mod list;
mod new_columns;
mod owner_cells;
mod rows;
mod table;

pub(crate) use rows::HistoryChange;
pub(super) use rows::HistoryWriter;
