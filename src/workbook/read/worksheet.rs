//! Reads the games from a worksheet: the file that a pupil plays by typing guesses into cells.
//!
//! Each game has a block of cells, called a [board]. Games are rebuilt from the hidden secrets and
//! the typed guesses. The answers that the sheet's formulas show are never read.
//!
//! [board]: crate::Worksheet::new

use calamine::{Data, DataRef};

use super::rows::{self, FilledRow};
use super::workbook_reader::check_version;
use super::{WorkbookReader, game_setup, guess_table, history};
use crate::error::Problem;
use crate::game::{Game, Rules};
use crate::text::{excerpt, printable};
use crate::workbook::Record;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::worksheet::{
    BOARD_TITLE, MARKER, MAX_BOARDS, NAME_LABEL, PLAY_TAB, SECRETS_TAB,
};

/// The columns that hold each game's rules and secret on the hidden `Secrets` sheet.
const SETUP_COLUMNS: [u16; 5] = [0, 1, 2, 3, 4];
const LONGEST_NAME: usize = 60;
const LONGEST_VALUE: usize = 20;

/// Everything that was read from a worksheet.
pub(super) struct FilledWorksheet {
    pub details: WorksheetDetails,
    /// The games in which at least one valid guess was made.
    pub records: Vec<Record>,
}

/// What a worksheet holds apart from its games: the pupil's name, the rules, and any typing
/// mistakes.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorksheetDetails {
    pub player: Option<String>,
    /// The rules of the worksheet's first game, whether or not that game was played.
    pub rules: Option<Rules>,
    /// The secret of each game on the worksheet in order, whether or not that game was played.
    pub secrets: Vec<u32>,
    pub invalid_guesses: Vec<InvalidGuess>,
    /// The name of a copy of the `Play` sheet on which the pupil has typed other guesses, if there
    /// is one. Those guesses do not count.
    pub copied_tab: Option<String>,
}

/// A value in a guess cell that cannot be played. The game stops there, and later guesses in the
/// same game are ignored.
#[derive(Clone, Debug)]
pub(crate) struct InvalidGuess {
    pub game: u32,
    pub cell: Address,
    pub value: String,
    pub reason: InvalidReason,
}

/// Why a value in a guess cell cannot be played.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InvalidReason {
    /// The cell holds text. That includes digits stored as text, which the sheet's formulas reject
    /// too.
    Text,
    NotWhole,
    OutOfRange,
    /// An earlier round of the game was left empty.
    AfterAGap,
}

/// Reads the file as a worksheet. Returns `None` if it is some other kind of workbook, which the
/// names of its sheets are nearly always enough to show.
pub(super) fn read(reader: &mut WorkbookReader) -> Result<Option<FilledWorksheet>, Problem> {
    let Some((secrets_tab, mark_row, version)) = find_marker(reader) else {
        return check_secrets_not_deleted(reader).map(|()| None);
    };
    check_version(&version)?;

    let games = unplayed_games(reader, &secrets_tab, mark_row + 2)?;
    let tabs = rows::tabs_with(reader, PLAY_TAB, |row| {
        row.has_most_of(guess_table::headings())
    })?;
    let tab = tabs.first().ok_or_else(|| {
        Problem::Unclear(format!(
            "the sheet {PLAY_TAB} is missing, or has lost its headings"
        ))
    })?;
    let mut filled = read_boards(reader, tab, &games)?;
    let has_other_games = |copy: FilledWorksheet| {
        copy.records
            .iter()
            .any(|game| !filled.records.contains(game))
    };
    filled.details.copied_tab = reader
        .tabs()
        .into_iter()
        .filter(|other| other != tab && *other != secrets_tab)
        .find(|other| read_boards(reader, other, &games).is_ok_and(has_other_games));
    Ok(Some(filled))
}

/// Looks for the text that marks a file as a worksheet. Returns the name of the `Secrets` sheet,
/// the row of that text, and the format version that it gives. Returns `None` if that sheet is
/// missing, is unreadable or does not start with the text.
fn find_marker(reader: &mut WorkbookReader) -> Option<(String, u32, String)> {
    let tab = reader.tab_named(SECRETS_TAB)?;
    let mark_in =
        |row: &FilledRow| Some((row.index, row.text(0)?.strip_prefix(MARKER)?.to_owned()));
    // The owner of an ordinary workbook may have a sheet of that name, with anything on it.
    let first_row = rows::find_map(reader, &tab, |row| Ok(Some(mark_in(row))));
    let Ok(Some(Some((row, version)))) = first_row else {
        return None;
    };
    Some((tab, row, version))
}

/// Fails if the file is a worksheet whose hidden `Secrets` sheet was deleted. Without this check,
/// the error would wrongly say that the `History` sheet is missing.
fn check_secrets_not_deleted(reader: &mut WorkbookReader) -> Result<(), Problem> {
    let Some(tab) = reader.tab_named(PLAY_TAB) else {
        return Ok(());
    };
    let board_in = |row: &FilledRow| board_number(row.text(row.cells.first()?.column)?);
    let has_boards = matches!(
        rows::find_map(reader, &tab, |row| Ok(board_in(row))),
        Ok(Some(_))
    );
    if has_boards && history::find_tab(reader)?.is_none() {
        return Err(Problem::Unclear(format!(
            "the worksheet has lost its hidden sheet {SECRETS_TAB}, which holds the secret numbers"
        )));
    }
    Ok(())
}

fn read_boards(
    reader: &mut WorkbookReader,
    tab: &str,
    games: &[Game],
) -> Result<FilledWorksheet, Problem> {
    let mut boards = BoardParser::new(games.to_vec());
    rows::for_each(reader, tab, |row| boards.read_row(row))?;
    Ok(boards.finish())
}

/// Reads the rules and the secret of each game from the `Secrets` sheet, starting at `first_row`.
///
/// Cells are found by position, and a missing game name means `five-rounds`. The text on that sheet
/// is formatted to look empty, and Gnumeric really does save it as empty in an .ods.
fn unplayed_games(
    reader: &mut WorkbookReader,
    tab: &str,
    first_row: u32,
) -> Result<Vec<Game>, Problem> {
    let mut games: Vec<Game> = Vec::new();
    rows::for_each(reader, tab, |row| {
        if row.index == first_row + games.len() as u32 && games.len() < MAX_BOARDS as usize {
            games.push(match row.get(SETUP_COLUMNS[0]) {
                Some(_) => game_setup::new_game(row, SETUP_COLUMNS)?,
                None => game_setup::new_game_with_rules(Rules::FIVE_ROUNDS, row, SETUP_COLUMNS)?,
            });
        }
        Ok(())
    })?;
    Ok(games)
}

/// The state of the worksheet parser: the games read so far, and the columns of the current one.
///
/// The parser finds each board by its title and headings, so inserted rows and columns do no harm.
struct BoardParser {
    details: WorksheetDetails,
    games: Vec<Game>,
    /// The index of the game that is being read, which is the one whose title was seen last.
    current: Option<usize>,
    /// The `Round` and `Guess` columns of the current board, once its header row has been seen.
    columns: Option<(u16, u16)>,
}

impl BoardParser {
    fn new(games: Vec<Game>) -> Self {
        Self {
            details: WorksheetDetails {
                rules: games.first().map(Game::rules),
                secrets: games.iter().map(Game::secret).collect(),
                ..WorksheetDetails::default()
            },
            games,
            current: None,
            columns: None,
        }
    }

    fn read_row(&mut self, row: &FilledRow) -> Result<(), Problem> {
        // Only the first cell of a row is checked for a title, since the pupil may have typed in
        // the others.
        let Some(first) = row.cells.first().map(|cell| cell.column) else {
            return Ok(());
        };
        if let Some(number) = row.text(first).and_then(board_number) {
            let index = number
                .checked_sub(1)
                .filter(|&index| index < self.games.len());
            let no_secret = || row.cell_error(first, "names a game that has no secret");
            self.current = Some(index.ok_or_else(no_secret)?);
            self.columns = None;
        } else if let Some(index) = self.current {
            match self.columns {
                Some(columns) => self.read_guess(index, row, columns),
                None if row.has_most_of(guess_table::headings()) => {
                    let headings = guess_table::headings();
                    self.columns = Some((row.column(headings[0])?, row.column(headings[1])?));
                }
                None => {}
            }
        } else if row.has_text(first, NAME_LABEL) {
            self.details.player = read_name(row, first + 1);
        }
        Ok(())
    }

    /// Applies the guess in `row` to the game at `index`. An invalid value or a skipped round stops
    /// that game, as it does in the sheet's own formulas.
    fn read_guess(&mut self, index: usize, row: &FilledRow, (round, guess): (u16, u16)) {
        let (game, number) = (&mut self.games[index], index as u32 + 1);
        let (Some(round), Some(value)) = (row.whole_number(round), row.get(guess)) else {
            return;
        };
        let is_blocked = self
            .details
            .invalid_guesses
            .last()
            .is_some_and(|invalid| invalid.game == number);
        if is_blocked || game.is_over() {
            return;
        }
        let is_next = round == game.rounds().len() as u32 + 1;
        let reason = match (value, row.whole_number(guess)) {
            _ if row.text(guess).is_some() => InvalidReason::Text,
            (_, Some(_)) if !is_next => InvalidReason::AfterAGap,
            (_, Some(guess)) => match game.guess(guess) {
                Ok(_) => return,
                Err(_) => InvalidReason::OutOfRange,
            },
            (DataRef::Float(float), None) if float.fract() == 0.0 => InvalidReason::OutOfRange,
            (_, None) => InvalidReason::NotWhole,
        };
        self.details.invalid_guesses.push(InvalidGuess {
            game: number,
            cell: row.address(guess),
            value: excerpt(Data::from(value.clone()).to_string().trim(), LONGEST_VALUE),
            reason,
        });
    }

    fn finish(self) -> FilledWorksheet {
        let started = (1..).zip(self.games).filter(|(_, game)| game.is_started());
        let record = |(number, game)| Record {
            number,
            played: None,
            game,
        };
        FilledWorksheet {
            details: self.details,
            records: started.map(record).collect(),
        }
    }
}

fn board_number(title: &str) -> Option<usize> {
    title.strip_prefix(BOARD_TITLE)?.parse().ok()
}

fn read_name(row: &FilledRow, column: u16) -> Option<String> {
    let value = row
        .get(column)
        .filter(|value| !matches!(value, DataRef::Error(_)))?;
    let name = printable(&Data::from(value.clone()).to_string());
    (!row.is_formula(column)).then(|| excerpt(name.trim(), LONGEST_NAME))
}
