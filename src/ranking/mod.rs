//! Compares players, a workbook each.

mod sheet;
mod standings;

pub use standings::{Ranking, Standing};
