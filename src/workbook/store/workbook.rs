//! [`Workbook`]: what a caller can do with the file that keeps the games.

use std::fmt;
use std::path::{Path, PathBuf};

use super::commit::commit;
use super::files::{Files, has_extension};
use super::found::{Found, Troubles};
use super::plan::{Change, Plan};
use super::{Snapshot, check, recover};
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::game::Game;
use crate::workbook::notice::Saved;
use crate::workbook::{GAME_LIMIT, LocalTime, MAX_GAMES};

/// An .xlsx file that keeps games. Its owner may leave it open and write in it.
///
/// It holds no lock between calls, and each call reads the file afresh.
///
/// # Examples
///
/// ```
/// use number_guess::{Game, Rules, Workbook};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.xlsx");
/// let mut game = Game::with_secret(Rules::FIVE_ROUNDS, 42)?;
/// assert!(game.enter("42").is_ok());
///
/// let mut workbook = Workbook::at(path);
/// workbook.save(&game)?;
/// assert_eq!(workbook.read()?.stats()[0].won, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Workbook {
    files: Files,
    /// The files as they were last read, so that the check and the save share one parse.
    found: Found,
    coach: Coach,
}

impl Workbook {
    /// The workbook at a path, which need not exist yet.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self {
            files: Files::new(path.as_ref()),
            found: Found::default(),
            coach: Coach::default(),
        }
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.files.given
    }

    /// Its table and its history, with the games that wait. It writes nothing.
    ///
    /// # Errors
    ///
    /// If there is no workbook, or it is damaged or not ours.
    pub fn read(&mut self) -> Result<Snapshot, Error> {
        let obstacle = self.look().rule_out(&self.files)?;
        let Plan {
            games, is_changed, ..
        } = Plan::new(&self.found);
        if self.found.was_deleted() {
            return Err(self.error(Problem::Deleted));
        } else if self.found.workbook.is_none() && !is_changed {
            return Err(self.error(obstacle.unwrap_or(Problem::Missing)));
        }
        let form = self.found.file().and_then(|file| file.form.clone());
        let path = self.files.given.clone();
        Ok(Snapshot { path, form, games })
    }

    /// Finds out whether a game played now could be saved. It leaves no trace.
    ///
    /// # Errors
    ///
    /// If the workbook is not ours, is damaged or full, or cannot be written.
    pub fn check(&mut self) -> Result<(), Error> {
        self.check_for_writing()?;
        if Plan::new(&self.found).games.records.len() >= MAX_GAMES {
            return Err(self.error(Problem::Full(GAME_LIMIT)));
        }
        Ok(())
    }

    /// Adds a game to the history and shows it in the table. Where the workbook cannot be replaced,
    /// the game waits beside it, and [`Saved::notices`] says so.
    ///
    /// # Errors
    ///
    /// If the game has no guess, or could be saved in neither place. See [`Error::rescued_to`].
    pub fn save(&mut self, game: &Game) -> Result<Saved, Error> {
        if !game.is_started() {
            return Err(self.error(Problem::Unclear(
                "a game without a guess cannot be saved".to_owned(),
            )));
        }
        self.check_name()?;
        // The search is done now and remembered, so that nobody waits on the lock for it.
        self.coach.review(game);
        self.commit(Change::AddGame(game, LocalTime::now()))
    }

    /// Clears the table and keeps the history. While the workbook is open, this waits as a game
    /// does.
    ///
    /// # Errors
    ///
    /// If the workbook is not ours, is damaged or cannot be written.
    pub fn reset(&mut self) -> Result<Saved, Error> {
        self.check_for_writing()?;
        self.commit(Change::ClearTable)
    }

    /// Clears the table and the history, for good.
    ///
    /// # Errors
    ///
    /// As [`Self::reset`], and if the workbook is open.
    pub fn reset_all(&mut self) -> Result<Saved, Error> {
        self.check_for_writing()?;
        // A waiting workbook that stayed behind would still show the games.
        match self
            .files
            .waiting()
            .iter()
            .find(|file| self.files.is_open(file))
        {
            Some(file) => Err(Problem::Open.at(file)),
            None => self.commit(Change::ClearAll),
        }
    }

    /// Moves in whatever waits. Returns `None` if nothing does, or the workbook is still open.
    ///
    /// # Errors
    ///
    /// If something waits and the workbook cannot take it.
    pub fn catch_up(&mut self) -> Result<Option<Saved>, Error> {
        if self.files.is_open(&self.files.real) || !self.is_behind() {
            return Ok(None);
        }
        if self.was_deleted() {
            return Err(self.error(Problem::Deleted));
        }
        self.check_for_writing()?;
        self.commit(Change::CatchUp(&[])).map(Some)
    }

    /// Brings back whatever is missing, and says in [`Saved::notices`] what came from where.
    ///
    /// A damaged or deleted workbook is put back as it was last saved, and whatever was damaged is
    /// kept as a numbered backup. Games come in from the spare, from waiting workbooks, also those
    /// left behind by a rename, and from a sync's conflict copies. Any other copy with games of its
    /// own is only named, and if that is all, [`Saved::path`] is the first such copy. It returns
    /// `None` if nothing is missing.
    ///
    /// # Errors
    ///
    /// If there is nothing to rebuild from, the file is not ours, or it is open.
    pub fn recover(&mut self) -> Result<Option<Saved>, Error> {
        recover::recover(&self.files, &mut self.found, &mut self.coach)
    }

    /// Whether something waits to go into the file, or a waiting workbook is left.
    pub fn is_behind(&mut self) -> bool {
        let has_unreadable = !self.look().with_waiting.is_empty();
        let plan = Plan::new(&self.found);
        has_unreadable || plan.is_changed || !plan.leftovers.is_empty()
    }

    /// Whether a spreadsheet program has the workbook open, or one that waits beside it.
    pub fn is_open(&self) -> bool {
        self.all_files().any(|file| self.files.is_open(&file))
    }

    /// The file that marks it as open, if any. A program that crashes leaves its marker behind.
    pub fn marker(&self) -> Option<PathBuf> {
        self.all_files().find_map(|file| self.files.marker(&file))
    }

    /// Whether the workbook is gone, and [`Self::recover`] could bring it back.
    pub fn was_deleted(&self) -> bool {
        !self.files.real.exists() && self.found.read_again(&self.files, None).0.was_deleted()
    }

    /// The file that shows the latest game: the workbook, or the one that waits for it.
    /// A damaged workbook is given too, so that it can be opened and mended.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn latest_file(&mut self) -> Result<PathBuf, Error> {
        if !self.files.waiting().is_empty() {
            self.look();
            if let Some(copy) = Plan::new(&self.found).latest_waiting {
                return Ok(copy.path.clone());
            }
        }
        if self.files.real.is_file() {
            Ok(self.files.given.clone())
        } else if self.was_deleted() {
            Err(self.error(Problem::Deleted))
        } else {
            Err(self.error(Problem::Missing))
        }
    }

    fn look(&mut self) -> Troubles {
        let troubles;
        (self.found, troubles) = self.found.read_again(&self.files, None);
        troubles
    }

    fn commit(&mut self, change: Change) -> Result<Saved, Error> {
        commit(&self.files, &mut self.found, &mut self.coach, change)
    }

    fn check_for_writing(&mut self) -> Result<(), Error> {
        if has_extension(self.path(), "xlsm") {
            return Err(self.error(Problem::Macros));
        }
        self.look().rule_out(&self.files)?;
        if let Some(file) = self.found.file() {
            file.layout().map_err(|problem| self.error(problem))?;
        }
        self.check_name()?;
        check::could_save(&self.files).map_err(|problem| self.error(problem))
    }

    fn check_name(&self) -> Result<(), Error> {
        if has_extension(self.path(), "xlsx") {
            Ok(())
        } else {
            Err(self.error(Problem::Misnamed("xlsx")))
        }
    }

    fn all_files(&self) -> impl Iterator<Item = PathBuf> {
        [self.files.real.clone()]
            .into_iter()
            .chain(self.files.waiting())
    }

    fn error(&self, problem: Problem) -> Error {
        problem.at(self.path())
    }
}

impl fmt::Debug for Workbook {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Workbook")
            .field(&self.path())
            .finish()
    }
}
