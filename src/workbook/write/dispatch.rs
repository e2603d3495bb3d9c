//! Chooses between the two ways of writing: a new file, or changes to the owner's.

use super::edited::{Edit, Loss, Written};
use super::new_file::new_file;
use crate::error::Problem;
use crate::workbook::sheets::Contents;

/// The bytes that take the place of the workbook. If its owner has edited it, there is an `edit` to
/// make in place, so that their work stays. Otherwise it is simply written anew.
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
