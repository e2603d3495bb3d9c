//! Everything that a workbook holds at one moment, with what waits to go into it.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Problem};
use crate::game::{Game, Stats};
use crate::workbook::Record;
use crate::workbook::games::Games;
use crate::workbook::read::{SavedFile, WorksheetDetails};
use crate::xlsx::Bytes;

/// The games of a [`Workbook`](crate::Workbook), those that wait for it to be closed included.
pub struct Snapshot {
    pub(super) path: PathBuf,
    pub(super) worksheet: Option<WorksheetDetails>,
    pub(super) games: Games,
}

impl Snapshot {
    /// The history, oldest first.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.games.records.iter()
    }

    /// The game in the table, or `None` after a reset.
    ///
    /// # Errors
    ///
    /// If its owner has spoilt the table. The next save redraws it.
    pub fn table(&self) -> Result<Option<&Game>, Error> {
        match &self.games.guess_table {
            Ok(game) => Ok(game.as_ref()),
            Err(complaint) => Err(Problem::Unclear(complaint.clone()).at(&self.path)),
        }
    }

    /// [`Stats::of`] its history.
    pub fn stats(&self) -> Vec<Stats> {
        Stats::of(self.records().map(|record| &record.game))
    }

    /// Whether one of its games can still be played on, so that its secret should not be shown.
    /// Only an unfinished board of a [`Worksheet`](crate::Worksheet) can.
    pub fn is_in_play(&self, game: &Game) -> bool {
        self.worksheet_details().is_some() && !game.is_over()
    }

    /// The name, the rules and the slips on a worksheet. `None` for any other workbook.
    pub(crate) fn worksheet_details(&self) -> Option<&WorksheetDetails> {
        self.worksheet.as_ref()
    }

    /// A workbook that is not on disk, and so has nothing beside it. `path` only names it.
    pub(crate) fn of_bytes(path: &Path, bytes: Bytes) -> Result<Self, Error> {
        let SavedFile {
            worksheet, games, ..
        } = SavedFile::read(bytes).map_err(|problem| problem.at(path))?;
        let path = path.to_owned();
        Ok(Self {
            path,
            worksheet,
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
