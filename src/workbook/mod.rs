//! The workbook, which is the only store of results. `docs/format.md` describes the format.
//!
//! `sheets` says what each sheet holds, `read` turns bytes into games, `write` turns sheets into
//! bytes, and `store` decides which file those go to. Each uses only the ones named before it.

mod dates;
mod format;
mod read;
mod record;
pub(crate) mod sheets;
mod stamp;
pub(crate) mod store;
pub(crate) mod write;

pub use dates::LocalTime;
pub(crate) use format::{FORMAT_PROPERTY, FORMAT_VERSION, RANKING_PROPERTY};
pub use record::Record;
use record::{GAME_LIMIT, MAX_GAMES};
pub use store::{Notice, Overwrite, Saved, Snapshot, Workbook};
