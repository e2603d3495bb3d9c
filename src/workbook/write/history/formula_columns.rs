//! Continues the owner's formula columns into each new row of an Excel table over the history.

use crate::workbook::read::HistoryLayout;
use crate::xlsx::{Address, Area, Element, Error, ExcelTable, Formula, Row, SheetXml};

/// A column that the owner has filled with a formula, which each new game's row gets too.
pub(super) struct FormulaColumn {
    /// The cell that `formula` is copied from. Relative references are adjusted from here to the
    /// new row.
    source: Address,
    formula: Formula,
    /// The XML of the source cell, whose formatting the new cells get.
    source_cell: Element,
    /// The last row of the Excel table. Rows below it get no formula.
    last_row: u32,
}

impl FormulaColumn {
    /// Finds the formula columns of `table`. `old` is the table's range before it grew for the new
    /// games.
    pub fn all(
        layout: &HistoryLayout,
        sheet_xml: &SheetXml,
        table: &ExcelTable,
        old: Area,
    ) -> Result<Vec<Self>, Error> {
        let first_row = old.first.row + 1;
        let mut all: Vec<Self> = Vec::new();
        for column in old
            .columns()
            .filter(|&column| !layout.is_our_column(column))
        {
            let first = Address {
                row: first_row,
                column,
            };
            // Some programs do not mark a column as calculated, so a formula that was filled down
            // counts too.
            let is_filled_down = |&(&cell, formula): &(&Address, &Formula)| {
                let is_its_own = formula.array.is_none_or(|cells| cells == cell.into());
                cell.column == column
                    && is_its_own
                    && (old.last.row == first_row || sheet_xml.is_filled_down(cell))
            };
            let in_table = sheet_xml.formulas.range(first..=old.last.max(first));
            let (source, formula) = match (
                in_table.rev().find(is_filled_down),
                table.calculated_formula(column),
            ) {
                (Some((&cell, formula)), _) => (cell, formula.clone()),
                (None, Some(formula)) => (first, formula),
                (None, None) => continue,
            };
            let source_cell = sheet_xml.row(source.row)?.take(column);
            let source_cell =
                source_cell.map_or_else(|| sheet_xml.settings.0.parse_child("<c/>"), Ok)?;
            all.push(Self {
                source,
                formula,
                source_cell,
                last_row: table.body().last.row,
            });
        }
        Ok(all)
    }

    /// Writes this column's formula into `row`, unless the row is outside the table or the cell is
    /// already filled.
    pub fn fill(&self, row: &mut Row) -> Result<(), Error> {
        let column = self.source.column;
        if row.index > self.last_row || row.is_filled(column) {
            return Ok(());
        }
        let formula = self.formula.copied(self.source, row.address(column));
        row.put_formula(column, self.source_cell.clone(), &formula)
    }
}
