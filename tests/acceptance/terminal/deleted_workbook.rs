//! Tests of what is asked and said about a deleted or renamed workbook, on a real pseudo-terminal.

use std::fs;

use crate::support::book::{Book, edit};
use crate::support::pty::Session;
use crate::support::{Sandbox, WORKBOOK};

/// Returns a sandbox whose workbook had the games 1 and 2 and a note, and has been deleted.
fn with_deleted_workbook() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    edit(&sandbox.workbook(), |book| {
        book.set("History", "P1", "Notes");
        book.set("History", "P2", "lucky");
    });
    sandbox.win(2);
    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox
}

#[test]
fn enter_restores_the_workbook_with_its_notes_before_a_game() {
    let sandbox = with_deleted_workbook();
    let mut session = Session::start(&sandbox, "--secret 3");
    session
        .sees("Restore it?")
        .send("\r")
        .sees("with 2 games")
        .sees("Round 1");
    session.send("3\r").sees("Quit").send("q").exits(0);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.column("Game"), ["1", "2", "3"]);
    assert_eq!(book.column("Notes"), ["lucky", "", ""]);
}

#[test]
fn the_offer_also_comes_before_a_reset_and_before_a_later_game() {
    let sandbox = with_deleted_workbook();
    Session::start(&sandbox, "reset_game")
        .sees("Restore it?")
        .send("y\r")
        .exits(0);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2");

    let mut session = Session::start(&sandbox, "--min 3 --max 3");
    session.sees("›").send("3\r").sees("Quit");
    fs::remove_file(sandbox.workbook()).unwrap();
    session
        .send("\r")
        .sees("Restore it?")
        .send("\r")
        .sees("with 3 games");
    session
        .sees_times("Round 1", 2)
        .send("3\r")
        .sees("Quit")
        .send("q")
        .exits(0);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 3");
}

#[test]
fn esc_changes_nothing_and_no_starts_a_new_workbook() {
    let sandbox = with_deleted_workbook();
    Session::start(&sandbox, "")
        .sees("Restore it?")
        .send("\x1B")
        .exits(0);
    assert!(!sandbox.workbook().exists());

    let mut session = Session::start(&sandbox, "--secret 3");
    session
        .sees("Restore it?")
        .send("no\r")
        .sees("Round 1")
        .send("3\r");
    session.sees("`number_guess recover output/number_guess.backup-1.xlsx`");
    assert_eq!(sandbox.secrets(WORKBOOK), "3");
}

#[test]
fn no_key_of_an_answer_reaches_the_next_prompt() {
    let sandbox = with_deleted_workbook();
    let mut session = Session::start(&sandbox, "--secret 3");
    session.sees("Restore it? (yes/no").send("yes\r");
    session.sees("Round 1").send("3\r").sees("Quit");
    assert!(!session.screen().contents().contains('✘'));

    let sandbox = with_deleted_workbook();
    let mut session = Session::start(&sandbox, "reset_game --all");
    session
        .sees("Restore it?")
        .send("yse\r")
        .sees("Type yes or no.");
    session.send("yes\r\r").sees("Clear it for good? (yes/no");
    session
        .send("yes\r")
        .exits(0)
        .sees("Cleared the table and the history");
}

const RENAMED: &str = "output/mine.xlsx";

/// Returns a sandbox whose workbook has been renamed, with game 1 in it and games 2 and 3 waiting.
fn with_renamed_workbook() -> Sandbox {
    let sandbox = Sandbox::with_waiting_games();
    fs::rename(sandbox.workbook(), sandbox.path(RENAMED)).unwrap();
    sandbox
}

#[test]
fn enter_continues_with_a_renamed_workbook_every_time() {
    let sandbox = with_renamed_workbook();
    for secret in [4, 5] {
        let mut session = Session::start(&sandbox, &format!("--secret {secret}"));
        session
            .sees("renamed to output/mine.xlsx.")
            .sees("Continue with that file?");
        session
            .send("\r")
            .sees("Round 1")
            .send(&format!("{secret}\r"));
        session
            .sees("Saved to output/mine.xlsx")
            .sees("Quit")
            .send("q")
            .exits(0);
    }
    sandbox.write("output/~$mine.xlsx", "");
    let mut session = Session::start(&sandbox, "reset_game");
    session.sees("Continue with that file?").send("\r").exits(0);
    session.sees("`number_guess open -w output/mine.xlsx`");
    assert_eq!(sandbox.secrets(RENAMED), "1 2 3 4 5");
    assert!(!sandbox.workbook().exists());
}

#[test]
fn a_game_follows_a_workbook_that_is_renamed_while_it_is_played() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let mut session = Session::start(&sandbox, "--secret 2");
    session.sees("Round 1");
    fs::rename(sandbox.workbook(), sandbox.path(RENAMED)).unwrap();
    session
        .send("2\r")
        .sees("Continue with that file?")
        .send("\r")
        .sees("Quit");
    assert_eq!(sandbox.secrets(RENAMED), "1 2");
    assert!(!sandbox.workbook().exists());
}

#[test]
fn a_command_that_does_not_ask_gives_itself_for_the_renamed_file_but_a_script_plays() {
    let sandbox = with_renamed_workbook();
    sandbox.run("reset_game -w laptop.xlsx").exits(0);
    for (typed, advised) in [
        ("recover", "recover"),
        ("recover laptop.xlsx", "recover laptop.xlsx"),
        ("open", "open"),
        ("show --json", "show --json"),
        ("-w output/number_guess.xlsx stats", "stats"),
        ("review --workbook=output/number_guess.xlsx 2", "review 2"),
        ("reset_game", "reset_game"),
        (
            "reset_game --all -yw output/number_guess.xlsx",
            "reset_game --all -y",
        ),
    ] {
        let command: String = format!("run `number_guess {advised} -w {RENAMED}`.");
        sandbox.run(typed).exits(1).warns(&command);
    }
    Session::shell(&sandbox, "TERM=dumb exec \"$0\" --max 9", 200)
        .exits(1)
        .sees("`number_guess --max 9 -w output/mine.xlsx`");
    assert!(!sandbox.workbook().exists());
    assert_eq!(sandbox.json("stats -w output/mine.xlsx")[0]["played"], 3);
    sandbox.win(4).prints("Started a new workbook");
}

#[test]
fn recovering_any_file_that_may_be_the_renamed_one_brings_the_old_name_back() {
    for file in ["./output/mine.xlsx", "output/yours.xlsx"] {
        let sandbox = with_renamed_workbook();
        fs::copy(sandbox.path(RENAMED), sandbox.path("output/yours.xlsx")).unwrap();
        sandbox.run(&format!("recover {file}")).exits(0);
        assert_eq!(sandbox.json("stats")[0]["played"], 3);
    }
}
