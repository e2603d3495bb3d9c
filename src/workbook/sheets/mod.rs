//! Describes what each sheet of the workbook contains, as cells at offsets from one anchor cell.
//!
//! The same description is used both to write a new file and to update one that its owner has
//! edited.

mod cells;
pub mod chart;
mod contents;
pub mod game;
pub mod hidden;
pub mod history;
pub mod manifest;
pub mod moves;
mod review;
pub mod shifts;
pub mod stats;
pub(super) mod strays;
mod style;
pub mod wording;
pub mod worksheet;

pub(crate) use cells::{Cell, PageSetup, Sheet};
pub(crate) use contents::Contents;
pub(crate) use style::Style;

pub(crate) use crate::xlsx::{Address, Area, Value};
