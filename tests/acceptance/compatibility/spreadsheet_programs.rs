//! Tests of workbooks that LibreOffice, Gnumeric and openpyxl have saved, and of the program's own
//! files against a schema validator.

use std::fs;

use crate::owner_edits::preserved_content::{
    add_owner_content, add_table, play_a_long_game, with_owner_content,
};
use crate::owner_edits::reading::{assert_reads_the_same, edit_with_openpyxl};
use crate::support::book::{Book, edit, parts};
use crate::support::{Sandbox, WAITING, WORKBOOK, project_path, python, run_with_input};

fn resave_with_libreoffice(sandbox: &Sandbox) {
    sandbox.convert_with_libreoffice(WORKBOOK, "xlsx");
    fs::rename(
        sandbox.path("converted/number_guess.xlsx"),
        sandbox.workbook(),
    )
    .unwrap();
}

fn resave_with_gnumeric(sandbox: &Sandbox, exporter: &str) {
    run_with_input(
        sandbox
            .program("ssconvert")
            .args(["-T", exporter, WORKBOOK, "saved.xlsx"]),
        "",
    )
    .succeeds();
    fs::rename(sandbox.path("saved.xlsx"), sandbox.workbook()).unwrap();
}

fn schema_errors(sandbox: &Sandbox, files: &[&str]) -> Vec<Vec<String>> {
    let run = run_with_input(
        sandbox
            .program(&python())
            .arg(project_path("tests/tools/audit.py"))
            .args(files),
        "",
    );
    serde_json::from_str(&run.succeeds().stdout).unwrap()
}

/// Plays two games and resets. The saves must give no notice, and must add no schema error to those
/// that the file already had.
fn assert_saves_add_no_schema_error(sandbox: &Sandbox) {
    sandbox.write("before.xlsx", sandbox.read(WORKBOOK));
    play_a_long_game(sandbox);
    sandbox.run("reset_game").succeeds().stays_quiet();
    sandbox
        .play("--secret 42", "50 25 42")
        .succeeds()
        .stays_quiet();
    let errors = schema_errors(sandbox, &["before.xlsx", WORKBOOK]);
    assert_eq!(
        Vec::from_iter(errors[1].iter().filter(|error| !errors[0].contains(error))),
        [""; 0]
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_workbook_saved_by_libreoffice_reads_the_same() {
    assert_reads_the_same("LibreOffice", resave_with_libreoffice);
}

#[test]
#[ignore = "needs Gnumeric"]
fn a_workbook_saved_by_gnumeric_reads_the_same() {
    for exporter in ["Gnumeric_Excel:xlsx", "Gnumeric_Excel:xlsx2"] {
        assert_reads_the_same(exporter, |sandbox| resave_with_gnumeric(sandbox, exporter));
    }
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn a_workbook_saved_by_openpyxl_reads_the_same_in_each_date_system() {
    for setting in [
        "pass",
        "book.iso_dates = True",
        "book.epoch = openpyxl.utils.datetime.MAC_EPOCH",
    ] {
        assert_reads_the_same(setting, |sandbox| edit_with_openpyxl(sandbox, setting));
    }
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric, and Python with openpyxl and openxml-audit"]
fn a_save_after_another_programs_adds_no_schema_error_and_formulas_recalculate() {
    let programs: [fn(&Sandbox); 4] = [
        |_| {},
        resave_with_libreoffice,
        |sandbox| resave_with_gnumeric(sandbox, "Gnumeric_Excel:xlsx2"),
        |sandbox| edit_with_openpyxl(sandbox, "pass"),
    ];
    for resave in programs {
        let sandbox = with_owner_content(add_owner_content);
        // This game draws the charts, so that the other program has to save those too.
        sandbox.play("--secret 8", "1 8").succeeds();
        resave(&sandbox);
        assert_saves_add_no_schema_error(&sandbox);
        let is_chart = |name: &String| name.starts_with("xl/charts/chart");
        assert_eq!(
            parts(&sandbox.workbook())
                .into_keys()
                .filter(is_chart)
                .count(),
            5
        );

        resave_with_libreoffice(&sandbox);
        let mut book = Book::open(&sandbox.workbook());
        let sums = [("History", "U1"), ("Mine", "A1"), ("Twice", "A1")]
            .map(|(sheet, cell)| book.block(sheet, cell).concat());
        assert_eq!(sums, ["900", "900", "1800"]);
    }
}

#[test]
#[ignore = "needs Python with openxml-audit"]
fn a_save_adds_no_schema_error_to_an_excel_table_format_1_or_a_lone_history_sheet() {
    assert_saves_add_no_schema_error(&with_owner_content(|workbook| add_table(workbook, true)));

    let sandbox = Sandbox::new();
    sandbox.write(
        WORKBOOK,
        fs::read(project_path("tests/formats/1.xlsx")).unwrap(),
    );
    assert_saves_add_no_schema_error(&sandbox);
    edit(&sandbox.workbook(), |book| {
        book.sheets.retain(|(name, _)| name == "History")
    });
    // With a spare, the next save would give a notice about the deleted sheets.
    fs::remove_file(sandbox.path("output/.number_guess.xlsx.spare")).unwrap();
    assert_saves_add_no_schema_error(&sandbox);
}

#[test]
#[ignore = "needs Python with openxml-audit"]
fn every_kind_of_newly_written_workbook_passes_the_schema_validator() {
    let sandbox = Sandbox::with_history();
    sandbox.write("played.xlsx", sandbox.read(WORKBOOK));
    sandbox.run("reset_game -w empty.xlsx").succeeds();
    sandbox
        .run("rank played.xlsx empty.xlsx --out ranking.xlsx")
        .succeeds();
    edit(&sandbox.workbook(), |book| book.grow_history(1100));
    sandbox.mark_workbook_open();
    sandbox.win(1);
    assert_eq!(
        schema_errors(
            &sandbox,
            &["played.xlsx", "empty.xlsx", "ranking.xlsx", WAITING]
        ),
        [[""; 0]; 4]
    );
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn styles_stop_growing_when_another_program_saves_between_games() {
    let sandbox = Sandbox::with_history();
    let turn = |_| {
        edit_with_openpyxl(&sandbox, "pass");
        sandbox.win(1).stays_quiet();
        parts(&sandbox.workbook())["xl/styles.xml"].len()
    };
    let sizes = Vec::from_iter((0..5).map(turn));
    assert_eq!(sizes[2..], [sizes[1]; 3]);
}
