//! Tests of adding records to a `History` sheet that has the owner's Excel tables, totals, tick
//! boxes and formulas.

use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatDataBar, DataValidation, Formula, Note, Sparkline, Table,
    TableColumn, Workbook, Worksheet,
};

use super::preserved_content::{add_table, history_columns, with_owner_content};
use crate::support::book::{Book, edit_xml, xml};
use crate::support::repairs::needed_repairs;
use crate::support::{Sandbox, WORKBOOK};

const HISTORY: &str = "xl/worksheets/sheet2.xml";
const TABLE: &str = "xl/tables/table1.xml";

fn history(workbook: &mut Workbook) -> &mut Worksheet {
    workbook.worksheet_from_name("History").unwrap()
}

/// Returns a sandbox whose history is the Excel table `Table1` in A1:Q4. With `has_totals`, row 5
/// is a totals row. `add` may put more into the workbook.
fn with_table(has_totals: bool, add: impl FnOnce(&mut Workbook)) -> Sandbox {
    with_owner_content(|workbook| {
        add_table(workbook, has_totals);
        add(workbook);
    })
}

fn game_numbers(sandbox: &Sandbox) -> String {
    Book::open(&sandbox.workbook())
        .column("Game")
        .join(" ")
        .trim_end()
        .to_owned()
}

fn table_area(sandbox: &Sandbox) -> String {
    xml(&sandbox.workbook(), TABLE)
        .split(" ref=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn an_excel_table_under_the_games_moves_down_and_the_filter_grows() {
    let sandbox = with_owner_content(|workbook| {
        history(workbook)
            .autofilter(0, 0, 3, 16)
            .unwrap()
            .add_table(4, 0, 6, 1, &Table::new())
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    sandbox.win(2).stays_quiet();
    assert_eq!(game_numbers(&sandbox), "1 2 3 4 5 Column1");
    assert_eq!(table_area(&sandbox), "A7:B9");
    assert!(xml(&sandbox.workbook(), HISTORY).contains(r#"<autoFilter ref="A1:Q6"/>"#));
}

#[test]
fn the_history_filter_is_removed_when_an_excel_table_covers_it() {
    let sandbox = with_table(false, |_| {});
    edit_xml(&sandbox.workbook(), HISTORY, |xml| {
        xml.replace("</sheetData>", r#"</sheetData><autoFilter ref="A1:Q4"/>"#)
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        (
            needed_repairs(&sandbox.read(WORKBOOK)),
            table_area(&sandbox)
        ),
        (Some([].into()), "A1:Q5".into())
    );
}

#[test]
fn an_excel_table_does_not_grow_over_a_filter_and_its_columns_keep_different_names() {
    let long_game =
        |sandbox: &Sandbox| sandbox.play("--game hot-cold --secret 8", "1 2 3 4 5 6 7 8");
    let sandbox = with_table(false, |workbook| {
        let sheet = history(workbook)
            .write_column(0, 17, ["To do", "a", "b"])
            .unwrap();
        sheet.autofilter(0, 17, 2, 17).unwrap();
    });
    long_game(&sandbox)
        .warns("Your table could not grow")
        .warns("History!R1");
    assert_eq!(table_area(&sandbox), "A1:Q5");

    let sandbox = with_owner_content(|workbook| {
        let columns = [
            history_columns(),
            vec![TableColumn::new().set_header("Column 19")],
        ]
        .concat();
        let table = Table::new().set_columns(&columns);
        let sheet = history(workbook).add_table(0, 0, 3, 17, &table).unwrap();
        sheet.write(2, 18, "a remark").unwrap();
    });
    long_game(&sandbox).stays_quiet();
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "R1:T1"),
        ["Column 19|Column 20|Guess 8"]
    );
}

#[test]
fn chart_name_validation_format_and_print_ranges_grow_with_the_excel_table() {
    for has_totals in [false, true] {
        let sandbox = with_table(has_totals, |workbook| {
            let mut chart = Chart::new(ChartType::Line);
            chart.add_series().set_values("History!$I$2:$I$4");
            chart.add_series().set_values("History!$G$2:$G$3");
            workbook.add_worksheet().insert_chart(0, 0, &chart).unwrap();
            workbook
                .define_name("Secrets", "=History!$G$2:$G$4")
                .unwrap();
            let list = DataValidation::new().allow_list_strings(&["Yes"]).unwrap();
            let sheet = history(workbook)
                .add_data_validation(1, 9, 3, 9, &list)
                .unwrap();
            sheet
                .add_conditional_format(1, 8, 3, 8, &ConditionalFormatDataBar::new())
                .unwrap();
            sheet
                .set_print_area(0, 0, 3 + u32::from(has_totals), 16)
                .unwrap();
        });
        sandbox.win(1).stays_quiet();
        sandbox.win(2).stays_quiet();
        let print_area = format!("History!$A$1:$Q${}<", 6 + u32::from(has_totals));
        for (part, range) in [
            ("xl/charts/chart1.xml", "History!$I$2:$I$6<"),
            ("xl/charts/chart1.xml", "History!$G$2:$G$3<"),
            ("xl/workbook.xml", "History!$G$2:$G$6<"),
            ("xl/workbook.xml", &print_area),
            (HISTORY, r#"sqref="J2:J6""#),
            (HISTORY, r#"sqref="I2:I6""#),
            (HISTORY, "<xm:sqref>I2:I6<"),
        ] {
            assert!(
                xml(&sandbox.workbook(), part).contains(range),
                "no {range} in {part}"
            );
        }
    }
}

#[test]
fn a_calculated_column_is_filled_and_a_total_on_another_sheet_grows() {
    let sandbox = with_owner_content(|workbook| {
        let mut columns = history_columns();
        columns.push(
            TableColumn::new()
                .set_header("Twice")
                .set_formula("2*Table1[@Secret]"),
        );
        columns.push(TableColumn::new().set_header("Half").set_formula("G2/2"));
        history(workbook)
            .add_table(0, 0, 3, 18, &Table::new().set_columns(&columns))
            .unwrap();
        workbook
            .add_worksheet()
            .set_name("Mine")
            .unwrap()
            .write_column(
                0,
                0,
                ["SUM(History!I2:I4)", "MAX(History!G2:G4)"].map(Formula::new),
            )
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    sandbox.win(2).stays_quiet();
    let sheet = xml(&sandbox.workbook(), HISTORY);
    assert_eq!(
        (
            sheet.matches("[Secret]]</f>").count() + sheet.matches(",Secret]</f>").count(),
            sheet.matches("G2/2").count()
        ),
        (5, 3)
    );
    assert!(sheet.contains("<f>G5/2</f>") && sheet.contains("<f>G6/2</f>"));
    assert!(
        xml(&sandbox.workbook(), "xl/worksheets/sheet4.xml")
            .contains("<f>SUM(History!I2:I6)</f></c>")
    );
}

/// Returns a sandbox whose history is an Excel table with an extra column, R, that has `formula` in
/// each row. `{}` in the formula is replaced by the row's number.
fn with_a_formula_column(games: u32, formula: &'static str, is_array: bool) -> Sandbox {
    let sandbox = Sandbox::with_history();
    let mut book = Book::open(&sandbox.workbook());
    book.history().truncate(games as usize + 1);
    book.save_with(&sandbox.workbook(), |workbook| {
        let mut columns = history_columns();
        columns.push(TableColumn::new().set_header("Mine"));
        let table = Table::new().set_columns(&columns);
        let sheet = history(workbook)
            .add_table(0, 0, games, 17, &table)
            .unwrap();
        for row in 1..=games {
            let formula = Formula::new(formula.replace("{}", &(row + 1).to_string()));
            if is_array {
                sheet
                    .write_dynamic_array_formula(row, 17, row, 17, formula)
                    .unwrap();
            } else {
                sheet.write(row, 17, formula).unwrap();
            }
        }
    });
    sandbox
}

#[test]
fn a_filled_down_formula_is_copied_to_each_new_record_with_adjusted_references() {
    for games in [1, 3] {
        let sandbox = with_a_formula_column(games, "IF(H{}=\"Won\",SUM($G$2:G{}),0)", false);
        sandbox.mark_workbook_open();
        sandbox.win(1);
        sandbox.mark_workbook_closed();
        assert_eq!(sandbox.win(2).stderr.lines().count(), 1);
        let sheet = xml(&sandbox.workbook(), HISTORY).replace("&quot;", "\"");
        for row in games + 2..=games + 3 {
            let cell = format!(r#"<c r="R{row}"><f>IF(H{row}="Won",SUM($G$2:G{row}),0)</f></c>"#);
            assert!(sheet.contains(&cell), "no {cell} in {sheet}");
        }
    }
}

#[test]
fn a_partly_filled_formula_column_is_continued_and_its_fixed_range_grows() {
    let sandbox = with_a_formula_column(3, "I{}/SUM($I$2:$I$4)", false);
    edit_xml(&sandbox.workbook(), HISTORY, |xml| {
        xml.replace("<f>I4/SUM($I$2:$I$4)</f>", "")
    });
    sandbox.win(1).stays_quiet();
    sandbox.win(2).stays_quiet();
    assert!(xml(&sandbox.workbook(), HISTORY).contains("<f>I6/SUM($I$2:$I$6)</f>"));
}

#[test]
fn a_column_of_array_formulas_is_extended_to_the_new_record() {
    let filled = with_a_formula_column(3, "SUM(K{}:Q{}*2)", true);
    filled.win(1).stays_quiet();
    let sheet = xml(&filled.workbook(), HISTORY);
    assert!(
        sheet.contains(r#"<c r="R5" cm="1"><f t="array" ref="R5">SUM(K5:Q5*2)</f></c>"#),
        "{sheet}"
    );

    // Here every row has a different formula, so the new row gets the one that the Excel table
    // declares for the column.
    let declared = with_a_formula_column(3, "1+{}", false);
    edit_xml(&declared.workbook(), TABLE, |xml| {
        let formula =
            r#"<calculatedColumnFormula array="1">SUM(K2:Q2*2)</calculatedColumnFormula>"#;
        xml.replace(
            r#"name="Mine"/>"#,
            &format!(r#"name="Mine">{formula}</tableColumn>"#),
        )
    });
    declared.win(1).stays_quiet();
    assert!(
        xml(&declared.workbook(), HISTORY).contains(r#"<f t="array" ref="R5">SUM(K5:Q5*2)</f>"#)
    );
}

#[test]
fn a_sparkline_keeps_its_cell_and_grows_with_the_column_that_it_draws() {
    let sandbox = Sandbox::with_history();
    let mut book = Book::open(&sandbox.workbook());
    book.history().truncate(2);
    book.save_with(&sandbox.workbook(), |workbook| {
        let mut columns = history_columns();
        columns.push(TableColumn::new().set_header("Course"));
        let over = |first, last| Sparkline::new().set_range(("History", 1, first, 1, last));
        let sheet = history(workbook).add_table(0, 0, 1, 17, &Table::new().set_columns(&columns));
        let sheet = sheet.unwrap().add_sparkline(1, 17, &over(10, 16)).unwrap();
        sheet.add_sparkline(0, 20, &over(8, 8)).unwrap();
        workbook
            .add_worksheet()
            .add_sparkline(1, 1, &over(6, 6))
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    sandbox.win(2).stays_quiet();
    for (part, data, place) in [
        (HISTORY, "K2:Q2", "R2"),
        (HISTORY, "I2:I4", "U1"),
        ("xl/worksheets/sheet4.xml", "G2:G4", "B2"),
    ] {
        let sparkline = format!("<xm:f>History!{data}</xm:f><xm:sqref>{place}</xm:sqref>");
        assert!(
            xml(&sandbox.workbook(), part).contains(&sparkline),
            "{sparkline}"
        );
    }
}

#[test]
fn a_sum_across_sheets_loses_its_cached_result_only_if_it_spans_a_changed_sheet() {
    let sandbox = with_owner_content(|workbook| {
        workbook.add_worksheet().set_name("One").unwrap();
        let formulas = ["SUM(One:Two!A1)", "SUM(Game:One!G5)"];
        let formulas = formulas.map(|text| Formula::new(text).set_result("7"));
        workbook
            .add_worksheet()
            .set_name("Two")
            .unwrap()
            .write_row(4, 1, formulas)
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    let sheet = xml(&sandbox.workbook(), "xl/worksheets/sheet5.xml");
    assert!(
        sheet.contains("A1)</f><v>7</v>") && sheet.contains("G5)</f></c>"),
        "{sheet}"
    );
}

#[test]
fn a_game_fills_the_insert_row_of_an_empty_excel_table() {
    let sandbox = Sandbox::with_history();
    let mut book = Book::open(&sandbox.workbook());
    book.history().truncate(1);
    book.save_with(&sandbox.workbook(), |workbook| {
        history(workbook)
            .add_table(0, 0, 1, 16, &Table::new().set_columns(&history_columns()))
            .unwrap();
    });
    edit_xml(&sandbox.workbook(), TABLE, |xml| {
        xml.replacen(" ref=", " insertRow=\"1\" ref=", 1)
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(
        (game_numbers(&sandbox), table_area(&sandbox)),
        ("4".into(), "A1:Q2".into())
    );
    assert!(!xml(&sandbox.workbook(), TABLE).contains("insertRow"));
}

#[test]
fn a_new_record_goes_directly_under_the_last_however_far_the_owner_has_filled_down() {
    type Fill = fn(&mut Worksheet, u32);
    let fills: [Fill; 5] = [
        |sheet, row| drop(sheet.write(row, 17, false)),
        |sheet, row| drop(sheet.write(row, 17, "☐")),
        |sheet, row| drop(sheet.write(row, 17, Formula::new(format!("G{}*2", row + 1)))),
        |sheet, row| drop(sheet.write(row, 8, Formula::new(format!("COUNT(K{0}:Q{0})", row + 1)))),
        |sheet, row| match row {
            1 => drop(sheet.write_dynamic_array_formula(1, 17, 999, 17, "G2:G1000*2")),
            _ => drop(sheet.write(row, 17, row)),
        },
    ];
    for fill in fills {
        let sandbox = with_owner_content(|workbook| {
            let sheet = history(workbook).write(0, 17, "Mine").unwrap();
            for row in 1..1000 {
                fill(sheet, row);
            }
        });
        let formulas = || xml(&sandbox.workbook(), HISTORY).matches("</f>").count();
        let before = formulas();
        sandbox.win(1).stays_quiet();
        assert_eq!(game_numbers(&sandbox), "1 2 3 4");
        assert_eq!(
            Book::open(&sandbox.workbook()).block("History", "G5:I5"),
            ["1|Won|1"]
        );
        sandbox
            .run("reset_game --all --yes")
            .succeeds()
            .stays_quiet();
        sandbox.win(2).stays_quiet();
        assert_eq!((game_numbers(&sandbox), formulas()), ("1".into(), before));
    }
}

#[test]
fn new_records_leave_no_gap_at_the_end_of_a_short_filled_down_column() {
    let sandbox = with_owner_content(|workbook| {
        history(workbook)
            .write(0, 17, "Checked")
            .unwrap()
            .write_column(1, 17, ["no"; 5])
            .unwrap();
    });
    for secret in 1..=3 {
        sandbox.win(secret).stays_quiet();
    }
    assert_eq!(game_numbers(&sandbox), "1 2 3 4 5 6");
}

#[test]
fn a_comment_on_a_cleared_row_moves_down_and_does_not_seem_to_be_about_the_new_game() {
    let sandbox = with_owner_content(|workbook| {
        drop(history(workbook).insert_note(1, 6, &Note::new("lucky")))
    });
    sandbox.run("reset_game --all --yes").succeeds();
    sandbox.win(1).stays_quiet();
    assert_eq!(game_numbers(&sandbox), "1");
    assert!(xml(&sandbox.workbook(), "xl/comments1.xml").contains(r#"ref="G3""#));
}

#[test]
fn clearing_the_history_keeps_the_rest_of_a_shared_formula_in_a_history_column() {
    let sandbox = with_owner_content(|workbook| {
        for row in 1..6 {
            history(workbook)
                .write(
                    row,
                    3,
                    Formula::new(format!("T{}+1", row + 1)).set_result("1"),
                )
                .unwrap();
        }
    });
    edit_xml(&sandbox.workbook(), HISTORY, |xml| {
        let first = xml.replace("<f>T2+1", r#"<f t="shared" ref="D2:D6" si="0">T2+1"#);
        (3..=6).fold(first, |xml, row| {
            xml.replace(&format!("<f>T{row}+1</f>"), r#"<f t="shared" si="0"/>"#)
        })
    });
    sandbox
        .run("reset_game --all --yes")
        .succeeds()
        .stays_quiet();
    let sheet = xml(&sandbox.workbook(), HISTORY);
    assert!(
        sheet.contains("<f>T5+1</f>") && sheet.contains("<f>T6+1</f>") && !sheet.contains("T2+1")
    );
    assert_eq!(sandbox.secrets(WORKBOOK), "");
}

#[test]
fn a_separate_copy_of_the_history_headings_is_ignored() {
    let sandbox = with_owner_content(|workbook| {
        history(workbook)
            .write_row(0, 19, ["Game", "Secret", "Guess 1", "Guess 12"])
            .unwrap();
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 1");
}
