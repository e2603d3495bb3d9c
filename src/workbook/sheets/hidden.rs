//! Stores this program's bookkeeping text in cells that are formatted to look empty.
//!
//! Cells are used because every spreadsheet program preserves them. Some programs drop document
//! properties, and others unhide, duplicate or break defined names.

use super::{Address, Sheet, Style};
use crate::workbook::FORMAT_VERSION;

/// The text that every hidden cell starts with.
pub(crate) const PREFIX: &str = "Number Guess ";
/// The most characters of hidden text that go into one cell. A cell can hold 32,767, and the
/// difference leaves room for the label.
pub(crate) const LONGEST_PIECE: usize = 32_000;

/// One kind of hidden text, and the cells in which it is stored.
#[derive(Clone, Copy)]
pub(crate) struct HiddenText {
    /// The word after [`PREFIX`] that says which kind of hidden text a cell holds.
    pub label: &'static str,
    first_cell: Address,
    /// The offset, in rows and columns, from one cell of a long text to the next.
    step: (i32, i16),
}

impl HiddenText {
    pub const MANIFEST_CELL: Address = Address { row: 0, column: 1 };
    /// The [stamp], which identifies the workbook and lists its games. It starts in A1 and
    /// continues down column A.
    ///
    /// [stamp]: crate::workbook::stamp
    pub const STAMP: Self = Self {
        label: "stamp",
        first_cell: Address { row: 0, column: 0 },
        step: (1, 0),
    };
    /// The [manifest] of the `Game` sheet, which lists the cells that we wrote there. It starts in
    /// B1 and continues along row 1.
    ///
    /// [manifest]: crate::workbook::sheets::manifest
    pub const GAME_MANIFEST: Self = Self {
        label: "drew-game",
        first_cell: Self::MANIFEST_CELL,
        step: (0, 1),
    };
    pub const STATS_MANIFEST: Self = Self {
        label: "drew-stats",
        ..Self::GAME_MANIFEST
    };

    /// Writes `text` into hidden cells of `sheet`, split at spaces into as many pieces as it needs.
    ///
    /// Each cell starts with a label such as `Number Guess stamp 4 1/2`, meaning format 4, piece 1
    /// of 2.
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
