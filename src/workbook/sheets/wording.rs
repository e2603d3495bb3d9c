//! The headings and labels that several sheets share.
//!
//! Saved files are read by their headings, so those must never change. Any other text may be
//! reworded, if the new text is also added to `read/legacy/words.rs`.

use super::Address;
use super::shifts::Shifts;

pub(crate) const RULES_HEADINGS: [&str; 4] = ["Rules", "Lowest", "Highest", "Rounds"];
pub(crate) const SECRET: &str = "Secret";
pub(crate) const OUTCOME: &str = "Outcome";
pub(crate) const NO_LIMIT: &str = "no limit";

pub(crate) const SKILL: &str = "Skill";
pub(crate) const NO_FIGURE: &str = "–";

/// The top cell of the first column on `Game` and `Stats` that no game ever needs, which is K.
pub(crate) const FIRST_FREE_CELL: Address = Address { row: 0, column: 10 };

/// Returns the note that names the first free column. `shifts` allows for inserted columns.
pub(super) fn redraw_note(shifts: &Shifts) -> String {
    let cell: String = shifts.apply(FIRST_FREE_CELL).to_string();
    let column: &str = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    format!("The game redraws these tables. You may write from column {column} onwards.")
}
