//! [`Workbook`]: the public interface for reading and saving games.

use std::fmt;
use std::path::{Path, PathBuf};

use super::commit::commit;
use super::loaded_files::{LoadedFiles, ReadErrors};
use super::names::has_extension;
use super::paths::WorkbookPaths;
use super::plan::{Change, Plan};
use super::{Snapshot, check, recover, siblings};
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::game::Game;
use crate::workbook::merge::Merge;
use crate::workbook::notice::Saved;
use crate::workbook::{DailyNumber, GAME_LIMIT, LocalTime, MAX_GAMES};

/// An .xlsx file in which games are saved. The user may edit it in a spreadsheet program, and may
/// leave it open there.
///
/// While it is open, saves go to a *waiting file* beside it, and are merged into the workbook
/// later. This value holds no lock between calls, and each call reads the files again.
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
    /// The files from the most recent read. They are kept so that a check followed by a save parses
    /// each file only once.
    loaded: LoadedFiles,
    coach: Coach,
}

impl Workbook {
    /// Creates a handle for the workbook at `path`. The file need not exist yet.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self {
            paths: WorkbookPaths::new(path.as_ref()),
            loaded: LoadedFiles::default(),
            coach: Coach::default(),
        }
    }

    /// Returns the workbook's path, as it was given to [`Self::at`].
    pub fn path(&self) -> &Path {
        &self.paths.given
    }

    /// Reads the guess table and the history, including any games in waiting files. This changes no
    /// file.
    ///
    /// # Errors
    ///
    /// Fails if there is no workbook, or if the file is damaged or is not a Number Guess workbook.
    pub fn read(&mut self) -> Result<Snapshot, Error> {
        let errors = self.reload();
        Snapshot::of(&self.paths, &self.loaded, errors)
    }

    /// Checks whether a game played now could be saved. This creates and changes no file.
    ///
    /// # Errors
    ///
    /// Fails if the file is not a Number Guess workbook, is damaged or full, or cannot be written.
    pub fn check(&mut self) -> Result<(), Error> {
        self.check_for_writing()?;
        if Plan::new(&self.loaded).games.records.len() >= MAX_GAMES {
            return Err(self.error(Problem::Full(GAME_LIMIT)));
        }
        Ok(())
    }

    /// Adds a game to the history, and shows it in the guess table.
    ///
    /// If the workbook cannot be replaced, for example because it is open, the game is saved to a
    /// waiting file beside it, and [`Saved::notices`] says so.
    ///
    /// # Errors
    ///
    /// Fails if the game has no guess, or if neither the workbook nor a waiting file could be
    /// written. See [`Error::rescued_to`].
    pub fn save(&mut self, game: &Game) -> Result<Saved, Error> {
        self.save_game(game, None)
    }

    /// Returns whether the workbook or a waiting file has had a try at this day's number.
    pub(crate) fn has_tried(&mut self, daily: DailyNumber) -> bool {
        self.reload();
        Plan::new(&self.loaded).games.has_tried(daily)
    }

    /// Saves a game. If it is a try at a day's number, `daily` says which. The save then fails with
    /// [`Problem::AlreadyTried`] unless it is the first try.
    pub(crate) fn save_game(
        &mut self,
        game: &Game,
        daily: Option<DailyNumber>,
    ) -> Result<Saved, Error> {
        if !game.is_started() {
            return Err(self.error(Problem::Unclear(
                "a game without a guess cannot be saved".to_owned(),
            )));
        }
        self.check_name()?;
        // The review's slow search runs now and is cached, so that it does not run while the lock
        // is held.
        self.coach.review(game);
        let played = LocalTime::now();
        self.commit(Change::AddGame {
            game,
            played,
            daily,
        })
    }

    /// Clears the guess table, and keeps the history.
    ///
    /// If a spreadsheet program has the workbook open, the reset is saved to a waiting file, and
    /// this returns at once.
    ///
    /// # Errors
    ///
    /// Fails if the file is not a Number Guess workbook, is damaged or cannot be written.
    pub fn reset(&mut self) -> Result<Saved, Error> {
        self.check_for_writing()?;
        self.commit(Change::ClearGuessTable)
    }

    /// Permanently clears both the guess table and the history, and deletes the routine backup
    /// `NAME.backup.xlsx`. Numbered backups are kept, and [`Saved::notices`] names them.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`Self::reset`], and also if the workbook is open.
    pub fn reset_all(&mut self) -> Result<Saved, Error> {
        self.check_for_writing()?;
        // An open waiting file cannot be removed, and would still show the cleared games.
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

    /// Brings the workbook file up to date. That merges the games and resets from the waiting
    /// files, and corrects the statistics if the owner has changed the history. Returns `None` if
    /// there is nothing to do, or if the workbook is still open.
    ///
    /// # Errors
    ///
    /// Fails if there are waiting games or resets, and the workbook cannot be read or written.
    pub fn catch_up(&mut self) -> Result<Option<Saved>, Error> {
        if self.paths.is_open(&self.paths.real) || !self.is_behind() {
            return Ok(None);
        }
        if self.was_deleted() {
            return Err(self.error(Problem::Deleted));
        }
        self.check_for_writing()?;
        self.commit(Change::Merge(&[], Merge::NewGames)).map(Some)
    }

    /// Restores a damaged or deleted workbook, and adds the games that it lacks from other copies.
    /// Returns `None` if nothing is missing. Otherwise [`Saved::notices`] says what came from
    /// where.
    ///
    /// The workbook is restored as it was last saved, and a damaged file is kept as a numbered
    /// backup. Games are added from the hidden copy of the last save, from waiting files, and from
    /// the conflicted copies that sync programs make. Any other copy that has extra games may
    /// belong to someone else, so it is only reported. [`Self::recover_from`] adds its games.
    ///
    /// # Errors
    ///
    /// Fails if there is no copy to restore from, or if the file is open or is not a Number Guess
    /// workbook.
    pub fn recover(&mut self) -> Result<Option<Saved>, Error> {
        recover::recover(&self.paths, &mut self.loaded, &mut self.coach)
    }

    /// Adds the games of `file` that this workbook has never had, and leaves `file` unchanged.
    /// The games that still wait beside `file` are included. Games that were deleted from this
    /// workbook are only reported, with [`Notice::Deleted`](crate::Notice::Deleted). Returns `None`
    /// if there is nothing to add or to report, as on a second call.
    ///
    /// # Errors
    ///
    /// Fails without writing anything if `file` is missing, damaged or not a Number Guess workbook.
    /// [`Error::path`] is then `file`. Also fails if this workbook is open or cannot be written.
    ///
    /// # Examples
    ///
    /// ```
    /// use number_guess::{Game, Rules, Workbook};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let (laptop, desktop) = (folder.path().join("a.xlsx"), folder.path().join("b.xlsx"));
    /// let mut game = Game::with_secret(Rules::FIVE_ROUNDS, 42)?;
    /// assert!(game.enter("42").is_ok());
    /// Workbook::at(&laptop).save(&game)?;
    ///
    /// let mut workbook = Workbook::at(desktop);
    /// assert!(workbook.recover_from(&laptop)?.is_some());
    /// assert!(workbook.recover_from(&laptop)?.is_none());
    /// assert_eq!(workbook.read()?.records().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recover_from(&mut self, file: impl AsRef<Path>) -> Result<Option<Saved>, Error> {
        self.merge_file(file.as_ref(), Merge::NewGames)
    }

    /// Works like [`Self::recover_from`], but also adds the games of `file` that were deleted from
    /// this workbook.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`Self::recover_from`].
    pub fn recover_deleted_from(&mut self, file: impl AsRef<Path>) -> Result<Option<Saved>, Error> {
        self.merge_file(file.as_ref(), Merge::NewAndDeletedGames)
    }

    /// Returns whether [`Self::catch_up`] has work to do. That is so if a saved change has not
    /// reached the workbook file yet, if a waiting file still exists, or if the statistics in the
    /// file no longer agree with its history.
    pub fn is_behind(&mut self) -> bool {
        let has_unreadable = !self.reload().waiting.is_empty();
        let plan = Plan::new(&self.loaded);
        has_unreadable
            || plan.is_changed
            || !plan.waiting.is_empty()
            || plan.has_outdated_stats(&mut self.coach)
    }

    /// Returns whether a spreadsheet program has the workbook, or one of its waiting files, open.
    pub fn is_open(&self) -> bool {
        self.all_files().any(|file| self.paths.is_open(&file))
    }

    /// Returns the marker file, such as `~$games.xlsx`, by which a spreadsheet program shows that
    /// it has the workbook open. A program that crashes leaves its marker behind.
    pub fn marker(&self) -> Option<PathBuf> {
        self.all_files().find_map(|file| self.paths.marker(&file))
    }

    /// Returns whether the workbook has been deleted or moved, and [`Self::recover`] could restore
    /// it.
    pub fn was_deleted(&self) -> bool {
        !self.paths.real.exists() && self.loaded.reload(&self.paths, None).0.was_deleted()
    }

    /// Returns the file in the same folder that a [deleted](Self::was_deleted) workbook has
    /// probably been renamed to, or `None` if there is no such file.
    pub fn renamed_to(&self) -> Option<PathBuf> {
        siblings::find_renamed(&self.paths, |_| true)
    }

    /// Returns whether a deleted workbook may have been renamed to `file`. That can be true of
    /// several files, because a copy cannot be told from a renamed file.
    pub fn may_be_renamed_to(&self, file: &Path) -> bool {
        let named: Option<PathBuf> = file.canonicalize().ok();
        siblings::find_renamed(&self.paths, |path| path.canonicalize().ok() == named).is_some()
    }

    /// Returns the path of the file to open to see the latest game: the workbook, or a [waiting
    /// file](Self) if that is newer. The path of a damaged workbook is returned too, so that the
    /// user can open and repair it.
    ///
    /// # Errors
    ///
    /// Fails if neither the workbook nor a waiting file exists.
    pub fn latest_file(&mut self) -> Result<PathBuf, Error> {
        self.reload();
        if let Some(copy) = Plan::new(&self.loaded).latest_waiting {
            Ok(copy.path.clone())
        } else if self.paths.real.is_file() {
            Ok(self.paths.given.clone())
        } else if self.was_deleted() {
            Err(self.error(Problem::Deleted))
        } else {
            Err(self.error(Problem::Missing))
        }
    }

    fn merge_file(&mut self, file: &Path, merge: Merge) -> Result<Option<Saved>, Error> {
        self.check_name()?;
        recover::recover_from(&self.paths, &mut self.loaded, &mut self.coach, file, merge)
    }

    fn reload(&mut self) -> ReadErrors {
        let (loaded, errors) = self.loaded.reload(&self.paths, None);
        self.loaded = loaded;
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
