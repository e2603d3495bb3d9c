//! Text that a sheet keeps for us in cells that look empty.
//!
//! Cells are all that every program keeps: some drop document properties, and others unhide,
//! duplicate or break defined names.

use super::{Address, Sheet, Style};
use crate::workbook::FORMAT_VERSION;

/// How the text of every such cell begins.
pub(crate) const PREFIX: &str = "Number Guess ";
/// A cell holds 32,767 characters, which leaves room for the label.
pub(crate) const LONGEST_PIECE: usize = 32_000;

#[derive(Clone, Copy)]
pub(crate) struct HiddenText {
    /// What follows [`PREFIX`].
    pub label: &'static str,
    first_cell: Address,
    /// The rows and the columns from one piece of a long text to the next.
    step: (i32, i16),
}

impl HiddenText {
    pub const MANIFEST_CELL: Address = Address { row: 0, column: 1 };
    /// From A1, down the margin.
    pub const STAMP: Self = Self {
        label: "stamp",
        first_cell: Address { row: 0, column: 0 },
        step: (1, 0),
    };
    /// From B1, along the margin.
    pub const GAME_MANIFEST: Self = Self {
        label: "drew-game",
        first_cell: Self::MANIFEST_CELL,
        step: (0, 1),
    };
    pub const STATS_MANIFEST: Self = Self {
        label: "drew-stats",
        ..Self::GAME_MANIFEST
    };

    /// Each cell reads like `Number Guess stamp 3 1/2 ...`: the format, and which piece it is.
    pub fn put(self, sheet: &mut Sheet, text: &str) {
        let mut pieces: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match pieces.last_mut() {
                Some(piece) if piece.len() + word.len() < LONGEST_PIECE => {
                    piece.extend([" ", word])
                }
                _ => pieces.push(word.to_owned()),
            }
        }
        let (label, count, mut cell) = (self.label, pieces.len(), self.first_cell);
        for (number, piece) in (1..).zip(pieces) {
            let text = format!("{PREFIX}{label} {FORMAT_VERSION} {number}/{count} {piece}");
            sheet.put(cell, text, Style::Hidden);
            cell = cell.offset(self.step.0, self.step.1);
        }
    }
}
