//! The messages about the workbook that the terminal and the window share.

use std::path::Path;

use number_guess::text::shown;
use number_guess::{Error, ErrorKind, Notice, Saved, Workbook};

use crate::command_text::{argument, command, this_command_on};
use crate::session::Question;

pub const REPLAY: &str =
    "You have played today's number, so this replay is practice and is not saved.";
pub const WAS_REPLAY: &str = "The last game was a replay of today's number, so it was not saved.";
pub const EXPLAIN_IS_ON: &str =
    "Each guess will be explained, and those games will not count for your skill.";
const NOTHING_YET: &str = "There is nothing to show until you have played a game.";
pub const PLEASE_CLOSE: &str = "Close the workbook's window, and it will open again, up to date.";

/// Whether the program keeps running after a save. This decides when a waiting file will be merged,
/// and so what the player is told.
#[derive(Clone, Copy)]
pub enum RunMode {
    /// The menu or the window stays open, and merges the waiting files when the workbook closes.
    Session,
    /// The menu stays open, and has already said that the previous save is waiting.
    SessionStillWaiting,
    /// The program exits, so a later command has to merge the waiting files.
    SingleCommand,
}

impl RunMode {
    /// Returns the sentence that follows a save to a waiting file.
    fn how_to_see_it(self) -> String {
        match self {
            Self::Session => "The workbook is open, and will be updated when you close it.".into(),
            Self::SessionStillWaiting => "The workbook is still open.".into(),
            Self::SingleCommand => {
                let open: String = command("open");
                format!("To see it, close the workbook's window and run {open}.")
            }
        }
    }
}

/// The kind of change that was made to the workbook, which decides how the save is reported.
#[derive(Clone, Copy)]
pub enum Operation {
    SaveGame,
    Reset,
    ResetAll,
    Recover,
}

/// Describes a save. Returns the lines that say where the save went, and then the text of any other
/// notices.
pub fn describe_save(
    operation: Operation,
    saved: &Saved,
    run_mode: RunMode,
) -> (Vec<String>, Vec<String>) {
    let done = match operation {
        Operation::SaveGame => "Saved to",
        Operation::Reset => "Cleared the table in",
        Operation::ResetAll => "Cleared the table and the history in",
        Operation::Recover => "Recovered",
    };
    let later = run_mode.how_to_see_it();
    let mut lines = vec![format!("{done} {}", shown(&saved.path))];
    let mut notices: Vec<String> = Vec::new();
    for notice in &saved.notices {
        match (notice, operation) {
            (Notice::Started(_) | Notice::Recovered(_), _) => lines = vec![notice.to_string()],
            (Notice::WaitsForClosing, Operation::SaveGame) => {
                lines = vec![format!("Saved. {later}")]
            }
            (Notice::WaitsForClosing, _) => lines = vec![format!("The reset is saved. {later}")],
            _ => notices.push(describe_notice(notice)),
        }
    }
    (lines, notices)
}

/// Returns the text of a notice. If it names a file with games that the workbook lacks, the command
/// that adds them follows.
pub fn describe_notice(notice: &Notice) -> String {
    let recover = |file: &Path, flag: &str| command(&format!("recover {}{flag}", argument(file)));
    if let Some(file) = notice.file_with_games() {
        format!(
            "{notice} To add what is missing, run {}.",
            recover(file, "")
        )
    } else if let Some(file) = notice.file_with_deleted_games() {
        format!(
            "{notice} To undo that, run {}.",
            recover(file, " --deleted")
        )
    } else {
        notice.to_string()
    }
}

/// Describes a merge of the waiting files. Merging only a reset produces no notice, so that case
/// has its own message.
pub fn describe_merge(saved: &Saved) -> Vec<String> {
    if saved.notices.is_empty() {
        return vec!["The workbook is up to date.".to_owned()];
    }
    saved.notices.iter().map(describe_notice).collect()
}

/// Returns the message of a workbook error, followed by what the user can do about it.
pub fn error_with_remedy(error: &Error) -> String {
    let (play, recover) = (command("play"), command("recover"));
    let remedy: &str = match error.kind() {
        _ if error.rescued_to().is_some() => "",
        ErrorKind::Missing => {
            &format!("Play a game first with {play}, or choose another file with --workbook.")
        }
        ErrorKind::Deleted if let Some(file) = Workbook::at(error.path()).renamed_to() => {
            &format!("To use its new name, run {}.", this_command_on(&file))
        }
        ErrorKind::Deleted => &format!("Bring it back with {recover}, or start anew with {play}."),
        ErrorKind::Damaged => &format!("Rebuild it with {recover}."),
        ErrorKind::Foreign => "Choose another file with --workbook.",
        ErrorKind::Encrypted => "Save it without one.",
        ErrorKind::Newer => "Update number_guess.",
        ErrorKind::TooLarge => "Move it away to start a new one.",
        ErrorKind::Unclear => "Mend that in your spreadsheet program.",
        ErrorKind::Playable => {
            "Play it in your spreadsheet program, or choose another file with --workbook."
        }
        ErrorKind::Exists => "Add --force to replace it, or give another name.",
        ErrorKind::Open => "Close it first.",
        ErrorKind::Busy => "Try again in a moment.",
        _ => "Check its name, its permissions and the free space.",
    };
    format!("{error} {remedy}").trim_end().to_owned()
}

/// Returns the message of an error for the menu or the window, where no command is needed to play.
pub fn error_in_session(error: &Error) -> String {
    match error.kind() {
        ErrorKind::Missing | ErrorKind::Deleted => NOTHING_YET.to_owned(),
        _ => error_with_remedy(error),
    }
}

/// Returns what has happened to the missing workbook, and the question that the player is asked.
pub fn describe_question(question: &Question, workbook: &Workbook) -> (String, &'static str) {
    let missing: String = shown(workbook.path());
    match question {
        Question::Continue(file) => (
            format!("{missing} seems to have been renamed to {}.", shown(file)),
            "Continue with that file?",
        ),
        Question::Restore => (
            format!("{missing} has been moved or deleted, but a copy was kept."),
            "Restore it?",
        ),
    }
}

/// Returns the lines for a player who has stopped waiting for the workbook's window to close.
pub fn describe_stopped_waiting(workbook: &Workbook, run_mode: RunMode) -> Vec<String> {
    let reassurance: String = match run_mode {
        RunMode::SingleCommand => {
            let open: String = command("open");
            format!("Your games are safe, and the next {open} tries again.")
        }
        _ => "Your games are safe while the workbook stays open.".to_owned(),
    };
    let mut lines: Vec<String> = vec![reassurance];
    lines.extend(marker_remedy(workbook));
    lines
}

/// Returns how to remove the file that marks the workbook as open, in case a spreadsheet program
/// has left it behind. Returns `None` if there is no such file.
pub fn marker_remedy(workbook: &Workbook) -> Option<String> {
    let marker = workbook.marker()?;
    let hidden = if cfg!(windows) {
        " (in File Explorer's Options > View, show hidden and protected system files)"
    } else if cfg!(target_os = "macos") {
        " (in Terminal, with rm and that name in single quotes)"
    } else {
        ""
    };
    Some(format!(
        "If it is not open anywhere, delete the leftover hidden file {}{hidden}.",
        shown(&marker)
    ))
}
