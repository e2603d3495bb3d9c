//! Edits any .xlsx file in place, and keeps what it does not change byte for byte.
//!
//! It has never heard of the game. [`Book`] is the way in, and [`Grid`] is one sheet of it.

mod address;
mod book;
mod chart_defaults;
mod document;
mod drawing;
mod error;
mod features;
mod formulas;
mod frame;
mod grid;
mod links;
mod parts;
pub mod quirks;
pub mod ranges;
mod references;
mod row;
mod styles;
mod tables;
#[cfg(test)]
mod tests;
mod value;
mod xml;

pub(crate) use address::{Address, Area};
pub(crate) use book::Book;
pub(crate) use document::Document;
pub(crate) use drawing::{Drawing, FoundChart, NewChart};
pub(crate) use error::Error;
pub(crate) use features::Feature;
pub(crate) use formulas::{Formulas, Way};
pub(crate) use frame::Frame;
pub(crate) use grid::Grid;
pub(crate) use parts::{Bytes, COMPRESSION_LEVEL, Parts, UNPACKED_LIMIT};
pub(crate) use references::Formula;
pub(crate) use row::Row;
pub(crate) use styles::Styles;
pub(crate) use tables::Table;
pub(crate) use value::Value;
pub(crate) use xml::Element;
