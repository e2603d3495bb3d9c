//! What formats 1 and 2 need in order to become today's. They recorded less, so this guesses.
//!
//! It describes files that have been written already. Nothing is ever added here, and no word in
//! it follows a change elsewhere.

mod cells;
mod stamp;
mod words;

pub(super) use cells::{GAME, OldLayout, STATS, our_cells, our_charts, stats_tabs};
pub(crate) use stamp::is_listed_as_untouched;
pub(super) use stamp::stamp;
