//! Chooses between the two ways to write a workbook: create a new file, or edit the owner's file in
//! place.

use super::edited::{Edit, Loss, Written};
use super::new_file::new_file;
use crate::error::Problem;
use crate::workbook::sheets::Contents;

/// Returns the new bytes of the workbook.
///
/// If the owner has edited the file, `edit` is given and is applied in place, so that the owner's
/// work is kept. A new file is written if there is no `edit`, or if applying it fails. In the
/// second case, the result says that the owner's work needs a backup.
pub(crate) fn workbook_bytes(contents: &Contents, edit: Option<Edit>) -> Result<Written, Problem> {
    let loss = match edit.map(|edit| edit.apply(contents)) {
        Some(Ok(written)) => return Ok(written),
        Some(Err(reason)) => Some(Loss::AllButGames(reason.to_string())),
        None => None,
    };
    Ok(Written {
        bytes: new_file(contents)?,
        loss,
        notices: Vec::new(),
    })
}
