//! Reads the games from the `History` sheet, and skips whatever else the owner has put there.

use rustc_hash::FxHashSet;

use super::history_layout::HistoryLayout;
use super::rows::{self, FilledRow};
use super::{WorkbookReader, game_setup};
use crate::error::Problem;
use crate::game::{Game, Outcome};
use crate::text::excerpt;
use crate::workbook::dates::{Epoch, LocalTime};
use crate::workbook::sheets::history::{
    self, Columns, GUESSES_USED, HELP, HELPED, NAME, NUMBER, PLAYED,
};
use crate::workbook::sheets::wording::OUTCOME;
use crate::workbook::stamp::Stamp;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, Record};

/// Returns the name of the sheet that has the history's headings, since the owner may have renamed
/// it. Returns `None` if no sheet has them, and fails if several sheets could be the history.
pub(super) fn find_tab(reader: &mut WorkbookReader) -> Result<Option<String>, Problem> {
    let headings = history::headings();
    // The `Game` sheet has most of these headings too, so this also looks for those that only the
    // history has.
    let is_header = |row: &FilledRow| {
        row.has_most_of(&headings) && row.has_most_of(&[NUMBER, PLAYED, &history::guess_heading(1)])
    };
    match &rows::tabs_with(reader, NAME, is_header)?[..] {
        [first, second, ..] => Err(Problem::Unclear(format!(
            "the sheets {} and {} both hold a history, so one of them needs other headings",
            excerpt(first, 40),
            excerpt(second, 40)
        ))),
        tabs => Ok(tabs.first().cloned()),
    }
}

pub(super) fn missing_sheet_error() -> Problem {
    Problem::MissingHeadings(format!(
        "the sheet {NAME} is missing, or has lost its headings"
    ))
}

/// Reads the history sheet. Returns its games ordered by game number, however the rows are sorted,
/// and a description of where everything is on the sheet.
///
/// `stamp` shows which games the owner has corrected since the last save, so that their colours can
/// be put right.
pub(super) fn read(
    reader: &mut WorkbookReader,
    tab: &str,
    stamp: Option<&Stamp>,
) -> Result<(Vec<Record>, HistoryLayout), Problem> {
    let epoch = reader.epoch();
    let headings = history::headings();
    let layout = rows::find_map(reader, tab, |row| {
        let columns = row
            .has_most_of(&headings)
            .then(|| find_columns(row))
            .transpose()?;
        Ok(columns.map(|columns| HistoryLayout::new(tab, row, columns, epoch)))
    })?;
    let mut layout = layout.ok_or_else(missing_sheet_error)?;
    let saved: FxHashSet<u32> = stamp
        .iter()
        .flat_map(|stamp| &stamp.ledger.present)
        .map(|entry| entry.row.checksum)
        .collect();
    let is_corrected = |record: &Record| {
        stamp.is_some_and(|stamp| record.number > stamp.forgotten_up_to)
            && !saved.contains(&record.key().checksum)
    };
    let mut records: Vec<Record> = Vec::new();
    rows::for_each(reader, tab, |row| {
        match read_record(row, &layout.columns, epoch) {
            Ok(record) => {
                layout.add_game_row(row, &record.game, is_corrected(&record));
                records.push(record);
            }
            Err(problem) if looks_like_a_game(row, &layout.columns, epoch) => return Err(problem),
            Err(_) => layout.add_owner_cells(row),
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

/// Finds the history's columns by their headings. Fails if a required heading is missing or
/// repeated.
fn find_columns(header: &FilledRow) -> Result<Columns, Problem> {
    let mut guesses = vec![header.column(&history::guess_heading(1))?];
    let next_heading = |guesses: &[u16]| history::guess_heading(guesses.len() + 1);
    while header
        .columns_with_text(&next_heading(&guesses))
        .next()
        .is_some()
    {
        guesses.push(header.column(&next_heading(&guesses))?);
    }
    for column in header.filled_run_around(guesses[guesses.len() - 1]) {
        let heading: String =
            rows::comparable_letters(header.text(column).unwrap_or_default()).collect();
        let round = heading
            .strip_prefix("guess")
            .and_then(|round| round.parse::<usize>().ok());
        if let Some(round) = round.filter(|&round| round > guesses.len()) {
            let complaint = format!(
                "is Guess {round}, but {} is missing",
                next_heading(&guesses)
            );
            return Err(header.cell_error(column, &complaint));
        }
    }
    let optional = |heading: &str| header.columns_with_text(heading).next();
    Ok(Columns {
        number: header.column(NUMBER)?,
        played: header.column(PLAYED)?,
        setup: game_setup::columns(header)?,
        outcome: optional(OUTCOME),
        guesses_used: optional(GUESSES_USED),
        help: optional(HELP),
        guesses,
    })
}

fn read_record(row: &FilledRow, columns: &Columns, epoch: Epoch) -> Result<Record, Problem> {
    let number = row.number(columns.number)?;
    let played = date(row, columns, epoch).ok_or_else(|| {
        row.unexpected_value(
            columns.played,
            "a date that reads only one way, like 2026-03-31 14:05",
        )
    })?;
    let mut game = game_setup::new_game(row, columns.setup)?;
    let last = columns
        .guesses
        .iter()
        .rposition(|&column| row.get(column).is_some())
        .unwrap_or(0);
    for &column in &columns.guesses[..=last] {
        if game.is_over() && row.whole_number(column).is_none() {
            // The owner may write text in the guess cells after the end of a game.
            continue;
        }
        game_setup::replay(&mut game, row.number(column)?)
            .map_err(|why| row.cell_error(column, &why))?;
    }
    if columns
        .help
        .is_some_and(|column| row.has_text(column, HELPED))
    {
        game.mark_helped();
    }
    check_no_guess_column_is_missing(row, columns, &game)?;
    Ok(Record {
        number,
        played: Some(played),
        game,
    })
}

fn date(row: &FilledRow, columns: &Columns, epoch: Epoch) -> Option<LocalTime> {
    LocalTime::read(row.get(columns.played)?, epoch)
}

/// Fails if a row's outcome says that the game was finished, but its guesses run out with the last
/// guess column.
///
/// The owner has then deleted or renamed a guess column, and the game must not silently become
/// unfinished.
fn check_no_guess_column_is_missing(
    row: &FilledRow,
    columns: &Columns,
    game: &Game,
) -> Result<(), Problem> {
    let ran_out = !game.is_over() && game.rounds().len() == columns.guesses.len();
    let says_finished = |column: u16| {
        row.has_text(column, Outcome::Won.as_str()) || row.has_text(column, Outcome::Lost.as_str())
    };
    match columns.outcome {
        Some(column) if ran_out && says_finished(column) => {
            let next = history::guess_heading(columns.guesses.len() + 1);
            Err(row.cell_error(
                column,
                &format!("says the game was finished, but the column {next} is missing"),
            ))
        }
        _ => Ok(()),
    }
}

/// Returns whether a row that could not be read was meant to be a game, and is not the owner's
/// title, comment or total.
///
/// It counts how many cells hold what a game's row would hold. Formulas do not count, because a row
/// of totals is made of them.
fn looks_like_a_game(row: &FilledRow, columns: &Columns, epoch: Epoch) -> bool {
    let [rules, lowest, highest, ..] = columns.setup;
    let is_number = |column: u16| !row.is_formula(column) && row.whole_number(column).is_some();
    let names_rules = game_setup::named_rules(row, rules).is_some();
    let names_outcome = |column: u16| {
        Outcome::ALL
            .iter()
            .any(|outcome| row.has_text(column, outcome.as_str()))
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
