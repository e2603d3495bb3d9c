//! The headings and labels that several sheets share.
//!
//! Saved files are read by their headings, so those must never change. Any other text may be
//! reworded, if the new text is also added to `read/legacy/words.rs`.

pub(crate) const RULES_HEADINGS: [&str; 4] = ["Rules", "Lowest", "Highest", "Rounds"];
pub(crate) const SECRET: &str = "Secret";
pub(crate) const OUTCOME: &str = "Outcome";
pub(crate) const NO_LIMIT: &str = "no limit";

/// The note on `Game` and `Stats`. It names no column, because the owner may move our cells.
pub(super) const REDRAW_NOTE: &str =
    "The game redraws these tables. You may write to the right of them.";
pub(crate) const SKILL: &str = "Skill";
pub(crate) const NO_FIGURE: &str = "–";
