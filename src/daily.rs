//! [`Daily`]: today's number, which is the same for everyone and counts only once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Problem};
use crate::game::{Game, Rules};
use crate::workbook::{DailyNumber, LocalTime, Saved, Workbook};

/// The daily game, whose secret comes from the date.
///
/// Only the first try is saved. After that the player has seen the secret, so a *replay* is
/// practice, and changes no figure.
///
/// # Examples
///
/// ```
/// use number_guess::{Daily, Rules, Workbook};
///
/// # let folder = tempfile::tempdir()?;
/// let mut workbook = Workbook::at(folder.path().join("games.xlsx"));
/// let daily = Daily::today(Rules::FIVE_ROUNDS, &mut workbook);
/// let mut game = daily.game();
/// assert!(game.enter("50").is_ok());
///
/// assert!(daily.save(&game, &mut workbook)?.is_some());
/// assert!(daily.save(&game, &mut workbook)?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Daily {
    rules: Rules,
    number: DailyNumber,
    /// Whether this try is practice. Clones share it, because a window saves on another thread.
    is_replay: Arc<AtomicBool>,
}

impl Daily {
    /// Returns today's game with these rules, and looks in the workbook for an earlier try.
    pub fn today(rules: Rules, workbook: &mut Workbook) -> Self {
        let number = DailyNumber::new(LocalTime::now().day(), rules);
        Self {
            rules,
            number,
            is_replay: Arc::new(workbook.has_tried(number).into()),
        }
    }

    /// Returns the game before its first guess.
    ///
    /// For the range 1 to 100, the seed is the date, such as 20260331. Any other range has a seed
    /// of its own, because one seed gives secrets at the same place in every range.
    pub fn game(&self) -> Game {
        let range_seed: u32 = match self.number.range {
            (1, 100) => 0,
            (lowest, highest) => crc32fast::hash(format!("{lowest} {highest}").as_bytes()),
        };
        let seed = u64::from(range_seed) << 32 | self.number.date_digits();
        Game::with_seed(self.rules, seed)
    }

    /// Returns whether this try is practice, because the workbook has an earlier one. That is known
    /// when the game starts, or else once [`Self::save`] finds that another window was first.
    pub fn is_replay(&self) -> bool {
        self.is_replay.load(Ordering::Relaxed)
    }

    /// Saves the game as [`Workbook::save`] does, if it is the first try. Returns `None` for a
    /// replay.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`Workbook::save`].
    pub fn save(&self, game: &Game, workbook: &mut Workbook) -> Result<Option<Saved>, Error> {
        if self.is_replay() {
            return Ok(None);
        }
        match workbook.save_game(game, Some(self.number)) {
            Err(error) if matches!(error.problem, Problem::AlreadyTried) => {
                self.is_replay.store(true, Ordering::Relaxed);
                Ok(None)
            }
            saved => saved.map(Some),
        }
    }

    /// Returns the line that the player can share, or `None` if the game is unfinished.
    pub fn share_line(&self, game: &Game) -> Option<String> {
        self.number.share_line(game, self.is_replay())
    }
}
