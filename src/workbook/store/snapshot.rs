//! Everything that a workbook holds at one moment, with what waits to go into it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Error, Problem};
use crate::game::{Game, Stats};
use crate::workbook::Record;
use crate::workbook::games::Games;
use crate::workbook::read::{Kind, SavedFile};

/// The games of a [`Workbook`](crate::Workbook), those that wait for it to be closed included.
pub struct Snapshot {
    pub(super) path: PathBuf,
    /// The file as it is, if there is one.
    pub(super) base: Option<Arc<SavedFile>>,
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
        match &self.games.table {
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
        self.is_worksheet() && !game.is_over()
    }

    /// The name that was typed on a worksheet.
    pub(crate) fn player(&self) -> Option<&str> {
        match &self.base.as_ref()?.kind {
            Kind::Worksheet { player } => player.as_deref(),
            _ => None,
        }
    }

    fn is_worksheet(&self) -> bool {
        self.base
            .as_ref()
            .is_some_and(|base| matches!(base.kind, Kind::Worksheet { .. }))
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
