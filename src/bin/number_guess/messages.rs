//! The messages about the workbook that the terminal and the window share.

use number_guess::text::shown;
use number_guess::{Error, ErrorKind, Notice, Saved, Workbook};

use crate::command_text::{argument, command};

pub const PRACTICE: &str =
    "You have already played today's number, so this game is practice and is not saved.";
pub const PLEASE_CLOSE: &str = "Close the workbook's window, and it will open again, up to date.";

/// Whether the program keeps running after a save. This decides when a waiting file will be merged,
/// and so what the player is told.
#[derive(Clone, Copy)]
pub enum RunMode {
    /// The menu or the window stays open, and merges the waiting files when the workbook closes.
    Session,
    /// The program exits, so a later command has to merge the waiting files.
    SingleCommand,
}

impl RunMode {
    /// Returns a sentence that tells the player when a change that was saved to a waiting file will
    /// appear in the workbook. It is shown only once, so it has to stay true if the player then
    /// quits.
    fn how_to_see_it(self) -> String {
        match self {
            Self::Session => {
                "It will appear when you close the workbook's window or, if you quit first, \
                 when you next play."
                    .to_owned()
            }
            Self::SingleCommand => {
                format!(
                    "To see it, close the workbook's window and run {}.",
                    command("open")
                )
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
    match notice.file_with_games() {
        Some(file) => {
            let recover = command(&format!("recover {}", argument(file)));
            format!("{notice} To add what is missing, run {recover}.")
        }
        None => notice.to_string(),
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

/// Returns the text that introduces the offer to restore a deleted workbook.
pub fn describe_deletion(workbook: &Workbook) -> String {
    let missing = shown(workbook.path());
    match workbook.renamed_to() {
        Some(file) => format!(
            "{missing} seems to have been renamed. To go on with that file, press Esc and run `number_guess -w {}`.",
            argument(&file)
        ),
        None => format!("{missing} has been moved or deleted."),
    }
}

/// Returns the lines for a player who has stopped waiting for the workbook's window to close.
pub fn describe_stopped_waiting(workbook: &Workbook, run_mode: RunMode) -> Vec<String> {
    let reassurance = match run_mode {
        RunMode::Session => "Your games are safe while the workbook stays open.".to_owned(),
        RunMode::SingleCommand => {
            format!(
                "Your games are safe, and the next {} tries again.",
                command("open")
            )
        }
    };
    let mut lines = vec![reassurance];
    if let Some(remedy) = marker_remedy(workbook) {
        lines.push(remedy);
    }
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
