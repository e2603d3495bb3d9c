//! Tests of the `xlsm` command, which exports a workbook that is played with buttons and macros.

mod comparison;
mod in_libreoffice;

use std::fs;

use serde_json::json;

use crate::exports::worksheet::assert_schema_valid;
use crate::support::book::{Book, xml};
use crate::support::{Sandbox, project_path, python, run_with_input};

const XLSM: &str = "output/number_guess.xlsm";
const MODULES: [&str; 3] = ["NumberGuess.bas", "GameSettings.bas", "GuessReader.bas"];

fn module_source(module: &str) -> String {
    fs::read_to_string(project_path("src/exports/macros").join(module)).unwrap()
}

fn exported_xlsm(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("xlsm {options}"))
        .succeeds()
        .prints(XLSM)
        .prints("Enable Content")
        .prints("Medium");
    sandbox
}

#[test]
fn two_rectangle_shapes_run_the_macros_and_a_help_sheet_says_how_to_enable_them() {
    let sandbox = exported_xlsm("--max 20 --rounds 3");
    let drawing = xml(&sandbox.path(XLSM), "xl/drawings/drawing1.xml");
    let shapes: Vec<_> = drawing.split("<xdr:sp ").skip(1).collect();
    assert_eq!(shapes.len(), 2);
    for (shape, (name, label)) in shapes.iter().zip([
        ("Number_Guess", "Guess the Number?"),
        ("Reset_Game", "Reset"),
    ]) {
        assert!(
            shape.starts_with(&format!("macro=\"[0]!{name}\""))
                && shape.contains(&format!(">{label}<"))
        );
        assert!(shape.contains("prst=\"rect\"") && !shape.contains("txBox"));
    }
    let size = |shape: &str| {
        shape
            .split("<a:ext ")
            .nth(1)
            .unwrap()
            .split('/')
            .next()
            .map(String::from)
    };
    assert_eq!(size(shapes[0]), size(shapes[1]));
    assert!(xml(&sandbox.path(XLSM), "xl/workbook.xml").contains("codeName=\"ThisWorkbook\""));
    assert!(xml(&sandbox.path(XLSM), "xl/worksheets/sheet1.xml").contains("codeName=\"Sheet1\""));

    let mut book = Book::open(&sandbox.path(XLSM));
    assert_eq!(book.block("Game", "B6:E6"), ["Five Rounds|1|20|3"]);
    assert_eq!(
        book.block("Game", "G8:G30").concat(),
        "Buttons do nothing? See the Help tab below."
    );
    let help = book.block("Help", "B1:B30").concat();
    for advice in ["Enable Content", "Macro Security", "number_guess worksheet"] {
        assert!(help.contains(advice), "{help}");
    }
    assert_eq!(
        sandbox.json(&format!("show -w {XLSM}"))["rounds"],
        json!([])
    );
}

#[test]
fn the_macro_source_is_ascii_with_crlf_has_one_input_box_and_runs_nothing_on_opening() {
    let all = MODULES.map(module_source).concat();
    assert!(all.is_ascii() && all.split_inclusive('\n').all(|line| line.ends_with("\r\n")));
    assert_eq!(all.matches("InputBox(").count(), 1);
    assert!(!all.contains("_Open"));

    // Excel's list of macros must show only these two, so the other modules must be private.
    let [exercise, helpers @ ..] = MODULES.map(module_source);
    let public: Vec<_> = exercise
        .lines()
        .filter(|line| line.starts_with("Public") || line.starts_with("Sub"))
        .collect();
    assert_eq!(
        public,
        ["Public Sub Number_Guess()", "Public Sub Reset_Game()"]
    );
    assert!(
        helpers
            .iter()
            .all(|module| module.contains("Option Private Module"))
    );
}

#[test]
fn the_cells_that_show_the_rules_are_protected() {
    let sandbox = exported_xlsm("");
    let sheet = xml(&sandbox.path(XLSM), "xl/worksheets/sheet1.xml");
    assert!(sheet.contains("<sheetProtection sheet=\"1\"") && !sheet.contains("password"));
    assert!(!xml(&sandbox.path(XLSM), "xl/styles.xml").contains("locked=\"0\""));
}

#[test]
fn xlsm_overwrites_an_existing_file_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write(XLSM, "mine");
    sandbox.run("xlsm").exits(1).warns("--force");
    sandbox
        .run("xlsm games.xlsx --force")
        .exits(2)
        .warns(".xlsm");
    sandbox.run("xlsm --rounds 0 --force").exits(2);
    assert_eq!(sandbox.read(XLSM), b"mine");
    sandbox.run("xlsm --force").succeeds();
    assert!(sandbox.read(XLSM).starts_with(b"PK"));
    sandbox.run("xlsm -w output/mine.xlsm").succeeds();
    assert_eq!(sandbox.files(), ["mine.xlsm", "number_guess.xlsm"]);
}

#[test]
fn play_and_reset_refuse_a_workbook_with_macros_whatever_its_name() {
    let sandbox = exported_xlsm("");
    fs::copy(sandbox.path(XLSM), sandbox.workbook()).unwrap();
    for arguments in [
        "play",
        "reset_game",
        &format!("play -w {XLSM}"),
        "reset_game -w new.xlsm",
    ] {
        sandbox
            .play(arguments, "1")
            .exits(1)
            .warns("would strip the macros");
    }
    assert!(sandbox.read(XLSM) == fs::read(sandbox.workbook()).unwrap());
}

#[test]
#[ignore = "needs Python with oletools and pyOpenVBA"]
fn oletools_extracts_the_macro_source_and_pyopenvba_finds_no_problem() {
    let script = format!(
        "import sys, pyopenvba\nfrom oletools.olevba import VBA_Parser\n\
         report = pyopenvba.check_file('{XLSM}')\nassert report.ok and not report.issues, report\n\
         modules = {{name: code for _, _, name, code in VBA_Parser('{XLSM}').extract_macros()}}\n\
         sys.stdout.buffer.write(''.join(modules[name] for name in {MODULES:?}).encode())"
    );
    assert_eq!(
        run_with_input(
            exported_xlsm("").program(&python()).args(["-c", &script]),
            ""
        )
        .succeeds()
        .stdout,
        MODULES.map(module_source).concat()
    );
}

#[test]
#[ignore = "needs Python with openxml-audit and pyvbaanalysis"]
fn the_xlsm_passes_the_schema_validator_and_the_vba_analyser() {
    for options in ["", "--seed 1 --max 1000000000 --rounds 50"] {
        let sandbox = exported_xlsm(options);
        assert_schema_valid(&sandbox, XLSM);
        let analyse = ["-m", "pyvbaanalysis", "--fail-level", "information", XLSM];
        run_with_input(sandbox.program(&python()).args(analyse), "")
            .succeeds()
            .prints("no diagnostics");
    }
}
