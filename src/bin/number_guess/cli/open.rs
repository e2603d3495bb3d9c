//! The `open` command, which brings the workbook up to date and opens it in a single spreadsheet
//! window.

use number_guess::Workbook;

use super::failure::Failure;
use super::saving;
use crate::close_detector::StaleWindow;
use crate::launcher::launch;
use crate::messages::{PLEASE_CLOSE, RunMode, describe_stopped_waiting};
use crate::terminal::{Keyboard, Spinner, eprint_line, print_line};

/// Merges any waiting files and opens the workbook. If a spreadsheet window shows an outdated
/// version, the player is first asked to close it. Without a keyboard there is nobody to ask, so
/// the waiting file is opened instead.
pub(super) fn open(
    workbook: &mut Workbook,
    keyboard: Option<&mut Keyboard>,
    run_mode: RunMode,
) -> Result<(), Failure> {
    saving::merge_waiting_files(workbook);
    if let Some(keyboard) = keyboard
        && let Some(mut stale_window) = StaleWindow::detect(workbook)
    {
        eprint_line(&format!("{PLEASE_CLOSE} Esc gives up."));
        if !keyboard.wait_until(|| stale_window.has_closed(workbook))? {
            for line in describe_stopped_waiting(workbook, run_mode) {
                eprint_line(&line);
            }
            return Ok(());
        }
        saving::merge_waiting_files(workbook);
    }
    let file = workbook.latest_file()?;
    let opening = Spinner::during("Opening the workbook", || launch(&file))?;
    Ok(print_line(&opening)?)
}
