//! Tests of the sheet `Class`, which summarises how the whole class played, and of its headline.

use super::{guess_cells, play_by, seeded_worksheet, worksheet};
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
    sandbox.play("--secret 2", "1 1 1 1 2").succeeds();
    crate::support::book::edit(&sandbox.workbook(), |book| {
        book.grow_history(100);
        for secret in 1..=100 {
            // The pupil needs all five rounds, because quicker wins would be too lucky to believe.
            for column in ["G", "K", "L", "M", "N", "O"] {
                let is_secret = ["G", "O"].contains(&column);
                let number = if is_secret { secret } else { secret % 100 + 1 };
                book.set(
                    "History",
                    &format!("{column}{}", secret + 1),
                    f64::from(number),
                );
            }
            if secret > 50 {
                book.set("History", &format!("O{}", secret + 1), 1.0);
            }
        }
    });
    assert_eq!(
        class_sheet_rows(&sandbox, "", WINS)[1..],
        [
            "The class|0.5",
            "Plain halving|0.31",
            "The rule|0.66",
            "Plain halving is the rule without Warmer and Colder."
        ]
    );
}

#[test]
fn the_class_sheet_summarises_the_games_that_count_and_names_no_pupil() {
    let sandbox = Sandbox::new();
    // The secrets are 6 and 40. Too High rules out 60, and Colder rules out 37, 41 and 42.
    for (name, games) in [
        ("Anna", ["50 25 12 6", "50 25 37 43 41"]),
        ("Ben", ["50 60 1 2 3", "50 25 37 44 42"]),
        ("Cem", ["6", "50 70"]),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", name, &guess_cells(&games)),
        );
    }
    sandbox
        .play("--hints --secret 9 -w dora.xlsx", "1 1 9")
        .succeeds();

    let headline = "The class won 2 of 5 games, and the rule would have won 5 of them.";
    sandbox.run("rank .").succeeds().prints(headline);
    assert_eq!(
        class_sheet_rows(&sandbox, "", WINS)[..4],
        [headline, "The class|0.4", "Plain halving|1", "The rule|1"]
    );
    assert_eq!(
        class_sheet_rows(&sandbox, "", GUESSES),
        [
            "We wasted 5 of our 20 guesses.",
            "Ruled out by Too High or Too Low|1",
            "Ruled out only by Warmer or Colder|4",
            "Could have been right|15",
            "We call a guess wasted if a clue had already ruled out that number."
        ]
    );
    let example = class_sheet_rows(&sandbox, "", EXAMPLE);
    assert!(example[0].starts_with("2 of us began game 2 like this. 37 could not"));
    assert!(example[0].contains("round 2 was Colder"));
    assert_eq!(
        example[1..],
        [
            "Round|Guess|Clues|Possible after",
            "1|50|Too High|1 to 49",
            "2|25|Too Low, Colder|38 to 49",
            "3|37|Ruled out; 43 was best.",
            "The secret was 40. The class played this game 2 times, and lost 2 times."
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
fn the_class_sheet_says_what_the_rule_is() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    assert_eq!(
        class_sheet_rows(&sandbox, "", "B4:B4"),
        [
            "The rule is to guess the middle of the numbers that are still possible, using every clue."
        ]
    );
}

#[test]
fn the_game_to_discuss_has_no_number_if_the_class_shares_no_worksheet() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 40", "50 25 37 43 41").succeeds();
    let example = class_sheet_rows(&sandbox, "", EXAMPLE);
    assert!(example[0].starts_with("One of us began a game like this."));
    assert_eq!(example.last().unwrap(), "The secret was 40.");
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
            "The rule|2",
            "Plain halving is the rule without Warmer and Colder."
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
    assert_eq!(rows(WINS)[1..], ["The class|3", "The rule|2",]);
    assert_eq!(
        rows(GUESSES)[1..3],
        [
            "Ruled out by Too High or Too Low|1",
            "Could have been right|2"
        ]
    );
    assert_eq!(rows(EXAMPLE)[3], "2|60|Ruled out; 25 was best.");
}

#[test]
fn the_class_sheet_omits_sections_that_have_no_data() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", worksheet("", "", &guess_cells(&["50"])));
    assert_eq!(
        class_sheet_rows(&sandbox, "", "A3:Z30"),
        ["Five Rounds. No game counts yet."]
    );
    assert_eq!(count_class_charts(&sandbox), 0);
    assert!(!sandbox.run("rank .").stdout.contains("The class"));

    sandbox.write("anna.xlsx", worksheet("", "", &guess_cells(&["50 6"])));
    assert_eq!(
        class_sheet_rows(&sandbox, "", "A5:Z5"),
        ["How did we do?|Did we use the clues?"]
    );
}

#[test]
fn the_game_to_discuss_is_one_that_the_rule_wins() {
    let sandbox = Sandbox::new();
    let is_lost = |&secret: &u32| !play_by(secret, true, || 0).contains(&secret);
    let hard = (10..).find(is_lost).unwrap();
    for _ in 0..3 {
        sandbox
            .play(&format!("--secret {hard}"), "5 4 3 2 1")
            .succeeds();
    }
    sandbox.play("--secret 40", "50 60 40").succeeds();
    let example = class_sheet_rows(&sandbox, "", EXAMPLE);
    assert_eq!(example.last().unwrap(), "The secret was 40.");
}

#[test]
fn the_count_of_a_mistake_is_of_the_pupils_who_began_the_game_as_shown() {
    let sandbox = Sandbox::new();
    for (name, guesses) in [
        ("a", "50 25 31 6"),
        ("b", "50 25 31 6"),
        ("c", "50 20 31 6"),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", "", &guess_cells(&[guesses])),
        );
    }
    let example = class_sheet_rows(&sandbox, "", EXAMPLE);
    assert!(example[0].starts_with("2 of us began game 1 like this. 31 could not be right"));
    assert!(example[3].starts_with("2|25|"));
}

#[test]
fn a_file_from_another_lesson_keeps_its_row_and_stays_off_class() {
    let sandbox = Sandbox::new();
    for (name, seed) in [("anna", 7), ("ben", 7), ("cem", 99)] {
        let cells = guess_cells(&["1 1 1 1 1"]);
        sandbox.write(
            &format!("{name}.xlsx"),
            seeded_worksheet(seed, "", "", &cells),
        );
    }
    let run = sandbox.run("rank .").prints("The class won 0 of 2 games");
    run.prints("cem").prints("Not on Class");
}
