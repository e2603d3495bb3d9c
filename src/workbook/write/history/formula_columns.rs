//! Continues the owner's formula columns into each new row of the history, both in an Excel table
//! and in a plain list.

use super::owner_cells::OwnerCellMap;
use crate::xlsx::{Address, Area, Element, Error, ExcelTable, Formula, Row, SheetXml};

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

/// Returns those of the owner's `columns` that are formula columns of an Excel table, to be
/// continued in `rows`. `old` is the table's range before it grew for the new games.
pub(super) fn in_table(
    sheet_xml: &SheetXml,
    table: &ExcelTable,
    old: Area,
    columns: &[u16],
    rows: &[u32],
) -> Result<Vec<FormulaColumn>, Error> {
    let first_row = old.first.row + 1;
    // Some programs do not mark a column as calculated, so a formula that was filled down counts too.
    let counts = |cell: Address| old.last.row == first_row || sheet_xml.is_filled_down(cell);
    let mut found: Vec<FormulaColumn> = Vec::new();
    for &column in columns.iter().filter(|&&column| old.has_column(column)) {
        let first = Address {
            row: first_row,
            column,
        };
        let source = last_formula(sheet_xml, first, old.last.row, counts)
            .or_else(|| Some((first, table.calculated_formula(column)?)));
        if let Some((source, formula)) = source {
            found.push(FormulaColumn::new(
                sheet_xml,
                source,
                formula,
                rows.to_vec(),
            )?);
        }
    }
    Ok(found)
}

/// Returns those of the owner's `columns` that are formula columns outside an Excel table, to be
/// continued in `rows`. The formula must have been filled down as far as one of the last two rows,
/// so that neither a single total nor a short summary beside the list is continued.
pub(super) fn in_list(
    sheet_xml: &SheetXml,
    map: &OwnerCellMap,
    columns: &[u16],
    rows: &[u32],
) -> Result<Vec<FormulaColumn>, Error> {
    let is_in_table = |column: u16| {
        map.excel_table
            .is_some_and(|table| table.has_column(column))
    };
    let counts = |cell: Address| sheet_xml.is_filled_down(cell);
    let mut found: Vec<FormulaColumn> = Vec::new();
    for &column in columns.iter().filter(|&&column| !is_in_table(column)) {
        let (first_row, last_row) = (map.layout.header_row + 1, map.layout.last_row());
        let cell_in = |row: u32| Address { row, column };
        let has_formula = |row: u32| sheet_xml.formulas.contains_key(&cell_in(row));
        let reaches_the_end = has_formula(last_row) || has_formula(last_row.saturating_sub(1));
        if reaches_the_end
            && let Some((source, formula)) =
                last_formula(sheet_xml, cell_in(first_row), last_row, counts)
        {
            let mut rows = rows.to_vec();
            rows.retain(|&row| !map.is_covered(cell_in(row)));
            found.push(FormulaColumn::new(sheet_xml, source, formula, rows)?);
        }
    }
    Ok(found)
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

    /// Returns whether `cell` is in the part of this column that the owner filled down. A total under
    /// the column is not.
    pub fn was_filled_at(&self, cell: Address) -> bool {
        cell.column == self.source.column && cell.row <= self.source.row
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

/// Returns the last formula in the column that runs from the cell `first` down to `last_row`, among
/// those whose cell passes `test`. An array formula that fills several cells is skipped.
fn last_formula(
    sheet_xml: &SheetXml,
    first: Address,
    last_row: u32,
    test: impl Fn(Address) -> bool,
) -> Option<(Address, Formula)> {
    let last = Address {
        row: last_row.max(first.row),
        ..first
    };
    for (&cell, formula) in sheet_xml.formulas.range(first..=last).rev() {
        let fills_one_cell = formula.array.is_none_or(|cells| cells == cell.into());
        if cell.column == first.column && fills_one_cell && test(cell) {
            return Some((cell, formula.clone()));
        }
    }
    None
}
