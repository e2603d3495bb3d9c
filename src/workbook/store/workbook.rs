//! [`Workbook`]: what a caller can do with the file that keeps the games.

use std::fmt;
use std::path::{Path, PathBuf};

use super::commit::commit;
use super::loaded_files::{LoadedFiles, ReadErrors};
use super::paths::{WorkbookPaths, has_extension};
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
    paths: WorkbookPaths,
    /// The files as they were last read, so that the check and the save share one parse.
    loaded: LoadedFiles,
    coach: Coach,
}

impl Workbook {
    /// The workbook at a path, which need not exist yet.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self {
            paths: WorkbookPaths::new(path.as_ref()),
            loaded: LoadedFiles::default(),
            coach: Coach::default(),
        }
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.paths.given
    }

    /// Its table and its history, with the games that wait. It writes nothing.
    ///
    /// # Errors
    ///
    /// If there is no workbook, or it is damaged or not ours.
    pub fn read(&mut self) -> Result<Snapshot, Error> {
        let obstacle = self.reload().fail_if_fatal(&self.paths)?;
        let Plan {
            games, is_changed, ..
        } = Plan::new(&self.loaded);
        if self.loaded.was_deleted() {
            return Err(self.error(Problem::Deleted));
        } else if self.loaded.workbook.is_none() && !is_changed {
            return Err(self.error(obstacle.unwrap_or(Problem::Missing)));
        }
        let worksheet = self
            .loaded
            .parsed_workbook()
            .and_then(|file| file.worksheet.clone());
        let path = self.paths.given.clone();
        Ok(Snapshot {
            path,
            worksheet,
            games,
        })
    }

    /// Finds out whether a game played now could be saved. It leaves no trace.
    ///
    /// # Errors
    ///
    /// If the workbook is not ours, is damaged or full, or cannot be written.
    pub fn check(&mut self) -> Result<(), Error> {
        self.check_for_writing()?;
        if Plan::new(&self.loaded).games.records.len() >= MAX_GAMES {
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
        self.commit(Change::ClearGuessTable)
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
            .paths
            .waiting()
            .iter()
            .find(|file| self.paths.is_open(file))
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
        if self.paths.is_open(&self.paths.real) || !self.is_behind() {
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
        recover::recover(&self.paths, &mut self.loaded, &mut self.coach)
    }

    /// Whether something waits to go into the file, or a waiting workbook is left.
    pub fn is_behind(&mut self) -> bool {
        let has_unreadable = !self.reload().waiting.is_empty();
        let plan = Plan::new(&self.loaded);
        has_unreadable || plan.is_changed || !plan.obsolete_files.is_empty()
    }

    /// Whether a spreadsheet program has the workbook open, or one that waits beside it.
    pub fn is_open(&self) -> bool {
        self.all_files().any(|file| self.paths.is_open(&file))
    }

    /// The file that marks it as open, if any. A program that crashes leaves its marker behind.
    pub fn marker(&self) -> Option<PathBuf> {
        self.all_files().find_map(|file| self.paths.marker(&file))
    }

    /// Whether the workbook is gone, and [`Self::recover`] could bring it back.
    pub fn was_deleted(&self) -> bool {
        !self.paths.real.exists() && self.loaded.reload(&self.paths, None).0.was_deleted()
    }

    /// The file that shows the latest game: the workbook, or the one that waits for it.
    /// A damaged workbook is given too, so that it can be opened and mended.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn latest_file(&mut self) -> Result<PathBuf, Error> {
        if !self.paths.waiting().is_empty() {
            self.reload();
            if let Some(copy) = Plan::new(&self.loaded).latest_waiting {
                return Ok(copy.path.clone());
            }
        }
        if self.paths.real.is_file() {
            Ok(self.paths.given.clone())
        } else if self.was_deleted() {
            Err(self.error(Problem::Deleted))
        } else {
            Err(self.error(Problem::Missing))
        }
    }

    fn reload(&mut self) -> ReadErrors {
        let errors;
        (self.loaded, errors) = self.loaded.reload(&self.paths, None);
        errors
    }

    fn commit(&mut self, change: Change) -> Result<Saved, Error> {
        commit(&self.paths, &mut self.loaded, &mut self.coach, change)
    }

    fn check_for_writing(&mut self) -> Result<(), Error> {
        if has_extension(self.path(), "xlsm") {
            return Err(self.error(Problem::Macros));
        }
        self.reload().fail_if_fatal(&self.paths)?;
        if let Some(file) = self.loaded.parsed_workbook() {
            file.layout().map_err(|problem| self.error(problem))?;
        }
        self.check_name()?;
        check::check_can_save(&self.paths).map_err(|problem| self.error(problem))
    }

    fn check_name(&self) -> Result<(), Error> {
        if has_extension(self.path(), "xlsx") {
            Ok(())
        } else {
            Err(self.error(Problem::Misnamed("xlsx")))
        }
    }

    fn all_files(&self) -> impl Iterator<Item = PathBuf> {
        [self.paths.real.clone()]
            .into_iter()
            .chain(self.paths.waiting())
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
