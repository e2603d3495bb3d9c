//! Continues the owner's formula columns into each new row of the history, both in an Excel table
//! and in a plain list.

use std::collections::BTreeSet;

use super::list::GameList;
use crate::xlsx::{Address, Element, Error, ExcelTable, Formula, Row, SheetXml};

/// How many of a column's last formulas are compared, to find the one that the owner has filled
/// down.
const FORMULAS_COMPARED: usize = 20;

/// A column that the owner has filled with a formula, which each new game's row gets too.
pub(super) struct FormulaColumn {
    /// The cell that `formula` is copied from. Relative references are adjusted from here to the
    /// new row.
    source: Address,
    formula: Formula,
    /// The XML of the source cell. A new cell gets its formatting if no other format was chosen.
    source_cell: Element,
    /// The rows that get the formula, in ascending order.
    rows: Vec<u32>,
}

/// Returns the owner's formula columns, to be continued in the new `rows`. `table` is the Excel
/// table over the [list], after it has grown.
///
/// If the Excel table stores a formula for a column, that formula is used whatever the last rows
/// hold, as in Excel. Otherwise the formula that the owner has filled down the column is used.
///
/// [list]: super::list::GameList
pub(super) fn find(
    list: &GameList,
    sheet_xml: &SheetXml,
    table: Option<&ExcelTable>,
    rows: &BTreeSet<u32>,
) -> Result<Vec<FormulaColumn>, Error> {
    let mut found: Vec<FormulaColumn> = Vec::new();
    for &column in &list.owner_columns {
        let cell_in = |row: u32| Address { row, column };
        let table = table.filter(|table| table.area.has_column(column));
        let stored = table.and_then(|table| table.calculated_formula(column));
        let source = match stored {
            Some(formula) => Some((cell_in(list.layout.header_row + 1), formula)),
            None => filled_down_formula(list, sheet_xml, column, table.is_some()),
        };
        if let Some((source, formula)) = source {
            // A formula that reads its own row of a table by name works only inside that table.
            let needed_table = table.filter(|_| formula.text.contains("[#This Row]"));
            let can_hold_it = |&row: &u32| {
                !list.map.is_covered(cell_in(row))
                    && needed_table.is_none_or(|table| table.body().has_row(row))
            };
            let rows = rows.iter().copied().filter(can_hold_it).collect();
            found.push(FormulaColumn::new(sheet_xml, source, formula, rows)?);
        }
    }
    Ok(found)
}

/// Returns the last formula in `column` that at least two games share, and its cell, or `None` if
/// there is no formula to continue. While there is only one game, that game's formula is enough. An
/// array formula that fills several cells is skipped.
///
/// Outside a table, one of the last two games must have a formula, so that a short summary beside
/// the list is not continued.
fn filled_down_formula(
    list: &GameList,
    sheet_xml: &SheetXml,
    column: u16,
    is_in_table: bool,
) -> Option<(Address, Formula)> {
    let formula_in = |row: u32| {
        let cell = Address { row, column };
        let formula = sheet_xml.formulas.get(&cell)?;
        let fills_one_cell = formula.array.is_none_or(|cells| cells == cell.into());
        fills_one_cell.then_some((cell, formula))
    };
    let last_games = list.layout.game_rows.iter().rev();
    if !is_in_table && !last_games.take(2).any(|&row| formula_in(row).is_some()) {
        return None;
    }
    let table = list.map.excel_table.filter(|_| is_in_table);
    let rows = list.area.first.row + 1..=table.unwrap_or(list.area).last.row;
    let last_formulas = Vec::from_iter(rows.rev().filter_map(formula_in).take(FORMULAS_COMPARED));
    let is_shared = |&&(cell, formula): &&(Address, &Formula)| {
        let is_repeat = |&(other, theirs): &(Address, &Formula)| {
            other != cell && formula.copied(cell, other).text == theirs.text
        };
        let is_only_row = (is_in_table || formula.is_about_row(cell.row))
            && list.layout.game_rows.len() <= 1
            && cell.row == list.area.first.row + 1;
        is_only_row || last_formulas.iter().any(is_repeat)
    };
    let &(cell, formula) = last_formulas.iter().find(is_shared)?;
    Some((cell, formula.clone()))
}

impl FormulaColumn {
    fn new(
        sheet_xml: &SheetXml,
        source: Address,
        formula: Formula,
        rows: Vec<u32>,
    ) -> Result<Self, Error> {
        let source_cell = match sheet_xml.row(source.row)?.take(source.column) {
            Some(cell) => cell,
            None => sheet_xml.settings.0.parse_child("<c/>")?,
        };
        Ok(Self {
            source,
            formula,
            source_cell,
            rows,
        })
    }

    pub fn column(&self) -> u16 {
        self.source.column
    }

    /// Returns the cells that get the formula, from top to bottom.
    pub fn new_cells(&self) -> impl Iterator<Item = Address> {
        self.rows.iter().map(|&row| Address { row, ..self.source })
    }

    /// Writes this column's formula into `row`, if that is one of its rows and the cell is empty.
    pub fn fill(&self, row: &mut Row, style: Option<u32>) -> Result<(), Error> {
        let column = self.column();
        if self.rows.binary_search(&row.index).is_err() || row.is_filled(column) {
            return Ok(());
        }
        let formula = self.formula.copied(self.source, row.address(column));
        row.put_formula(column, self.source_cell.clone(), &formula)?;
        if let Some(style) = style {
            row.set_style(column, style);
        }
        Ok(())
    }
}
