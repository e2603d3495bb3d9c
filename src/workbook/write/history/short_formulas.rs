//! Tells the owner about formulas whose fixed range, such as `$G$2:$G$4`, leaves out a new game.
//! This program never rewrites a formula, so only the owner can extend such a range.

use super::formula_columns::FormulaColumn;
use crate::workbook::notice::{Notice, list_first_few};
use crate::workbook::read::HistoryLayout;
use crate::xlsx::{Address, Area, FormulaIndex, ReferenceKind, SheetCell};

/// Returns the formulas that read several rows of `old` and stop at its last row, so that they miss
/// the rows that are being added below it. `totals_row` is another row at which a range may stop.
pub(super) fn find<'a>(
    formulas: &'a FormulaIndex,
    tab: &str,
    old: Area,
    totals_row: Option<u32>,
) -> Vec<SheetCell<'a>> {
    let stops_short = |area: Area, kind: ReferenceKind| {
        kind == ReferenceKind::Address
            && area.first.row < area.last.row
            && area.overlaps(old)
            && (area.last.row == old.last.row || Some(area.last.row) == totals_row)
    };
    // A formula in the last game's row may correctly end at that row, as a running total does.
    formulas.find_readers(tab, Some(old.row(old.last.row)), stops_short)
}

/// Returns the formulas in these `columns` whose fixed range leaves out the new games, on a history
/// that is not an Excel table. Formulas elsewhere in the workbook are not checked, because the
/// owner expects a range to grow only with an Excel table.
pub(super) fn find_in_list<'a>(
    formulas: &'a FormulaIndex,
    layout: &HistoryLayout,
    columns: &[FormulaColumn],
) -> Vec<SheetCell<'a>> {
    let continued = Vec::from_iter(
        columns
            .iter()
            .filter_map(|column| column.new_cells().next()),
    );
    let old = Address {
        row: layout.header_row,
        column: 0,
    }
    .to(Address {
        row: layout.last_row(),
        column: u16::MAX,
    });
    let mut short = find(formulas, &layout.tab, old, None);
    short.retain(|cell| {
        cell.tab == layout.tab
            && continued
                .iter()
                .any(|new| new.column == cell.address.column)
    });
    short
}

/// Returns the notice about the `short` formulas, or `None` if there are none.
///
/// A formula that is part of a filled-down column has the same fault in every row, including the
/// new ones. Such a column is named once, as a range.
pub(super) fn notice(
    short: &[SheetCell],
    layout: &HistoryLayout,
    formula_columns: &[FormulaColumn],
) -> Option<Notice> {
    let mut names: Vec<String> = Vec::new();
    for cell in short {
        let SheetCell { tab, address } = *cell;
        let column = formula_columns
            .iter()
            .find(|column| tab == layout.tab && column.was_filled_at(address));
        let first = Address {
            row: layout.header_row + 1,
            ..address
        };
        let whole_column = column.and_then(|column| Some(first.to(column.new_cells().last()?)));
        let name = match whole_column {
            Some(cells) if cells.contains(address) => format!("{tab}!{cells}"),
            _ => cell.to_string(),
        };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        return None;
    }
    Some(Notice::StaysShort {
        what: "formula",
        cell: list_first_few(&names),
    })
}
