//! Tests that the owner's formulas and charts read the same figures after a save has moved them.

use calamine::{Reader, Xlsx, open_workbook};
use rust_xlsxwriter::{Chart, ChartType, ConditionalFormatDataBar, ConditionalFormatType, Formula};

use crate::support::Sandbox;
use crate::support::book::{Book, edit_xml, xml};

/// Saves `book` with a sheet `Mine`, which has `formulas` from A1 down.
pub(super) fn save_with_formulas(sandbox: &Sandbox, book: &Book, formulas: &[&str]) {
    book.save_with(&sandbox.workbook(), |workbook| {
        let mine = workbook.add_worksheet().set_name("Mine").unwrap();
        mine.write_column(0, 0, formulas.iter().map(Formula::new))
            .unwrap();
    });
}

pub(super) fn formulas(sandbox: &Sandbox) -> Vec<String> {
    let mut file: Xlsx<_> = open_workbook(sandbox.workbook()).unwrap();
    let range = file.worksheet_formula("Mine").unwrap();
    range.rows().map(|row| row[0].clone()).collect()
}

#[test]
fn references_follow_the_figures_when_a_deleted_first_row_or_column_comes_back() {
    for has_spare in [true, false] {
        let sandbox = Sandbox::with_history();
        let mut book = Book::open(&sandbox.workbook());
        book.sheet("Stats").remove(0);
        for row in book.sheet("Game") {
            row.remove(0);
        }
        save_with_formulas(
            &sandbox,
            &book,
            &[
                "Stats!C4",
                "SUM(Stats!$C$4:C$6)",
                "Game!F6+Stats!M3",
                "COUNT(Game!B:B)",
                "\"Stats!C4\"",
            ],
        );
        if !has_spare {
            std::fs::remove_file(sandbox.path("output/.number_guess.xlsx.spare")).unwrap();
        }
        let run = sandbox.win(1);
        assert!(!run.stderr.contains("check your formulas"), "{run:?}");
        sandbox.win(2).stays_quiet();
        assert_eq!(
            formulas(&sandbox),
            [
                "Stats!C5",
                "SUM(Stats!$C$5:C$7)",
                "Game!G6+Stats!M3",
                "COUNT(Game!C:C)",
                "\"Stats!C4\""
            ]
        );
        assert_eq!(Book::open(&sandbox.workbook()).block("Stats", "C5"), ["4"]);
    }
}

#[test]
fn names_charts_and_shared_formulas_follow_the_figures_when_our_deleted_rows_come_back() {
    let sandbox = Sandbox::with_history();
    let mut book = Book::open(&sandbox.workbook());
    book.sheet("Stats").drain(5..7);
    book.save_with(&sandbox.workbook(), |workbook| {
        workbook.define_name("Average", "=Stats!$D$8").unwrap();
        let mut chart = Chart::new(ChartType::Pie);
        chart.add_series().set_values("Stats!$C$25:$C$29");
        let mine = workbook.add_worksheet().set_name("Mine").unwrap();
        mine.write_column(0, 0, ["Stats!C8", "Stats!C9"].map(Formula::new))
            .unwrap();
        mine.insert_chart(2, 2, &chart).unwrap();
    });
    edit_xml(&sandbox.workbook(), "xl/worksheets/sheet4.xml", |xml| {
        xml.replace(
            "<f>Stats!C8",
            r#"<f t="shared" ref="A1:A2" si="0">Stats!C8"#,
        )
        .replace("<f>Stats!C9</f>", r#"<f t="shared" si="0"/>"#)
    });
    sandbox.win(1).stays_quiet();
    assert_eq!(formulas(&sandbox), ["Stats!C10", "Stats!C11"]);
    assert!(xml(&sandbox.workbook(), "xl/workbook.xml").contains("Stats!$D$10"));
    assert!(xml(&sandbox.workbook(), "xl/charts/chart1.xml").contains("Stats!$C$27:$C$31"));
}

#[test]
fn references_follow_the_rows_of_a_custom_game_until_its_games_are_gone() {
    let sandbox = Sandbox::new();
    sandbox.play("--max 50 --secret 1", "2 1").succeeds();
    save_with_formulas(
        &sandbox,
        &Book::open(&sandbox.workbook()),
        &["Stats!C50", "Stats!D53", "Stats!C5"],
    );
    sandbox
        .play("--max 20 --secret 1", "1")
        .succeeds()
        .stays_quiet();
    assert_eq!(formulas(&sandbox), ["Stats!C51", "Stats!D55", "Stats!C5"]);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.block("Stats", "B51"),
        ["Five Rounds (1 to 50, 5 rounds)"]
    );
    assert_eq!(book.block("Stats", "D55"), ["2"]);

    sandbox
        .run("reset_game --all --yes")
        .warns("#REF!")
        .warns("Mine!A1 (=Stats!C51), Mine!A2 (=Stats!D55)");
    assert_eq!(
        formulas(&sandbox),
        ["Stats!#REF!", "Stats!#REF!", "Stats!C5"]
    );
}

#[test]
fn a_deleted_row_is_not_confused_with_the_same_row_of_the_custom_games_table() {
    let sandbox = Sandbox::with_history();
    sandbox.play("--max 60 --secret 1", "1").succeeds();
    let mut book = Book::open(&sandbox.workbook());
    book.sheet("Stats").remove(45);
    save_with_formulas(&sandbox, &book, &["Stats!E46"]);
    sandbox.win(1).stays_quiet();
    assert_eq!(formulas(&sandbox), ["Stats!E47"]);
}

#[test]
fn every_form_of_reference_follows_a_figure_and_stays_on_the_sheet() {
    let sandbox = Sandbox::new();
    sandbox.play("--max 50 --secret 1", "2 1").succeeds();
    let before = [
        "SUM(Stats!$C$5:$C$1048576)",
        "SUM(Stats!C50:Stats!E50)",
        "SUM(Stats!C50:INDEX(Stats!C50:E50,2))",
        "SUM(INDEX(Stats!C50:E50,2):Stats!E50)",
    ];
    Book::open(&sandbox.workbook()).save_with(&sandbox.workbook(), |workbook| {
        let mine = workbook.add_worksheet().set_name("Mine").unwrap();
        mine.write_column(0, 0, before.map(Formula::new)).unwrap();
        let limit = Formula::new("Stats!$C$50");
        let bar =
            ConditionalFormatDataBar::new().set_maximum(ConditionalFormatType::Formula, limit);
        mine.add_conditional_format(0, 0, 3, 0, &bar).unwrap();
    });
    sandbox.play("--max 20 --secret 1", "1").stays_quiet();
    assert_eq!(
        formulas(&sandbox),
        before.map(|text| text.replace("50", "51"))
    );
    let mine = xml(&sandbox.workbook(), "xl/worksheets/sheet4.xml");
    assert!(
        mine.contains(r#"val="Stats!$C$51""#) && !mine.contains("$50"),
        "{mine}"
    );
}
