//! The `recover` command.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use number_guess::text::shown;
use number_guess::{Error, ErrorKind, Notice, Saved, Workbook};

use super::failure::Failure;
use super::missing::refuse_if_renamed;
use super::saving;
use crate::messages::{Operation, describe_notice};
use crate::terminal::{SAVING, Spinner, print_line};

#[derive(Args)]
pub(super) struct RecoverOptions {
    /// A workbook or a backup whose games to add. It is not changed
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Also bring back the games in FILE that were deleted from your workbook
    #[arg(long, requires = "file")]
    deleted: bool,
}

pub(super) fn run(workbook: &mut Workbook, options: &RecoverOptions) -> Result<(), Failure> {
    // Only a player who names the renamed file itself wants its games back under the old name.
    let file: Option<&Path> = options.file.as_deref();
    if !file.is_some_and(|file| workbook.may_be_renamed_to(file)) {
        refuse_if_renamed(workbook)?;
    }
    match file {
        Some(file) => recover_from(workbook, file, options.deleted),
        None => recover(workbook),
    }
}

fn recover(workbook: &mut Workbook) -> Result<(), Failure> {
    match Spinner::during(SAVING, || workbook.recover()) {
        Ok(Some(saved)) if only_lists_files(&saved) => print_notices(&saved),
        Ok(Some(saved)) => saving::report(Operation::Recover, &saved),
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

fn recover_from(workbook: &mut Workbook, file: &Path, with_deleted: bool) -> Result<(), Failure> {
    let recover = if with_deleted {
        Workbook::recover_deleted_from
    } else {
        Workbook::recover_from
    };
    match Spinner::during(SAVING, || recover(workbook, file)) {
        Ok(Some(saved)) => print_notices(&saved),
        Ok(None) => Ok(print_line(&format!(
            "Every game in {} is already in your workbook, so nothing was added.",
            shown(file)
        ))?),
        Err(error) if error.path() == file => Err(describe_unusable(&error).into()),
        Err(error) => Err(error.into()),
    }
}

/// Describes why no games can be taken from a file. The usual remedies do not apply, because they
/// are about the player's own workbook.
fn describe_unusable(error: &Error) -> String {
    match error.kind() {
        ErrorKind::Missing => format!(
            "{}: there is no such file. Check its name and its folder.",
            shown(error.path())
        ),
        _ => format!("{error} No game was added."),
    }
}

/// Returns whether a recovery changed nothing, and only found other files to tell the user about.
fn only_lists_files(saved: &Saved) -> bool {
    let lists_a_file =
        |notice: &Notice| matches!(notice, Notice::Recoverable { .. } | Notice::Unread(_));
    !saved.notices.is_empty() && saved.notices.iter().all(lists_a_file)
}

fn print_notices(saved: &Saved) -> Result<(), Failure> {
    for notice in &saved.notices {
        print_line(&describe_notice(notice))?;
    }
    Ok(())
}
