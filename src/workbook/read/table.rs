//! Reads the game in the table on `Game`, from its rules, its secret and its guesses.

use super::rows::{self, FilledRow};
use super::{Survey, facts};
use crate::error::Problem;
use crate::game::{Game, Rules, Status};
use crate::text::excerpt;
use crate::workbook::sheets::wording::RULES_HEADINGS;

/// `Round`, `Guess` and `Status`.
pub(super) fn headings() -> &'static [&'static str] {
    Rules::TEN_TRIES.headings()
}

/// The game, or `None` if the table is empty. It looks only at the cells where we put a value.
/// The macro workbook and older formats have no record of those, and there it looks at all.
pub(super) fn read(rows: &[FilledRow], survey: &Survey) -> Result<Option<Game>, Problem> {
    let Some(places) = survey.places() else {
        return read_among(rows, &survey.tab);
    };
    let ours = Vec::from_iter(
        rows.iter()
            .map(|row| row.only(|cell| places.contains(&cell))),
    );
    // The record does not follow a column that was moved.
    read_among(&ours, &survey.tab)
        .or_else(|problem| read_among(rows, &survey.tab).map_err(|_| problem))
}

fn read_among(rows: &[FilledRow], tab: &str) -> Result<Option<Game>, Problem> {
    let header_with = |headings: &[&str]| {
        rows::header(rows, headings).ok_or_else(|| {
            let (tab, headings) = (excerpt(tab, 40), headings.join(", "));
            Problem::NoTable(format!(
                "the sheet {tab} has no row with the headings {headings}"
            ))
        })
    };
    let header = header_with(headings())?;
    let [round, guess, status] = [0, 1, 2].map(|index| header.column(headings()[index]));
    let (round, guess, status) = (round?, guess?, status?);
    let facts_header = header_with(&RULES_HEADINGS)?;
    let fact_columns = facts::columns(facts_header)?;

    // Two signs of three are enough, so that a spoilt cell is reported and not passed over.
    let holds_a_round = |row: &FilledRow| {
        let signs = [
            row.whole_number(round).is_some(),
            row.whole_number(guess).is_some(),
            Status::ALL
                .iter()
                .any(|word| row.says(status, word.as_str())),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    };
    let mut lines: Vec<(u32, &FilledRow)> = Vec::new();
    for row in rows {
        if holds_a_round(row) {
            lines.push((row.number(round)?, row));
        } else if row.index > header.index && row.get(round).is_some() {
            // The game-over line or the legend ends the table.
            break;
        }
    }
    if lines.is_empty() {
        return Ok(None);
    }

    let has_facts = |row: &&FilledRow| row.index > facts_header.index && !row.cells.is_empty();
    let facts = rows.iter().find(has_facts).unwrap_or(facts_header);
    let mut game = facts::new_game(facts, fact_columns)?;
    lines.sort_by_key(|&(number, _)| number);
    for (expected, (number, row)) in (1..).zip(lines) {
        if number != expected {
            let complaint = format!("is round {number} where round {expected} should be");
            return Err(row.unclear(round, &complaint));
        }
        facts::replay(&mut game, row.number(guess)?).map_err(|why| row.unclear(guess, &why))?;
    }
    Ok(Some(game))
}
