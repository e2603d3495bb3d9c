//! The commands that change the workbook, and how a save is reported.

use std::path::Path;

use number_guess::text::{count, shown};
use number_guess::{ErrorKind, Notice, Saved, Workbook, reset_game};

use super::arguments::wrong_usage;
use super::failure::Failure;
use crate::messages::{Afterwards, Deed, deletion_warning, describe, marker_advice, with_advice};
use crate::terminal::{Keyboard, READING, SAVING, Spinner, print_line, tell_line};

/// For a command that ends with this save.
pub(super) fn report(deed: Deed, saved: &Saved) -> Result<(), Failure> {
    report_and(Afterwards::Ends, deed, saved)
}

pub(super) fn report_and(afterwards: Afterwards, deed: Deed, saved: &Saved) -> Result<(), Failure> {
    let (lines, notes) = describe(deed, saved, afterwards);
    let printed = lines.iter().try_for_each(|line| print_line(line));
    notes.iter().for_each(|text| note(text));
    Ok(printed?)
}

pub(super) fn note(text: &str) {
    tell_line(&format!("note: {text}"));
}

pub(super) fn warn_of_deletion(workbook: &Workbook) {
    if let Some(warning) = deletion_warning(workbook) {
        note(&warning);
    }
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

pub(super) fn reset(path: &Path, afterwards: Afterwards) -> Result<Saved, Failure> {
    let saved = Spinner::during(SAVING, || reset_game(path))?;
    report_and(afterwards, Deed::Reset, &saved)?;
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
        Ok(Some(saved)) if only_names_files(&saved) => {
            saved
                .warnings
                .iter()
                .try_for_each(|line| print_line(line))?;
            let stem = workbook.path().file_stem().unwrap_or_default();
            Ok(print_line(&format!(
                "To bring such a file's games into this workbook, rename it to \"{} (conflicted copy).xlsx\" and run `number_guess recover` again.",
                shown(stem.as_ref())
            ))?)
        }
        Ok(Some(saved)) => report(Deed::Recovery, &saved),
        Ok(None) => Ok(print_line(&format!(
            "{} is sound and no game is missing, so there is nothing to recover.",
            shown(workbook.path())
        ))?),
        Err(error) if error.kind() == ErrorKind::Missing => Err(format!(
            "{error} Put a copy of your own in its place, or start anew under another name."
        )
        .into()),
        Err(error) => Err(error.into()),
    }
}

/// Whether a recovery found games only in files that it may not take them from.
fn only_names_files(saved: &Saved) -> bool {
    let names_a_file = |notice: &Notice| {
        matches!(
            notice,
            Notice::Former(_) | Notice::Elsewhere { .. } | Notice::Unread(_)
        )
    };
    !saved.notices.is_empty() && saved.notices.iter().all(names_a_file)
}
