//! The words that several sheets share. The reader finds tables by the headings among them, so
//! those must stay as they are. Any other may change, if `read/legacy/words.rs` learns the new one.

pub(crate) const RULES_HEADINGS: [&str; 4] = ["Rules", "Lowest", "Highest", "Rounds"];
pub(crate) const SECRET: &str = "Secret";
pub(crate) const OUTCOME: &str = "Outcome";
pub(crate) const NO_LIMIT: &str = "no limit";

pub(super) const REDRAW_WARNING: &str =
    "The game redraws this sheet. Write to the right of column J, or on a sheet of your own.";
pub(crate) const SKILL: &str = "Skill";
pub(crate) const NO_FIGURE: &str = "–";
