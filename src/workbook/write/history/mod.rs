//! Changes the history in place, among the owner's columns, notes, tables and totals.

mod filter;
mod formula_columns;
mod free_space;
mod growth;
mod owner_cells;
mod rows;

pub(crate) use rows::HistoryChange;
pub(super) use rows::HistoryWriter;
