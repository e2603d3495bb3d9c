//! Tells the owner about formulas whose fixed range, such as `$G$2:$G$4`, leaves out a new game. A
//! spreadsheet program would not extend such a range either, so that is left to the owner.

use std::collections::HashSet;

use super::formula_columns::FormulaColumn;
use super::list::GameList;
use crate::workbook::notice::{Notice, list_first_few};
use crate::xlsx::{Address, Area, ExcelTable, FormulaIndex, ReferenceKind, SheetCell};

/// Returns the notice about the formulas that read several rows of the [list] and stop at its end,
/// or `None` if there are none. `table` is the Excel table over the list, after it has grown.
///
/// The owner expects any range to grow with an Excel table, so all formulas are checked if the
/// table has grown. Otherwise the check covers only `continued`, the owner's columns whose formulas
/// are copied into the new rows.
///
/// [list]: super::list::GameList
pub(super) fn notice(
    list: &GameList,
    formulas: &FormulaIndex,
    table: Option<&ExcelTable>,
    continued: &[FormulaColumn],
) -> Option<Notice> {
    let (layout, area) = (list.layout, list.area);
    let old_end = list.map.excel_table.unwrap_or(area).last.row;
    let has_table_grown = table.is_some_and(|table| table.area.last.row > old_end);
    let stops_short = |range: Area, kind: ReferenceKind| {
        kind == ReferenceKind::Address
            && range.first.row < range.last.row
            && range.overlaps(area)
            && (range.last.row == area.last.row || (has_table_grown && range.last.row == old_end))
    };
    // A formula in the last game's row may correctly end at that row, as a running total does.
    let short = formulas.find_readers(&layout.tab, Some(area.row(area.last.row)), stops_short);

    let mut names: Vec<String> = Vec::new();
    let mut named_columns: HashSet<u16> = HashSet::new();
    for cell @ SheetCell { tab, address } in short {
        let is_its_column =
            |column: &&FormulaColumn| tab == layout.tab && column.column() == address.column;
        let last_new_cell = continued
            .iter()
            .find(is_its_column)
            .and_then(FormulaColumn::last_new_cell);
        match last_new_cell {
            // A filled-down formula has the same fault in every row, so its column is named once.
            Some(last) if layout.has_our_cells(address.row) => {
                if named_columns.insert(address.column) {
                    let first = Address {
                        row: layout.header_row + 1,
                        ..address
                    };
                    names.push(format!("{tab}!{}", first.to(last)));
                }
            }
            None if !has_table_grown => {}
            _ => names.push(cell.to_string()),
        }
    }
    (!names.is_empty()).then(|| Notice::StaysShort {
        what: "formula",
        cell: list_first_few(&names),
    })
}
