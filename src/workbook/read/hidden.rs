//! Reads the text that a sheet keeps in hidden cells, wherever those have been pushed.

use super::legacy;
use super::rows::FilledRow;
use super::workbook_reader::check_version;
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden::{HiddenText, PREFIX};
use crate::workbook::stamp::Stamp;

#[derive(Default)]
pub(super) struct HiddenCells<'a> {
    version: &'a str,
    /// It is `None` unless every piece is there.
    pub text: Option<String>,
    pub cells: Vec<Address>,
    /// Where the text begins a second time, in a copy of the sheet that the owner has pasted.
    pub pasted_copy: Option<Address>,
}

/// The cells of the row that hold a piece of it, and what follows the label there.
pub(super) fn pieces_in<'a>(
    row: &'a FilledRow,
    hidden: HiddenText,
) -> impl Iterator<Item = (Address, &'a str)> {
    row.cells.iter().filter_map(move |cell| {
        let labelled = row.text(cell.column)?.strip_prefix(PREFIX)?;
        let piece = labelled.strip_prefix(hidden.label)?.strip_prefix(' ')?;
        Some((row.address(cell.column), piece))
    })
}

/// The first piece of each number counts.
pub(super) fn find<'a>(rows: &'a [FilledRow], hidden: HiddenText) -> HiddenCells<'a> {
    let (mut found, mut pieces) = (HiddenCells::default(), Vec::new());
    for (cell, piece) in rows.iter().flat_map(|row| pieces_in(row, hidden)) {
        let (version, rest) = piece.split_once(' ').unwrap_or((piece, ""));
        let (number, count, words) = parse_piece_number(rest).unwrap_or((1, 1, rest));
        if found.text.is_none() && number == pieces.len() + 1 {
            pieces.push(words);
            found.version = version;
            found.cells.push(cell);
            found.text = (number == count).then(|| pieces.join(" "));
        } else if number == 1 {
            found.pasted_copy.get_or_insert(cell);
        }
    }
    found
}

/// From `1/2 words`.
fn parse_piece_number(piece: &str) -> Option<(usize, usize, &str)> {
    let (place, words) = piece.split_once(' ')?;
    let (number, count) = place.split_once('/')?;
    Some((number.parse().ok()?, count.parse().ok()?, words))
}

impl HiddenCells<'_> {
    /// The stamp's version speaks for the whole file, so one that is too new is an error.
    pub fn as_stamp(&self) -> Result<Option<Stamp>, Problem> {
        if !self.cells.is_empty() {
            check_version(self.version)?;
        }
        let parse = if self.version == "2" {
            legacy::parse_format_2_stamp
        } else {
            Stamp::parse
        };
        Ok(self.text.as_deref().and_then(parse))
    }
}
