//! A test that types a game into a real LibreOffice window, with the default security settings.

use serde_json::{Value, json};

use super::{FILE, NAME_CELL, exported_worksheet, guess_cell, row};
use crate::support::book::Book;
use crate::support::{project_path, python, run_with_input};

#[test]
#[ignore = "needs LibreOffice, Python with uno, Xvfb and xdotool"]
fn a_game_typed_with_mistakes_is_saved_and_ranked_beside_two_workbooks() {
    // The secrets are 6 and 40.
    let sandbox = exported_worksheet("--seed 7 --games 2");
    let steps = [
        (NAME_CELL.to_owned(), "Anna", "taken"),
        (guess_cell(1, 1), "abc", "refused"),
        (guess_cell(1, 1), "42.5", "refused"),
        (guess_cell(1, 1), "0", "refused"),
        (guess_cell(1, 1), "101", "refused"),
        (guess_cell(1, 2), "25", "refused"),
        (guess_cell(1, 1), "100", "taken"),
        (guess_cell(1, 3), "25", "refused"),
        (guess_cell(1, 2), "1", "taken"),
        (guess_cell(1, 3), "6", "taken"),
        (guess_cell(1, 4), "7", "refused"),
        (format!("D{}", row(1, 1)), "x", "locked"),
        (guess_cell(2, 1), "40", "taken"),
        (guess_cell(2, 1), "", "deleted"),
    ];
    let input = Value::from_iter(steps.iter().map(|(cell, text, _)| json!([cell, text])));
    let mut office = sandbox.command_under_xvfb(&python());
    office
        .arg(project_path("tests/tools/office.py"))
        .args(["type", FILE]);
    let run = run_with_input(&mut office, input.to_string()).succeeds();
    let fates: Vec<String> = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(fates, steps.map(|step| step.2));

    let mut book = Book::open(&sandbox.path(FILE));
    assert_eq!(
        book.block("Play", "B3"),
        ["Score: 1 won, 0 lost, 1 to play"]
    );
    assert_eq!(book.block("Play", &format!("B{}", row(2, 6))), [""]);

    sandbox
        .play("-w output/ben.xlsx --secret 42", "50 25 42")
        .succeeds();
    sandbox
        .play("-w output/cy.xlsx --secret 99", "1 2 3 4 5")
        .succeeds();
    let ranking = sandbox.json("rank output");
    let line = |one: &Value| format!("{} {}/{}", one["player"], one["won"], one["played"]);
    let mut lines = Vec::from_iter(ranking.as_array().unwrap().iter().map(line));
    lines.sort();
    assert_eq!(lines, [r#""Anna" 1/1"#, r#""ben" 1/1"#, r#""cy" 0/1"#]);
}
