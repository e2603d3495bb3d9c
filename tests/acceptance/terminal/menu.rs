//! Tests of the menu, of the confirmation before a full reset, and of `open`, on a real
//! pseudo-terminal.

use rustix::process::Signal;

use super::guess_prompt::at_first_prompt;
use crate::support::book::Book;
use crate::support::pty::Session;
use crate::support::{Sandbox, WORKBOOK};

/// Waits for the menu, and chooses the item whose label starts with `item`.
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
/// Adds an `xdg-open` that appends the path it is given to the file `opened`.
fn add_fake_xdg_open(sandbox: &Sandbox) {
    // A child process writes the script. If this process did, another test's fork could still hold
    // the file open, and running it would fail with "Text file busy".
    let make = r#"printf '#!/bin/sh\necho "$1" >> opened\n' > xdg-open && chmod +x xdg-open"#;
    crate::support::run_with_input(sandbox.program("sh").args(["-c", make]), "").succeeds();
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
        .send("\x04\x1Aj")
        .sees("❯ Open")
        .send("q")
        .exits(0);
    Session::start(&sandbox, "reset_game --all")
        .sees("›")
        .signal(Signal::TERM)
        .exits(143);
}

#[test]
fn the_menu_reviews_shows_statistics_resets_and_starts_games_with_new_secrets() {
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
    choose(&mut session, "Turn explanations").sees("  Turn explanations off");
    choose(&mut session, "Play again")
        .send("1\r")
        .sees("The number is above 1");
    choose(&mut session, "Turn explanations").sees("  Turn explanations on");
    choose(&mut session, "Play again")
        .send("1\r")
        .sees_times("Saved to", 2);
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Help"),
        ["", "Yes", ""]
    );
}

#[test]
fn the_menu_plays_the_daily_game_and_marks_only_the_second_attempt_as_a_replay() {
    // The range has one number, so the first game has today's secret too. That coincidence must not
    // make the first daily game a replay.
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "--min 7 --max 7");
    session.sees("›").send("7\r");
    choose(&mut session, "Play today's number")
        .sees("Today's number. Round 1 of 5")
        .send("7\r")
        .sees("1/5 🟩\n");
    choose(&mut session, "Play today's number")
        .sees("this replay is practice")
        .sees("Today's number (replay). Round 1 of 5")
        .send("7\r")
        .sees("1/5 🟩 (replay)\n");
    assert_eq!(sandbox.secrets(WORKBOOK), "7 7");
}

#[test]
fn todays_number_becomes_a_replay_if_another_terminal_finishes_it_first() {
    let sandbox = Sandbox::new();
    let options: &str = "--daily --min 7 --max 7";
    let mut session = Session::start(&sandbox, options);
    session.sees("Today's number. Round 1");
    sandbox.play(options, "7").succeeds();
    session.send("7\r").sees("was not saved").sees("(replay)\n");
    assert_eq!(sandbox.secrets(WORKBOOK), "7");
}

#[test]
fn the_menu_reviews_a_replay_although_it_is_not_saved() {
    let sandbox = Sandbox::new();
    let options: &str = "--daily --max 1000000000 --rounds 1";
    sandbox.play(options, "111").succeeds();
    let mut session = Session::start(&sandbox, options);
    session.sees("›").send("222\r");
    choose(&mut session, "Review").sees("│ 1     │ 222   │ 1 to 1000000000");
    assert_eq!(sandbox.guesses_shown(), [111]);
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
fn the_menu_fits_a_narrow_terminal_and_is_skipped_in_one_that_is_too_small() {
    let sandbox = Sandbox::new();
    let start = |size| {
        let mut session = Session::on_screen(&sandbox, "exec \"$0\" --secret 42", size);
        session.becomes_raw().send("42\r");
        session
    };
    let mut narrow = start((80, 16));
    narrow.sees("Quit").send("jj").sees("❯ Reset the tab\n");
    assert_eq!(narrow.screen().contents().matches("Play again").count(), 1);
    narrow.send("q").exits(0);

    start((3, 80)).sees("❯ Play again").send("q").exits(0);
    start((2, 80)).exits(0).sees("Make this window larger");
    start((24, 12)).exits(0).sees("larger");
    let mut shrunk = start((24, 200));
    shrunk.sees("Quit").resize(2, 200).send("j").exits(0);
    assert_eq!(
        shrunk.screen().contents().trim(),
        "Make this window larger to get the menu next time."
    );
    assert_eq!(sandbox.secrets(WORKBOOK), "42 42 42 42 42");
}

/// Plays a game on a screen of 80 by 24. It takes five rounds, and its verdict takes two lines.
fn on_a_small_screen(sandbox: &Sandbox) -> Session {
    let mut session = Session::on_screen(sandbox, "exec \"$0\" --secret 42", (24, 80));
    session.sees("›").send("50\r25\r37\r43\r42\r").sees("Quit");
    session
}

#[test]
fn a_whole_game_of_five_rounds_fits_80_by_24_also_while_the_workbook_is_open() {
    let sandbox = Sandbox::new();
    for saved in ["Started a new workbook", "Saved. The workbook is open"] {
        let screen = on_a_small_screen(&sandbox).screen().contents();
        for part in [
            "Game over",
            "┌ Round ",
            "your guess of 37",
            saved,
            "❯ Play again",
        ] {
            assert!(screen.contains(part), "{part} in:\n{screen}");
        }
        sandbox.mark_workbook_open();
    }
}

#[test]
fn game_over_and_the_secret_are_on_an_80_by_24_screen_with_the_menu_after_every_game() {
    let counting = |last: u32| String::from_iter((1..=last).map(|guess| format!("{guess}\r")));
    let games = [
        ("--secret 5", 5, 5),
        ("--secret 99 --explain", 5, 99),
        ("--game ten-tries --secret 10", 10, 10),
        ("--game ten-tries --secret 99", 10, 99),
        ("--game hot-cold --secret 40", 40, 40),
        ("--daily --min 1 --max 1", 1, 1),
    ];
    for has_notices in [false, true] {
        let sandbox = Sandbox::new();
        for (number, (options, guesses, secret)) in games.into_iter().enumerate() {
            if has_notices {
                sandbox.win(1);
                sandbox.mark_workbook_open();
                sandbox.write(
                    &format!("output/number_guess (conflicted copy {number}).xlsx"),
                    "",
                );
            }
            let mut session =
                Session::on_screen(&sandbox, &format!("exec \"$0\" {options}"), (24, 80));
            let screen = session
                .sees("›")
                .send(&counting(guesses))
                .sees("Quit")
                .screen()
                .contents();
            let closing = screen.lines().find(|line| line.starts_with("Game over"));
            assert!(
                closing.is_some_and(|line| line.contains(&format!(" {secret}"))),
                "{options}:\n{screen}"
            );
            assert!(screen.contains("What next?"), "{options}:\n{screen}");
            assert_eq!(screen.contains("conflicted copy"), has_notices, "{screen}");
        }
    }
}

#[test]
fn tab_opens_the_menu_before_the_first_guess_and_keeps_the_chosen_secret() {
    let sandbox = Sandbox::new();
    let mut session = Session::on_screen(&sandbox, "exec \"$0\" --secret 42", (24, 80));
    let screen = session.sees("›").screen().contents();
    assert!(
        screen
            .lines()
            .next()
            .unwrap()
            .contains("Tab opens the menu"),
        "{screen}"
    );
    session
        .send("\t")
        .sees("❯ Play\n")
        .send("jjjj\r")
        .sees("until you have played a game");
    assert!(sandbox.files().is_empty());

    session
        .sees("❯ Play\n")
        .send("\r")
        .sees("Round 1 of 5")
        .send("1\r")
        .sees("Round 2 of 5");
    session
        .send("\t42\r")
        .sees("❯ Play again")
        .send("q")
        .exits(0);
    assert_eq!(Book::open(&sandbox.workbook()).column("Outcome"), ["Won"]);
}

#[test]
fn a_review_and_long_statistics_can_be_read_before_the_menu_returns() {
    let sandbox = Sandbox::with_history();
    for highest in [5, 6] {
        sandbox
            .play(&format!("--max {highest} --secret 1"), "1")
            .succeeds();
    }
    let mut session = on_a_small_screen(&sandbox);
    let screen = session
        .send("jjj\r")
        .sees("Press Enter for the menu.")
        .screen()
        .contents();
    for part in ["Game 6, Five Rounds: won.", "┌ Round ", "Skill: 43%"] {
        assert!(screen.contains(part), "{part} in:\n{screen}");
    }
    session.send("\r").sees("Quit").send("jjjj\r");
    session
        .sees("Press Enter for more.")
        .sees("Five Rounds\n  Played 3");
    session.send("\r").sees("Quit").send("q").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn open_waits_for_the_workbook_to_be_closed_and_esc_cancels_the_wait() {
    let sandbox = Sandbox::with_waiting_games();
    add_fake_xdg_open(&sandbox);
    sandbox.mark_workbook_open();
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
    sandbox.mark_workbook_closed();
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
    session.send("42\r").sees("Quit");
    sandbox.write(WORKBOOK, "");
    choose(&mut session, "Statistics").sees("number_guess recover");
    choose(&mut session, "Quit").exits(0);
}

#[test]
fn clearing_the_history_needs_a_yes() {
    let sandbox = Sandbox::with_history();
    for answer in ["okay\rno\r", "n\r", "\r", "yes\x1B", "\x04"] {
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
