//! What each sheet holds, described once as cells at offsets from an anchor. Nothing here knows
//! whether they will go into a new file or into one that its owner has edited.

mod cells;
pub mod chart;
mod contents;
pub mod game;
pub mod hidden;
pub mod history;
pub mod manifest;
mod review;
pub mod shifts;
pub mod stats;
mod style;
pub mod wording;
pub mod worksheet;

pub(crate) use cells::{Cell, PageSetup, Sheet};
pub(crate) use contents::Contents;
pub(crate) use style::Style;

pub(crate) use crate::xlsx::{Address, Area, Value};
