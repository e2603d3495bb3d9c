//! The workbook that plays by itself.

mod office;
mod script;

use std::fs;

use serde_json::json;

use crate::support::book::{Book, xml};
use crate::support::{Sandbox, feed, python};
use crate::worksheet::audit;

const XLSM: &str = "output/number_guess.xlsm";
const SOURCE: &str = include_str!("../../src/exports/macros/NumberGuess.bas");

fn generated(options: &str) -> Sandbox {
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
fn two_true_rectangles_run_the_macros_and_a_note_says_how_to_enable_them() {
    let sandbox = generated("--max 20 --rounds 3");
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
    assert_eq!(book.block("Game", "B6:E6"), ["five-rounds|1|20|3"]);
    let note = &book.block("Game", "G12")[0];
    assert!(note.contains("enable macros") && note.contains("number_guess worksheet"));
    assert_eq!(
        sandbox.json(&format!("show -w {XLSM}"))["rounds"],
        json!([])
    );
}

#[test]
fn the_source_is_ascii_with_crlf_asks_in_one_place_and_runs_nothing_on_opening() {
    assert!(
        SOURCE.is_ascii()
            && SOURCE
                .split_inclusive('\n')
                .all(|line| line.ends_with("\r\n"))
    );
    assert_eq!(SOURCE.matches("InputBox(").count(), 1);
    let public: Vec<_> = SOURCE
        .lines()
        .filter(|line| line.starts_with("Public") || line.starts_with("Sub"))
        .collect();
    assert_eq!(
        public,
        ["Public Sub Number_Guess()", "Public Sub Reset_Game()"]
    );
}

#[test]
fn the_cells_that_show_the_rules_are_protected() {
    let sandbox = generated("");
    let sheet = xml(&sandbox.path(XLSM), "xl/worksheets/sheet1.xml");
    assert!(sheet.contains("<sheetProtection sheet=\"1\"") && !sheet.contains("password"));
    assert!(!xml(&sandbox.path(XLSM), "xl/styles.xml").contains("locked=\"0\""));
}

#[test]
fn nothing_is_overwritten_without_force() {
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
    let sandbox = generated("");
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
fn independent_readers_get_the_source_back_and_find_no_fault() {
    let script = format!(
        "import sys, pyopenvba\nfrom oletools.olevba import VBA_Parser\n\
         report = pyopenvba.check_file('{XLSM}')\nassert report.ok and not report.issues, report\n\
         modules = {{name: code for _, _, name, code in VBA_Parser('{XLSM}').extract_macros()}}\n\
         sys.stdout.buffer.write(modules['NumberGuess.bas'].encode())"
    );
    assert_eq!(
        feed(generated("").program(&python()).args(["-c", &script]), "")
            .succeeds()
            .stdout,
        SOURCE
    );
}

#[test]
#[ignore = "needs Python with openxml-audit and pyvbaanalysis"]
fn the_validator_and_the_vba_analyser_find_nothing() {
    for options in ["", "--seed 1 --max 1000000000 --rounds 50"] {
        let sandbox = generated(options);
        audit(&sandbox, XLSM);
        let analyse = ["-m", "pyvbaanalysis", "--fail-level", "information", XLSM];
        feed(sandbox.program(&python()).args(analyse), "")
            .succeeds()
            .prints("no diagnostics");
    }
}
