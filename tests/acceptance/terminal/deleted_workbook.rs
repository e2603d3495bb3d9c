//! Tests of the offer to restore a deleted workbook, on a real pseudo-terminal.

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
        .send("y")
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
        .send("n")
        .sees("Round 1")
        .send("3\r");
    session.sees("`number_guess recover output/number_guess.backup-1.xlsx`");
    assert_eq!(sandbox.secrets(WORKBOOK), "3");
}

#[test]
fn the_offer_names_the_file_that_the_workbook_was_renamed_to() {
    let sandbox = Sandbox::with_waiting_games();
    fs::rename(sandbox.workbook(), sandbox.path("output/mine.xlsx")).unwrap();
    Session::start(&sandbox, "")
        .sees("`number_guess -w output/mine.xlsx`")
        .sees("Restore it?")
        .send("\x1B")
        .exits(0);
    assert_eq!(sandbox.json("stats -w output/mine.xlsx")[0]["played"], 3);
}
