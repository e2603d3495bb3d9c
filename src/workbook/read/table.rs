//! Reads the game in the table on `Game`, from its rules, its secret and its guesses.

use super::rows::{self, FilledRow};
use super::{Package, Survey, facts, legacy};
use crate::error::Problem;
use crate::game::{Game, Rules, Status};
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::wording::RULES_HEADINGS;

/// `Round`, `Guess` and `Status`.
pub(super) fn headings() -> &'static [&'static str] {
    Rules::TEN_TRIES.headings()
}

/// The game, or `None` if the table is empty. It looks only at the cells where we put a value.
/// The macro workbook and older formats have no record of those, and there it looks at all.
pub(super) fn read(package: &mut Package, tab: &str) -> Result<Option<Game>, Problem> {
    let survey = Survey::of(
        package,
        tab.to_owned(),
        Hidden::DRAWN_ON_GAME,
        &legacy::GAME,
    )?;
    let among_all = |package: &mut Package| read_among(package, tab, |_| true);
    match survey.places() {
        // The record does not follow a column that was moved.
        Some(places) => read_among(package, tab, |cell| places.contains(&cell))
            .or_else(|problem| among_all(package).map_err(|_| problem)),
        None => among_all(package),
    }
}

fn read_among(
    package: &mut Package,
    tab: &str,
    is_ours: impl Fn(Address) -> bool + Copy,
) -> Result<Option<Game>, Problem> {
    let (header_row, columns) = rows::header_among(package, tab, headings(), is_ours, |header| {
        let [round, guess, status] = [0, 1, 2].map(|index| header.column(headings()[index]));
        Ok((
            header.index,
            Columns {
                round: round?,
                guess: guess?,
                status: status?,
            },
        ))
    })?;
    let (facts_row, fact_columns) =
        rows::header_among(package, tab, &RULES_HEADINGS, is_ours, |header| {
            Ok((header.index, facts::columns(header)?))
        })?;

    let mut start: Option<Result<Game, Problem>> = None;
    let mut lines: Vec<Line> = Vec::new();
    rows::find(package, tab, |row| {
        let row = &row.only(is_ours);
        if start.is_none() && row.index > facts_row && !row.cells.is_empty() {
            start = Some(facts::new_game(row, fact_columns));
        } else if columns.hold_a_round(row) {
            lines.push(Line {
                row: row.index,
                round: row.number(columns.round)?,
                guess: row.number(columns.guess)?,
            });
        } else if row.index > header_row && row.get(columns.round).is_some() {
            // The game-over line or the legend, which end the table.
            return Ok(Some(()));
        }
        Ok(None)
    })?;
    if lines.is_empty() {
        return Ok(None);
    }

    let unclear = |row: u32, column: u16, complaint: &str| {
        rows::unclear(tab, Address { row, column }, complaint)
    };
    let mut game =
        start.unwrap_or_else(|| Err(unclear(facts_row + 1, fact_columns[0], "is empty")))?;
    lines.sort_by_key(|line| line.round);
    for (expected, line) in (1..).zip(lines) {
        if line.round != expected {
            let complaint = format!("is round {} where round {expected} should be", line.round);
            return Err(unclear(line.row, columns.round, &complaint));
        }
        facts::replay(&mut game, line.guess)
            .map_err(|why| unclear(line.row, columns.guess, &why))?;
    }
    Ok(Some(game))
}

struct Columns {
    round: u16,
    guess: u16,
    status: u16,
}

impl Columns {
    /// Two of the three are enough, so that a spoilt cell is reported and not passed over.
    fn hold_a_round(&self, row: &FilledRow) -> bool {
        let signs = [
            row.whole_number(self.round).is_some(),
            row.whole_number(self.guess).is_some(),
            Status::ALL
                .iter()
                .any(|status| row.says(self.status, status.as_str())),
        ];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}

struct Line {
    row: u32,
    round: u32,
    guess: u32,
}
