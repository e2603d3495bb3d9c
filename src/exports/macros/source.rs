//! The VBA source of the macros, with its constants filled in from the Rust definitions.

use crate::exports::secrets::seeded_games;
use crate::game::{Colour, DIGIT_ZEROS, Hint, Outcome, Rejection, Rules, Status, words};
use crate::palette::INK;
use crate::text::TITLE;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::game::{self, ANCHOR, SECRET_CELL};

/// The name and source of each VBA module. Each .bas file is valid VBA without any changes, so that
/// a person can read it and import it by hand.
pub(super) const MODULES: [(&str, &str); 3] = [
    ("GameSettings", include_str!("GameSettings.bas")),
    ("GuessReader", include_str!("GuessReader.bas")),
    ("NumberGuess", include_str!("NumberGuess.bas")),
];
/// The number of secrets that a seed fixes. This many secrets of ten digits each still fit in one
/// line of VBA, which is limited to 1,023 characters.
const SEEDED_GAMES: usize = 50;

/// Returns the source of `module` with its constants set for `rules` and `seed`, and with CRLF line
/// endings.
pub(super) fn with_constants(module: &str, rules: Rules, seed: Option<u64>) -> String {
    let mut source = String::new();
    for line in module.lines() {
        if let Some((declaration, _)) = line.split_once(" = ")
            && let Some(name) = constant_name(declaration)
            && let Some(value) = constant_value(name, rules, seed)
        {
            source += &format!("{declaration} = {value}");
        } else {
            source += line;
        }
        source += "\r\n";
    }
    source
}

/// Returns the name in a constant's declaration, such as `LOWEST` in `Public Const LOWEST As Long`.
fn constant_name(line: &str) -> Option<&str> {
    line.split_once(" Const ")?.1.split(' ').next()
}

/// Returns the value of the constant `name` as a VBA literal, or `None` if the name is unknown.
fn constant_value(name: &str, rules: Rules, seed: Option<u64>) -> Option<String> {
    let text = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    // VBA stores a colour as 0xBBGGRR, with red in the low byte.
    let colour = |rgb: u32| format!("&H{:06X}", rgb.swap_bytes() >> 8);
    let rows_to = |cell: Address| (i64::from(cell.row) - i64::from(ANCHOR.row)).to_string();
    let list =
        |numbers: &[u32]| text(&Vec::from_iter(numbers.iter().map(u32::to_string)).join(" "));
    Some(match name {
        "LOWEST" => rules.lowest.to_string(),
        "HIGHEST" => rules.highest.to_string(),
        "MAX_ROUNDS" => rules.last_round().to_string(),
        "FIXED_SECRETS" => list(&fixed_secrets(rules, seed)),
        "SHEET_NAME" => text(game::NAME),
        "ANCHOR" => text(&ANCHOR.to_string()),
        "SECRET_OFFSET_ROWS" => rows_to(SECRET_CELL),
        "SECRET_OFFSET_COLUMNS" => (SECRET_CELL.column - ANCHOR.column).to_string(),
        "CLOSING_OFFSET_ROWS" => rows_to(game::game_over_cell(rules.last_round())),
        "WARMER_FILL" => colour(Colour::Red.fill()),
        "COLDER_FILL" => colour(Colour::Blue.fill()),
        "CORRECT_FILL" => colour(Colour::Green.fill()),
        "TEXT_ON_FILL" => colour(Colour::Red.text()),
        "PLAIN_TEXT" => colour(INK),
        "GAME_TITLE" => text(TITLE),
        "QUESTION" => text(&rules.question()),
        "ROUND_OF" => text(words::ROUND_OF),
        "ONE_REMAINING" => text(words::ONE_REMAINING),
        "MANY_REMAINING" => text(words::MANY_REMAINING),
        "TOO_HIGH" => text(Status::TooHigh.as_str()),
        "TOO_LOW" => text(Status::TooLow.as_str()),
        "CORRECT" => text(Status::Correct.as_str()),
        "WARMER" => text(Hint::Warmer.as_str()),
        "COLDER" => text(Hint::Colder.as_str()),
        "WON" => text(Outcome::Won.as_str()),
        "LOST" => text(Outcome::Lost.as_str()),
        "WON_LINE" => text(words::WON),
        "LOST_LINE" => text(words::LOST),
        "DIGIT_ZEROS" => list(&DIGIT_ZEROS),
        "CANCELLED" => text(&Rejection::Cancelled.cause()),
        "EMPTY_ENTRY" => text(&Rejection::Empty.cause()),
        "NOT_WHOLE" => text(&Rejection::NotWhole.cause()),
        "OUT_OF_RANGE" => text(&Rejection::OutOfRange.cause()),
        "AMBIGUOUS" => text(words::AMBIGUOUS),
        "WHAT_TO_ENTER" => text(&rules.what_to_enter()),
        "RENAME_BACK" => text(&format!(
            "To play, rename the sheet with the buttons back to {}.",
            game::NAME
        )),
        _ => return None,
    })
}

fn fixed_secrets(rules: Rules, seed: Option<u64>) -> Vec<u32> {
    let Some(seed) = seed else {
        return Vec::new();
    };
    let games = seeded_games(rules, seed);
    games.take(SEEDED_GAMES).map(|game| game.secret()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_constant_in_the_bas_files_matches_the_standard_game() {
        for (_, module) in MODULES {
            assert_eq!(with_constants(module, Rules::FIVE_ROUNDS, None), module);
            for name in module.lines().filter_map(constant_name) {
                assert!(
                    constant_value(name, Rules::FIVE_ROUNDS, None).is_some(),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn the_longest_secrets_fit_a_line_of_vba() {
        let rules = Rules::FIVE_ROUNDS
            .with_range(1_000_000_000, 1_000_000_000)
            .unwrap();
        for (_, module) in MODULES {
            let source = with_constants(module, rules, Some(0));
            assert!(source.lines().all(|line| line.len() <= 1023));
        }
    }
}
