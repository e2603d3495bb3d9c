//! Reads files in the older formats. Formats 1 and 2 did not store which cells this program had
//! written, and the code for them also handles a current sheet whose [manifest] was deleted.
//!
//! This module describes files that already exist, so its constants must not be changed to follow
//! the rest of the code. When a text on a sheet is reworded, add the new text to `words.rs` and
//! keep the old one.
//!
//! [manifest]: crate::workbook::sheets::manifest

mod cells;
mod stamp;
mod words;

pub(super) use cells::{
    GAME, STATS, is_header, looks_like_game, looks_like_stats, our_cells, our_charts,
};
pub(crate) use stamp::is_listed_as_untouched;
pub(super) use stamp::{convert_facts, parse_format_2_stamp, parse_format_3_stamp};
