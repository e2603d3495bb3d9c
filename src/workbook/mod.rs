//! The workbook, which is the only store of results. `docs/workbook.md` describes the format.

mod dates;
mod draft;
mod facts;
pub(crate) mod game_sheet;
mod history_sheet;
pub(crate) mod layout;
mod lock;
mod package;
mod place;
mod render;
mod review_block;
mod rows;
mod stats_sheet;
mod store;
mod waiting;

pub(crate) use draft::export;
pub(crate) use place::has_extension;
pub(crate) use render::{SCRATCH_THREAD, new_workbook};
pub use store::Saved;
pub(crate) use store::Store;

use crate::game::Game;

const FORMAT_PROPERTY: &str = "NumberGuessFormat";
const FORMAT_VERSION: u32 = 1;

/// One row of the history.
#[derive(Clone)]
struct Record {
    number: u32,
    played: dates::LocalTime,
    game: Game,
}
