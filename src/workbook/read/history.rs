//! Reads the games of the history, among whatever else its owner has put on that sheet.

use super::layout::Layout;
use super::rows::{self, FilledRow};
use super::{Package, facts};
use crate::error::Problem;
use crate::game::{Game, Outcome};
use crate::text::excerpt;
use crate::workbook::dates::{Epoch, LocalTime};
use crate::workbook::sheets::history::{
    self, Columns, GUESSES_USED, HELP, HELPED, NAME, NUMBER, PLAYED,
};
use crate::workbook::sheets::wording::OUTCOME;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, Record};

/// The sheet that has the history's headings, whatever it is called.
pub(super) fn find_tab(package: &mut Package) -> Result<Option<String>, Problem> {
    let headings = history::headings();
    // `Game` has most of these headings too, but no guesses beside them.
    let is_header = |row: &FilledRow| {
        row.has_most_of(&headings) && row.has_most_of(&[NUMBER, PLAYED, &history::guess_heading(1)])
    };
    match &rows::tabs_with(package, NAME, is_header)?[..] {
        [first, second, ..] => Err(Problem::Unclear(format!(
            "the sheets {} and {} both hold a history, so one of them needs other headings",
            excerpt(first, 40),
            excerpt(second, 40)
        ))),
        tabs => Ok(tabs.first().cloned()),
    }
}

pub(super) fn missing() -> Problem {
    Problem::NoTable(format!(
        "the sheet {NAME} is missing, or has lost its headings"
    ))
}

/// Every game, in the order of their numbers however the rows were sorted, and where they stand.
pub(super) fn read(package: &mut Package, tab: &str) -> Result<(Vec<Record>, Layout), Problem> {
    let epoch = package.epoch();
    let headings = history::headings();
    let layout = rows::find(package, tab, |row| {
        let columns = row
            .has_most_of(&headings)
            .then(|| find_columns(row))
            .transpose()?;
        Ok(columns.map(|columns| Layout::new(tab, row, columns, epoch)))
    })?;
    let mut layout = layout.ok_or_else(missing)?;
    let mut records: Vec<Record> = Vec::new();
    rows::each(package, tab, |row| {
        match record(row, &layout.columns, epoch) {
            Ok(record) => {
                layout.note_game(row, &record.game);
                records.push(record);
            }
            Err(problem) if looks_like_a_game(row, &layout.columns, epoch) => return Err(problem),
            Err(_) => layout.note_owners_cells(row),
        }
        if records.len() > MAX_GAMES {
            Err(Problem::TooLarge(GAME_LIMIT))
        } else {
            Ok(())
        }
    })?;
    records.sort_by_key(|record| record.number);
    Ok((records, layout))
}

fn find_columns(header: &FilledRow) -> Result<Columns, Problem> {
    let mut guesses = vec![header.column(&history::guess_heading(1))?];
    let next_heading = |guesses: &[u16]| history::guess_heading(guesses.len() + 1);
    while header
        .columns_saying(&next_heading(&guesses))
        .next()
        .is_some()
    {
        guesses.push(header.column(&next_heading(&guesses))?);
    }
    for column in header.run_around(guesses[guesses.len() - 1]) {
        let heading: String = rows::letters(header.text(column).unwrap_or_default()).collect();
        let round = heading
            .strip_prefix("guess")
            .and_then(|round| round.parse::<usize>().ok());
        if let Some(round) = round.filter(|&round| round > guesses.len()) {
            let complaint = format!(
                "is Guess {round}, but {} is missing",
                next_heading(&guesses)
            );
            return Err(header.unclear(column, &complaint));
        }
    }
    let optional = |heading: &str| header.columns_saying(heading).next();
    Ok(Columns {
        number: header.column(NUMBER)?,
        played: header.column(PLAYED)?,
        facts: facts::columns(header)?,
        outcome: optional(OUTCOME),
        guesses_used: optional(GUESSES_USED),
        help: optional(HELP),
        guesses,
    })
}

fn record(row: &FilledRow, columns: &Columns, epoch: Epoch) -> Result<Record, Problem> {
    let number = row.number(columns.number)?;
    let played = date(row, columns, epoch).ok_or_else(|| {
        row.not_a(
            columns.played,
            "a date that reads only one way, like 2026-03-31 14:05",
        )
    })?;
    let mut game = facts::new_game(row, columns.facts)?;
    let last = columns
        .guesses
        .iter()
        .rposition(|&column| row.get(column).is_some())
        .unwrap_or(0);
    for &column in &columns.guesses[..=last] {
        if game.is_over() && row.whole_number(column).is_none() {
            // A note in a cell that the game did not need.
            continue;
        }
        facts::replay(&mut game, row.number(column)?).map_err(|why| row.unclear(column, &why))?;
    }
    if columns.help.is_some_and(|column| row.says(column, HELPED)) {
        game.mark_helped();
    }
    check_whole(row, columns, &game)?;
    Ok(Record {
        number,
        played: Some(played),
        game,
    })
}

fn date(row: &FilledRow, columns: &Columns, epoch: Epoch) -> Option<LocalTime> {
    LocalTime::read(row.get(columns.played)?, epoch)
}

/// A finished game that runs out of columns has lost guesses to a deleted or renamed one, and must
/// not quietly become unfinished. This is all that the outcome is read for.
fn check_whole(row: &FilledRow, columns: &Columns, game: &Game) -> Result<(), Problem> {
    let ran_out = !game.is_over() && game.rounds().len() == columns.guesses.len();
    let says_finished = |column: u16| {
        row.says(column, Outcome::Won.as_str()) || row.says(column, Outcome::Lost.as_str())
    };
    match columns.outcome {
        Some(column) if ran_out && says_finished(column) => {
            let next = history::guess_heading(columns.guesses.len() + 1);
            Err(row.unclear(
                column,
                &format!("says the game was finished, but the column {next} is missing"),
            ))
        }
        _ => Ok(()),
    }
}

/// Tells a broken game from the owner's title, note or total, by how many signs of a game it has.
/// A formula is no sign, since totals are made of them.
fn looks_like_a_game(row: &FilledRow, columns: &Columns, epoch: Epoch) -> bool {
    let [rules, lowest, highest, ..] = columns.facts;
    let is_number = |column: u16| !row.is_formula(column) && row.whole_number(column).is_some();
    let names_rules = facts::named_rules(row, rules).is_some();
    let names_outcome = |column: u16| {
        Outcome::ALL
            .iter()
            .any(|outcome| row.says(column, outcome.as_str()))
    };
    let signs = [
        is_number(columns.number),
        !row.is_formula(columns.played)
            && date(row, columns, epoch).is_some_and(LocalTime::is_this_century),
        names_rules,
        is_number(lowest) && is_number(highest),
        columns.outcome.is_some_and(names_outcome),
        is_number(columns.guesses[0]),
    ];
    let count = signs.into_iter().filter(|&sign| sign).count();
    count >= 3 || (count == 2 && names_rules && is_number(columns.number))
}
