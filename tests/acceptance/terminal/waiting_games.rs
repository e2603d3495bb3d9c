//! Tests that waiting games are merged when the owner closes the workbook while the program is
//! running on a terminal.

use super::guess_prompt::{QUESTION, at_first_prompt};
use crate::support::book::Book;
use crate::support::pty::Session;
use crate::support::{Sandbox, WAITING, WORKBOOK};

/// Returns a session that shows the menu. The workbook is open and has one game, with the secret 1.
/// A game with the secret 42 is in the waiting file.
fn waiting_at_the_menu(sandbox: &Sandbox) -> Session {
    sandbox.win(1);
    sandbox.mark_workbook_open();
    let mut session = at_first_prompt(sandbox);
    session
        .send("42\r")
        .sees("Saved. The workbook is open, and will be updated when you close it.")
        .sees("Quit");
    session
}

#[test]
fn closing_the_workbook_merges_waiting_games_without_disturbing_the_menu() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    session.send("\x1B[B\x1B[B").sees("❯ Reset");
    sandbox.mark_workbook_closed();
    session.waits_until(|| !sandbox.path(WAITING).exists());
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 42".into(), 1)
    );
    let screen = session.screen().contents();
    assert!(
        screen.contains("❯ Reset") && screen.matches("Play again").count() == 1,
        "{screen}"
    );

    sandbox.mark_workbook_open();
    session
        .send("\r")
        .sees("Moved 1 waiting game into the workbook.")
        .sees("The reset is saved")
        .sees("❯ Play again");
    sandbox.mark_workbook_closed();
    session
        .waits_until(|| !sandbox.path(WAITING).exists())
        .send("q")
        .exits(0)
        .sees("The workbook is up to date.");
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "B9:E9"),
        ["|||"]
    );
    assert!(!session.screen().contents().contains("number_guess open"));
}

#[test]
fn closing_the_workbook_merges_waiting_games_without_losing_a_half_typed_entry() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    session.send("\r7").sees("› 7");
    sandbox.mark_workbook_closed();
    session.sees(&format!(
        "into the workbook.\n{QUESTION}\n? Round 1 of 5, 5 guesses remaining › 7"
    ));
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");
}

#[test]
fn waiting_games_are_merged_even_while_the_waiting_file_is_open() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    sandbox.write("output/.~lock.number_guess.waiting-1.xlsx#", "");
    sandbox.mark_workbook_closed();
    session.send("\r").sees("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");
}

#[test]
fn quitting_merges_waiting_games_or_gives_the_command_that_does() {
    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    sandbox.mark_workbook_closed();
    session.send("q").exits(0).sees("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");

    let sandbox = Sandbox::new();
    let mut session = waiting_at_the_menu(&sandbox);
    session
        .send("\r")
        .sees_times("Round 1 of 5", 2)
        .send("1\r1\r1\r1\r1\r");
    session
        .sees("Saved. The workbook is still open.")
        .sees("Quit")
        .send("q");
    session
        .exits(0)
        .sees("close it and run `number_guess open`.");
    let advice = "close the workbook's window and run `number_guess open`";
    sandbox.run("reset_game").succeeds().prints(advice);
    Session::start(&sandbox, "open")
        .sees("Esc gives up")
        .becomes_raw()
        .send("\x1B")
        .exits(0)
        .sees("the next `number_guess open` tries again");
}

#[test]
fn waiting_games_from_an_earlier_session_are_merged_too() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.mark_workbook_open();
    let mut session = at_first_prompt(&sandbox);
    sandbox.mark_workbook_closed();
    session.send("q\r").exits(0).sees("Moved 2 waiting games");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn the_menu_does_not_poll_the_workbook_when_no_game_is_waiting() {
    let sandbox = Sandbox::new();
    let line = "exec /usr/bin/strace -f -o calls -e trace=%file,ioctl \"$0\" --secret 42";
    let mut session = Session::shell(&sandbox, line, 100);
    session.sees("›").send("42\r").sees("Quit");
    let start = sandbox.read("calls").len();
    let since = || String::from_utf8_lossy(&sandbox.read("calls")[start..]).into_owned();
    // The menu checks its terminal (TCGETS) four times as often as the workbook would be polled, so
    // 20 checks leave time for several polls.
    session.waits_until(|| since().matches("TCGETS").count() > 20);
    assert!(!since().contains("number_guess.xlsx"), "{}", since());
    session.send("q").exits(0);
}
