//! Tests that `History` sorts and grows as one list, whether it is plain, filtered or an Excel
//! table.

use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatFormula, DataValidation, FilterCondition, Format, Formula,
    Table, TableColumn, Workbook,
};

use super::list_formulas::{NEXT_COLUMN, fill_down, formula_in, history};
use super::preserved_content::{add_table, history_columns, play_a_long_game, with_owner_content};
use crate::support::Sandbox;
use crate::support::book::{Book, edit_xml, xml};

const HISTORY: &str = "xl/worksheets/sheet2.xml";
const TABLE: &str = "xl/tables/table1.xml";

#[track_caller]
fn assert_has(sandbox: &Sandbox, part: &str, text: &str) {
    let xml = xml(&sandbox.workbook(), part);
    assert!(xml.contains(text), "no {text} in {xml}");
}

/// Makes the history an Excel table that has `own` as its last column.
fn add_table_with(workbook: &mut Workbook, own: TableColumn) {
    let columns = [history_columns(), vec![own]].concat();
    history(workbook)
        .add_table(0, 0, 3, NEXT_COLUMN, &Table::new().set_columns(&columns))
        .unwrap();
}

#[test]
fn a_filter_is_widened_over_adjoining_notes_with_or_without_a_heading() {
    let sandbox = with_owner_content(|workbook| {
        let sheet = history(workbook);
        sheet.write(0, NEXT_COLUMN, "Notes").unwrap();
        sheet.write(2, NEXT_COLUMN + 1, "no heading").unwrap();
        sheet.write(1, NEXT_COLUMN + 3, "apart").unwrap();
        sheet.autofilter(0, 2, 3, 16).unwrap();
        sheet
            .filter_column(7, &FilterCondition::new().add_list_filter("Won"))
            .unwrap();
    });
    assert_has(&sandbox, HISTORY, r#"<filterColumn colId="5">"#);
    sandbox.run("reset_game").succeeds().stays_quiet();
    assert_has(
        &sandbox,
        HISTORY,
        r#"<autoFilter ref="A1:S4"><filterColumn colId="7">"#,
    );
    sandbox.win(1).stays_quiet();
    assert_has(&sandbox, HISTORY, r#"<autoFilter ref="A1:S5">"#);
    assert_has(&sandbox, "xl/workbook.xml", "History!$A$1:$S$5");
}

#[test]
fn new_guess_columns_end_up_inside_an_excel_table_that_has_a_remark_beside_it() {
    for (row, is_merged, heading) in [
        (0, false, "my note"),
        (2, false, "Column 18"),
        (2, true, "Column 18"),
    ] {
        let sandbox = with_owner_content(|workbook| {
            add_table(workbook, false);
            let sheet = history(workbook);
            sheet.write(row, NEXT_COLUMN, "my note").unwrap();
            if is_merged {
                sheet
                    .merge_range(
                        row,
                        NEXT_COLUMN,
                        row + 1,
                        NEXT_COLUMN,
                        "my note",
                        &Format::new(),
                    )
                    .unwrap();
            }
        });
        play_a_long_game(&sandbox);
        play_a_long_game(&sandbox);
        assert_has(&sandbox, TABLE, r#" ref="A1:T6""#);
        let mut book = Book::open(&sandbox.workbook());
        assert_eq!(
            book.block("History", "R1:T1"),
            [format!("{heading}|Guess 8|Guess 9")]
        );
        assert_eq!(book.block("History", &format!("R{}", row + 1)), ["my note"]);
    }
}

#[test]
fn a_heading_that_an_excel_table_cannot_have_is_replaced_after_a_backup() {
    let sandbox = with_owner_content(|workbook| {
        add_table(workbook, false);
        history(workbook)
            .write(0, NEXT_COLUMN, Formula::new("COUNT(A:A)"))
            .unwrap();
    });
    sandbox
        .play("--game hot-cold --secret 8", "1 2 3 4 5 6 7 8")
        .warns("History!R1")
        .warns("backup-1.xlsx");
    assert_has(&sandbox, TABLE, r#" ref="A1:S5""#);
}

#[test]
fn a_remark_far_below_leaves_no_empty_column_inside_a_plain_list() {
    let sandbox =
        with_owner_content(|workbook| drop(history(workbook).write(30, NEXT_COLUMN, "later")));
    play_a_long_game(&sandbox);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "R1:T1"),
        ["Column 18|Guess 8|Guess 9"]
    );
}

#[test]
fn ranges_over_all_games_and_the_row_height_grow_alike_in_a_list_and_in_a_table() {
    for is_table in [false, true] {
        let sandbox = with_owner_content(|workbook| {
            if is_table {
                add_table(workbook, false);
            }
            let mut chart = Chart::new(ChartType::Column);
            chart.add_series().set_values("History!$G$2:$G$4");
            chart.add_series().set_values("History!$I$3:$I$4");
            let rule = ConditionalFormatFormula::new()
                .set_rule("=$I2>3")
                .set_format(Format::new().set_bold());
            let list = DataValidation::new().allow_list_strings(&["Yes"]).unwrap();
            let sheet = history(workbook);
            sheet.add_conditional_format(1, 0, 3, 16, &rule).unwrap();
            sheet.add_conditional_format(1, 6, 2, 6, &rule).unwrap();
            sheet.add_data_validation(1, 9, 3, 9, &list).unwrap();
            sheet.set_print_area(0, 0, 3, 16).unwrap();
            sheet.insert_chart(10, 25, &chart).unwrap();
            for row in 1..=3 {
                sheet.set_row_height(row, 30).unwrap();
            }
        });
        play_a_long_game(&sandbox);
        for text in [
            r#"sqref="A2:S5""#,
            r#"sqref="G2:G3""#,
            r#"sqref="J2:J5""#,
            "$I2&gt;3",
            r#"<row r="5" ht="30" customHeight="1">"#,
        ] {
            assert_has(&sandbox, HISTORY, text);
        }
        assert_has(&sandbox, "xl/workbook.xml", "History!$A$1:$S$5");
        assert_has(&sandbox, "xl/charts/chart1.xml", "History!$G$2:$G$5");
        assert_has(&sandbox, "xl/charts/chart1.xml", "History!$I$3:$I$4");
    }
}

#[test]
fn a_game_goes_above_a_total_that_has_no_label() {
    for is_table in [false, true] {
        let sandbox = with_owner_content(|workbook| {
            if is_table {
                add_table_with(workbook, TableColumn::new().set_header("Off by"));
            }
            fill_down(history(workbook), NEXT_COLUMN, "Off by", "ABS(G{}-K{})");
            history(workbook)
                .write(4, NEXT_COLUMN, Formula::new("SUM(R2:R4)"))
                .unwrap();
        });
        sandbox.win(1).stays_quiet();
        sandbox.win(2).stays_quiet();
        assert_eq!(
            Book::open(&sandbox.workbook()).column("Game")[..5],
            ["1", "2", "3", "4", "5"]
        );
        assert_eq!(
            ["R5", "R6", "R7"].map(|cell| formula_in(&sandbox, cell)),
            ["ABS(G5-K5)", "ABS(G6-K6)", "SUM(R2:R6)"]
        );
        if is_table {
            assert_has(&sandbox, TABLE, r#" ref="A1:R6""#);
        }
    }
}

#[test]
fn a_columns_own_formula_comes_before_an_exception_in_its_last_rows() {
    let sandbox = with_owner_content(|workbook| {
        add_table_with(
            workbook,
            TableColumn::new().set_header("Twice").set_formula("G2*2"),
        );
        for row in [2, 3] {
            history(workbook)
                .write(row, NEXT_COLUMN, Formula::new(format!("G{}*2+10", row + 1)))
                .unwrap();
        }
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(formula_in(&sandbox, "R5"), "G5*2");

    let sandbox =
        with_owner_content(|workbook| fill_down(history(workbook), NEXT_COLUMN, "Twice", "G{}*2"));
    sandbox.win(1);
    edit_xml(&sandbox.workbook(), HISTORY, |xml| {
        xml.replace("G3*2", "G3*2+10").replace("G4*2", "G4*2+10")
    });
    sandbox.win(2);
    assert_eq!(formula_in(&sandbox, "R6"), "G6*2");
}

#[test]
fn a_workbook_that_calculates_manually_keeps_its_results_and_the_message_names_the_keys() {
    let sandbox = with_owner_content(|workbook| {
        let mine = workbook.add_worksheet().set_name("Mine").unwrap();
        mine.write(0, 0, Formula::new("SUM(History!G:G)").set_result("841"))
            .unwrap();
    });
    edit_xml(&sandbox.workbook(), "xl/workbook.xml", |xml| {
        xml.replace("<calcPr ", r#"<calcPr calcMode="manual" "#)
    });
    sandbox.win(1).warns("Ctrl+Alt+F9 in Excel");
    assert_eq!(Book::open(&sandbox.workbook()).block("Mine", "A1"), ["841"]);
    assert_has(&sandbox, "xl/worksheets/sheet4.xml", r#"<f ca="1">"#);
}

#[test]
fn a_continued_formula_has_the_line_breaks_of_its_source() {
    for (written, continued) in [("\r\n", "\n"), ("\n", "\n"), ("&#13;&#10;", "&#13;\n")] {
        let sandbox = with_owner_content(|workbook| {
            fill_down(history(workbook), NEXT_COLUMN, "Sum", "G{}+BREAK1")
        });
        edit_xml(&sandbox.workbook(), HISTORY, |xml| {
            xml.replace("BREAK", written)
        });
        sandbox.win(1);
        sandbox.win(2);
        assert_has(&sandbox, HISTORY, &format!("<f>G6+{continued}1</f>"));
    }
}

#[test]
fn formulas_that_refer_to_each_other_across_two_sheets_are_all_recalculated() {
    let sandbox = with_owner_content(|workbook| {
        for (name, other, offset) in [("One", "Two", 0), ("Two", "One", 1)] {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            for row in 0..50 {
                let text = match row + offset {
                    0 => "Stats!C5".to_owned(),
                    source => format!("{other}!A{source}+1"),
                };
                sheet
                    .write(row, 0, Formula::new(text).set_result("7"))
                    .unwrap();
            }
            sheet
                .write(0, 1, Formula::new("SUM(C1:D999)").set_result("8"))
                .unwrap();
        }
    });
    sandbox.win(1);
    for part in ["xl/worksheets/sheet4.xml", "xl/worksheets/sheet5.xml"] {
        let xml = xml(&sandbox.workbook(), part);
        assert!(
            !xml.contains("<v>7</v>") && xml.contains("<v>8</v>"),
            "{xml}"
        );
    }
}

#[test]
fn the_formula_of_the_only_game_is_continued() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    Book::open(&sandbox.workbook()).save_with(&sandbox.workbook(), |workbook| {
        history(workbook)
            .write(0, 15, "Off by")
            .unwrap()
            .write(1, 15, Formula::new("ABS(G2-K2)"))
            .unwrap();
    });
    sandbox.win(2).stays_quiet();
    assert_eq!(formula_in(&sandbox, "P3"), "ABS(G3-K3)");
}
