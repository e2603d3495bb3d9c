//! What a command does first if the workbook has been renamed, moved or deleted.

use number_guess::Workbook;

use super::failure::Failure;
use super::saving;
use crate::command_text::this_command_on;
use crate::messages::{Operation, describe_question};
use crate::session::{Question, Session};
use crate::terminal::{Keyboard, SAVING, Spinner, StopReason, eprint_line};

/// Asks the session's question about the workbook, if one is due. Esc leaves the program.
pub(super) fn ask(session: &mut Session, keyboard: &mut Keyboard) -> Result<(), Failure> {
    let Some(question) = session.question() else {
        return Ok(());
    };
    let (situation, offer) = describe_question(&question, &session.workbook);
    eprint_line(&situation);
    let is_yes: bool = keyboard.confirm(offer, true)?.ok_or(StopReason::Quit)?;
    match Spinner::during(SAVING, || session.answer(&question, is_yes))? {
        Some(restored) => saving::report(Operation::Recover, &restored),
        None => Ok(()),
    }
}

/// Fails if the workbook has been renamed, and gives the same command for the renamed file.
pub(super) fn refuse_if_renamed(workbook: &Workbook) -> Result<(), Failure> {
    let Some(file) = workbook.renamed_to() else {
        return Ok(());
    };
    let command: String = this_command_on(&file);
    let (situation, _) = describe_question(&Question::Continue(file), workbook);
    Err(format!("{situation} To use that file, run {command}.").into())
}
