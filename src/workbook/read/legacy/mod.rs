//! What formats 1 and 2 need in order to become today's. They recorded less, so this guesses.
//! It also serves for a sheet of today's that has lost its record.
//!
//! It describes files that have been written already. Nothing is ever added here, and no word in
//! it follows a change elsewhere.

mod cells;
mod stamp;
mod words;

pub(super) use cells::{
    GAME, STATS, is_header, looks_like_game, looks_like_stats, our_cells, our_charts,
};
pub(crate) use stamp::is_listed_as_untouched;
pub(super) use stamp::stamp;
