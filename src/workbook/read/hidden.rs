//! Reads the text that a sheet keeps in hidden cells, wherever those have been pushed.

use super::package::check_version;
use super::rows::{self, FilledRow};
use super::{Package, legacy};
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden::{Hidden, PREFIX};
use crate::workbook::stamp::Stamp;

pub(super) struct Found {
    version: String,
    /// `None` if a piece has been deleted.
    pub text: Option<String>,
    pub cells: Vec<Address>,
}

/// The cells of the row that hold a piece of it, and what follows the label there.
pub(super) fn pieces_in<'a>(
    row: &'a FilledRow,
    hidden: Hidden,
) -> impl Iterator<Item = (u16, &'a str)> {
    row.cells.iter().filter_map(move |cell| {
        let labelled = row.text(cell.column)?.strip_prefix(PREFIX)?;
        Some((
            cell.column,
            labelled.strip_prefix(hidden.label)?.strip_prefix(' ')?,
        ))
    })
}

/// The first piece of each number counts. Any later one is part of a copy that the owner pasted.
pub(super) fn read(
    package: &mut Package,
    tab: &str,
    hidden: Hidden,
) -> Result<Option<Found>, Problem> {
    let mut found: Option<Found> = None;
    let mut text = String::new();
    rows::find(package, tab, |row| {
        for (column, piece) in pieces_in(row, hidden) {
            let (version, rest) = piece.split_once(' ').unwrap_or((piece, ""));
            check_version(version)?;
            let found = found.get_or_insert(Found {
                version: version.to_owned(),
                text: None,
                cells: Vec::new(),
            });
            let (number, count, words) = numbered(rest).unwrap_or((1, 1, rest));
            if number == found.cells.len() + 1 {
                found.cells.push(row.address(column));
                text.extend([" ", words]);
                if number == count {
                    found.text = Some(std::mem::take(&mut text));
                    return Ok(Some(()));
                }
            }
        }
        Ok(None)
    })?;
    Ok(found)
}

/// From `1/2 words`.
fn numbered(piece: &str) -> Option<(usize, usize, &str)> {
    let (place, words) = piece.split_once(' ')?;
    let (number, count) = place.split_once('/')?;
    Some((number.parse().ok()?, count.parse().ok()?, words))
}

pub(super) fn stamp(package: &mut Package, tab: &str) -> Result<Option<Stamp>, Problem> {
    let found = read(package, tab, Hidden::STAMP)?;
    Ok(found.and_then(|found| match found.version.as_str() {
        "2" => legacy::stamp(&found.text?),
        _ => Stamp::parse(&found.text?),
    }))
}
