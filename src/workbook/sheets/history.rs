//! Lays out the `History` sheet, which has one row for every game.

use super::wording::{OUTCOME, RULES_HEADINGS, SECRET};
use super::{Cell, Style, Value};
use crate::game::Game;
use crate::workbook::Record;
use crate::workbook::dates::Epoch;

/// The sheet's name. Excel does not let a user give a sheet this name, but it opens a file that has
/// such a sheet.
pub(crate) const NAME: &str = "History";
pub(crate) const NUMBER: &str = "Game";
pub(crate) const PLAYED: &str = "Played";
pub(crate) const GUESSES_USED: &str = "Guesses";
pub(crate) const HELP: &str = "Help";
pub(crate) const HELPED: &str = "Yes";

/// Returns the headings that the history has in every version of the file format.
pub(crate) fn headings() -> Vec<&'static str> {
    [&[NUMBER, PLAYED][..], &RULES_HEADINGS, &[SECRET, OUTCOME]].concat()
}

pub(crate) fn guess_heading(round: usize) -> String {
    format!("Guess {round}")
}

/// The column index of each field of the history. The owner may have moved any column, and may have
/// deleted the optional ones.
#[derive(Clone)]
pub(crate) struct Columns {
    pub number: u16,
    pub played: u16,
    /// The columns headed `Rules`, `Lowest`, `Highest`, `Rounds` and `Secret`, in that order.
    pub setup: [u16; 5],
    pub outcome: Option<u16>,
    pub guesses_used: Option<u16>,
    pub help: Option<u16>,
    /// The columns headed `Guess 1`, `Guess 2` and so on, in that order.
    pub guesses: Vec<u16>,
}

impl Columns {
    /// Returns the columns of a new workbook that holds `records`, and the heading and width of
    /// each column from left to right.
    pub fn standard(records: &[Record]) -> (Self, Vec<(String, u32)>) {
        let games = || records.iter().map(|record| &record.game);
        let rounds = games().map(|game| game.rounds().len()).fold(5, usize::max);
        let highest = games()
            .map(|game| game.rules().highest)
            .fold(1000, u32::max);
        let number = number_width(highest);

        let [rules, lowest, highest_heading, rounds_heading] = RULES_HEADINGS;
        let fixed = [
            (NUMBER, 7),
            (PLAYED, 19),
            (rules, 11),
            (lowest, number),
            (highest_heading, number.max(8)),
            (rounds_heading, 8),
            (SECRET, number),
            (OUTCOME, 9),
            (GUESSES_USED, 9),
            (HELP, 6),
        ];
        let mut header = Vec::from(fixed.map(|(heading, width)| (heading.to_owned(), width)));
        let first_guess = header.len() as u16;
        header.extend((1..=rounds).map(|round| (guess_heading(round), guess_width(highest))));
        let columns = Self {
            number: 0,
            played: 1,
            setup: [2, 3, 4, 5, 6],
            outcome: Some(7),
            guesses_used: Some(8),
            help: Some(9),
            guesses: (first_guess..header.len() as u16).collect(),
        };
        (columns, header)
    }

    /// Returns the indexes of all the columns that this program writes.
    pub fn all(&self) -> impl Iterator<Item = u16> {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            number,
            played,
            setup,
            outcome,
            guesses_used,
            help,
            ref guesses,
        } = *self;
        let optional = [outcome, guesses_used, help].into_iter().flatten();
        [number, played]
            .into_iter()
            .chain(setup)
            .chain(optional)
            .chain(guesses.iter().copied())
    }

    /// Returns whether the owner may replace this column's values with a formula. That is allowed
    /// for the game number, the outcome and the number of guesses.
    pub fn may_be_computed(&self, column: u16) -> bool {
        [Some(self.number), self.outcome, self.guesses_used].contains(&Some(column))
    }

    /// Returns the cells of one game's row, each with its column index.
    pub fn row(&self, record: &Record, epoch: Epoch) -> Vec<(u16, Cell)> {
        let (game, rules) = (&record.game, record.game.rules());
        let setup: [Value; 5] = [
            rules.name().into(),
            rules.lowest.into(),
            rules.highest.into(),
            rules.rounds.into(),
            game.secret().into(),
        ];
        let mut cells: Vec<(u16, Cell)> = Vec::with_capacity(10 + game.rounds().len());
        cells.push((self.number, plain(record.number)));
        cells.push((
            self.played,
            Cell::new(
                record.played.map(|time| time.serial_days(epoch)),
                Style::HistoryDate,
            ),
        ));
        cells.extend(self.setup.into_iter().zip(setup.map(plain)));
        cells.extend(self.derived_cells(game));
        if let Some(column) = self.help
            && game.is_helped()
        {
            cells.push((column, plain(HELPED)));
        }
        cells.extend(self.guess_cells(game));
        cells
    }

    /// Returns the cells whose values are computed from the guesses: the outcome and the number of
    /// guesses.
    pub fn derived_cells(&self, game: &Game) -> impl Iterator<Item = (u16, Cell)> + use<> {
        let outcome = self
            .outcome
            .map(|column| (column, plain(game.outcome().as_str())));
        let used = self
            .guesses_used
            .map(|column| (column, plain(game.rounds().len() as u32)));
        outcome.into_iter().chain(used)
    }

    pub fn guess_cells(&self, game: &Game) -> impl Iterator<Item = (u16, Cell)> {
        self.guesses
            .iter()
            .zip(game.rounds())
            .map(|(&column, round)| {
                let style = round
                    .swatch(game.rules())
                    .map_or(Style::HistoryCell, Style::HistoryGuess);
                (column, Cell::new(round.guess, style))
            })
    }
}

/// Returns a column width that fits any number up to `highest`.
pub(crate) fn number_width(highest: u32) -> u32 {
    highest.max(100_000).ilog10() + 2
}

/// Returns a column width that fits any guess up to `highest`, followed by a word such as `Warmer`.
pub(crate) fn guess_width(highest: u32) -> u32 {
    highest.max(1000).ilog10() + 9
}

pub(crate) fn plain(value: impl Into<Value>) -> Cell {
    Cell::new(value, Style::HistoryCell)
}
