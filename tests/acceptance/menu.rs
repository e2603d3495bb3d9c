//! The menu, the confirmation and `open`, on a real pseudo-terminal.

use rustix::process::Signal;

use crate::keyboard::at_first_prompt;
use crate::support::book::Book;
use crate::support::pty::Session;
use crate::support::{Sandbox, WORKBOOK};

/// Chooses an item of the menu that is showing, or about to.
fn choose<'a>(session: &'a mut Session, item: &str) -> &'a mut Session {
    let items = [
        "Play again",
        "Open",
        "Reset",
        "Review",
        "Statistics",
        "Choose another",
        "Play today's number",
        "Turn explanations",
        #[cfg(feature = "window")]
        "Play in a window",
        "Quit",
    ];
    let moves = items.iter().position(|&other| other == item).unwrap();
    session
        .sees("❯ Play again")
        .send(&format!("{}\r", "\x1B[B".repeat(moves)))
        .sees(&format!("· {item}"))
}

#[cfg(target_os = "linux")]
/// A desktop that notes what it was asked to open.
fn add_desktop(sandbox: &Sandbox) {
    // Made by another process: one of our threads could still hold a file that we wrote.
    let make = r#"printf '#!/bin/sh\necho "$1" >> opened\n' > xdg-open && chmod +x xdg-open"#;
    crate::support::feed(sandbox.program("sh").args(["-c", make]), "").succeeds();
}

#[test]
fn every_way_of_leaving_the_menu_restores_the_terminal() {
    let sandbox = Sandbox::new();
    at_first_prompt(&sandbox)
        .send("42\r")
        .sees("Quit")
        .send("\x03")
        .exits(130);
    at_first_prompt(&sandbox)
        .send("42\r")
        .sees("Quit")
        .signal(Signal::TERM)
        .exits(143);
    at_first_prompt(&sandbox)
        .send("42\r")
        .sees("Quit")
        .close_terminal()
        .exits(129);
    at_first_prompt(&sandbox)
        .send("42\r")
        .sees("Quit")
        .send("\x1B")
        .exits(0);
    at_first_prompt(&sandbox)
        .send("42\r")
        .sees("Quit")
        .send("\x04")
        .exits(0);
    Session::start(&sandbox, "reset_game --all")
        .sees("›")
        .signal(Signal::TERM)
        .exits(143);
}

#[test]
fn the_menu_reaches_everything_and_each_game_has_a_new_secret() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--max 1000000000 --rounds 1 --secret 42");
    session.sees("›").send("42\r");
    choose(&mut session, "Review").sees("Still possible");
    choose(&mut session, "Statistics").sees("Win rate 100%");
    choose(&mut session, "Reset").sees("Cleared the table");
    assert!(sandbox.guesses_shown().is_empty());
    choose(&mut session, "Play again")
        .sees_times("Round 1 of 1", 2)
        .send("42\r")
        .sees("Saved to");
    choose(&mut session, "Choose another")
        .sees("Hot and Cold")
        .send("\x1B[A\r")
        .sees("between 1 and 1000 ");
    session.sees("Round 1 ›").send("q\r").exits(0);
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Outcome"),
        ["Won", "Lost"]
    );
}

#[test]
fn the_menu_turns_explanations_on_and_off() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--max 1000000000 --rounds 1 --secret 42");
    session.sees("›").send("1\r").sees("Turn explanations on");
    choose(&mut session, "Turn explanations").sees("Turn explanations off");
    choose(&mut session, "Play again")
        .send("1\r")
        .sees("the number is above 1");
    choose(&mut session, "Turn explanations").sees("Explanations are off");
    choose(&mut session, "Play again")
        .send("1\r")
        .sees_times("Saved to", 2);
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Help"),
        ["", "Yes", ""]
    );
}

#[test]
fn the_menu_offers_todays_number_and_only_a_second_go_is_a_replay() {
    // With one number to draw, the first game has today's by chance.
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--min 7 --max 7");
    session.sees("›").send("7\r");
    choose(&mut session, "Play today's number")
        .send("7\r")
        .sees("1/5 🟩\n");
    choose(&mut session, "Play today's number")
        .send("7\r")
        .sees("1/5 🟩 (replay)\n");
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn the_menu_leads_to_the_window_in_a_build_that_has_one() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    choose(session.send("42\r"), "Play in a window")
        .exits(1)
        .sees("there is no display");
}

#[test]
fn the_menu_is_drawn_anew_after_ctrl_z_and_fits_a_narrow_terminal() {
    let sandbox = Sandbox::new();
    let line = "set -m; \"$0\" --secret 42; echo halted; read go; fg";
    let mut session = Session::shell(&sandbox, line, 16);
    session.sees("›").send("42\r").sees("Quit");
    session
        .send("\t\x1A")
        .sees("halted")
        .send("\r")
        .sees_times("Quit", 2);
    session
        .send("j")
        .sees("❯ Reset the tab\n")
        .sees_times("Quit", 2);
    let screen = session.screen().contents();
    assert!(
        screen.contains("halted") && screen.matches("What next?").count() == 2,
        "{screen}"
    );
    session.send("q").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn open_waits_for_the_old_window_to_close_and_esc_gives_up() {
    let sandbox = Sandbox::with_waiting_games();
    add_desktop(&sandbox);
    sandbox.open_workbook();
    let mut session = Session::shell(&sandbox, "DISPLAY=:0 exec \"$0\" --secret 4", 120);
    session.sees("›").send("4\r");
    choose(&mut session, "Open").sees("Close the workbook's window");
    assert!(!session.screen().contents().contains("leftover"));
    session
        .becomes_raw()
        .send("\x1B")
        .sees("delete the leftover hidden file output/.~lock.number_guess.xlsx#");
    choose(&mut session, "Quit").exits(0);
    assert!(!sandbox.path("opened").exists());

    let mut session = Session::shell(&sandbox, "DISPLAY=:0 exec \"$0\" open", 120);
    session.sees("Close the workbook's window");
    sandbox.close_workbook();
    session.exits(0);
    assert_eq!(
        sandbox.read("opened"),
        format!("{}\n", sandbox.workbook().display()).as_bytes()
    );
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 2 3 4".into(), 1)
    );
}

#[test]
fn an_error_leads_back_to_the_menu() {
    let sandbox = Sandbox::new();
    let mut session = at_first_prompt(&sandbox);
    choose(session.send("42\r"), "Open").sees("number_guess show");
    choose(&mut session, "Quit").exits(0);
}

#[test]
fn clearing_the_history_needs_a_yes() {
    let sandbox = Sandbox::with_history();
    for answer in ["okay\r", "not today\r", "\r", "yes\x1B", "\x04"] {
        Session::start(&sandbox, "reset_game --all")
            .sees("3 games")
            .sees("›")
            .send(answer)
            .exits(0)
            .sees("Nothing");
    }
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700");
    Session::start(&sandbox, "reset_game --all")
        .sees("›")
        .send("Yes\r")
        .exits(0);
    assert_eq!(sandbox.secrets(WORKBOOK), "");
}
