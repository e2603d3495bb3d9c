//! Tests that paste `examples/exercise.bas` into a blank workbook in LibreOffice, and play it.

use number_guess::{Game, Rejection, Rules};
use serde_json::{Value, json};

use super::{REFUSED, example, guess_table_of, guesses_for, with_seven_rounds_to_200};
use crate::support::{Sandbox, project_path, python, run_with_input};

/// `InputBox` returns an empty string for Cancel.
const CANCEL: (&str, Rejection) = ("", Rejection::Cancelled);

/// Returns the example's message for a refused entry. It is the library's, except that the example
/// cannot tell Cancel from an empty entry.
fn message(rejection: Rejection) -> String {
    match rejection {
        Rejection::Cancelled | Rejection::Empty => {
            "No guess was entered. Enter a whole number from 1 to 100.".to_owned()
        }
        _ => rejection.message(Rules::FIVE_ROUNDS),
    }
}

/// Plays a game in the library, with an invalid entry and Cancel before one of its guesses. Returns
/// the input that makes `office.py` play the same game, and what it should then report.
fn script_and_expected_result(rules: Rules, secret: u32) -> (Value, Value) {
    let mut game = Game::with_secret(rules, secret).unwrap();
    let (mut entries, mut dialogue) = (Vec::new(), Vec::new());
    let refused = REFUSED[secret as usize % REFUSED.len()];
    for (index, guess) in guesses_for(rules, secret).into_iter().enumerate() {
        if game.is_over() {
            break;
        }
        let ask = [
            format!("ask {} {}", rules.question(), game.turn().prompt()),
            format!("rows {index}"),
        ];
        // What is out of range depends on the rules, so only the standard game gets invalid
        // entries.
        if index == secret as usize % 5 && rules == Rules::FIVE_ROUNDS {
            for (entry, rejection) in [refused, CANCEL] {
                entries.push(entry.to_owned());
                dialogue.extend(ask.clone());
                dialogue.push(format!("tell {}", message(rejection)));
            }
        }
        // Spaces before the number must be ignored.
        let entry = format!("{guess:index$}");
        game.enter(&entry).unwrap();
        entries.push(entry);
        dialogue.extend(ask);
    }
    dialogue.push(format!("tell {}", game.closing_line()));
    let draw = (f64::from(secret) - 0.5) / f64::from(*rules.range().end());
    (
        json!({"draw": draw, "entries": entries}),
        json!({"dialogue": dialogue, "sheet": guess_table_of(&game)}),
    )
}

/// Plays the games one after another on one sheet, and then resets it.
fn paste_and_play(page: &str, games: &[Value]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("exercise.bas", page);
    let mut office = sandbox.program(&python());
    office.arg(project_path("tests/tools/office.py"));
    let run = run_with_input(
        office.args(["paste", "exercise.bas"]),
        json!(games).to_string(),
    );
    let seen: Value = serde_json::from_str(&run.succeeds().stdout).unwrap();
    assert_eq!(
        seen["reset"],
        json!(guess_table_of(&Game::new(Rules::FIVE_ROUNDS)))
    );
    let results = seen["games"].as_array().unwrap();
    assert_eq!(results.len(), games.len());
    results.clone()
}

fn assert_agrees(page: &str, rules: Rules) {
    let rehearsals = rules
        .range()
        .map(|secret| script_and_expected_result(rules, secret));
    let (games, expected): (Vec<_>, Vec<_>) = rehearsals.unzip();
    for (seen, expected) in paste_and_play(page, &games).iter().zip(&expected) {
        assert_eq!(seen, expected);
    }
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_vba_example_agrees_with_the_library_on_every_secret() {
    assert_agrees(&example("exercise.bas"), Rules::FIVE_ROUNDS);
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn changing_two_constants_gives_the_vba_example_seven_rounds_up_to_200() {
    let (page, rules) = with_seven_rounds_to_200(&example("exercise.bas"));
    assert_agrees(&page, rules);
}

#[test]
#[ignore = "needs LibreOffice and Python with uno"]
fn the_vba_example_rejects_everything_but_plain_numbers_in_range_without_crashing() {
    let long = "9".repeat(400);
    let mut refused = Vec::from(REFUSED);
    refused.extend([CANCEL, (&long, Rejection::OutOfRange)]);
    refused.extend(["-5", "-0", "+101", "-9999999999"].map(|entry| (entry, Rejection::OutOfRange)));
    let not_plain = [
        "-", "--5", "5-", "42.0", "1,000", "４２", "٤٢", "😀", "\t", "\"", "$5",
    ];
    refused.extend(not_plain.map(|entry| (entry, Rejection::NotWhole)));

    let (mut entries, rejections): (Vec<_>, Vec<_>) = refused.into_iter().unzip();
    entries.push(" +042 ");
    let game = json!({"draw": 0.415, "entries": entries});
    let seen = paste_and_play(&example("exercise.bas"), &[game]);

    let dialogue = seen[0]["dialogue"].as_array().unwrap().iter();
    let told = dialogue.filter_map(|line| line.as_str().unwrap().strip_prefix("tell "));
    let mut expected = Vec::from_iter(rejections.into_iter().map(message));
    expected.push("Game over: you won in round 1! The number was 42.".to_owned());
    assert_eq!(Vec::from_iter(told), expected);
}

#[test]
fn the_vba_example_is_ascii_with_crlf_and_has_one_input_box_and_two_public_macros() {
    let page = example("exercise.bas");
    assert!(
        page.is_ascii()
            && page
                .split_inclusive('\n')
                .all(|line| line.ends_with("\r\n"))
    );
    assert!(page.contains("\nOption Explicit") && !page.contains("Attribute "));
    // The example is plain Excel VBA, and its input box starts empty.
    assert!(!page.contains("#If") && !page.contains("VBASupport"));
    assert!(page.contains("InputBox(prompt, TITLE)"));
    assert_eq!(page.matches("InputBox(").count(), 1);
    let is_offered = |line: &&str| line.starts_with("Public") || line.starts_with("Sub");
    assert_eq!(
        Vec::from_iter(page.lines().filter(is_offered)),
        ["Public Sub Number_Guess()", "Public Sub Reset_Game()"]
    );
}

#[test]
#[ignore = "needs Python with oletools, pyOpenVBA and pyvbaanalysis"]
fn the_vba_checkers_find_no_problem_in_the_vba_example() {
    let script = "import sys, pyopenvba\nfrom oletools.olevba import VBA_Parser\n\
        with pyopenvba.ExcelFile.create_new('page.xlsm') as book:\n \
            book.set_module('Module1', sys.stdin.buffer.read().decode())\n \
            book.save()\n\
        report = pyopenvba.check_file('page.xlsm')\nassert report.ok and not report.issues, report\n\
        modules = {name: code for _, _, name, code in VBA_Parser('page.xlsm').extract_macros()}\n\
        sys.stdout.buffer.write(modules['Module1.bas'].encode())";
    let (sandbox, page) = (Sandbox::new(), example("exercise.bas"));
    let read_back = run_with_input(sandbox.program(&python()).args(["-c", script]), &page);
    read_back.succeeds().prints(&page);

    let analyse = [
        "-m",
        "pyvbaanalysis",
        "--fail-level",
        "information",
        "page.xlsm",
    ];
    run_with_input(sandbox.program(&python()).args(analyse), "")
        .succeeds()
        .prints("no diagnostics");
}
