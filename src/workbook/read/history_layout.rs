//! Describes where everything is on the `History` sheet, so that a save can add rows in place.

use std::collections::{BTreeMap, BTreeSet};

use calamine::DataRef;

use super::rows::{FilledCell, FilledRow};
use crate::game::{Game, Outcome};
use crate::workbook::dates::Epoch;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::history::Columns;
use crate::workbook::sheets::manifest::ValueHash;

/// The positions of the header, the games and the owner's own cells on the history sheet.
pub(crate) struct HistoryLayout {
    pub tab: String,
    pub epoch: Epoch,
    pub header_row: u32,
    pub columns: Columns,
    /// The text that was typed in each cell of the header row, keyed by column. This includes the
    /// owner's headings.
    pub headings: BTreeMap<u16, String>,
    /// The indexes of the rows that hold a game, in ascending order.
    pub game_rows: Vec<u32>,
    /// The owner's cells: every non-empty cell that is neither part of a game nor one of our
    /// headings.
    pub owner_cells: BTreeMap<Address, OwnerCell>,
    /// The rows in which the next save must rewrite the `Outcome` cell, the `Guesses` cell or the
    /// colours, keyed by row index.
    pub outdated_rows: BTreeMap<u32, OutdatedRow>,
    our_columns: BTreeSet<u16>,
}

/// What the owner has put in a cell of the history sheet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OwnerCell {
    Value(ValueHash),
    /// The value FALSE, which is how an unticked checkbox is saved.
    Unticked,
    Formula,
}

/// A game whose `Outcome` cell, `Guesses` cell or colours no longer agree with its guesses.
pub(crate) struct OutdatedRow {
    pub game: Game,
    pub has_wrong_outcome: bool,
    /// Whether the guess cells must be coloured again, because the owner typed or corrected the
    /// game.
    pub needs_colours: bool,
}

impl HistoryLayout {
    pub(super) fn new(tab: &str, header: &FilledRow, columns: Columns, epoch: Epoch) -> Self {
        let our_columns: BTreeSet<u16> = columns.all().collect();
        let typed = header.cells.iter().filter(|cell| !cell.is_formula);
        let headings =
            typed.filter_map(|cell| Some((cell.column, header.text(cell.column)?.to_owned())));
        Self {
            tab: tab.to_owned(),
            epoch,
            header_row: header.index,
            columns,
            headings: headings.collect(),
            game_rows: Vec::new(),
            owner_cells: BTreeMap::new(),
            outdated_rows: BTreeMap::new(),
            our_columns,
        }
    }

    /// Registers a row that holds `game`, and checks whether its `Outcome` and `Guesses` cells are
    /// right. `is_corrected` says whether the owner has changed the game since the last save.
    pub(super) fn add_game_row(&mut self, row: &FilledRow, game: &Game, is_corrected: bool) {
        self.game_rows.push(row.index);
        self.add_owner_cells(row);
        let has_wrong_outcome = self.columns.outcome.is_some_and(|column| {
            // Only another outcome counts as wrong. Any other text in the cell is the owner's, and
            // stays.
            let is_wrong = |outcome: &Outcome| {
                *outcome != game.outcome() && row.has_text(column, outcome.as_str())
            };
            !row.is_formula(column)
                && (row.get(column).is_none() || Outcome::ALL.iter().any(is_wrong))
        });
        let count_is_wrong = match self.columns.guesses_used {
            // A formula or text in this column is the owner's, who may have used the same heading
            // as we do.
            Some(column) if row.is_formula(column) || row.text(column).is_some() => false,
            Some(column) => row.whole_number(column) != Some(game.rounds().len() as u32),
            None => self.is_format_1(),
        };
        let needs_colours = has_wrong_outcome || is_corrected;
        if needs_colours || count_is_wrong {
            self.outdated_rows.insert(
                row.index,
                OutdatedRow {
                    game: game.clone(),
                    has_wrong_outcome,
                    needs_colours,
                },
            );
        }
    }

    /// Registers the cells of a row that belong to the owner.
    pub(super) fn add_owner_cells(&mut self, row: &FilledRow) {
        let has_ours = self.has_our_cells(row.index);
        for cell in &row.cells {
            if !(has_ours && self.is_our_column(cell.column)) {
                self.owner_cells
                    .insert(row.address(cell.column), owner_cell(cell));
            }
        }
    }

    /// Returns whether the row is the header row or holds a game.
    pub fn has_our_cells(&self, row: u32) -> bool {
        row == self.header_row || self.game_rows.binary_search(&row).is_ok()
    }

    pub fn is_our_column(&self, column: u16) -> bool {
        self.our_columns.contains(&column)
    }

    /// Returns the index of the last row that holds a game, or of the header row if no game is
    /// below it.
    pub fn last_row(&self) -> u32 {
        self.header_row
            .max(self.game_rows.last().copied().unwrap_or(0))
    }

    /// Returns whether the sheet lacks both `Guesses` and `Help`, as in the first file format.
    pub fn is_format_1(&self) -> bool {
        self.columns.guesses_used.is_none() && self.columns.help.is_none()
    }
}

fn owner_cell(cell: &FilledCell) -> OwnerCell {
    match cell.hash() {
        None => OwnerCell::Formula,
        Some(_) if cell.value == DataRef::Bool(false) => OwnerCell::Unticked,
        Some(hash) => OwnerCell::Value(hash),
    }
}
