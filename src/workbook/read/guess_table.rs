//! Reads the game shown in the guess table on the `Game` sheet, from its rules, secret and guesses.
//!
//! The `Status` column only helps to recognise which rows are rounds. The clues themselves are
//! computed again from the guesses.

use super::rows::{self, FilledRow};
use super::{SheetScan, game_setup};
use crate::error::Problem;
use crate::game::{Game, Rules, Status};
use crate::text::excerpt;
use crate::workbook::sheets::wording::RULES_HEADINGS;

/// Returns the headings that every guess table has: `Round`, `Guess` and `Status`.
pub(super) fn headings() -> &'static [&'static str] {
    Rules::TEN_TRIES.headings()
}

/// Reads the game in the guess table. Returns `None` if the table is empty.
///
/// If the sheet's [manifest] says which cells we wrote, those are tried first, so that the owner's
/// own cells cannot be mistaken for rounds. Otherwise all cells are considered.
///
/// [manifest]: crate::workbook::sheets::manifest
pub(super) fn read(rows: &[FilledRow], scan: &SheetScan) -> Result<Option<Game>, Problem> {
    let Some(places) = scan.value_positions() else {
        return read_rows(rows, &scan.tab);
    };
    let ours = Vec::from_iter(
        rows.iter()
            .map(|row| row.filtered(|cell| places.contains(&cell))),
    );
    // The manifest cannot track a column that the owner moved, so the fallback is to use all cells.
    read_rows(&ours, &scan.tab).or_else(|problem| read_rows(rows, &scan.tab).map_err(|_| problem))
}

fn read_rows(rows: &[FilledRow], tab: &str) -> Result<Option<Game>, Problem> {
    let header_with = |headings: &[&str]| {
        rows::find_header(rows, headings).ok_or_else(|| {
            let (tab, headings) = (excerpt(tab, 40), headings.join(", "));
            Problem::MissingHeadings(format!(
                "the sheet {tab} has no row with the headings {headings}"
            ))
        })
    };
    let header = header_with(headings())?;
    let [round, guess, status] = [0, 1, 2].map(|index| header.column(headings()[index]));
    let (round, guess, status) = (round?, guess?, status?);
    let setup_header = header_with(&RULES_HEADINGS)?;
    let setup_columns = game_setup::columns(setup_header)?;

    // A row is a round if two of its three cells look right, so that one bad cell is reported as an
    // error and the round is not silently skipped.
    let holds_a_round = |row: &FilledRow| {
        let signs = [
            row.whole_number(round).is_some(),
            row.whole_number(guess).is_some(),
            Status::ALL
                .iter()
                .any(|word| row.has_text(status, word.as_str())),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    };
    let mut rounds: Vec<(u32, &FilledRow)> = Vec::new();
    for row in rows {
        if holds_a_round(row) {
            rounds.push((row.number(round)?, row));
        } else if row.index > header.index && row.get(round).is_some() {
            // The game-over line or the legend ends the table.
            break;
        }
    }
    if rounds.is_empty() {
        return Ok(None);
    }

    let has_setup = |row: &&FilledRow| row.index > setup_header.index && !row.cells.is_empty();
    let setup_row = rows.iter().find(has_setup).unwrap_or(setup_header);
    let mut game = game_setup::new_game(setup_row, setup_columns)?;
    rounds.sort_by_key(|&(number, _)| number);
    for (expected, (number, row)) in (1..).zip(rounds) {
        if number != expected {
            let complaint = format!("is round {number} where round {expected} should be");
            return Err(row.cell_error(round, &complaint));
        }
        game_setup::replay(&mut game, row.number(guess)?)
            .map_err(|why| row.cell_error(guess, &why))?;
    }
    Ok(Some(game))
}
