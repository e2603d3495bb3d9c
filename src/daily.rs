//! [`Daily`]: today's number, which is the same for everyone and counts only once.

use crate::error::Error;
use crate::game::{Game, Rules};
use crate::workbook::{LocalTime, Saved, Workbook};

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
    started: LocalTime,
    is_replay: bool,
}

impl Daily {
    /// Returns today's game with these rules, and looks in the workbook for an earlier try.
    pub fn today(rules: Rules, workbook: &mut Workbook) -> Self {
        let mut daily = Self {
            rules,
            started: LocalTime::now(),
            is_replay: false,
        };
        daily.is_replay = daily.is_saved_in(workbook);
        daily
    }

    /// Returns the game before its first guess.
    pub fn game(&self) -> Game {
        Game::with_seed(self.rules, self.started.daily_seed())
    }

    /// Returns the game's date, as in `2026-03-03`. It stays the same if the game goes past
    /// midnight.
    pub fn date(&self) -> String {
        self.started.date()
    }

    /// Returns whether the workbook already had a try at this number when the game started.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Saves the game as [`Workbook::save`] does, if it is the first try. Returns `None` for a
    /// replay, and also if another window has saved a try since this game started.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`Workbook::save`].
    pub fn save(&self, game: &Game, workbook: &mut Workbook) -> Result<Option<Saved>, Error> {
        if self.is_replay || self.is_saved_in(workbook) {
            return Ok(None);
        }
        workbook.save_game(game, Some(&self.date())).map(Some)
    }

    /// Returns the line that the player can share, or `None` if the game is unfinished.
    pub fn share_line(&self, game: &Game) -> Option<String> {
        let replay = if self.is_replay { " (replay)" } else { "" };
        game.is_over()
            .then(|| game.share_line(&self.date()) + replay)
    }

    /// Returns whether the workbook records that the daily game of this date and range has been
    /// played. Returns `false` if the workbook cannot be read, and leaves that error for the save
    /// to report.
    fn is_saved_in(&self, workbook: &mut Workbook) -> bool {
        workbook
            .read()
            .is_ok_and(|snapshot| snapshot.has_played_daily(&self.date(), self.rules))
    }
}
