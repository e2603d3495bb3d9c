//! The workbook, which is the only store of results. `docs/format.md` describes the format.
//!
//! `games` is what a workbook holds, and `copies` what it takes from another copy of itself.
//! `sheets` says what each sheet holds, `read` turns bytes into games, `write` turns sheets into
//! bytes, and `store` decides which file those go to. Each uses only the ones named before it.

mod copies;
mod dates;
mod format;
mod games;
mod ledger;
mod notice;
mod read;
mod record;
mod seal;
pub(crate) mod sheets;
mod stamp;
pub(crate) mod store;
pub(crate) mod write;

pub use dates::LocalTime;
pub(crate) use format::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
pub use notice::{Notice, Saved};
pub(crate) use read::{InvalidGuess, InvalidReason, WorksheetDetails};
pub use record::Record;
use record::{GAME_LIMIT, MAX_GAMES};
pub use store::{Overwrite, Snapshot, Workbook};
