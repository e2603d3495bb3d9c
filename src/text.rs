//! Labels, numbers and outside text as they are shown to people.

use std::path::Path;

/// The game's name.
pub const TITLE: &str = "Number Guess";
/// The label of the button that plays.
pub const PLAY_BUTTON: &str = "Guess the Number?";
/// The label of the button that clears the table.
pub const RESET_BUTTON: &str = "Reset";

/// Text from outside, made safe to print: a terminal would obey a control character.
pub fn printable(text: &str) -> String {
    let sanitise = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        // These turn the text after them round.
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(sanitise).collect()
}

/// The first `length` characters, [`printable`], with an ellipsis if there are more.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A path, [`printable`].
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `1 guess` or `2 guesses`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A fraction of one as a whole percentage, never rounded up to certainty or down to nothing.
pub fn percent(fraction: f64) -> String {
    match round_half_up(100.0 * fraction) {
        0.0 if fraction > 0.0 => "<1%".to_owned(),
        100.0 if fraction < 1.0 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// An average to one decimal, rounded as a spreadsheet shows it: 4.25 is `4.3`.
pub fn one_decimal(average: f64) -> String {
    format!("{:.1}", round_half_up(10.0 * average) / 10.0)
}

/// A half rounds up, even where binary arithmetic has left it a hair short, as with 57.5%.
fn round_half_up(figure: f64) -> f64 {
    (figure + 1e-9).round()
}
