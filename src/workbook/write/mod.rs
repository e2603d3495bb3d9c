//! From sheets to the bytes of a file.

mod charts;
mod edited;
mod fresh;
mod history;
pub(super) mod pen;
mod redraw;
mod room;
pub(super) mod seal;

pub(super) use edited::{Games, apply};
pub(super) use fresh::whole;
pub(crate) use pen::{format, new_workbook, properties, with_properties, worksheet};
