//! Edits any .xlsx file in place, and keeps whatever it does not change byte for byte.
//!
//! This layer knows nothing about the game. An .xlsx file is a zip archive, and each file inside it
//! is called a *part*. Start at [`Book`], which is a workbook being edited, and [`SheetXml`], which
//! is one of its sheets. A `tab` is the name of a sheet.

mod address;
mod appearance;
mod book;
mod chart_defaults;
mod drawing;
mod error;
mod excel_tables;
mod formulas;
mod insertion;
mod parts;
pub mod quirks;
mod range_features;
pub mod ranges;
mod reader_index;
mod references;
mod relationships;
mod row;
mod sheet_settings;
mod sheet_xml;
mod styles;
#[cfg(test)]
mod tests;
mod value;
mod xml;
mod xml_part;

pub(crate) use address::{Address, Area};
pub(crate) use appearance::Appearance;
pub(crate) use book::Book;
pub(crate) use drawing::{Drawing, ExistingChart, NewChart};
pub(crate) use error::Error;
pub(crate) use excel_tables::ExcelTable;
pub(crate) use formulas::{FormulaIndex, ReferenceKind};
pub(crate) use insertion::insert_rows;
pub(crate) use parts::{Bytes, COMPRESSION_LEVEL, Parts, UNPACKED_LIMIT};
pub(crate) use range_features::RangeFeature;
pub(crate) use references::Formula;
pub(crate) use row::Row;
pub(crate) use sheet_settings::SheetSettings;
pub(crate) use sheet_xml::SheetXml;
pub(crate) use styles::Styles;
pub(crate) use value::Value;
pub(crate) use xml::Element;
pub(crate) use xml_part::XmlPart;
