//! The words that only the worksheet has. The rest come from the game.

use crate::game::Rules;
use crate::game::words::guesses_remaining;

pub(super) const SCORE: &str = "Score: {won} won, {lost} lost, {left} to play";
/// It must also make sense beside digits that are stored as text.
pub(super) const ENTRY_IS_TEXT: &str = "That is text, not a whole number.";
pub(super) const ROUND_SKIPPED: &str = "An earlier round needs a guess.";

/// What the input box would say. It stands where the clue will, since a tooltip could cover that.
pub(super) fn prompt(rules: Rules, round: u32) -> String {
    guesses_remaining(rules.last_round() + 1 - round)
}

/// A cell has one message for all that it refuses. LibreOffice moves down after a refusal, so the
/// next try often lands a round too low.
pub(super) fn validation_message(rules: Rules, round: u32) -> String {
    let what_to_enter = rules.what_to_enter();
    if round == 1 {
        return format!("That guess does not count. {what_to_enter}");
    }
    format!(
        "If the cell above is empty, go back to it first. If this game is over, go on to the \
         next.\n{what_to_enter}"
    )
}
