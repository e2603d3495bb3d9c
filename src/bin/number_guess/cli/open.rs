//! `open`: one window, on a workbook that is up to date.

use number_guess::Workbook;

use super::failure::Failure;
use super::saving;
use crate::closing::OldWindow;
use crate::launcher::launch;
use crate::messages::{Afterwards, PLEASE_CLOSE, giving_up};
use crate::terminal::{Keyboard, Spinner, print_line, tell_line};

/// With no keyboard there is nobody to ask, so the waiting workbook is opened instead.
pub(super) fn open(
    workbook: &mut Workbook,
    keyboard: Option<&mut Keyboard>,
    afterwards: Afterwards,
) -> Result<(), Failure> {
    saving::catch_up(workbook);
    if let Some(keyboard) = keyboard
        && let Some(mut old_window) = OldWindow::showing(workbook)
    {
        tell_line(&format!("{PLEASE_CLOSE} Esc gives up."));
        if !keyboard.wait_until(|| old_window.has_gone(workbook))? {
            giving_up(workbook, afterwards)
                .iter()
                .for_each(|line| tell_line(line));
            return Ok(());
        }
        saving::catch_up(workbook);
    }
    let file = workbook.latest_file()?;
    let opening = Spinner::during("Opening the workbook", || launch(&file))?;
    Ok(print_line(&opening)?)
}
