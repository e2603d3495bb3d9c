//! The workbook that plays on formulas: a sheet of boards, and a very hidden sheet of secrets.

mod formulas;
mod layout;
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

/// Enough to find any number of the widest range by halving.
const MAX_ROUNDS: u32 = 30;

/// An .xlsx workbook that plays on formulas alone, and so needs no macros.
///
/// [`Workbook::read`](crate::Workbook::read) reads one that has been filled in.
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

/// Why a [`Worksheet`] cannot have the size asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorksheetError {
    /// The games are not from 1 to 100.
    #[error("a worksheet has from 1 to {MAX_BOARDS} games")]
    Games,
    /// The rules allow more than 30 rounds, or set no limit.
    #[error("a game on a worksheet has from 1 to {MAX_ROUNDS} rounds")]
    Rounds,
}

impl Worksheet {
    /// One with a board for each of `games` games. The first has the secret that
    /// [`Game::with_seed`](crate::Game::with_seed) draws from `seed`, the second that of
    /// `seed + 1`, and so on. After the largest seed comes 0.
    ///
    /// # Errors
    ///
    /// If `games` is not from 1 to 100, or the rules allow more than 30 rounds.
    pub fn new(rules: Rules, games: u32, seed: u64) -> Result<Self, WorksheetError> {
        if !(1..=MAX_BOARDS).contains(&games) {
            Err(WorksheetError::Games)
        } else if rules.last_round() > MAX_ROUNDS {
            Err(WorksheetError::Rounds)
        } else {
            Ok(Self { rules, games, seed })
        }
    }

    /// Writes it.
    ///
    /// # Errors
    ///
    /// If the name does not end in .xlsx, or the file is in the way or cannot be written.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let boards = (1..=self.games)
            .zip(seeded_games(self.rules, self.seed))
            .map(|(number, game)| Board::new(number, &game));
        export(path.as_ref(), "xlsx", overwrite, || {
            Ok(write::build_workbook(self.rules, &Vec::from_iter(boards))?)
        })
    }
}
