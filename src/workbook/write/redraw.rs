//! Redraws `Game` or `Stats` around what the owner has put there.

use std::collections::BTreeSet;

use super::charts;
use crate::workbook::read::Survey;
use crate::workbook::sheets::{Address, Area, Sheet, Style, Value};
use crate::xlsx::Book;
use crate::xlsx::Error;
use crate::xlsx::Grid;
use crate::xlsx::Styles;

/// Returns the cells of the owner's that were in the way, as `Game!C16`.
pub(super) fn redraw(
    book: &mut Book,
    styles: &Styles<Style>,
    survey: &Survey,
    sheet: &Sheet,
) -> Result<Vec<String>, Error> {
    let mut sheet = sheet.offset(survey.offset.0, survey.offset.1);
    sheet
        .cells
        .retain(|address, cell| cell.value != Value::Blank || !survey.owners.contains(address));
    let is_in_the_way = |address: &Address| {
        sheet.cells.contains_key(address) || sheet.merges.iter().any(|area| area.contains(*address))
    };
    let (displaced, kept): (BTreeSet<Address>, BTreeSet<Address>) =
        survey.owners.iter().copied().partition(is_in_the_way);

    let part = book.part_of(&survey.tab)?;
    let mut grid = Grid::open(book, &part)?;
    let mut merges = grid.frame.merges();
    merges.retain(|&area| !survey.ours.contains(&area.first) && !overlaps(area, &sheet));
    merges.extend(&sheet.merges);
    grid.frame.set_merges(&merges)?;
    for (&column, &width) in &sheet.widths {
        grid.frame.widen(column, width)?;
    }
    for &address in sheet.cells.keys() {
        grid.frame.reach(address);
    }
    charts::replace(book, &mut grid, &sheet, &survey.tab)?;

    // Empty cells up to here may have our borders and fills.
    let drawn_before = survey
        .ours
        .first()
        .zip(survey.ours.last())
        .map(|(first, last)| {
            Address {
                row: first.row,
                column: 0,
            }
            .to(Address {
                row: last.row,
                column: survey.last_column,
            })
        });
    let mut rows: BTreeSet<u32> = sheet
        .cells
        .keys()
        .chain(&displaced)
        .map(|address| address.row)
        .collect();
    rows.extend(
        drawn_before
            .into_iter()
            .flat_map(|area| area.first.row..=area.last.row),
    );
    grid.save(book, rows, |row| {
        let index = row.index;
        let at = |column: u16| Address { row: index, column };
        for column in row.columns() {
            let was_ours = drawn_before.is_some_and(|area| area.contains(at(column)))
                && !kept.contains(&at(column));
            if was_ours || displaced.contains(&at(column)) {
                row.take(column)?;
            }
        }
        for (address, cell) in sheet.cells.range(at(0)..=at(u16::MAX)) {
            row.put(
                address.column,
                cell.value.clone(),
                styles.number(cell.style),
            )?;
        }
        row.forget_results(|_| false);
        Ok(())
    })?;
    Ok(displaced
        .iter()
        .map(|address| format!("{}!{address}", survey.tab))
        .collect())
}

fn overlaps(area: Area, sheet: &Sheet) -> bool {
    sheet.cells.keys().any(|&address| area.contains(address))
        || sheet.merges.iter().any(|merge| merge.overlaps(area))
}
