//! Tests of the sheet `Class`, which summarises how the whole class played, and of its headline.

use super::{guess_cells, worksheet};
use crate::support::Sandbox;
use crate::support::book::{Book, coloured_cells, parts};

/// The sheet asks three questions, and these ranges hold the answers under them.
const WINS: &str = "B6:E13";
const GUESSES: &str = "G6:J13";
const EXAMPLE: &str = "L6:O13";

/// Ranks the files in the sandbox, and returns the rows of a range on `Class`, without empty rows
/// or empty cells.
fn class_sheet_rows(sandbox: &Sandbox, options: &str, block: &str) -> Vec<String> {
    sandbox
        .run(&format!("rank . --out all.xlsx --force {options}"))
        .succeeds();
    let rows = Book::open(&sandbox.path("all.xlsx")).block("Class", block);
    let filled =
        |row: &String| Vec::from_iter(row.split('|').filter(|cell| !cell.is_empty())).join("|");
    rows.iter()
        .map(filled)
        .filter(|row| !row.is_empty())
        .collect()
}

fn count_class_charts(sandbox: &Sandbox) -> usize {
    let parts = parts(&sandbox.path("all.xlsx"));
    let on_class = |xml: &&Vec<u8>| String::from_utf8_lossy(xml).contains("<c:f>Class!");
    parts.values().filter(on_class).count()
}

#[test]
fn the_class_sheet_gives_the_manuals_win_rates_when_every_secret_is_played() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    crate::support::book::edit(&sandbox.workbook(), |book| {
        book.grow_history(100);
        for secret in 1..=100 {
            for column in ["G", "K"] {
                book.set(
                    "History",
                    &format!("{column}{}", secret + 1),
                    f64::from(secret),
                );
            }
        }
    });
    assert_eq!(
        class_sheet_rows(&sandbox, "", WINS)[1..5],
        [
            "The class|1",
            "Plain halving|0.31",
            "Halving with Warmer and Colder|0.66",
            "Perfect play|0.69"
        ]
    );
}

#[test]
fn the_class_sheet_summarises_finished_games_without_help_and_names_no_pupil() {
    let sandbox = Sandbox::new();
    // The secrets are 6 and 40. Too High rules out 60, and Colder rules out 37, 41 and 42.
    for (name, games) in [
        ("Anna", ["50 25 12 6", "50 25 37 43 41"]),
        ("Ben", ["50 60 1 2 3", "50 25 37 44 42"]),
        ("Cem", ["50 70", "40"]),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", name, &guess_cells(&games)),
        );
    }
    sandbox
        .play("--hints --secret 9 -w dora.xlsx", "1 1 9")
        .succeeds();

    let headline = "The class won 2 of 5 games, and on the same secrets halving with Warmer and Colder wins 5.";
    sandbox.run("rank .").succeeds().prints(headline);
    assert_eq!(
        class_sheet_rows(&sandbox, "", WINS)[..4],
        [
            headline,
            "The class|0.4",
            "Plain halving|1",
            "Halving with Warmer and Colder|1"
        ]
    );
    assert_eq!(
        class_sheet_rows(&sandbox, "", GUESSES),
        [
            "Of 20 guesses, 5 went to a number that a clue had already ruled out.",
            "Ruled out by Too High or Too Low|1",
            "Ruled out only by Warmer or Colder|4",
            "Still possible|15"
        ]
    );
    let example = class_sheet_rows(&sandbox, "", EXAMPLE);
    assert!(example[0].contains("37") && example[0].contains("round 2 was Colder"));
    assert_eq!(
        example[1..],
        [
            "Round|Guess|Clues|Still possible",
            "1|50|Too High|1 to 49",
            "2|25|Too Low, Colder|38 to 49",
            "3|37|The best guess was 43.",
            "The secret was 40. Of its 3 games, 2 were lost."
        ]
    );
    let path = sandbox.path("all.xlsx");
    assert_eq!(coloured_cells(&path, "Class"), ["M9 blue"]);
    assert_eq!(count_class_charts(&sandbox), 2);

    let mut book = Book::open(&path);
    assert_eq!(book.sheets[0].0, "Class");
    let everything = book.block("Class", "A1:Z30").concat();
    assert!(
        ["Anna", "Ben", "Cem", "dora"]
            .iter()
            .all(|name| !everything.contains(name))
    );
}

#[test]
fn perfect_play_is_called_unlucky_when_another_strategy_wins_more() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let rows = class_sheet_rows(&sandbox, "", WINS);
    assert_eq!(
        rows[4..],
        [
            "Perfect play|0",
            "Perfect play was unlucky with these secrets."
        ]
    );
}

#[test]
fn the_class_sheet_compares_guess_counts_when_every_strategy_wins() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game hot-cold --secret 250", "1 2 500 250")
        .succeeds();
    assert_eq!(
        class_sheet_rows(&sandbox, "--game hot-cold", WINS)[1..],
        [
            "The class|4",
            "Plain halving|2",
            "Halving with Warmer and Colder|2"
        ]
    );
}

#[test]
fn the_class_sheet_omits_warmer_and_colder_for_rules_without_hints() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game ten-tries --secret 25", "50 60 25")
        .succeeds();
    let rows = |block: &str| class_sheet_rows(&sandbox, "--game ten-tries", block);
    assert_eq!(rows(WINS)[1..], ["The class|3", "Plain halving|2"]);
    assert_eq!(
        rows(GUESSES)[1..],
        ["Ruled out by Too High or Too Low|1", "Still possible|2"]
    );
    assert_eq!(rows(EXAMPLE)[3], "2|60|The best guess was 25.");
}

#[test]
fn the_class_sheet_omits_sections_that_have_no_data() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", worksheet("", "", &guess_cells(&["50"])));
    assert_eq!(
        class_sheet_rows(&sandbox, "", "A3:Z30"),
        ["Five Rounds. No game has been finished without help yet."]
    );
    assert_eq!(count_class_charts(&sandbox), 0);
    assert!(!sandbox.run("rank .").stdout.contains("The class"));

    sandbox.write("anna.xlsx", worksheet("", "", &guess_cells(&["50 6"])));
    assert_eq!(
        class_sheet_rows(&sandbox, "", "A5:Z5"),
        ["How did we do?|Where did our guesses go?"]
    );
}
