//! The commands that change the workbook, and how a save is reported.

use std::path::Path;

use number_guess::text::{count, shown};
use number_guess::{ErrorKind, Saved, Workbook, reset_game};

use super::arguments::wrong_usage;
use super::failure::Failure;
use crate::messages::{Deed, describe, marker_advice, with_advice};
use crate::terminal::{Keyboard, READING, SAVING, Spinner, print_line, tell_line};

pub(super) fn report(deed: Deed, saved: &Saved) -> Result<(), Failure> {
    let (lines, notes) = describe(deed, saved);
    let printed = lines.iter().try_for_each(|line| print_line(line));
    notes.iter().for_each(|text| note(text));
    Ok(printed?)
}

pub(super) fn note(text: &str) {
    tell_line(&format!("note: {text}"));
}

/// Moves in whatever waits. That is never what the user asked for, so a failure is only a note.
pub(super) fn catch_up(workbook: &mut Workbook) {
    match Spinner::during(SAVING, || workbook.catch_up()) {
        Ok(saved) => saved
            .iter()
            .flat_map(|saved| &saved.notices)
            .for_each(|notice| tell_line(&notice.to_string())),
        Err(error) => note(&with_advice(&error)),
    }
}

pub(super) fn reset(path: &Path) -> Result<(), Failure> {
    let saved = Spinner::during(SAVING, || reset_game(path))?;
    report(Deed::Reset, &saved)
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
        Ok(saved) => report(Deed::ResetAll, &saved),
        Err(error) => match marker_advice(workbook).filter(|_| error.kind() == ErrorKind::Open) {
            Some(advice) => Err(format!("{} {advice}", with_advice(&error)).into()),
            None => Err(error.into()),
        },
    }
}

fn confirm_clearing(workbook: &mut Workbook) -> Result<bool, Failure> {
    let Some(mut keyboard) = Keyboard::attached() else {
        wrong_usage(
            "--all clears every saved game, and there is no terminal to ask on. Add --yes to go ahead.",
        )
    };
    let games = match Spinner::during(READING, || workbook.read()) {
        Ok(snapshot) => snapshot.records().count(),
        Err(error) if matches!(error.kind(), ErrorKind::Missing | ErrorKind::Deleted) => 0,
        Err(error) => return Err(error.into()),
    };
    tell_line(&format!(
        "The history in {} holds {}.",
        shown(workbook.path()),
        count(games, "game", "games")
    ));
    Ok(keyboard.confirm("Clear it for good?")?)
}

pub(super) fn recover(workbook: &mut Workbook) -> Result<(), Failure> {
    match Spinner::during(SAVING, || workbook.recover()) {
        Ok(Some(saved)) => report(Deed::Recovery, &saved),
        Ok(None) => Ok(print_line(&format!(
            "{} is sound, so there is nothing to recover.",
            shown(workbook.path())
        ))?),
        Err(error) if error.kind() == ErrorKind::Missing => Err(format!(
            "{error} Put a copy of your own in its place, or start anew under another name."
        )
        .into()),
        Err(error) => Err(error.into()),
    }
}
