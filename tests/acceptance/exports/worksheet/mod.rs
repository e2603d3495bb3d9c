//! Tests of the `worksheet` command, which exports a file that is played by typing into cells and
//! answers with formulas. A *board* is the block of cells for one game.

mod printing;
mod reading;
mod recalculation;
mod typing;

use std::collections::BTreeSet;

use calamine::{Reader, Xlsx, open_workbook};
use number_guess::{Game, Rules};

use crate::support::book::{Book, xml};
use crate::support::{Sandbox, python, run_with_input};

const FILE: &str = "output/number_guess_worksheet.xlsx";
const PLAY_PART: &str = "xl/worksheets/sheet1.xml";
const NAME_CELL: &str = "C5";

fn exported_worksheet(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("worksheet {options}"))
        .succeeds()
        .prints(FILE);
    sandbox
}

/// Returns the row number of a round, where every board has five rounds. Boards count from 1. Round
/// 0 is the row of headings, and round 6 is the game-over message.
fn row(board: usize, round: usize) -> usize {
    8 + board * 8 + round
}

fn guess_cell(board: usize, round: usize) -> String {
    format!("C{}", row(board, round))
}

fn secrets(sandbox: &Sandbox) -> Vec<u32> {
    let mut book = Book::open(&sandbox.path(FILE));
    let rows = book.sheet("Secrets")[2..].iter();
    rows.map(|row| row[4].to_string().parse().unwrap())
        .collect()
}

pub fn assert_schema_valid(sandbox: &Sandbox, file: &str) {
    let arguments = ["-m", "openxml_audit", file];
    run_with_input(sandbox.program(&python()).args(arguments), "")
        .succeeds()
        .prints("Errors: 0");
}

#[test]
fn each_board_has_the_secret_of_the_next_seed_and_seeds_wrap() {
    let seed = u64::MAX - 1;
    let rules = Rules::FIVE_ROUNDS.with_range(0, 1_000_000).unwrap();
    let expected = [seed, u64::MAX, 0, 1].map(|seed| Game::with_seed(rules, seed).secret());
    let options = format!("--seed {seed} --games 4 --min 0 --max 1000000");
    assert_eq!(secrets(&exported_worksheet(&options)), expected);
}

#[test]
fn without_a_seed_one_is_drawn_and_printed() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("worksheet").succeeds().stdout;
    let seed = printed.split_whitespace().last().unwrap();
    assert_eq!(secrets(&sandbox).len(), 10);
    assert_eq!(
        secrets(&sandbox),
        secrets(&exported_worksheet(&format!("--seed {seed}")))
    );
    assert_ne!(secrets(&sandbox), secrets(&exported_worksheet("")));
}

#[test]
fn worksheet_rejects_invalid_options_and_overwrites_a_file_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, "mine");
    sandbox.run("worksheet").exits(1).warns("--force");
    for (options, complaint) in [
        ("--games 0", "100 games. Change --games"),
        ("--games 101", "100 games. Change --games"),
        ("--games -1", "--games"),
        ("--rounds 31", "30 rounds. Change --rounds"),
        ("--min 5 --max 4", "--min"),
        ("sheet.xlsm", ".xlsx"),
    ] {
        sandbox
            .run(&format!("worksheet --force {options}"))
            .exits(2)
            .warns(complaint);
    }
    assert_eq!(sandbox.read(FILE), b"mine");
    sandbox
        .run("worksheet --force --games 100 --rounds 30")
        .succeeds();
    assert_eq!(sandbox.files(), ["number_guess_worksheet.xlsx"]);
}

#[test]
fn the_play_sheet_reveals_no_secret_and_the_secrets_sheet_is_very_hidden() {
    let [one, other] = ["--seed 1", "--seed 500"].map(exported_worksheet);
    assert_ne!(secrets(&one), secrets(&other));
    for part in [PLAY_PART, "xl/sharedStrings.xml"] {
        assert!(xml(&one.path(FILE), part) == xml(&other.path(FILE), part));
    }
    let tabs = xml(&one.path(FILE), "xl/workbook.xml");
    assert!(tabs.contains(r#"name="Secrets" sheetId="2" state="veryHidden""#));
    assert!(tabs.contains(r#"<workbookProtection lockStructure="1"/>"#));

    // LibreOffice 7.4 ignores both of those, so the sheet must show nothing even when it is shown.
    let sheet = xml(&one.path(FILE), "xl/worksheets/sheet2.xml");
    let secrets_column = sheet
        .split("<col ")
        .find(|tag| tag.starts_with(r#"min="5""#));
    assert!(secrets_column.unwrap().contains(r#"hidden="1""#));
    assert!(sheet.contains(r#"selectLockedCells="1""#) && sheet.contains("password="));
}

#[test]
fn the_worksheet_asks_for_the_first_and_last_name() {
    let mut book = Book::open(&exported_worksheet("").path(FILE));
    assert_eq!(
        book.block("Play", "B4:B5"),
        ["Type your first and last name in the box.", "Name"]
    );
}

#[test]
fn each_guess_cell_says_what_to_do_after_a_refusal_and_no_tooltip_covers_a_clue() {
    let sandbox = exported_worksheet("--games 1");
    let sheet = xml(&sandbox.path(FILE), PLAY_PART);
    let validations = Vec::from_iter(sheet.split("<dataValidation ").skip(1));
    assert_eq!(validations.len(), 5);
    for (round, validation) in (1..).zip(validations) {
        assert!(validation.contains("Enter a whole number from 1 to 100."));
        assert!(validation.contains(&format!("sqref=\"{}\"", guess_cell(1, round))));
        assert_eq!(
            validation.contains("Fill the rounds from the top"),
            round > 1
        );
        assert!(!validation.contains("prompt="));
    }
    let mut book = Book::open(&sandbox.path(FILE));
    assert_eq!(book.block("Play", "D17:D18"), ["5 guesses remaining", ""]);
    assert!(!book.block("Play", "B1:B15").concat().contains("again"));
}

#[test]
fn the_formulas_use_only_old_common_functions() {
    let sandbox = exported_worksheet("");
    let mut xlsx: Xlsx<_> = open_workbook(sandbox.path(FILE)).unwrap();
    let formulas = xlsx.worksheet_formula("Play").unwrap();
    let calls = formulas
        .used_cells()
        .flat_map(|cell| cell.2.rsplit('(').skip(1));
    let names = calls.filter_map(|before| before.rsplit(|c: char| !c.is_alphabetic()).next());
    let names = BTreeSet::from_iter(names.filter(|name| !name.is_empty()));
    assert_eq!(
        Vec::from_iter(names).join(" "),
        "ABS AND COUNTIF IF INT ISBLANK ISLOGICAL ISNUMBER ISTEXT MATCH NOT OFFSET OR"
    );
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn only_the_name_and_the_guesses_are_unlocked_and_only_the_secrets_have_a_password() {
    let script = format!(
        "import openpyxl\nfor sheet in openpyxl.load_workbook('{FILE}'):\n\
         \tassert sheet.protection.sheet and bool(sheet.protection.password) == (sheet.title != 'Play')\n\
         \tprint(*[c.coordinate for row in sheet for c in row if not c.protection.locked])"
    );
    let sandbox = exported_worksheet("--games 2 --rounds 2");
    let run = run_with_input(sandbox.program(&python()).args(["-c", &script]), "").succeeds();
    assert_eq!(run.stdout.trim(), "C5 D5 E5 C17 C18 C22 C23");
}

#[test]
#[ignore = "needs Python with openxml-audit"]
fn the_validator_finds_no_error_in_a_worksheet() {
    for options in [
        "",
        "--games 1 --rounds 1",
        "--rounds 30 --min 999999999 --max 1000000000",
    ] {
        assert_schema_valid(&exported_worksheet(options), FILE);
    }
}
