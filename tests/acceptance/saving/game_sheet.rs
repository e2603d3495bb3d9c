//! Tests of the sheet `Game`, as it is read back from the saved file.

use calamine::Data;
use serde_json::json;

use crate::support::book::{Book, coloured_cells, xml};
use crate::support::{Sandbox, WORKBOOK, run_with_input};

const LEGEND: [&str; 3] = ["B18 red", "B19 blue", "B20 green"];

#[test]
fn the_guess_table_holds_the_guesses_their_clues_and_their_colours() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 37 42").succeeds();
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.sheets.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["Game", "History", "Stats"]
    );
    assert_eq!(
        book.block("Game", "B2:B3"),
        [
            "Number Guess",
            "I have a number between 1 and 100 -- can you guess my number?"
        ]
    );
    assert_eq!(
        book.block("Game", "B8:E13"),
        [
            "Round|Guess|Status|Hint",
            "1|50|Too High|",
            "2|25|Too Low|Colder",
            "3|37|Too Low|Warmer",
            "4|42|Correct!|",
            "|||"
        ]
    );
    assert_eq!(
        book.sheet("Game")[8][1..3],
        [Data::Float(1.0), Data::Float(50.0)]
    );
    assert_eq!(
        book.block("Game", "B15"),
        ["Game over: you won in round 4! The number was 42."]
    );
    assert_eq!(
        book.block("Game", "B18:B20"),
        ["Warmer", "Colder", "Correct!"]
    );
    assert_eq!(
        coloured_cells(&sandbox.workbook(), "Game"),
        [["C10 blue", "C11 red", "C12 green"], LEGEND].concat()
    );
}

#[test]
fn ten_tries_colours_guesses_by_too_high_and_too_low() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game ten-tries --secret 42", "50 25 42")
        .succeeds();
    assert_eq!(
        coloured_cells(&sandbox.workbook(), "Game")[..3],
        ["C9 red", "C10 blue", "C11 yellow"]
    );
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "E8:E10"),
        ["", "", ""]
    );
}

#[test]
fn the_longest_game_over_the_widest_range_reads_back_whole() {
    let sandbox = Sandbox::new();
    let guesses: Vec<u64> = (999_999_001..=1_000_000_000).collect();
    let input: String = guesses.iter().map(|guess| format!("{guess}\n")).collect();
    sandbox
        .pipe("--game hot-cold --min 0 --max 1000000000 --secret 0", input)
        .succeeds();
    assert_eq!(sandbox.guesses_shown(), guesses);
    assert_eq!(sandbox.json("stats")[0]["lost"], 1);
}

#[test]
fn reset_clears_values_and_colours_and_keeps_the_layout() {
    let (played, fresh) = (Sandbox::new(), Sandbox::new());
    played.play("--secret 42", "50 25 42").succeeds();
    for (sandbox, name) in [
        (&played, "reset_game"),
        (&played, "reset"),
        (&fresh, "reset-game"),
    ] {
        let run = sandbox.run(name).succeeds();
        assert!(run.stdout.replace('\\', "/").contains(WORKBOOK), "{run:?}");
        let mut book = Book::open(&sandbox.workbook());
        assert_eq!(book.block("Game", "B8:E8"), ["Round|Guess|Status|Hint"]);
        assert_eq!(book.block("Game", "B9:E16"), ["|||"; 8]);
        assert_eq!(book.block("Game", "G6:H6"), ["|"]);
        assert_eq!(coloured_cells(&sandbox.workbook(), "Game"), LEGEND);
        assert_eq!(
            sandbox.json("show"),
            json!({"rounds": [], "secret": null, "outcome": null})
        );
        sandbox.run("show").succeeds().prints("The table is empty");
    }
}

#[test]
fn the_game_sheet_is_active_and_fitted_to_the_page() {
    let sheet = xml(
        &Sandbox::with_history().workbook(),
        "xl/worksheets/sheet1.xml",
    );
    assert!(sheet.contains("tabSelected=\"1\"") && sheet.contains("fitToPage=\"1\""));
}

#[test]
#[ignore = "needs LibreOffice and pdftotext"]
fn the_game_sheet_prints_on_one_page() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game ten-tries --secret 42", "1 2 3 4 5 6 7 8 9 10")
        .succeeds();
    sandbox.convert_with_libreoffice(WORKBOOK, "pdf");
    let page = |number| {
        run_with_input(
            sandbox.program("pdftotext").args([
                "-f",
                number,
                "-l",
                number,
                "converted/number_guess.pdf",
                "-",
            ]),
            "",
        )
    };
    page("1")
        .prints("Number Guess")
        .prints("Sorry - You have taken too many guesses.")
        .prints("the secret number");
    page("2")
        .prints("Guess 10")
        .prints("Number Guess: all games");
}
