//! The commands that change the workbook, and the functions that report a save.

use std::path::Path;

use number_guess::text::{count, shown};
use number_guess::{ErrorKind, Saved, Workbook, reset_game};

use super::arguments::exit_with_usage_error;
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

pub(super) fn reset_all_if_confirmed(workbook: &mut Workbook) -> Result<(), Failure> {
    if confirm_clearing(workbook)? {
        reset_all(workbook)
    } else {
        Ok(print_line("Nothing was cleared.")?)
    }
}

pub(super) fn reset_all(workbook: &mut Workbook) -> Result<(), Failure> {
    match Spinner::during(SAVING, || workbook.reset_all()) {
        Ok(saved) => report(Operation::ResetAll, &saved),
        Err(error) => {
            if error.kind() == ErrorKind::Open
                && let Some(remedy) = marker_remedy(workbook)
            {
                return Err(format!("{} {remedy}", error_with_remedy(&error)).into());
            }
            Err(error.into())
        }
    }
}

fn confirm_clearing(workbook: &mut Workbook) -> Result<bool, Failure> {
    let Some(mut keyboard) = Keyboard::attached() else {
        exit_with_usage_error(
            "--all clears every saved game, and there is no terminal to ask on. Add --yes to go ahead.",
        )
    };
    let games = match Spinner::during(READING, || workbook.read()) {
        Ok(snapshot) => snapshot.records().count(),
        Err(error) if matches!(error.kind(), ErrorKind::Missing | ErrorKind::Deleted) => 0,
        Err(error) => return Err(error.into()),
    };
    eprint_line(&format!(
        "The history in {} holds {}.",
        shown(workbook.path()),
        count(games, "game", "games")
    ));
    Ok(keyboard.confirm("Clear it for good?")?)
}
