//! The result of a save, and the messages that it may have for the user.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::text::{count, printable, shown};

/// The result of a successful save: the file that was written, and any messages for the user.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The file that was written. That is the workbook, unless it could not be replaced. The save
    /// then goes to a *waiting file* beside it, which is merged into the workbook later.
    pub path: PathBuf,
    /// The things that happened during the save that the user may want to know about.
    pub notices: Vec<Notice>,
}

/// Something that happened during a save. It prints as a sentence for the user.
///
/// The *owner* in these descriptions is the person who edits the workbook in a spreadsheet program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// No workbook existed, so a new one was created at this absolute path.
    Started(PathBuf),
    /// A spreadsheet program has the workbook open, so the change was saved to a waiting file
    /// beside it. It is merged into the workbook after that is closed.
    WaitsForClosing,
    /// The workbook could not be written for a reason other than being open, so the change was
    /// saved to a waiting file beside it.
    #[non_exhaustive]
    Waits {
        /// The error message that says why the workbook could not be written.
        cause: String,
        /// The waiting file that now holds the change.
        path: PathBuf,
    },
    /// This many games were merged into the workbook from waiting files.
    MovedIn(usize),
    /// This many games were restored from the hidden copy of the last save, because an older
    /// version of the workbook had been saved over them.
    Restored(usize),
    /// The owner had written in cells on `Game` or `Stats` that the program needs. Those cells were
    /// overwritten, after a backup was made.
    #[non_exhaustive]
    Displaced {
        /// The addresses of the owner's cells that the save overwrote, such as `Game!C16`.
        cells: Vec<String>,
        /// The backup of the workbook from before the cells were overwritten.
        backup: PathBuf,
    },
    /// The workbook could not be edited in place, so a new one was built from its games.
    #[non_exhaustive]
    Rebuilt {
        /// Why the workbook could not be edited in place.
        reason: String,
        /// The backup of the old file, which has the owner's own sheets, notes and formats.
        backup: PathBuf,
    },
    /// A different workbook used to be at this workbook's path, and is kept as a backup.
    /// [`Workbook::recover_from`](crate::Workbook::recover_from) would add its games.
    #[non_exhaustive]
    Former {
        /// The number of games that are in `file` but not in the workbook that was saved.
        games: usize,
        /// The backup that holds the last saved version of the former workbook.
        file: PathBuf,
    },
    /// A damaged file, or a waiting file that the owner had edited, was kept as a backup.
    #[non_exhaustive]
    SetAside {
        /// The path that the damaged or edited file had before it became a backup.
        file: PathBuf,
        /// The path under which the damaged or edited file is now kept.
        backup: PathBuf,
    },
    /// An Excel table or a filter that the owner has over the history could not be extended
    /// to include the new game. Only the first save that leaves a game out reports this.
    #[non_exhaustive]
    StaysShort {
        /// The kind of thing that could not be extended to include the new game's row: `table` or
        /// `filter`.
        what: &'static str,
        /// The cell that stops the table or the filter from growing, such as `History!I6`.
        cell: String,
    },
    /// The program could not write this cell on `Game` or `Stats`, because the cell is a heading or
    /// a total of the owner's Excel table.
    NotDrawn(String),
    /// The program's figures moved to other cells, because the owner had sorted them or the workbook
    /// was in an older format. The text lists the first few formulas or charts that may now read
    /// the wrong cells.
    FiguresMoved(String),
    /// The owner's formulas read the figures of a custom game, and the history no longer has any
    /// game with those rules. They now show `#REF!`. The text quotes the first few as they were.
    FiguresGone(String),
    /// The workbook is set to calculate manually, so some of the owner's formulas still show their
    /// results from before this save.
    CalculatesManually,
    /// The program could not tell its own `Game` or `Stats` sheet from the owner's copies of it, so
    /// it added a new sheet with this name.
    NewSheet(String),
    /// The workbook had been replaced by an older or incomplete copy. The path is a backup of the
    /// last version that this program saved, which may hold more of the owner's work.
    Superseded(PathBuf),
    /// The save succeeded, but the *spare*, a hidden copy of the workbook that is used for
    /// recovery, could not be written. The text is the reason.
    NoSpare(String),
    /// A damaged or deleted workbook was restored as it was last saved, with this many games.
    Recovered(usize),
    /// A recovery added games from another file.
    #[non_exhaustive]
    Brought {
        /// The number of games that `recover` added to the workbook.
        games: usize,
        /// The file from which `recover` took the games.
        from: PathBuf,
    },
    /// The file from which games were added also has the owner's own cells or sheets. Those were
    /// not copied.
    OwnerContentStays(PathBuf),
    /// Another file has games that this workbook lacks, and
    /// [`Workbook::recover_from`](crate::Workbook::recover_from) would add them.
    #[non_exhaustive]
    Recoverable {
        /// The number of games that are in `file` but not in the workbook that was saved.
        games: usize,
        /// The file that has the missing games.
        file: PathBuf,
    },
    /// Another file has games that were deleted from this workbook, and
    /// [`Workbook::recover_deleted_from`](crate::Workbook::recover_deleted_from) would add them.
    #[non_exhaustive]
    Deleted {
        /// The number of deleted games that `file` still has.
        games: usize,
        /// The file that has the deleted games.
        file: PathBuf,
    },
    /// After a merge, the game with this number is a later try at a day's number. It stays in the
    /// history, but only the first try counts.
    LaterTry(u32),
    /// The history was cleared, but these backups still hold games. They were kept, because they
    /// may hold the only copy of something that the owner wrote.
    BackupsKept(Vec<PathBuf>),
    /// A copy of the workbook that may hold games could not be read. The text is the error message.
    Unread(String),
}

impl Notice {
    /// Returns the file that this notice names as having games which the workbook lacks. Pass it to
    /// [`Workbook::recover_from`](crate::Workbook::recover_from) to add them.
    pub fn file_with_games(&self) -> Option<&Path> {
        match self {
            Self::Former { games: 1.., file } | Self::Recoverable { file, .. } => Some(file),
            _ => None,
        }
    }

    /// Returns the file that this notice names as having games which were deleted. Pass it to
    /// [`Workbook::recover_deleted_from`](crate::Workbook::recover_deleted_from) to add them.
    pub fn file_with_deleted_games(&self) -> Option<&Path> {
        match self {
            Self::Deleted { file, .. } => Some(file),
            _ => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sentence = match self {
            Self::Started(path) => format!("Started a new workbook at {}", shown(path)),
            Self::WaitsForClosing => {
                "The save waits until the workbook's window is closed.".to_owned()
            }
            Self::Waits { cause, path } => format!(
                "{cause} The save waits in {}, and moves in with your next game once that is over.",
                shown(path)
            ),
            Self::MovedIn(games) => format!(
                "Moved {} into the workbook.",
                count(*games, "waiting game", "waiting games")
            ),
            Self::Restored(games) => format!(
                "Put back {} that you played after this copy of the workbook was made.",
                count(*games, "game", "games")
            ),
            Self::Displaced { cells, backup } => format!(
                "The game cleared {} to draw its tables, so what you had there is now in {}.",
                list_first_few(cells),
                shown(backup)
            ),
            Self::Rebuilt { reason, backup } => format!(
                "The workbook had to be rebuilt because {reason}, so your own sheets, notes and formats are now in {}.",
                shown(backup)
            ),
            Self::Former { games: 0, file } => {
                format!("The workbook that was here before is now {}.", shown(file))
            }
            Self::Former { games, file } => format!(
                "The workbook that was here before is now {}, and has {} that this one lacks.",
                shown(file),
                count(*games, "game", "games")
            ),
            Self::SetAside { file, backup } => {
                format!(
                    "The old {}, with any changes of yours, is now {}.",
                    shown(file),
                    shown(backup)
                )
            }
            Self::StaysShort { what, cell } => format!(
                "Your {what} could not grow to take in the new game: see {}.",
                printable(cell)
            ),
            Self::NotDrawn(cell) => format!(
                "The game could not write in {}, so move the table that you have there.",
                printable(cell)
            ),
            Self::FiguresMoved(cell) => format!(
                "Some of the game's figures have moved to their usual places, so check your formulas and charts over them: see {}.",
                printable(cell)
            ),
            Self::FiguresGone(cell) => format!(
                "Your formula shows #REF! because the games that it was about have been deleted: see {}.",
                printable(cell)
            ),
            Self::CalculatesManually => {
                "To update your formulas, press Ctrl+Alt+F9 in Excel or Ctrl+Shift+F9 in LibreOffice, because the workbook calculates manually.".to_owned()
            }
            Self::NewSheet(tab) => format!(
                "The game cannot tell which copy of its sheet to update, so it now draws on a new one, {}.",
                printable(tab)
            ),
            Self::Superseded(backup) => format!(
                "The workbook lacks something that its last save had, so that version is kept as {}.",
                shown(backup)
            ),
            Self::NoSpare(cause) => format!(
                "The hidden spare copy could not be written ({cause}), so keep a copy of the workbook yourself."
            ),
            Self::Brought { games, from } => format!(
                "Brought back {} from {}.",
                count(*games, "game", "games"),
                shown(from)
            ),
            Self::Recovered(games) => format!(
                "Recovered the workbook as it was last saved, with {}.",
                count(*games, "game", "games")
            ),
            Self::OwnerContentStays(file) => format!(
                "Only games were copied, so your own cells and sheets stay in {}.",
                shown(file)
            ),
            Self::Recoverable { games, file } => format!(
                "{} has {} that this workbook lacks.",
                shown(file),
                count(*games, "game", "games")
            ),
            Self::Deleted { games, file } => format!(
                "{} still has {} deleted from this workbook.",
                shown(file),
                count(*games, "game that was", "games that were")
            ),
            Self::LaterTry(number) => format!(
                "Game {number} is not the first try at its day's number, so it stays on History but does not count."
            ),
            Self::BackupsKept(files) => format!(
                "Old games are still in {}, which you may delete.",
                Vec::from_iter(files.iter().map(|file| shown(file))).join(" and ")
            ),
            Self::Unread(cause) => format!("{cause} Any games in it were left there."),
        };
        formatter.write_str(&sentence)
    }
}

/// Lists up to three cell addresses and counts the rest, as in `A1, A2, A3 and 4 more`.
pub(super) fn list_first_few(cells: &[String]) -> String {
    let (named, others) = cells.split_at(cells.len().min(3));
    let named = printable(&named.join(", "));
    match others.len() {
        0 => named,
        others => format!("{named} and {others} more"),
    }
}
