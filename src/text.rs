//! Shared labels, and functions that format numbers and untrusted text for display.

use std::path::Path;

/// The game's name.
pub const TITLE: &str = "Number Guess";
/// The label of the button that plays the game.
pub const PLAY_BUTTON: &str = "Guess the Number?";
/// The label of the button that clears the guess table.
pub const RESET_BUTTON: &str = "Reset";

/// Makes untrusted text safe to print. A terminal would act on a control character, so tabs and
/// line breaks become spaces, and other control characters become U+FFFD.
pub fn printable(text: &str) -> String {
    let sanitise = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        // These characters can reverse the direction of the text that follows them.
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(sanitise).collect()
}

/// Returns the first `length` characters of `text`, made [`printable`]. An ellipsis is added if any
/// were left out.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Returns `path` as [`printable`] text, for showing in a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Formats a number with the singular or plural of a noun, as in `1 guess` or `2 guesses`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Formats a fraction from 0 to 1 as a whole percentage. A fraction that rounds to 0% or 100%
/// without being exactly 0 or 1 is shown as `<1%` or `>99%`.
pub fn percent(fraction: f64) -> String {
    match round_half_up(100.0 * fraction) {
        0.0 if fraction > 0.0 => "<1%".to_owned(),
        100.0 if fraction < 1.0 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// Formats an average with one decimal place. It is rounded as a spreadsheet program rounds it, so
/// 4.25 becomes `4.3`.
pub fn one_decimal(average: f64) -> String {
    format!("{:.1}", round_half_up(10.0 * average) / 10.0)
}

/// Rounds to a whole number, with a half rounding up. The small addition corrects a half that
/// floating-point arithmetic has made slightly too small, as happens with 57.5%.
fn round_half_up(figure: f64) -> f64 {
    (figure + 1e-9).round()
}
