//! The words that only the worksheet has. The rest come from the game.

use crate::game::Rules;
use crate::game::words::{REMAINING, ROUND_OF, fill};

pub(super) const SCORE: &str = "Score: {won} won, {lost} lost, {left} to play";
/// It must also make sense beside digits that are stored as text.
pub(super) const IS_TEXT: &str = "That is text, not a whole number.";
pub(super) const SKIPPED: &str = "An earlier round needs a guess.";

/// What the input box would say.
pub(super) fn prompt(rules: Rules, round: u32) -> String {
    let remaining = rules.last_round() + 1 - round;
    format!(
        "{}\n{}, {}",
        rules.question(),
        fill(
            &fill(ROUND_OF, "round", round),
            "rounds",
            rules.last_round()
        ),
        fill(REMAINING[usize::from(remaining != 1)], "count", remaining)
    )
}

/// A cell has one message for all that it refuses.
pub(super) fn refusal(rules: Rules, round: u32) -> String {
    let order = match round {
        1 => "",
        _ => "\nSkip no round, and stop when the game is over.",
    };
    format!(
        "That guess does not count. {}{order}",
        rules.what_to_enter()
    )
}
