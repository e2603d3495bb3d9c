//! Closing the spreadsheet while a prompt shows, on a real pseudo-terminal.

use crate::keyboard::at_first_prompt;
use crate::support::book::Book;
use crate::support::pty::Session;
use crate::support::{Sandbox, WORKBOOK};

/// At the menu, with game 1 in the workbook, which is open, and game 42 waiting.
fn waiting_at_the_menu(sandbox: &Sandbox) -> Session {
    sandbox.win(1);
    sandbox.open_workbook();
    let mut session = at_first_prompt(sandbox);
    session
        .send("42\r")
        .sees("Saved. It will appear in the workbook once you close that.")
        .sees("Quit");
    session
}

#[test]
fn waiting_games_move_in_while_the_menu_shows_and_it_stays_as_it_was() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    session.send("\x1B[B\x1B[B").sees("❯ Reset");
    sandbox.close_workbook();
    session
        .sees("Moved 1 waiting game into the workbook.\n? What next?")
        .sees("Quit");
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 42".into(), 1)
    );
    let screen = session.screen().contents();
    assert!(
        screen.contains("❯ Reset") && screen.matches("Play again").count() == 1,
        "{screen}"
    );

    sandbox.open_workbook();
    session.send("\r").sees("The reset is saved");
    sandbox.close_workbook();
    session
        .sees("The workbook is up to date.")
        .send("q")
        .exits(0);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "B9:E9"),
        ["|||"]
    );
    assert!(!session.screen().contents().contains("number_guess open"));
}

#[test]
fn waiting_games_move_in_during_the_next_game_and_the_entry_stays() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    session.send("\r7").sees("› 7");
    sandbox.close_workbook();
    session.sees("into the workbook.\n? Round 1 of 5, 5 guesses remaining › 7");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");
}

#[test]
fn waiting_games_move_in_though_the_waiting_workbook_is_still_open() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    sandbox.write("output/.~lock.number_guess.waiting-1.xlsx#", "");
    sandbox.close_workbook();
    session.sees("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");
}

#[test]
fn quitting_moves_in_what_waits_or_says_what_will() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    sandbox.close_workbook();
    session.send("q").exits(0).sees("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");

    let advice = "once you close that and then play again or run";
    let sandbox = Sandbox::new();
    waiting_at_the_menu(&sandbox)
        .send("q")
        .exits(0)
        .sees(advice);
    sandbox.run("reset_game").succeeds().prints(advice);
    Session::start(&sandbox, "open")
        .sees("Esc gives up")
        .becomes_raw()
        .send("\x1B")
        .exits(0)
        .sees(advice);
}
