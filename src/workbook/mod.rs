//! The workbook: the .xlsx file in which all games are saved. `docs/format.md` describes its
//! format, and `docs/architecture.md` has a glossary of the terms used here.
//!
//! `games` is the data that a workbook holds. `tagging` identifies each of its games, and `merge`
//! adds the games of another copy. `sheets` lays out each sheet, `read` turns bytes into games,
//! `write` turns sheets into bytes, and `store` manages the files on disk.

mod dates;
mod format;
mod games;
mod ledger;
mod matching;
mod merge;
mod notice;
mod read;
mod record;
mod seal;
pub(crate) mod sheets;
mod stamp;
pub(crate) mod store;
mod tagging;
pub(crate) mod write;

pub(crate) use dates::DailyNumber;
pub use dates::LocalTime;
pub(crate) use format::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
pub use notice::{Notice, Saved};
pub(crate) use read::{InvalidGuess, InvalidReason, WorksheetDetails};
pub use record::Record;
use record::{GAME_LIMIT, MAX_GAMES};
pub use store::{Overwrite, Snapshot, Workbook};
