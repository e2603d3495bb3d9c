//! The text that only the worksheet uses. The rest of its text comes from `game/words.rs`.

use crate::game::Rules;
use crate::game::words::guesses_remaining;

pub(super) const SCORE: &str = "Score: {won} won, {lost} lost, {left} to play";
/// The message for an entry that is text. It must also make sense beside digits that are stored as
/// text.
pub(super) const ENTRY_IS_TEXT: &str = "That is text, not a whole number.";
pub(super) const ROUND_SKIPPED: &str = "An earlier round needs a guess.";

/// Returns the prompt for `round`, such as `4 guesses remaining`. The prompt is shown in the status
/// cell and not as a tooltip, because a tooltip could cover the clue.
pub(super) fn prompt(rules: Rules, round: u32) -> String {
    guesses_remaining(rules.last_round() + 1 - round)
}

/// Returns the message that a guess cell shows when validation rejects an entry. A cell has only
/// one message for every kind of invalid entry. LibreOffice moves down a row after a rejection, so
/// the next try is often one round too low, and the message covers that case.
pub(super) fn validation_message(rules: Rules, round: u32) -> String {
    let what_to_enter = rules.what_to_enter();
    if round == 1 {
        return format!("That guess does not count. {what_to_enter}");
    }
    format!("{what_to_enter}\nFill the rounds from the top, and stop when the game is over.")
}
