//! Tests of terminals that have no colour, or that send only whole lines.

use vt100::Color;

use crate::support::Sandbox;
use crate::support::pty::Session;

#[test]
fn a_question_mark_and_q_work_at_a_terminal_that_sends_only_lines() {
    for line in [
        "TERM=dumb exec \"$0\" --secret 42",
        "exec \"$0\" --secret 42 2> log",
    ] {
        let sandbox = Sandbox::new();
        let mut session = Session::shell(&sandbox, line, 100);
        session.sees("and q leaves").send("50\r").sees("Round 2");
        session.send("?\r").sees("Warmer means").send("q\r");
        session.exits(0).sees("left unfinished");
        assert_eq!(sandbox.guesses_shown(), [50]);
    }
}

#[test]
fn no_color_and_redirection_turn_colour_off() {
    let sandbox = Sandbox::new();
    let mut plain = Session::shell(&sandbox, "NO_COLOR=1 exec \"$0\" --secret 42", 100);
    plain.sees("›").send("42\r").sees("Quit");
    let mut cells = (0..80).flat_map(|row| (0..100).map(move |column| (row, column)));
    assert!(cells.all(|(row, column)| {
        let cell = plain.screen().cell(row, column).unwrap();
        (cell.fgcolor(), cell.bgcolor()) == (Color::Default, Color::Default)
    }));

    Session::start(&sandbox, "--secret 42 > out")
        .sees("›")
        .send("42\r")
        .sees("Quit")
        .send("q")
        .exits(0);
    let out = String::from_utf8(sandbox.read("out")).unwrap();
    assert!(out.contains("Game over") && !out.contains('\x1B'));
}

#[test]
fn lines_are_read_when_standard_error_is_redirected() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--secret 42 2> log");
    session
        .sees("Round 1")
        .send("5\r")
        .sees("Round 2")
        .send("\x03")
        .exits(130);
    assert_eq!(sandbox.guesses_shown(), [5]);
}
