//! The worksheet: a file that is played by typing into cells, and answers with formulas. It has a
//! `Play` sheet with a board for each game, and a hidden `Secrets` sheet.

mod formulas;
mod layout;
mod typical;
mod wording;
mod write;

use std::path::Path;

use layout::Board;

use super::secrets::seeded_games;
use crate::error::Error;
use crate::game::Rules;
use crate::workbook::Overwrite;
use crate::workbook::sheets::worksheet::MAX_BOARDS;
use crate::workbook::store::export;

/// The most rounds on a board. This is enough to find any number in the widest range by halving.
const MAX_ROUNDS: u32 = 30;

/// An .xlsx file that is played by typing guesses into cells. Formulas give the clues, so it needs
/// no macros.
///
/// [`Workbook::read`](crate::Workbook::read) can read a worksheet that has been filled in.
///
/// # Examples
///
/// ```
/// use number_guess::{Overwrite, Rules, Worksheet};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("class.xlsx");
/// Worksheet::new(Rules::FIVE_ROUNDS, 10, 2026)?.write(path, Overwrite::Never)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Worksheet {
    rules: Rules,
    games: u32,
    seed: u64,
}

/// The reason why a [`Worksheet`] cannot have the requested size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorksheetError {
    /// The number of games is not from 1 to 100.
    #[error("a worksheet has from 1 to {MAX_BOARDS} games")]
    Games,
    /// The rules allow more than 30 rounds, or set no limit.
    #[error("a game on a worksheet has from 1 to {MAX_ROUNDS} rounds")]
    Rounds,
}

impl Worksheet {
    /// Creates a worksheet for `games` games. Each game gets its own block of cells, called a
    /// board.
    ///
    /// The first game has the secret that [`Game::with_seed`](crate::Game::with_seed) draws from
    /// `seed`. The second game uses `seed + 1`, and so on. The seed wraps to 0 after `u64::MAX`.
    ///
    /// # Errors
    ///
    /// Fails if `games` is not from 1 to 100, or if the rules allow more than 30 rounds.
    pub fn new(rules: Rules, games: u32, seed: u64) -> Result<Self, WorksheetError> {
        if !(1..=MAX_BOARDS).contains(&games) {
            Err(WorksheetError::Games)
        } else if rules.last_round() > MAX_ROUNDS {
            Err(WorksheetError::Rounds)
        } else {
            Ok(Self { rules, games, seed })
        }
    }

    /// Creates a worksheet with a random seed whose secrets are typical, so that any two such
    /// worksheets are about equally hard. On them, halving wins and wastes as much as it does on
    /// average, both with and without `Warmer` and `Colder`.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`Self::new`].
    pub fn for_lesson(rules: Rules, games: u32) -> Result<Self, WorksheetError> {
        let mut worksheet = Self::new(rules, games, 0)?;
        worksheet.seed = typical::draw_seed(rules, games as usize);
        Ok(worksheet)
    }

    /// Returns the seed from which the secrets are drawn.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Writes the worksheet to `path`.
    ///
    /// # Errors
    ///
    /// Fails if the name does not end in .xlsx, if the file exists and may not be replaced, or if
    /// it is open or cannot be written.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let boards = (1..=self.games)
            .zip(seeded_games(self.rules, self.seed))
            .map(|(number, game)| Board::new(number, &game));
        export(path.as_ref(), "xlsx", overwrite, || {
            write::build_workbook(self.rules, &Vec::from_iter(boards))
        })
    }
}
