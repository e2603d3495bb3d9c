//! Changes the history in place, among the owner's columns, notes, tables and totals.

mod calculated;
mod filter;
mod growth;
mod map;
mod room;
mod rows;

pub(super) use rows::History;
pub(crate) use rows::Rows;
