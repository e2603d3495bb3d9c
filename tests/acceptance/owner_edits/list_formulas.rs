//! Tests that the owner's formula columns are continued on a `History` that is not an Excel table.

use calamine::{Reader, Xlsx, open_workbook};
use rust_xlsxwriter::{Format, Formula, Table, TableColumn, Workbook, Worksheet};

use super::preserved_content::{history_columns, with_owner_content};
use crate::support::Sandbox;
use crate::support::book::{Book, address, xml};

/// Column R, which is the first one to the right of the history.
pub(super) const NEXT_COLUMN: u16 = 17;

pub(super) fn history(workbook: &mut Workbook) -> &mut Worksheet {
    workbook.worksheet_from_name("History").unwrap()
}

/// Fills `formula` down beside the three games. `{}` in it is replaced by the row's number.
pub(super) fn fill_down(sheet: &mut Worksheet, column: u16, heading: &str, formula: &str) {
    sheet.write(0, column, heading).unwrap();
    for row in 1..=3 {
        let text = formula.replace("{}", &(row + 1).to_string());
        sheet.write(row, column, Formula::new(text)).unwrap();
    }
}

pub(super) fn formula_in(sandbox: &Sandbox, cell: &str) -> String {
    let mut file: Xlsx<_> = open_workbook(sandbox.workbook()).unwrap();
    let (row, column) = address(cell);
    let formulas = file.worksheet_formula("History").unwrap();
    let formula = formulas.get_value((row as u32, column as u32));
    formula.cloned().unwrap_or_default()
}

#[test]
fn a_filled_down_formula_is_continued_for_every_new_and_waiting_game() {
    let sandbox = with_owner_content(|workbook| {
        fill_down(history(workbook), NEXT_COLUMN, "Off by", "ABS(G{}-K{})");
        fill_down(
            history(workbook),
            NEXT_COLUMN + 1,
            "So far",
            "SUM($G$2:G{})",
        );
    });
    sandbox.win(1).stays_quiet();
    sandbox.mark_workbook_open();
    sandbox.win(2);
    sandbox.mark_workbook_closed();
    sandbox.win(3);
    assert_eq!(
        ["R5", "R6", "R7", "S7", "R8"].map(|cell| formula_in(&sandbox, cell)),
        ["ABS(G5-K5)", "ABS(G6-K6)", "ABS(G7-K7)", "SUM($G$2:G7)", ""]
    );
}

#[test]
fn a_column_is_continued_with_or_without_a_heading_unless_an_empty_column_comes_before_it() {
    let sandbox = with_owner_content(|workbook| {
        fill_down(history(workbook), NEXT_COLUMN, "", "G{}+1");
        fill_down(history(workbook), NEXT_COLUMN + 1, "Joined", "G{}+2");
        fill_down(history(workbook), NEXT_COLUMN + 3, "Apart", "G{}+3");
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        ["R5", "S5", "U5"].map(|cell| formula_in(&sandbox, cell)),
        ["G5+1", "G5+2", ""]
    );
}

#[test]
fn a_single_formula_is_not_continued_and_nothing_of_the_owners_is_written_over() {
    let sandbox = with_owner_content(|workbook| {
        let sheet = history(workbook);
        sheet.write(0, NEXT_COLUMN, "Once").unwrap();
        sheet.write(3, NEXT_COLUMN, Formula::new("G4*2")).unwrap();
        for offset in 1..=3 {
            fill_down(sheet, NEXT_COLUMN + offset, "Column1", "G{}+1");
        }
        sheet
            .write(4, NEXT_COLUMN + 1, Formula::new("MAX(G:G)"))
            .unwrap();
        sheet
            .merge_range(4, NEXT_COLUMN + 2, 5, NEXT_COLUMN + 2, "", &Format::new())
            .unwrap();
        sheet
            .add_table(0, NEXT_COLUMN + 3, 3, NEXT_COLUMN + 3, &Table::new())
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        ["R5", "S5", "S6", "T5", "U5"].map(|cell| formula_in(&sandbox, cell)),
        ["", "G5+1", "MAX(G:G)", "G5+1", ""]
    );
}

#[test]
fn a_short_summary_beside_the_list_is_not_continued() {
    let sandbox = with_owner_content(|_| {});
    sandbox.win(1);
    Book::open(&sandbox.workbook()).save_with(&sandbox.workbook(), |workbook| {
        let sheet = history(workbook);
        sheet.write(0, NEXT_COLUMN, "Count").unwrap();
        for row in 1..=2 {
            let formula = Formula::new(format!("COUNTIF(H:H,S{})", row + 1));
            sheet.write(row, NEXT_COLUMN, formula).unwrap();
        }
    });
    sandbox.win(2).stays_quiet();
    assert_eq!(
        ["R3", "R6"].map(|cell| formula_in(&sandbox, cell)),
        ["COUNTIF(H:H,S3)", ""]
    );
}

#[test]
fn a_formula_that_reads_the_continued_column_is_recalculated() {
    let sandbox = with_owner_content(|workbook| {
        fill_down(history(workbook), NEXT_COLUMN, "Row", "ROW()");
        let total = Formula::new("SUM(History!R:R)").set_result("9");
        workbook.add_worksheet().write(0, 0, total).unwrap();
    });
    sandbox.win(1).stays_quiet();
    let mine = xml(&sandbox.workbook(), "xl/worksheets/sheet4.xml");
    assert!(mine.contains("SUM(History!R:R)</f></c>"), "{mine}");
}

#[test]
fn a_fixed_range_in_each_games_own_row_grows_in_a_list_and_in_an_excel_table() {
    for is_table in [false, true] {
        let sandbox = with_owner_content(|workbook| {
            if is_table {
                let mut columns = history_columns();
                columns.push(TableColumn::new().set_header("Rank"));
                let table = Table::new().set_columns(&columns);
                history(workbook)
                    .add_table(0, 0, 3, NEXT_COLUMN, &table)
                    .unwrap();
            }
            fill_down(
                history(workbook),
                NEXT_COLUMN,
                "Rank",
                "RANK(G{},$G$2:$G$4)",
            );
        });
        sandbox.win(1).stays_quiet();
        sandbox.win(2).stays_quiet();
        assert_eq!(
            ["R2", "R4", "R6"].map(|cell| formula_in(&sandbox, cell)),
            [2, 4, 6].map(|row| format!("RANK(G{row},$G$2:$G$6)"))
        );
    }
}
