//! Tests of games whose entries come from a pipe.

use serde_json::json;

use crate::support::{Sandbox, finish_with_input};

#[test]
fn a_game_prints_its_rounds_its_end_and_the_workbooks_path() {
    let sandbox = Sandbox::new();
    let run = sandbox.play("--secret 42", "50 25 37 43 42").succeeds();
    let run = run.prints("I have a number between 1 and 100 -- can you guess my number?");
    let run = run
        .prints("Round 1 of 5, 5 guesses remaining: 50")
        .prints("Round 5 of 5, 1 guess remaining: 42");
    let run = run
        .prints("Too Low, Colder")
        .prints("Game over: you won in round 5! The number was 42.");
    let started = run.stdout.rsplit("┘\n").next().unwrap();
    assert!(started.starts_with("Started a new workbook at ") && started.lines().count() == 1);
    assert!(!run.stdout.contains('\x1B') && !run.stdout.contains("What next"));
    assert_eq!(run.stderr, "");
    assert_eq!(
        sandbox.json("show"),
        json!({"secret": 42, "outcome": "Won", "rounds": [
            {"round": 1, "guess": 50, "status": "Too High", "hint": null},
            {"round": 2, "guess": 25, "status": "Too Low", "hint": "Colder"},
            {"round": 3, "guess": 37, "status": "Too Low", "hint": "Warmer"},
            {"round": 4, "guess": 43, "status": "Too High", "hint": "Warmer"},
            {"round": 5, "guess": 42, "status": "Correct!", "hint": null},
        ]})
    );
    sandbox
        .win(7)
        .prints("┘\nSaved to output/number_guess.xlsx\n");
}

#[test]
fn a_lost_game_reveals_the_secret_and_is_no_error() {
    let run = Sandbox::new()
        .play("--min 10 --max 20 --rounds 2 --secret 15", "10 11 15")
        .succeeds();
    run.prints("between 10 and 20")
        .prints("Game over: no guesses left. The number was 15.");
}

#[test]
fn ten_tries_prints_a_rating_and_hot_cold_prints_no_remaining_guesses() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game ten-tries --secret 5", "1 2 3 4 5")
        .prints("You're pretty good at this!");
    let run = sandbox
        .play("--game hot-cold --secret 1000", "1 1000")
        .prints("Round 2: 1000");
    assert!(!run.stdout.contains("remaining"));
}

#[test]
fn every_ordinary_encoding_and_line_end_plays_the_same_game() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let inputs = [
        b"50\r\n42\r\n".to_vec(),
        b"50\r42\r".to_vec(),
        b"\xEF\xBB\xBF50\n42".to_vec(),
        utf16("\u{FEFF}50\r\n42\r\n", u16::to_le_bytes),
        utf16("\u{FEFF}５０\n42", u16::to_be_bytes),
        utf16("50\n42\n", u16::to_le_bytes),
        utf16("\u{FEFF}٥٠\n42", u16::to_le_bytes),
        utf16("\u{FEFF}๕๐\n42", u16::to_be_bytes),
    ];
    for input in inputs {
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox.pipe("--secret 42", &input).succeeds().stderr,
            "",
            "{input:?}"
        );
        assert_eq!(sandbox.guesses_shown(), [50, 42]);
    }
}

#[test]
fn a_line_of_binary_data_is_one_invalid_entry_and_echoes_no_control_character() {
    let run = Sandbox::new()
        .pipe(
            "--secret 42",
            b"\xFD\xFE\xFF\x80\n\x1B[2J\x07\0\xC2\x9B\n42\n",
        )
        .succeeds();
    assert_eq!(run.stderr.matches("not a whole number").count(), 2);
    assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn input_that_ends_early_saves_an_unfinished_game_or_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--secret 42", "no guess")
        .exits(1)
        .warns("the input ended");
    assert!(!sandbox.path("output").exists());
    sandbox
        .play("--secret 42", "50")
        .exits(1)
        .warns("the input ended");
    assert_eq!(sandbox.json("show")["outcome"], "Unfinished");
}

#[test]
fn the_limits_on_input_stop_the_game_and_keep_its_guesses() {
    let (at_limit, past_limit) = (" ".repeat(4095) + "9\n", " ".repeat(4096) + "9\n");
    let sandbox = Sandbox::new();
    sandbox
        .pipe("--secret 42", at_limit + &past_limit)
        .exits(1)
        .warns("4 KiB");
    assert_eq!(sandbox.guesses_shown(), [9]);

    let junk = "x\n".repeat(999);
    sandbox
        .pipe("--secret 42", format!("{junk}1\n{junk}2\n{junk}x\n42\n"))
        .exits(1)
        .warns("1,000 input lines");
    assert_eq!(sandbox.guesses_shown(), [1, 2]);
}

#[test]
fn a_closed_output_pipe_causes_no_panic_and_the_game_is_saved() {
    let sandbox = Sandbox::new();
    for arguments in ["--secret 42", "show", "stats", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = sandbox.command(arguments).stdout(writer).spawn().unwrap();
        assert_eq!(finish_with_input(child, "50\n42\n").succeeds().stderr, "");
    }
    assert_eq!(sandbox.guesses_shown(), [50, 42]);
}
