//! Tests that a new game goes directly under the last one, above the owner's totals, and that every
//! range over all the games grows with them.

use std::fs;

use rust_xlsxwriter::{
    Chart, ChartType, ConditionalFormatFormula, Format, Formula, Note, Table, Url, Workbook,
};

use super::list_formulas::{NEXT_COLUMN, fill_down, formula_in, history};
use super::moved_figures::{formulas, save_with_formulas};
use super::preserved_content::{add_table, with_owner_content};
use crate::support::book::{Book, edit_xml, xml};
use crate::support::{Sandbox, WORKBOOK};

const HISTORY: &str = "xl/worksheets/sheet2.xml";

/// Plays three games, of which the last two are saved together.
fn play_three(sandbox: &Sandbox) {
    sandbox.win(1).stays_quiet();
    sandbox.mark_workbook_open();
    sandbox.win(2);
    sandbox.mark_workbook_closed();
    assert_eq!(sandbox.win(3).stderr.lines().count(), 1);
}

/// Puts a total in row 6, so one row under the games stays free. It has a merged label, a comment, a
/// link and a chart below it, and another sheet reads it.
fn add_total(workbook: &mut Workbook) {
    let mut chart = Chart::new(ChartType::Column);
    chart.add_series().set_values("History!$I$1:$I$4");
    let sheet = history(workbook);
    sheet
        .merge_range(5, 0, 5, 1, "Total", &Format::new())
        .unwrap();
    sheet
        .write(5, 8, Formula::new("SUM(I2:I4)").set_result("15"))
        .unwrap();
    sheet.write_array_formula(6, 8, 7, 8, "I6*2").unwrap();
    sheet.insert_note(5, 8, &Note::new("mine")).unwrap();
    sheet.write(6, 0, Url::new("internal:History!I6")).unwrap();
    sheet
        .set_row_height(5, 33)
        .unwrap()
        .insert_chart(9, 2, &chart)
        .unwrap();
    sheet.set_page_breaks(&[8]).unwrap();
    workbook.define_name("Sum", "=History!$I$6").unwrap();
    let mine = workbook.add_worksheet().set_name("Mine").unwrap();
    mine.write(0, 0, Formula::new("History!I6+Sum")).unwrap();
}

#[test]
fn a_total_moves_down_with_all_that_belongs_to_it_in_a_list_and_under_an_excel_table() {
    for is_table in [false, true] {
        let sandbox = with_owner_content(|workbook| {
            if is_table {
                add_table(workbook, false);
            }
            add_total(workbook);
        });
        play_three(&sandbox);
        let numbers = Book::open(&sandbox.workbook()).column("Game");
        assert_eq!(numbers[..7], ["1", "2", "3", "4", "5", "6", "Total"]);
        assert_eq!(formula_in(&sandbox, "I8"), "SUM(I2:I7)");
        assert_eq!(formulas(&sandbox), ["History!I8+Sum"]);
        for (part, text) in [
            (HISTORY, r#"<row r="8" ht="33""#),
            (HISTORY, r#"<mergeCell ref="A8:B8"/>"#),
            (HISTORY, r#"<f t="array" ref="I9:I10">I8*2</f>"#),
            (HISTORY, r#"<hyperlink ref="A9" location="History!I8""#),
            (HISTORY, r#"<brk id="10""#),
            ("xl/comments1.xml", r#"ref="I8""#),
            ("xl/drawings/vmlDrawing1.vml", "<x:Row>7</x:Row>"),
            ("xl/drawings/drawing1.xml", "<xdr:row>11</xdr:row>"),
            ("xl/charts/chart1.xml", "History!$I$1:$I$7<"),
            ("xl/workbook.xml", "History!$I$8<"),
        ] {
            let xml = xml(&sandbox.workbook(), part);
            assert!(xml.contains(text), "no {text} in {xml}");
        }
    }
}

#[test]
fn the_totals_row_of_an_excel_table_moves_down_whatever_it_holds() {
    let sandbox = with_owner_content(|workbook| {
        add_table(workbook, true);
        let sheet = history(workbook)
            .write(4, 8, Formula::new("SUM(I2:I4)"))
            .unwrap();
        sheet.insert_note(4, 6, &Note::new("mine")).unwrap();
        sheet.write(5, 2, "under").unwrap();
        sheet
            .add_table(0, 20, 4, 21, &Table::new().set_total_row(true))
            .unwrap();
    });
    play_three(&sandbox);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.block("History", "A7:A9"), ["6", "Total", ""]);
    assert_eq!(book.block("History", "C9"), ["under"]);
    assert_eq!(formula_in(&sandbox, "I8"), "SUM(I2:I7)");
    assert!(xml(&sandbox.workbook(), "xl/tables/table1.xml").contains(r#" ref="A1:Q8""#));
}

#[test]
fn a_range_in_the_formula_of_a_conditional_format_grows() {
    let sandbox = with_owner_content(|workbook| {
        let rule = ConditionalFormatFormula::new().set_rule("=$I2=MIN($I$2:$I$4)");
        let sheet = history(workbook);
        sheet.add_conditional_format(1, 8, 3, 8, &rule).unwrap();
    });
    play_three(&sandbox);
    let xml = xml(&sandbox.workbook(), HISTORY);
    assert!(
        xml.contains("<formula>$I2=MIN($I$2:$I$7)</formula>"),
        "{xml}"
    );
}

#[test]
fn only_a_range_over_all_the_games_grows() {
    let cases = [
        ("AVERAGE(History!G2:G4)", "AVERAGE(History!G2:G7)"),
        ("SUM(History!G$1:G4)", "SUM(History!G$1:G7)"),
        (
            "VLOOKUP(2,History!$A$2:$Q$5,7)",
            "VLOOKUP(2,History!$A$2:$Q$7,7)",
        ),
        ("SUM(History!G2:History!G4)", "SUM(History!G2:History!G7)"),
        ("SUM(History!G2:G99)", "SUM(History!G2:G99)"),
        ("SUM(History!G3:G4)", "SUM(History!G3:G4)"),
        (
            "SUM(History!K4:Q4)+History!G4",
            "SUM(History!K4:Q4)+History!G4",
        ),
        ("SUM(History!Z2:Z4,G2:G4)", "SUM(History!Z2:Z4,G2:G4)"),
        ("SUM(History!G$2:G3)", "SUM(History!G$2:G3)"),
        ("SUM(History!G$2:G4)", "SUM(History!G$2:G4)"),
    ];
    let sandbox = Sandbox::with_history();
    save_with_formulas(
        &sandbox,
        &Book::open(&sandbox.workbook()),
        &cases.map(|case| case.0),
    );
    play_three(&sandbox);
    assert_eq!(formulas(&sandbox), cases.map(|case| case.1));
}

#[test]
fn a_running_total_is_continued_and_a_shared_formula_keeps_its_meaning_when_it_moves() {
    let sandbox = with_owner_content(|workbook| {
        let sheet = history(workbook);
        fill_down(sheet, NEXT_COLUMN, "So far", "SUM(G$2:G{})");
        sheet
            .write_column(4, 2, ["K2", "K3"].map(Formula::new))
            .unwrap();
    });
    edit_xml(&sandbox.workbook(), HISTORY, |xml| {
        xml.replace("<f>K2", r#"<f t="shared" ref="C5:C6" si="0">K2"#)
            .replace("<f>K3</f>", r#"<f t="shared" si="0"/>"#)
    });
    play_three(&sandbox);
    assert_eq!(
        ["R4", "R7", "C8", "C9"].map(|cell| formula_in(&sandbox, cell)),
        ["SUM(G$2:G4)", "SUM(G$2:G7)", "K2", "K3"]
    );
}

#[test]
fn a_total_counts_the_games_that_follow_a_cleared_history() {
    let sandbox = with_owner_content(|workbook| {
        let sheet = history(workbook)
            .write_column(0, NEXT_COLUMN, ["Notes", "a remark"])
            .unwrap();
        sheet.write(4, 8, Formula::new("SUM(I2:I4)")).unwrap();
    });
    sandbox.run("reset_game --all --yes").succeeds();
    sandbox.win(1).stays_quiet();
    assert_eq!(formula_in(&sandbox, "I6"), "SUM(I2:I5)");
}

#[test]
fn large_numbers_widen_the_columns_of_an_edited_workbook() {
    let sandbox = with_owner_content(|_| {});
    sandbox.play("--max 1000000 --secret 999999", "500000 999999");
    let sheet = xml(&sandbox.workbook(), HISTORY);
    assert!(
        sheet.contains(r#"<col min="12" max="12" width="15.71""#),
        "{sheet}"
    );
    assert!(
        sheet.contains(r#"<col min="7" max="7" width="8.71""#),
        "{sheet}"
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_computes_a_moved_total_over_all_the_games() {
    let sandbox = with_owner_content(add_total);
    play_three(&sandbox);
    sandbox.convert_with_libreoffice(WORKBOOK, "xlsx");
    fs::rename(
        sandbox.path("converted/number_guess.xlsx"),
        sandbox.workbook(),
    )
    .unwrap();
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.block("History", "I8:I10"), ["18", "36", "36"]);
    assert_eq!(book.block("Mine", "A1"), ["36"]);
    sandbox.win(4).stays_quiet();
    assert_eq!(formula_in(&sandbox, "I9"), "SUM(I2:I8)");
}
