//! The owner's columns of formulas in the table over the history, which each new game gets too.

use crate::workbook::read::Layout;
use crate::xlsx::{Address, Area, Element, Error, Formula, Grid, Row, Table};

pub(super) struct Calculated {
    /// The formula is as it would stand in this cell.
    from: Address,
    formula: Formula,
    /// A cell of the column, whose format the new ones take.
    model: Element,
    /// The last row that the table reaches.
    end: u32,
}

impl Calculated {
    /// The columns that `table` has, now that it has grown from the `old` area.
    pub fn all(layout: &Layout, grid: &Grid, table: &Table, old: Area) -> Result<Vec<Self>, Error> {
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
            // Not every program marks such a column as calculated, so filling down counts too.
            let is_filled_down = |&(&cell, formula): &(&Address, &Formula)| {
                let is_its_own = formula.array.is_none_or(|cells| cells == cell.into());
                cell.column == column
                    && is_its_own
                    && (old.last.row == first_row || grid.is_filled_down(cell))
            };
            let in_table = grid.formulas.range(first..=old.last.max(first));
            let (from, formula) = match (
                in_table.rev().find(is_filled_down),
                table.formula_of(column),
            ) {
                (Some((&cell, formula)), _) => (cell, formula.clone()),
                (None, Some(formula)) => (first, formula),
                (None, None) => continue,
            };
            let model = grid.row(from.row)?.take(column);
            let model = model.map_or_else(|| grid.frame.0.make("<c/>"), Ok)?;
            all.push(Self {
                from,
                formula,
                model,
                end: table.body().last.row,
            });
        }
        Ok(all)
    }

    /// Gives the row its formula, unless it is outside the table or has something there.
    pub fn fill(&self, row: &mut Row) -> Result<(), Error> {
        let column = self.from.column;
        if row.index > self.end || row.is_filled(column) {
            return Ok(());
        }
        let formula = self.formula.moved(self.from, row.address(column));
        row.put_formula(column, self.model.clone(), &formula)
    }
}
