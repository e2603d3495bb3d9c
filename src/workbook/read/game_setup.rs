//! Rebuilds a game from its cells. `Game` and `History` state the same facts under the same
//! headings.

use super::rows::FilledRow;
use crate::error::Problem;
use crate::game::{Game, Rejection, Rules};
use crate::workbook::sheets::wording::{NO_LIMIT, RULES_HEADINGS, SECRET};

/// The columns of the rules and the secret.
pub(super) fn columns(header: &FilledRow) -> Result<[u16; 5], Problem> {
    let [name, lowest, highest, rounds] = RULES_HEADINGS.map(|heading| header.column(heading));
    Ok([name?, lowest?, highest?, rounds?, header.column(SECRET)?])
}

/// The rules that a cell names, before the row's own range and rounds.
pub(super) fn named_rules(row: &FilledRow, column: u16) -> Option<Rules> {
    Rules::STANDARD
        .into_iter()
        .find(|rules| row.has_text(column, rules.name()))
}

/// The game that the row describes, before its first guess.
pub(super) fn new_game(row: &FilledRow, columns: [u16; 5]) -> Result<Game, Problem> {
    let rules = named_rules(row, columns[0])
        .ok_or_else(|| row.unexpected_value(columns[0], "five-rounds, ten-tries or hot-cold"))?;
    new_game_with_rules(rules, row, columns)
}

/// The same, where it is known which of the three games it is.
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

/// Plays a saved guess again, or says why nobody could have made it.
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
