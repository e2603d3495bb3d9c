//! [`Snapshot`]: a read-only view of a workbook's games at one moment.

use std::fmt;
use std::path::{Path, PathBuf};

use super::disk;
use super::loaded_files::{LoadedFiles, ReadErrors};
use super::paths::WorkbookPaths;
use super::plan::Plan;
use crate::error::{Error, Problem};
use crate::game::{Game, Stats};
use crate::workbook::Record;
use crate::workbook::games::Games;
use crate::workbook::read::WorksheetDetails;
use crate::xlsx::Bytes;

/// The games of a [`Workbook`](crate::Workbook) at the moment when it was read. It includes games
/// that were saved to a waiting file because the workbook was open.
pub struct Snapshot {
    path: PathBuf,
    worksheet: Option<WorksheetDetails>,
    modified: Option<String>,
    games: Games,
}

impl Snapshot {
    /// Returns all the games in the history, in the order in which they were played. A game that
    /// was merged in from another copy may have a higher number than a game that comes after it.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> {
        let games = self.games.in_order_played().into_iter();
        games.map(|(record, _)| record)
    }

    /// Returns the game that was played last, or `None` if the history is empty.
    pub fn latest(&self) -> Option<&Record> {
        Some(self.games.latest()?.0)
    }

    /// Returns the games that count in statistics and rankings, in the order in which they were
    /// played. Those are all the games except later tries at one day's number.
    pub(crate) fn counted_records(&self) -> Vec<&Record> {
        self.games.counted_and_uncounted().0
    }

    /// Returns the line to share for the game in the guess table. Returns `None` unless that is a
    /// finished try at a day's number.
    pub fn share_line(&self) -> Option<String> {
        let (shown, (latest, entry)) = (self.games.current_game()?, self.games.latest()?);
        let is_shown =
            shown.secret() == latest.game.secret() && shown.rounds().eq(latest.game.rounds());
        let (_, later_tries) = self.games.counted_and_uncounted();
        let daily = entry.daily().filter(|_| is_shown)?;
        daily.share_line(&latest.game, later_tries.contains(&(latest, entry)))
    }

    /// Returns the game shown in the coloured guess table, or `None` if that table has been reset.
    ///
    /// # Errors
    ///
    /// Fails if the table was edited so that it no longer shows a valid game. The next save
    /// redraws it.
    pub fn table(&self) -> Result<Option<&Game>, Error> {
        match &self.games.guess_table {
            Ok(game) => Ok(game.as_ref()),
            Err(complaint) => Err(Problem::Unclear(complaint.clone()).at(&self.path)),
        }
    }

    /// Returns the statistics of the history, with one item for each set of rules. Of several tries
    /// at one day's number, only the first counts. See [`Stats::of`].
    pub fn stats(&self) -> Vec<Stats> {
        Stats::of(self.counted_records().iter().map(|record| &record.game))
    }

    /// Returns whether `game` can still be continued, in which case its secret should not be shown.
    /// That is true only of an unfinished game on a [`Worksheet`](crate::Worksheet).
    pub fn is_in_play(&self, game: &Game) -> bool {
        self.worksheet_details().is_some() && !game.is_over()
    }

    /// Returns the pupil's name, the rules and the invalid guesses if the file is a worksheet, and
    /// otherwise `None`.
    pub(crate) fn worksheet_details(&self) -> Option<&WorksheetDetails> {
        self.worksheet.as_ref()
    }

    /// Returns when a program last saved the file, in ISO 8601, if the file says so.
    pub(crate) fn modified(&self) -> Option<&str> {
        self.modified.as_deref()
    }

    /// Reads a workbook with its spare and the waiting files that have its name, from any source
    /// such as a zip. `exists` says whether the source has a file, and `read` returns its bytes.
    pub(crate) fn from_source(
        path: &Path,
        exists: impl Fn(&Path) -> bool,
        read: impl FnMut(&Path) -> Result<Bytes, Problem>,
    ) -> Result<Self, Error> {
        let paths = WorkbookPaths::new(path);
        let (loaded, errors) =
            LoadedFiles::default().read_files(&paths, paths.waiting_where(exists), "", read);
        Self::of(&paths, &loaded, errors)
    }

    /// Works like [`Self::from_source`] on the disk. Unlike
    /// [`Workbook::read`](crate::Workbook::read), it does not list the folder, which may hold the
    /// files of a whole school.
    pub(crate) fn from_disk(path: &Path) -> Result<Self, Error> {
        Self::from_source(path, Path::is_file, disk::read)
    }

    pub(super) fn of(
        paths: &WorkbookPaths,
        loaded: &LoadedFiles,
        errors: ReadErrors,
    ) -> Result<Self, Error> {
        let obstacle = errors.fail_if_fatal(paths)?;
        let Plan {
            games, is_changed, ..
        } = Plan::new(loaded);
        if loaded.was_deleted() {
            return Err(Problem::Deleted.at(&paths.given));
        } else if loaded.workbook.is_none() && !is_changed {
            return Err(obstacle.unwrap_or(Problem::Missing).at(&paths.given));
        }
        let file = loaded.parsed_workbook();
        Ok(Self {
            path: paths.given.clone(),
            worksheet: file.and_then(|file| file.worksheet.clone()),
            modified: file.and_then(|file| file.modified.clone()),
            games,
        })
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}
