//! Tests of the notes about pupils in a ranking, and of how they fit on the screen.

use number_guess::{Game, Rules};
use serde_json::{Value, json};

use super::{guess_cells, seeded_worksheet, worksheet};
use crate::support::Sandbox;

fn notes(games: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("w.xlsx", worksheet("", "", &guess_cells(games)));
    sandbox.json("rank w.xlsx")[0]["notes"].take()
}

/// Returns the notes for a pupil who won the first `lucky` of ten games, each after `misses` wrong
/// guesses, and lost the rest.
fn notes_on_wins(lucky: u64, misses: usize) -> Value {
    let game = |board: u64| match Game::with_seed(Rules::FIVE_ROUNDS, 7 + board).secret() {
        secret if board < lucky => format!("{}{secret}", "100 ".repeat(misses)),
        _ => "100 99 98 97 96".to_owned(),
    };
    let games = Vec::from_iter((0..10).map(game));
    notes(&Vec::from_iter(games.iter().map(String::as_str)))
}

#[test]
fn a_note_gives_the_cell_of_an_invalid_entry_that_blocks_a_game() {
    assert_eq!(
        notes(&[
            "fifty 25 x",
            "50 4.5",
            "500",
            "-3",
            "50 _ 70",
            "58 afterwards"
        ]),
        json!([
            "Game 1: \"fifty\" in cell C17 is text, not a number.",
            "Game 2: \"4.5\" in cell C26 is not a whole number.",
            "Game 3: \"500\" in cell C33 is out of range.",
            "Game 4: \"-3\" in cell C41 is out of range.",
            "Game 5: \"70\" in cell C51 follows an empty round.",
        ])
    );
    assert_eq!(notes(&[]), json!(["No games played."]));
}

#[test]
fn a_note_lists_the_unfinished_games_that_count() {
    assert_eq!(notes(&["6", "1 2 3 4"]), json!([]));
    assert_eq!(
        notes(&["1 2 3 4", "40", "1 2 3 4", "1"]),
        json!(["Given up: games 1, 3."])
    );
}

#[test]
fn improbably_many_early_wins_get_the_note_too_lucky() {
    let too_lucky = |what: &str| json!([format!("Too lucky to believe: {what}.")]);
    assert_eq!(
        notes_on_wins(10, 0),
        too_lucky("10 of 10 games won in round 1")
    );
    assert_eq!(
        notes_on_wins(4, 0),
        too_lucky("4 of 10 games won in round 1")
    );
    assert_eq!(
        notes_on_wins(10, 2),
        too_lucky("10 of 10 games won by round 3")
    );
    assert_eq!(notes_on_wins(3, 0), json!([]));
    assert_eq!(notes_on_wins(10, 4), json!([]));
}

#[test]
fn a_worksheet_gets_a_note_if_more_than_half_of_the_class_has_other_secrets() {
    let lost_game = guess_cells(&["1 1 1 1 1"]);
    for (seeds, noted) in [
        (&[7, 7, 1090][..], &["2"][..]),
        (&[7, 7, 7, 8, 1090], &["3", "4"]),
        (&[7, 7, 1090, 1090], &[]),
        (&[7, 8, 9], &[]),
    ] {
        let sandbox = Sandbox::new();
        for (pupil, &seed) in seeds.iter().enumerate() {
            sandbox.write(
                &format!("{pupil}.xlsx"),
                seeded_worksheet(seed, "", "", &lost_game),
            );
        }
        // An ordinary workbook is not a worksheet, so it neither votes nor gets the note.
        sandbox.win(1);
        let ranking = sandbox.json("rank .");
        let mut players = Vec::new();
        for standing in ranking.as_array().unwrap() {
            if standing["notes"] != json!([]) {
                assert_eq!(
                    standing["notes"],
                    json!([
                        "Not on Class: most of the class has other secrets. Ask for this lesson's file."
                    ])
                );
                players.push(standing["player"].as_str().unwrap());
            }
        }
        players.sort();
        assert_eq!(players, noted, "{seeds:?}");
    }
}

#[test]
fn the_printed_ranking_has_a_column_of_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", worksheet("", "", &[]));
    sandbox
        .run("rank .")
        .succeeds()
        .prints("│ Average guesses to win │ Notes  ")
        .prints("│ No games played. │");
}

#[cfg(unix)]
#[test]
fn on_a_narrow_screen_the_notes_go_under_the_ranking() {
    let sandbox = Sandbox::new();
    let name = "Annabel Katherine Montgomery-Smith";
    sandbox.write("w.xlsx", worksheet("", name, &[]));
    let mut terminal = crate::support::pty::Session::shell(&sandbox, "\"$0\" rank .", 80);
    terminal.sees(&format!("[1] {name}: No games played."));
    let screen = terminal.screen().contents();
    let row = screen
        .lines()
        .find(|line| line.starts_with("│ 1 "))
        .unwrap();
    assert!(
        row.contains("Annabel Katherine Montgome…") && row.ends_with("│ [1]   │"),
        "{screen}"
    );
}

#[cfg(unix)]
#[test]
fn with_out_a_terminal_names_nobody_and_a_pipe_still_gets_the_table() {
    let sandbox = Sandbox::new();
    let told = guess_cells(&["6", "40", "60", "23", "86"]);
    sandbox.write("class/anna.xlsx", worksheet("", "", &told));
    sandbox.write("class/ben.xlsx", worksheet("", "", &guess_cells(&["50 6"])));
    sandbox.write("class/cem.pdf", "%PDF");
    sandbox.write("class/dora.xlsx", "");
    let mut terminal = crate::support::pty::Session::start(&sandbox, "rank class --out r.xlsx");
    terminal
        .sees("The class won 1 of 1 game")
        .sees("the sheet Teacher lists 2 files")
        .sees("1 could not be read")
        .exits(1);
    let screen = terminal.screen().contents();
    for word in ["anna", "ben", "cem", "dora", "lucky"] {
        assert!(!screen.contains(word), "{screen}");
    }
    let piped = sandbox.run("rank class --out r.xlsx --force");
    piped.prints("anna").prints("Too lucky").warns("dora.xlsx");
}
