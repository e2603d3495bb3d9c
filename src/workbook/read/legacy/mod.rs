//! What formats 1 and 2 need in order to become today's. They recorded less, so this guesses.
//! It also serves for a sheet of today's that has lost its record.
//!
//! It describes files that have been written already, so nothing here follows a change elsewhere.
//! A sentence that is reworded on a sheet is added to `words.rs`, and the old one stays.

mod cells;
mod stamp;
mod words;

pub(super) use cells::{
    GAME, STATS, is_header, looks_like_game, looks_like_stats, our_cells, our_charts,
};
pub(crate) use stamp::is_listed_as_untouched;
pub(super) use stamp::parse_format_2_stamp;
