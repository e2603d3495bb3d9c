//! Edits any .xlsx file in place, and keeps what it does not change byte for byte.
//!
//! It has never heard of the game. [`Book`] is the way in, and [`Grid`] is one sheet of it.

mod address;
mod book;
pub mod chart_defaults;
mod error;
mod formulas;
mod frame;
mod grid;
pub mod links;
mod look;
mod parts;
mod row;
mod styles;
pub mod tables;
mod value;
pub mod xml;

pub(crate) use address::{Address, Area};
pub(crate) use book::Book;
pub(crate) use error::Error;
pub(crate) use formulas::Formulas;
pub(crate) use frame::Frame;
pub(crate) use grid::Grid;
pub(crate) use look::Look;
pub(crate) use parts::{Bytes, COMPRESSION_LEVEL, Parts, UNPACKED_LIMIT};
pub(crate) use row::Row;
pub(crate) use styles::Styles;
pub(crate) use value::Value;
