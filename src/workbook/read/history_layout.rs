//! Where things stand on the history's sheet: what a save must know to add to it in place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use calamine::DataRef;

use super::rows::{FilledCell, FilledRow};
use crate::game::{Game, Outcome};
use crate::workbook::dates::Epoch;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::history::Columns;
use crate::workbook::sheets::manifest::ValueHash;

pub(crate) struct HistoryLayout {
    pub tab: String,
    pub epoch: Epoch,
    pub header_row: u32,
    pub columns: Columns,
    /// Our columns, and the owner's headed ones that adjoin them.
    pub span: RangeInclusive<u16>,
    /// Ascending.
    pub game_rows: Vec<u32>,
    /// Every filled cell that is neither part of a game nor one of our headings.
    pub owner_cells: BTreeMap<Address, OwnerCell>,
    /// By row, the games whose derived cells are missing or wrong.
    pub outdated_rows: BTreeMap<u32, OutdatedRow>,
    our_columns: BTreeSet<u16>,
}

/// What the owner has put in a cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OwnerCell {
    Value(ValueHash),
    /// FALSE, which is how an empty tick box is saved.
    Unticked,
    Formula,
}

pub(crate) struct OutdatedRow {
    pub game: Game,
    /// The owner typed the row or changed the game, so its colours are wrong too.
    pub needs_colours: bool,
}

impl HistoryLayout {
    pub(super) fn new(tab: &str, header: &FilledRow, columns: Columns, epoch: Epoch) -> Self {
        let our_columns: BTreeSet<u16> = columns.all().collect();
        let run_around =
            |column: Option<&u16>| header.filled_run_around(column.copied().unwrap_or(0));
        Self {
            tab: tab.to_owned(),
            epoch,
            header_row: header.index,
            columns,
            span: *run_around(our_columns.first()).start()..=*run_around(our_columns.last()).end(),
            game_rows: Vec::new(),
            owner_cells: BTreeMap::new(),
            outdated_rows: BTreeMap::new(),
            our_columns,
        }
    }

    pub(super) fn add_game_row(&mut self, row: &FilledRow, game: &Game) {
        self.game_rows.push(row.index);
        self.add_owner_cells(row);
        let needs_colours = self.columns.outcome.is_some_and(|column| {
            // Any other text there is the owner's.
            let is_wrong = |outcome: &Outcome| {
                *outcome != game.outcome() && row.has_text(column, outcome.as_str())
            };
            !row.is_formula(column)
                && (row.get(column).is_none() || Outcome::ALL.iter().any(is_wrong))
        });
        let count_is_wrong = match self.columns.guesses_used {
            // Text there is the owner's, under a heading that happens to be ours.
            Some(column) if row.is_formula(column) || row.text(column).is_some() => false,
            Some(column) => row.whole_number(column) != Some(game.rounds().len() as u32),
            None => self.is_format_1(),
        };
        if needs_colours || count_is_wrong {
            self.outdated_rows.insert(
                row.index,
                OutdatedRow {
                    game: game.clone(),
                    needs_colours,
                },
            );
        }
    }

    pub(super) fn add_owner_cells(&mut self, row: &FilledRow) {
        let has_ours = self.has_our_cells(row.index);
        for cell in &row.cells {
            if !(has_ours && self.is_our_column(cell.column)) {
                self.owner_cells
                    .insert(row.address(cell.column), owner_cell(cell));
            }
        }
    }

    /// Whether it is the header or a game.
    pub fn has_our_cells(&self, row: u32) -> bool {
        row == self.header_row || self.game_rows.binary_search(&row).is_ok()
    }

    pub fn is_our_column(&self, column: u16) -> bool {
        self.our_columns.contains(&column)
    }

    /// That of the lowest game, or of the header if none is under it.
    pub fn last_row(&self) -> u32 {
        self.header_row
            .max(self.game_rows.last().copied().unwrap_or(0))
    }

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
