//! [`GameList`]: the rows and columns of the list of games on `History`, and the rows below it that
//! are free. A plain list, its filter and an Excel table all grow from this one description.

use super::owner_cells::{OwnerCellKind, OwnerCellMap};
use crate::workbook::notice::Notice;
use crate::workbook::read::HistoryLayout;
use crate::xlsx::{Address, Area, RangeFeature};

/// The list of games, as a spreadsheet program sees it when it sorts.
pub(super) struct GameList<'a> {
    pub layout: &'a HistoryLayout,
    pub map: &'a OwnerCellMap<'a>,
    /// The whole list, from the header to the last game. It has our columns, those of the Excel
    /// table, and each column of the owner's that no empty column separates from them.
    pub area: Area,
    /// The owner's columns in `area`, whose formulas and formats continue in a new row.
    pub owner_columns: Vec<u16>,
}

impl<'a> GameList<'a> {
    pub fn new(map: &'a OwnerCellMap<'a>) -> Self {
        let layout = map.layout;
        let table_columns = map.excel_table.into_iter().flat_map(Area::columns);
        let known = Vec::from_iter(layout.columns.all().chain(table_columns));
        let mut left = known.iter().copied().min().unwrap_or(0);
        let mut right = known.iter().copied().max().unwrap_or(0);
        let used = map.used_columns();
        while left > 0 && used.contains(&(left - 1)) {
            left -= 1;
        }
        while used.contains(&(right + 1)) {
            right += 1;
        }

        let header = |column: u16| Address {
            row: layout.header_row,
            column,
        };
        Self {
            layout,
            map,
            area: header(left).to(Address {
                row: layout.last_row(),
                column: right,
            }),
            owner_columns: (left..=right)
                .filter(|&column| !layout.is_our_column(column))
                .collect(),
        }
    }

    /// Returns the row of the first game, or the row that it will have.
    pub fn first_game_row(&self) -> u32 {
        let first = self.layout.game_rows.first();
        first.copied().unwrap_or(self.layout.header_row + 1)
    }

    /// Returns whether `range` has every game's row, and some of the list's columns.
    pub fn is_covered_by(&self, range: Area) -> bool {
        let first: u32 = self.first_game_row();
        range.has_row(first)
            && range.last.row >= self.area.last.row
            && range.overlaps(self.area.row(first))
    }

    /// Returns whether a new game may be written in `row`.
    ///
    /// The columns that this program writes must be empty in that row. The exception is a
    /// filled-down formula with which the owner computes one of those values. The owner's own
    /// columns may hold what was prepared for a future game, but no total, no comment and no value
    /// that was typed for that row alone. Those would seem to describe the new game.
    pub fn is_free(&self, row: u32) -> bool {
        self.map
            .contents_of(self.area.row(row))
            .all(|(covered, kind)| {
                if covered
                    .columns()
                    .any(|column| self.layout.is_our_column(column))
                {
                    kind == OwnerCellKind::FilledDownFormula
                        && self.layout.columns.may_be_computed(covered.first.column)
                } else {
                    !matches!(
                        kind,
                        OwnerCellKind::SingleValue
                            | OwnerCellKind::Total
                            | OwnerCellKind::Feature(RangeFeature::Comment)
                    )
                }
            })
    }

    /// Returns the notice that the owner's Excel table or filter could not grow past `cell`. `what`
    /// is the word for it in the message: `"table"` or `"filter"`.
    pub fn cannot_grow_notice(&self, what: &'static str, cell: Address) -> Notice {
        Notice::StaysShort {
            what,
            cell: format!("{}!{cell}", self.layout.tab),
        }
    }
}
