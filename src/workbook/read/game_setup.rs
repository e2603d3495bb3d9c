//! Reads a game's setup, meaning its rules and its secret, from a row of cells, and replays its
//! guesses. The `Game` and `History` sheets use the same headings for these values.

use super::rows::FilledRow;
use crate::error::Problem;
use crate::game::{Game, Rejection, Rules};
use crate::workbook::sheets::wording::{NO_LIMIT, RULES_HEADINGS, SECRET};

/// Finds the five setup columns in a header row: `Rules`, `Lowest`, `Highest`, `Rounds` and
/// `Secret`.
pub(super) fn columns(header: &FilledRow) -> Result<[u16; 5], Problem> {
    let [name, lowest, highest, rounds] = RULES_HEADINGS.map(|heading| header.column(heading));
    Ok([name?, lowest?, highest?, rounds?, header.column(SECRET)?])
}

/// Returns the rules of the standard game that a cell names, such as `five-rounds` or `Five
/// Rounds`, with their default range and rounds. Returns `None` if the cell names no standard game.
pub(super) fn named_rules(row: &FilledRow, column: u16) -> Option<Rules> {
    Rules::STANDARD
        .into_iter()
        .find(|rules| row.has_text(column, rules.name()) || row.has_text(column, rules.title()))
}

/// Creates a game with no guesses yet from the rules and the secret in a row's setup `columns`.
pub(super) fn new_game(row: &FilledRow, columns: [u16; 5]) -> Result<Game, Problem> {
    let rules = named_rules(row, columns[0])
        .ok_or_else(|| row.unexpected_value(columns[0], "five-rounds, ten-tries or hot-cold"))?;
    new_game_with_rules(rules, row, columns)
}

/// Creates a game with no guesses yet, of the kind given by `standard`. Its range, rounds and
/// secret are read from the row's setup `columns`.
pub(super) fn new_game_with_rules(
    standard: Rules,
    row: &FilledRow,
    columns: [u16; 5],
) -> Result<Game, Problem> {
    let [_, lowest, highest, rounds, secret] = columns;
    let refused =
        |column: u16| move |error| row.cell_error(column, &format!("is impossible: {error}"));

    let mut rules = standard
        .with_range(row.number(lowest)?, row.number(highest)?)
        .map_err(refused(highest))?;
    if rules.rounds.is_some() || !(row.get(rounds).is_none() || row.has_text(rounds, NO_LIMIT)) {
        rules = rules
            .with_rounds(row.number(rounds)?)
            .map_err(refused(rounds))?;
    }
    Game::with_secret(rules, row.number(secret)?).map_err(refused(secret))
}

/// Applies a saved guess to `game`. If the game rejects it, returns the reason as words to follow
/// the cell's address in an error message, such as "is a guess after the end of the game".
pub(super) fn replay(game: &mut Game, guess: u32) -> Result<(), String> {
    let Rules {
        lowest, highest, ..
    } = game.rules();
    match game.guess(guess) {
        Ok(_) => Ok(()),
        Err(Rejection::GameOver) => Err("is a guess after the end of the game".to_owned()),
        Err(_) => Err(format!(
            "holds {guess}, outside the game's range of {lowest} to {highest}"
        )),
    }
}
