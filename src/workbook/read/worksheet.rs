//! Reads a filled worksheet from its secrets and its typed guesses, never from its answers.

use calamine::{Data, DataRef};

use super::package::check_version;
use super::rows::{self, FilledRow};
use super::{Package, facts, history, table};
use crate::error::Problem;
use crate::game::{Game, Rules};
use crate::text::{excerpt, printable};
use crate::workbook::Record;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::worksheet::{
    BOARD_TITLE, MARK, MAX_BOARDS, NAME_LABEL, PLAY_TAB, SECRETS_TAB,
};

/// The columns of the rules and the secret, on the sheet of secrets.
const FACTS: [u16; 5] = [0, 1, 2, 3, 4];
const LONGEST_NAME: usize = 60;
const LONGEST_ENTRY: usize = 20;

pub(super) struct Filled {
    pub form: Form,
    /// The boards that have a guess.
    pub records: Vec<Record>,
}

/// What a worksheet holds besides its games.
#[derive(Clone, Default)]
pub(crate) struct Form {
    pub player: Option<String>,
    /// Those of its first board, played or not.
    pub rules: Option<Rules>,
    pub slips: Vec<Slip>,
    /// A copy of the sheet of boards that has guesses of its own, which do not count.
    pub copied_tab: Option<String>,
}

/// An entry that holds up its game. Whatever stands below it does not count either.
#[derive(Clone)]
pub(crate) struct Slip {
    pub game: u32,
    pub cell: Address,
    pub entry: String,
    pub fault: Fault,
}

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// Even if it is all digits.
    Text,
    NotWhole,
    OutOfRange,
    AfterAGap,
}

/// `None` if the workbook is no worksheet, which the names of its tabs nearly always tell.
pub(super) fn read(package: &mut Package) -> Result<Option<Filled>, Problem> {
    let Some((secrets_tab, mark_row, version)) = find_mark(package) else {
        return refuse_lone_boards(package).map(|()| None);
    };
    check_version(&version)?;

    let games = unplayed_games(package, &secrets_tab, mark_row + 2)?;
    let tabs = rows::tabs_with(package, PLAY_TAB, |row| row.has_most_of(table::headings()))?;
    let tab = tabs.first().ok_or_else(|| {
        Problem::Unclear(format!(
            "the sheet {PLAY_TAB} is missing, or has lost its headings"
        ))
    })?;
    let mut filled = read_boards(package, tab, &games)?;
    let has_other_games = |copy: Filled| {
        copy.records
            .iter()
            .any(|game| !filled.records.contains(game))
    };
    filled.form.copied_tab = package
        .tabs()
        .into_iter()
        .filter(|other| other != tab && *other != secrets_tab)
        .find(|other| read_boards(package, other, &games).is_ok_and(has_other_games));
    Ok(Some(filled))
}

/// The sheet of secrets, the row of our mark on it, and the format that the mark names.
fn find_mark(package: &mut Package) -> Option<(String, u32, String)> {
    let tab = package.tab_named(SECRETS_TAB)?;
    let mark_in = |row: &FilledRow| Some((row.index, row.text(0)?.strip_prefix(MARK)?.to_owned()));
    // The owner of an ordinary workbook may have a sheet of that name, with anything on it.
    let (row, version) = rows::find(package, &tab, |row| Ok(Some(mark_in(row)))).ok()???;
    Some((tab, row, version))
}

/// Boards without their secrets would otherwise pass for a workbook that has lost its history.
fn refuse_lone_boards(package: &mut Package) -> Result<(), Problem> {
    let Some(tab) = package.tab_named(PLAY_TAB) else {
        return Ok(());
    };
    let board_in = |row: &FilledRow| board_number(row.text(row.cells.first()?.column)?);
    let has_boards = matches!(
        rows::find(package, &tab, |row| Ok(board_in(row))),
        Ok(Some(_))
    );
    if has_boards && history::find_tab(package)?.is_none() {
        return Err(Problem::Unclear(format!(
            "the worksheet has lost its hidden sheet {SECRETS_TAB}, which holds the secret numbers"
        )));
    }
    Ok(())
}

fn read_boards(package: &mut Package, tab: &str, games: &[Game]) -> Result<Filled, Problem> {
    let mut boards = Boards::new(games.to_vec());
    rows::each(package, tab, |row| boards.read(row))?;
    Ok(boards.finish())
}

/// By position, and as `five-rounds` unless a row says otherwise. The words on this sheet are
/// formatted to look empty, and Gnumeric saves them in an .ods as they look.
fn unplayed_games(package: &mut Package, tab: &str, first_row: u32) -> Result<Vec<Game>, Problem> {
    let mut games: Vec<Game> = Vec::new();
    rows::each(package, tab, |row| {
        if row.index == first_row + games.len() as u32 && games.len() < MAX_BOARDS as usize {
            games.push(match row.get(FACTS[0]) {
                Some(_) => facts::new_game(row, FACTS)?,
                None => facts::new_game_of(Rules::FIVE_ROUNDS, row, FACTS)?,
            });
        }
        Ok(())
    })?;
    Ok(games)
}

/// Follows the sheet downwards by its titles and headings, so inserted rows and columns do no harm.
struct Boards {
    form: Form,
    games: Vec<Game>,
    /// The index of the game whose title came last.
    current: Option<usize>,
    /// Those of `Round` and `Guess` in its table.
    columns: Option<(u16, u16)>,
}

impl Boards {
    fn new(games: Vec<Game>) -> Self {
        Self {
            form: Form {
                rules: games.first().map(Game::rules),
                ..Form::default()
            },
            games,
            current: None,
            columns: None,
        }
    }

    fn read(&mut self, row: &FilledRow) -> Result<(), Problem> {
        // Only the first cell of a row is sure not to be the player's.
        let Some(first) = row.cells.first().map(|cell| cell.column) else {
            return Ok(());
        };
        if let Some(number) = row.text(first).and_then(board_number) {
            let index = number
                .checked_sub(1)
                .filter(|&index| index < self.games.len());
            let no_secret = || row.unclear(first, "names a game that has no secret");
            self.current = Some(index.ok_or_else(no_secret)?);
            self.columns = None;
        } else if let Some(index) = self.current {
            match self.columns {
                Some(columns) => self.play(index, row, columns),
                None if row.has_most_of(table::headings()) => {
                    let headings = table::headings();
                    self.columns = Some((row.column(headings[0])?, row.column(headings[1])?));
                }
                None => {}
            }
        } else if row.says(first, NAME_LABEL) {
            self.form.player = name(row, first + 1);
        }
        Ok(())
    }

    /// As on the sheet, a gap or a bad value holds up its round and all those below it.
    fn play(&mut self, index: usize, row: &FilledRow, (round, guess): (u16, u16)) {
        let (game, number) = (&mut self.games[index], index as u32 + 1);
        let (Some(round), Some(entry)) = (row.whole_number(round), row.get(guess)) else {
            return;
        };
        let is_held_up = self
            .form
            .slips
            .last()
            .is_some_and(|slip| slip.game == number);
        if is_held_up || game.is_over() {
            return;
        }
        let is_next = round == game.rounds().len() as u32 + 1;
        let fault = match (entry, row.whole_number(guess)) {
            _ if row.text(guess).is_some() => Fault::Text,
            (_, Some(_)) if !is_next => Fault::AfterAGap,
            (_, Some(guess)) => match game.guess(guess) {
                Ok(_) => return,
                Err(_) => Fault::OutOfRange,
            },
            (DataRef::Float(float), None) if float.fract() == 0.0 => Fault::OutOfRange,
            (_, None) => Fault::NotWhole,
        };
        self.form.slips.push(Slip {
            game: number,
            cell: row.address(guess),
            entry: excerpt(Data::from(entry.clone()).to_string().trim(), LONGEST_ENTRY),
            fault,
        });
    }

    fn finish(self) -> Filled {
        let started = (1..).zip(self.games).filter(|(_, game)| game.is_started());
        let record = |(number, game)| Record {
            number,
            played: None,
            game,
        };
        Filled {
            form: self.form,
            records: started.map(record).collect(),
        }
    }
}

fn board_number(title: &str) -> Option<usize> {
    title.strip_prefix(BOARD_TITLE)?.parse().ok()
}

fn name(row: &FilledRow, column: u16) -> Option<String> {
    let value = row
        .get(column)
        .filter(|value| !matches!(value, DataRef::Error(_)))?;
    let name = printable(&Data::from(value.clone()).to_string());
    (!row.is_formula(column)).then(|| excerpt(name.trim(), LONGEST_NAME))
}
