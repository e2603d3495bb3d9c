//! Tests of the prompt for a guess, on a real pseudo-terminal.

use std::fs::File;

use rustix::process::Signal;
use vt100::Color;

use crate::support::Sandbox;
use crate::support::pty::Session;

pub const QUESTION: &str = "I have a number between 1 and 100 -- can you guess my number?";

pub fn at_first_prompt(sandbox: &Sandbox) -> Session {
    let mut session = Session::start(sandbox, "--secret 42");
    session.sees("Round 1 of 5, 5 guesses remaining ›");
    session
}

#[test]
fn a_game_shows_coloured_clues_and_ends_with_the_guess_table_and_the_menu() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    session
        .send("50\r25\r40\r42\r")
        .sees("Game over")
        .sees("│ 4 ")
        .sees("Started a new workbook at");
    session.sees("In round 3, guessing 43");
    session
        .sees("❯ Play again")
        .sees("Open the workbook")
        .sees("Reset the table")
        .sees("Quit");
    let backgrounds =
        ["Too High", "Colder", "Warmer", "Correct!"].map(|clue| session.background_of(clue));
    assert_eq!(
        backgrounds,
        [Color::Default, Color::Idx(4), Color::Idx(1), Color::Idx(2)]
    );
    session.send("\x1B[A\r").exits(0);
}

#[test]
fn invalid_entries_and_esc_show_a_message_and_repeat_the_round() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    session
        .send("abc\r")
        .sees("not a whole number. Enter a whole number from 1 to 100.");
    session
        .send("101\r")
        .sees("out of range")
        .send("\r")
        .sees("empty");
    session
        .send("7\x1B")
        .sees("Cancelled")
        .sees_times("Round 1 of 5", 5);
    session.send("\x1B\x1B").sees_times("Cancelled", 2);
    session
        .send("\x1B42\r")
        .sees_times("Cancelled", 3)
        .sees("What next?")
        .send("q")
        .exits(0);
    assert_eq!(sandbox.guesses_shown(), [42]);
}

#[test]
fn the_prompt_shows_the_question_in_every_round_and_erases_it_afterwards() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    for (keys, prompt) in [
        ("50\r", "Round 2 of 5, 4 guesses remaining › 2"),
        ("5\rx\r\r101\r", "Round 3 of 5, 3 guesses remaining › 2"),
    ] {
        session.send(keys).send("2");
        let screen = session
            .sees(&format!("{QUESTION}\n? {prompt}"))
            .screen()
            .contents();
        assert_eq!(screen.matches(QUESTION).count(), 1, "{screen}");
    }
    let screen = session.send("\x0842\r").sees("Quit").screen().contents();
    assert!(!screen.contains(QUESTION), "{screen}");
}

#[test]
fn the_prompt_supports_the_usual_line_editing_keys() {
    let edits = [
        "2\x1B[D4",                    // Left
        "2\x1B[H4",                    // Home
        "4\x01\x1B[F2",                // Ctrl-A, End
        "942\x01\x1B[3~",              // Delete
        "942\x01\x04",                 // Ctrl-D
        "4\x02\x1B[C2",                // Ctrl-B, Right
        "4299\x02\x02\x0B",            // Ctrl-K
        "junk\x1542",                  // Ctrl-U
        "42 junk\x17",                 // Ctrl-W
        "42 junk\x1Bb\x1Bd",           // Alt-B, Alt-D
        "2\x1B[1;5D4\x05",             // Ctrl-Left, Ctrl-E
        "2\x154\x19",                  // Ctrl-Y
        "49４\x7F\x7F\x1B[A\x1BOP\t2", // Backspace, and keys that do nothing
    ];
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--game hot-cold --secret 7");
    session
        .sees("›")
        .send(&(edits.join("\r") + "\r7\r"))
        .sees("Quit")
        .send("q")
        .exits(0);
    assert_eq!(sandbox.guesses_shown(), [&[42; 13][..], &[7]].concat());
}

#[test]
fn pasted_lines_are_played_as_guesses_and_leftover_lines_are_discarded() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    session
        .send("40\r\n")
        .send("\x1B[200~ 41\r\n42\r\n\r\n\x1B[201~")
        .sees("Quit");
    assert!(
        !session.screen().contents().contains('✘'),
        "{}",
        session.screen().contents()
    );
    session
        .send("\r")
        .sees_times("Round 1 of 5", 2)
        .send("q\r")
        .exits(0);
    assert_eq!(sandbox.guesses_shown(), [40, 41, 42]);
}

#[test]
fn a_question_mark_shows_the_rules_and_q_leaves() {
    for word in ["q", " Quit "] {
        let sandbox = Sandbox::new();
        let mut session = at_first_prompt(&sandbox);
        session.sees("? shows the rules, q leaves").send("50\r?\r");
        session
            .sees("› ?\nFind my number")
            .sees("not.\nTo win, guess the middle")
            .sees_times("Round 2 of 5", 2);
        session
            .send(&format!("{word}\r"))
            .exits(0)
            .sees("left unfinished");
        assert_eq!(sandbox.guesses_shown(), [50]);
    }
    Sandbox::new()
        .play("--secret 1", "? q 1")
        .succeeds()
        .warns("not a whole number");
}

#[test]
fn ctrl_z_stops_the_job_and_fg_redraws_the_prompt() {
    let sandbox = Sandbox::new();
    let line = "set -m; \"$0\" --secret 42; echo halted; read go; fg";
    let mut session = Session::shell(&sandbox, line, 100);
    session
        .sees("›")
        .send("4\x1A")
        .sees("halted")
        .send("\r")
        .sees_times("remaining › 4", 2);
    session.send("2\r").sees("Quit").send("q").exits(0);
}

#[test]
fn the_prompt_restores_raw_mode_after_sigstop_and_sigcont() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    session
        .send("4")
        .sees("› 4")
        .signal(Signal::STOP)
        .reset_modes()
        .signal(Signal::CONT);
    session
        .becomes_raw()
        .send("2")
        .sees("› 42")
        .send("\r")
        .sees("Quit");
}

#[test]
fn a_terminal_that_narrows_still_shows_the_entry() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    session
        .send("777")
        .sees("› 777")
        .resize(80, 30)
        .sees("\n777");
}

#[test]
fn the_number_pad_is_taken_out_of_application_mode() {
    let sandbox = Sandbox::new();
    let mut session = Session::shell(&sandbox, r#"printf '\033=\033[?1h'; exec "$0""#, 100);
    let screen = session.sees("›").screen();
    assert!(!screen.application_keypad() && !screen.application_cursor());
}

#[test]
fn long_messages_wrap_between_words() {
    // A first game would print the workbook's full path, which may be longer than a line.
    let sandbox = Sandbox::with_history();
    let mut session = Session::shell(&sandbox, "exec \"$0\" --explain --secret 42", 40);
    session
        .sees("›")
        .send("?\rx\r50\r25\r37\r43\r42\r")
        .sees("Quit");
    assert!(
        (0..80).all(|row| !session.screen().row_wrapped(row)),
        "{}",
        session.screen().contents()
    );
}

#[test]
fn a_long_entry_in_a_narrow_terminal_keeps_to_one_line() {
    let sandbox = Sandbox::new();
    let mut session = Session::shell(&sandbox, "exec \"$0\" --secret 42", 24);
    session
        .sees("›")
        .send(&"０".repeat(200))
        .send("42\r")
        .sees("What next?");
    assert_eq!(
        session
            .screen()
            .rows(0, 24)
            .filter(|row| row.contains('０'))
            .count(),
        1
    );
    assert_eq!(sandbox.guesses_shown(), [42]);
}

#[test]
fn every_way_of_leaving_restores_the_terminal_and_saves_the_guesses_so_far() {
    type Leave = fn(&mut Session) -> &mut Session;
    let ways: [(Leave, i32); 5] = [
        (|session| session.send("1\x03"), 130),
        (|session| session.send("\x04"), 1),
        (|session| session.signal(Signal::INT), 130),
        (|session| session.signal(Signal::TERM), 143),
        (Session::close_terminal, 129),
    ];
    for (leave, status) in ways {
        let sandbox = Sandbox::new();
        leave(&mut at_first_prompt(&sandbox)).exits(status);
        assert!(!sandbox.path("output").exists());

        leave(at_first_prompt(&sandbox).send("50\r").sees("Round 2")).exits(status);
        assert_eq!(
            (sandbox.guesses_shown(), &sandbox.json("show")["outcome"]),
            (vec![50], &"Unfinished".into())
        );
    }
}

#[test]
fn a_long_wait_shows_a_spinner_that_leaves_no_trace() {
    let sandbox = Sandbox::with_history();
    let mut session = at_first_prompt(&sandbox);
    let lock = File::open(sandbox.path("output/.number_guess.xlsx.lock")).unwrap();
    lock.try_lock()
        .expect("no lock is held while a player thinks");
    session.send("42\r").sees("Saving the workbook");
    drop(lock);
    assert!(!session.sees("Quit").screen().contents().contains("Saving"));
}
