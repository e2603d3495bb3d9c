//! What a save tells its caller.

use std::fmt;
use std::path::PathBuf;

use crate::text::{count, printable, shown};

/// Where a save went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The workbook or, if that could not be replaced, the waiting workbook beside it.
    pub path: PathBuf,
    /// What the user may want to know.
    pub notices: Vec<Notice>,
    /// The notices as sentences, but for [`Notice::Started`], which is no cause for concern.
    pub warnings: Vec<String>,
}

/// Something that happened during a save. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// There was no workbook at this path, which is absolute, so one was made.
    Started(PathBuf),
    /// A spreadsheet program has the workbook open, so the save waits beside it.
    WaitsForClosing,
    /// Something else kept the save out of the workbook.
    #[non_exhaustive]
    Waits {
        /// The error, in words.
        cause: String,
        /// The waiting workbook.
        path: PathBuf,
    },
    /// This many games that were waiting are now in the workbook.
    MovedIn(usize),
    /// This many games that a stale save had wiped are back.
    Restored(usize),
    /// Cells of the owner's on `Game` or `Stats` were in the way of ours.
    #[non_exhaustive]
    Displaced {
        /// Such as `Game!C16`.
        cells: Vec<String>,
        /// The workbook as it was.
        backup: PathBuf,
    },
    /// The workbook could not be changed in place, so it was rebuilt. This is the old one.
    Rebuilt(PathBuf),
    /// A new workbook had taken the place of another, which is back under this name.
    Former(PathBuf),
    /// A file that was damaged, or a waiting workbook that was edited, is kept under another name.
    #[non_exhaustive]
    SetAside {
        /// Its old name.
        file: PathBuf,
        /// Its new name.
        backup: PathBuf,
    },
    /// Why the workbook was [rebuilt](Self::Rebuilt).
    RebuiltBecause(String),
    /// Something of the owner's over the history does not take in the new game. It is said once.
    #[non_exhaustive]
    StaysShort {
        /// Such as `table` or `formula`.
        what: &'static str,
        /// What is in its way, or the formula itself, as `History!I6`.
        cell: String,
    },
    /// This cell on `Game` or `Stats` was not drawn, because a table of the owner's needs it.
    NotDrawn(String),
    /// Our figures have moved, after an upgrade or a deleted row, and the owner has formulas or
    /// charts over them. These are the first few.
    FiguresMoved(String),
    /// There were several renamed copies of `Game` or `Stats`, so this sheet was added to draw on.
    NewSheet(String),
    /// An older or a lesser copy had replaced the workbook. This is the last save, with its owner's
    /// work.
    Superseded(PathBuf),
    /// The save is done, but its spare copy could not be written, for this reason.
    NoSpare(String),
    /// [`Workbook::recover`](crate::Workbook::recover) took games from another file.
    #[non_exhaustive]
    Brought {
        /// How many.
        games: usize,
        /// That file.
        from: PathBuf,
    },
    /// A file has games that [`Workbook::recover`](crate::Workbook::recover) would bring in.
    #[non_exhaustive]
    Recoverable {
        /// How many.
        games: usize,
        /// That file.
        file: PathBuf,
    },
    /// A copy has games that this workbook lacks, but may be someone else's, and is left alone.
    #[non_exhaustive]
    Elsewhere {
        /// How many.
        games: usize,
        /// That copy.
        file: PathBuf,
    },
    /// A copy that may hold games could not be read. This is the error, in words.
    Unread(String),
}

impl Saved {
    pub(crate) fn new(path: PathBuf, notices: Vec<Notice>) -> Self {
        let warnings = notices
            .iter()
            .filter(|notice| !matches!(notice, Notice::Started(_)));
        Self {
            path,
            warnings: warnings.map(Notice::to_string).collect(),
            notices,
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
                "Put back {} that the workbook had lost, as when an older copy is saved over it.",
                count(*games, "game", "games")
            ),
            Self::Displaced { cells, backup } => format!(
                "The game needed {}, so what you wrote there is now in {}.",
                list_first_few(cells),
                shown(backup)
            ),
            Self::Rebuilt(backup) => format!(
                "The workbook had to be rebuilt from its games, so your own sheets, notes and formats are now in {}.",
                shown(backup)
            ),
            Self::Former(path) => {
                format!("The workbook that was here before is now {}.", shown(path))
            }
            Self::SetAside { file, backup } => {
                format!(
                    "The old {}, with any changes of yours, is now {}.",
                    shown(file),
                    shown(backup)
                )
            }
            Self::RebuiltBecause(reason) => {
                format!("It could not be changed in place, because {reason}.")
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
            Self::Recoverable { games, file } => format!(
                "{} has {} that this workbook lacks, which `number_guess recover` brings in.",
                shown(file),
                count(*games, "game", "games")
            ),
            Self::Elsewhere { games, file } => format!(
                "{} has {} that this workbook lacks, but belongs to another copy of it, so it was left alone.",
                shown(file),
                count(*games, "game", "games")
            ),
            Self::Unread(cause) => format!("{cause} Any games in it were left there."),
        };
        formatter.write_str(&sentence)
    }
}

pub(super) fn list_first_few(cells: &[String]) -> String {
    let (named, others) = cells.split_at(cells.len().min(3));
    let named = printable(&named.join(", "));
    match others.len() {
        0 => named,
        others => format!("{named} and {others} more"),
    }
}
