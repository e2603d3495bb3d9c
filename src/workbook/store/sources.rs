//! The table that says what to do with the games of each other file in the workbook's folder.
//!
//! All copies of a workbook have one identity, even if two people saved one template under their
//! own names. Only a file's name shows whose it is. So a file that may be someone else's is only
//! mentioned, and is merged when the user names it.

use crate::workbook::merge::Merge;
use crate::workbook::stamp::Relation;

/// What another file is, judged by its name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The hidden copy of the workbook's last save.
    Spare,
    /// A file that took a save while the workbook was open.
    Waiting,
    /// A copy that a sync program such as Dropbox made, because two computers changed the workbook.
    ConflictedCopy,
    /// One of the workbook's backups, or a backup or spare that a rename has left behind.
    Backup,
    /// A waiting file of a workbook with another name, which may be this one before a Save As.
    WaitingForAnother,
    /// Such a waiting file whose workbook is gone, and which did not follow it to this name.
    OrphanedWaiting,
    /// Any other file whose name begins with the workbook's, such as `NAME 2.xlsx`.
    SimilarName,
    Other,
}

/// What is done with the games that another file has and the workbook lacks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Merge(Merge),
    /// A message names the file, with the command that adds its games.
    Mention,
    Ignore,
}

/// Returns what to do with another file's games. `is_recovery` is true for the command `recover`,
/// which looks further than an ordinary save.
///
/// A save overwrites the spare and removes the waiting files. If it leaves any of their games out,
/// it first makes a backup, and mentions that.
pub(super) fn treatment(source: Source, relation: Relation, is_recovery: bool) -> Treatment {
    use Relation::*;
    use Source::*;
    match (source, relation, is_recovery) {
        (Spare | Waiting, Same, _) => Treatment::Merge(Merge::Everything),
        (Spare | Waiting, Successor, _) => Treatment::Merge(Merge::NewGames),
        (Waiting, Unrelated, _) => Treatment::Merge(Merge::WaitingGames),
        (ConflictedCopy, _, true) => Treatment::Merge(Merge::NewGames),
        (ConflictedCopy, _, false)
        | (WaitingForAnother | OrphanedWaiting | SimilarName, Same, _)
        | (Other, Same, true)
        | (Backup | OrphanedWaiting, _, true) => Treatment::Mention,
        _ => Treatment::Ignore,
    }
}
