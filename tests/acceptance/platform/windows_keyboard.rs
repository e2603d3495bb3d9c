//! Tests of the Windows build at a keyboard. They are compiled for Linux and start the binary under
//! Wine, which turns their pseudo-terminal into a Windows console.

use std::env;

use pty_process::blocking::Command;

use crate::support::Sandbox;
use crate::support::pty::Session;

fn start(sandbox: &Sandbox, arguments: &str) -> Session {
    let command = Command::new("wine")
        .arg(env::var_os("WINDOWS_BINARY").expect("run .ci/windows"))
        .args(arguments.split_whitespace())
        .env_remove("NUMBER_GUESS_WORKBOOK")
        .env_remove("WT_SESSION")
        .env_remove("NO_COLOR");
    let mut session = Session::spawn(sandbox, command, 100);
    // Wine takes over the terminal only at the first read, and would lose an earlier Enter.
    session.becomes_raw();
    session
}

#[test]
#[ignore = "run by .ci/windows"]
fn the_prompt_and_the_menu_respond_to_keys_under_wine() {
    let sandbox = Sandbox::new();
    let mut session = start(&sandbox, "--secret 42");
    session.sees("Round 1 of 5, 5 guesses remaining ›");
    session.send("7").sees("› 7").send("\x1B");
    session.sees("× Cancelled").sees_times("Round 1 of 5", 2);
    session.send("0\x1B[D5").sees("› 50").send("\r");
    session.sees("Too High").send("42\r").sees("Game over");
    session.sees("│ Correct!").sees("> Play again");
    assert_eq!(session.background_of("Correct!"), vt100::Color::Idx(2));
    session.send("\x1B[B").sees("> Open the workbook");
    session.send("\x1B[B\x1B[B\x1B[B").sees("> Statistics");
    session.send("\r").sees("√ What next?").sees("> Play again");
    session.send("\r").sees_times("Round 1 of 5", 3);
    session.send("q\r").exits(0);
    assert_eq!(sandbox.guesses_shown(), [50, 42]);
}

#[test]
#[ignore = "run by .ci/windows"]
fn each_way_out_of_the_menu_restores_the_console_under_wine() {
    for (keys, status) in [("\x1B[A\r", 0), ("q", 0), ("\x1B", 0), ("\x03", 130)] {
        let sandbox = Sandbox::new();
        let mut session = start(&sandbox, "--secret 42");
        session.sees("›").send("42\r").sees("Quit");
        session.send(keys).exits(status);
        assert_eq!(sandbox.guesses_shown(), [42]);
    }
}

#[test]
#[ignore = "run by .ci/windows"]
fn ctrl_c_keeps_the_game_as_a_key_and_as_a_signal_under_wine() {
    type Leave = fn(&mut Session) -> &mut Session;
    let ways: [Leave; 2] = [
        |session| session.send("\x03"),
        |session| session.signal(rustix::process::Signal::INT),
    ];
    for leave in ways {
        let sandbox = Sandbox::new();
        let mut session = start(&sandbox, "--secret 42");
        leave(session.sees("›").send("50\r").sees("Round 2")).exits(130);
        assert_eq!(sandbox.guesses_shown(), [50]);
        assert_eq!(sandbox.json("show")["outcome"], "Unfinished");
    }
}

#[test]
#[ignore = "run by .ci/windows"]
fn a_full_reset_asks_first_under_wine() {
    let sandbox = Sandbox::with_history();
    let mut session = start(&sandbox, "reset_game --all");
    session.sees("(yes/no").send("yes\r").exits(0);
    session.sees("Cleared the table and the history");
}

#[test]
#[ignore = "run by .ci/windows"]
fn the_skill_sparkline_avoids_characters_that_the_classic_console_lacks_under_wine() {
    let sandbox = Sandbox::with_history();
    sandbox.run("stats").prints("▁");
    let mut session = start(&sandbox, "--secret 1");
    session
        .send("1\r")
        .sees("Quit")
        .send("\x1B[B\x1B[B\x1B[B\x1B[B\r");
    let screen = session
        .sees("Skill")
        .sees("Hot and Cold")
        .screen()
        .contents();
    let is_small_bar = |c| ('▁'..='▇').contains(&c);
    assert!(!screen.contains(is_small_bar), "{screen}");
}
