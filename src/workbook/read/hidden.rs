//! Reads the data that this program stores in hidden cells of a sheet: the [stamp] and the
//! [manifest].
//!
//! Each such cell starts with a label, so it is found even after the owner has inserted rows or
//! columns. A long text is split into numbered pieces, one in each cell.
//!
//! [manifest]: crate::workbook::sheets::manifest
//! [stamp]: crate::workbook::stamp

use super::legacy;
use super::rows::FilledRow;
use super::workbook_reader::check_version;
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden::{HiddenText, PREFIX};
use crate::workbook::stamp::Stamp;

/// The result of searching a sheet for one hidden text.
#[derive(Default)]
pub(super) struct HiddenCells<'a> {
    pub version: &'a str,
    /// The whole text, joined from its pieces. It is `None` if any piece is missing.
    pub text: Option<String>,
    /// The cells in which the pieces were found.
    pub cells: Vec<Address>,
    /// The cell where the same hidden text starts a second time. That means that the owner has
    /// pasted a copy of our cells onto this sheet.
    pub pasted_copy: Option<Address>,
}

/// Returns the cells in `row` that hold a piece of the `hidden` text, each with its contents after
/// the label.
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

/// Searches a sheet's rows for the pieces of the `hidden` text, and joins them. If a piece occurs
/// twice, the first is used. A text with an unknown format version is treated as missing.
pub(super) fn find<'a>(rows: &'a [FilledRow], hidden: HiddenText) -> HiddenCells<'a> {
    let (mut found, mut pieces) = (HiddenCells::default(), Vec::new());
    for (cell, piece) in rows.iter().flat_map(|row| pieces_in(row, hidden)) {
        let (version, rest) = piece.split_once(' ').unwrap_or((piece, ""));
        let (number, count, words) = parse_piece_number(rest).unwrap_or((1, 1, rest));
        if found.text.is_none() && number == pieces.len() + 1 {
            pieces.push(words);
            found.version = version;
            found.cells.push(cell);
            let is_readable = number == count && check_version(version).is_ok();
            found.text = is_readable.then(|| pieces.join(" "));
        } else if number == 1 {
            found.pasted_copy.get_or_insert(cell);
        }
    }
    found
}

/// Splits a piece such as `1/2 words` into its number, the total number of pieces, and its text.
fn parse_piece_number(piece: &str) -> Option<(usize, usize, &str)> {
    let (place, words) = piece.split_once(' ')?;
    let (number, count) = place.split_once('/')?;
    Some((number.parse().ok()?, count.parse().ok()?, words))
}

impl HiddenCells<'_> {
    /// Parses the text as a stamp. Returns `None` if the stamp is missing or malformed.
    ///
    /// `has_format_property` says whether the file's document properties give its format version.
    /// If they do, a stamp with an unknown version has only been altered, for example by Replace
    /// All, and counts as missing. If they do not, an unknown version is an error, because a newer
    /// release may have written the file.
    pub fn as_stamp(&self, has_format_property: bool) -> Result<Option<Stamp>, Problem> {
        if !has_format_property && !self.cells.is_empty() {
            check_version(self.version)?;
        }
        let parse = match self.version {
            "2" => legacy::parse_format_2_stamp,
            "3" => legacy::parse_format_3_stamp,
            _ => Stamp::parse,
        };
        Ok(self.text.as_deref().and_then(parse))
    }
}
