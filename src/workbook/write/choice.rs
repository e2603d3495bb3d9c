//! Chooses between the two ways of writing: a new file, or changes to the owner's.

use super::edited::{self, Edited};
use super::fresh::new_file;
use super::history::Rows;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::read::SavedFile;
use crate::workbook::sheets::Contents;

pub(crate) struct Written {
    pub bytes: Vec<u8>,
    /// What the old file had of the owner's that these bytes lack.
    pub loss: Option<Loss>,
    pub notices: Vec<Notice>,
}

pub(crate) enum Loss {
    /// They were in the way of ours. Each is named like `Game!C16`.
    Cells(Vec<String>),
    /// The file could not be changed in place, for this reason.
    AllButGames(String),
}

/// The bytes that take the place of the `old` file. One that nobody has edited is simply written
/// anew. Any other is changed in place, so that its owner's work stays.
pub(crate) fn workbook(
    contents: &Contents,
    old: Option<&SavedFile>,
    rows: Rows,
) -> Result<Written, Problem> {
    let anew = |loss: Option<Loss>| {
        Ok(Written {
            bytes: new_file(contents)?,
            loss,
            notices: Vec::new(),
        })
    };
    let Some(old) = old.filter(|old| !old.is_untouched) else {
        return anew(None);
    };
    match edited::file(&old.mended_bytes, old.kind.layout()?, contents, rows) {
        Ok(Edited {
            bytes,
            displaced,
            notices,
        }) => {
            let loss = (!displaced.is_empty()).then_some(Loss::Cells(displaced));
            Ok(Written {
                bytes,
                loss,
                notices,
            })
        }
        Err(reason) => anew(Some(Loss::AllButGames(reason.to_string()))),
    }
}
