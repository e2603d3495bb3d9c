//! The offer to restore a deleted workbook before a game or a reset.

use number_guess::Workbook;

use super::failure::Failure;
use super::recover::recover;
use crate::messages::describe_deletion;
use crate::terminal::{Keyboard, eprint_line};

/// Asks whether to restore the workbook, if it has been deleted. After a no, the next save starts a
/// new workbook.
pub(super) fn offer_to_restore(
    workbook: &mut Workbook,
    keyboard: &mut Keyboard,
) -> Result<(), Failure> {
    if workbook.was_deleted() {
        eprint_line(&describe_deletion(workbook));
        if keyboard.offer("Restore it?")? {
            recover(workbook)?;
        }
    }
    Ok(())
}
