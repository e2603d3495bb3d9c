//! The commands that change the workbook, and the functions that report a save.

use std::path::Path;

use number_guess::text::{count, shown};
use number_guess::{ErrorKind, Saved, Workbook, reset_game};

use super::failure::Failure;
use crate::messages::{
    Operation, RunMode, describe_notice, describe_save, error_with_remedy, marker_remedy,
};
use crate::terminal::{Keyboard, READING, SAVING, Spinner, eprint_line, print_line};

/// Reports a save after which the program exits.
pub(super) fn report(operation: Operation, saved: &Saved) -> Result<(), Failure> {
    report_in_mode(RunMode::SingleCommand, operation, saved)
}

/// Prints where a save went, and then its notices. The notices go to standard error, and are
/// printed even if writing to standard output fails.
pub(super) fn report_in_mode(
    run_mode: RunMode,
    operation: Operation,
    saved: &Saved,
) -> Result<(), Failure> {
    let (lines, notices) = describe_save(operation, saved, run_mode);
    let printed = lines.iter().try_for_each(|line| print_line(line));
    for notice in &notices {
        warn(notice);
    }
    Ok(printed?)
}

pub(super) fn warn(text: &str) {
    eprint_line(&format!("note: {text}"));
}

/// Merges the games and resets from the waiting files into the workbook. The user did not ask for
/// this, so an error is printed as a warning and does not fail the command.
pub(super) fn merge_waiting_files(workbook: &mut Workbook) {
    match Spinner::during(SAVING, || workbook.catch_up()) {
        Ok(Some(saved)) => {
            for notice in &saved.notices {
                eprint_line(&describe_notice(notice));
            }
        }
        Ok(None) => {}
        Err(error) => warn(&error_with_remedy(&error)),
    }
}

pub(super) fn reset(path: &Path, run_mode: RunMode) -> Result<Saved, Failure> {
    let saved = Spinner::during(SAVING, || reset_game(path))?;
    report_in_mode(run_mode, Operation::Reset, &saved)?;
    Ok(saved)
}

/// Clears the table and the history. If there is a `keyboard`, the player is asked first.
pub(super) fn reset_all(
    workbook: &mut Workbook,
    keyboard: Option<Keyboard>,
) -> Result<(), Failure> {
    if let Some(keyboard) = keyboard
        && !confirm_clearing(workbook, keyboard)?
    {
        return Ok(print_line("Nothing was cleared.")?);
    }
    match Spinner::during(SAVING, || workbook.reset_all()) {
        Ok(saved) => report(Operation::ResetAll, &saved),
        Err(error) => match marker_remedy(workbook) {
            Some(remedy) if error.kind() == ErrorKind::Open => {
                Err(format!("{} {remedy}", error_with_remedy(&error)).into())
            }
            _ => Err(error.into()),
        },
    }
}

fn confirm_clearing(workbook: &mut Workbook, mut keyboard: Keyboard) -> Result<bool, Failure> {
    let games = match Spinner::during(READING, || workbook.read()) {
        Ok(snapshot) => snapshot.records().count(),
        Err(error) if matches!(error.kind(), ErrorKind::Missing | ErrorKind::Deleted) => 0,
        Err(error) => return Err(error.into()),
    };
    let (file, games) = (shown(workbook.path()), count(games, "game", "games"));
    eprint_line(&format!("The history in {file} holds {games}."));
    Ok(keyboard.confirm("Clear it for good?", false)? == Some(true))
}
