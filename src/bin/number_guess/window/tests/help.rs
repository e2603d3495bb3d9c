//! Tests of explanations, advice, the verdict and today's number.

use eframe::egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;
use number_guess::{Game, LocalTime, Review, Rules};

use super::driver::TestWindow;
use crate::session::Help;

const EXPLANATION: &str = "The number is below 50, so 1 to 49 are left.";

#[test]
fn advice_is_shown_only_when_asked_for_and_follows_the_game() {
    let help = Help {
        advice: true,
        explain: false,
    };
    let mut window = TestWindow::with(Rules::FIVE_ROUNDS, 42, help);
    window
        .shows("Best guess: 50")
        .enter([50])
        .shows("Still possible: 1 to 49.");
    assert!(
        !window
            .enter([42])
            .press(Key::Enter)
            .has_text("Still possible")
    );
    window.press(Key::Enter).shows("Still possible: 1 to 100.");
    assert_eq!(window.close().games(Game::is_helped), [true]);
    assert!(!TestWindow::open(Rules::FIVE_ROUNDS, 42).has_text("Still possible"));
}

#[test]
fn the_explain_switch_shows_the_reason_and_says_that_the_game_leaves_the_skill() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    assert!(!window.enter([50]).has_text(EXPLANATION));
    window
        .toggle_explain()
        .shows("will not count for your skill");
    window.enter(["x"]).shows(EXPLANATION);
    window.enter([25]).shows("38 to 49 are left");
    assert!(!window.toggle_explain().has_text("are left"));
    assert_eq!(window.close().games(Game::is_helped), [true]);
}

#[test]
fn a_finished_game_shows_its_verdict_in_the_message_box_and_after_it() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        let game = window.enter([50, 50, 42]).app().state.game();
        let verdict = Review::of(game).verdict().unwrap();
        window.shows(&verdict).press(Key::Enter).shows(&verdict);
        assert!(!window.press(Key::Enter).has_text(&verdict));
    }
}

#[test]
fn todays_number_is_one_click_away_and_has_a_line_to_copy_and_its_replay_is_reviewed() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS.with_range(7, 7).unwrap(), 7);
    let today: String = LocalTime::now().date();
    let line: String = format!("Number Guess {today} five-rounds (7 to 7, 5 rounds) 1/5 🟩");
    window.click("Today's Number").click("Reset");
    window
        .shows("Today's number. Round 1 of 5")
        .click("Ten Tries");
    assert!(!window.click("Five Rounds").has_text("Today's number."));
    window.click("Today's Number").enter([7]).press(Key::Enter);
    // The fonts lack the line's squares, so those must not be drawn as text.
    assert!(!window.eventually_shows("1/5").has_text("🟩"));

    window.harness.get_by_label("Copy").click_accesskit();
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    assert_eq!(commands[..], [OutputCommand::CopyText(line.to_owned())]);

    window.click("Play Again").enter([7]).press(Key::Enter);
    assert!(!window.has_text("1/5"));
    window.toggle_explain().click("Today's Number");
    window
        .shows("this replay is practice")
        .shows("Today's number (replay). Round 1");
    window.enter([7]).press(Key::Enter).click("Review");
    window
        .eventually_shows("The game, Five Rounds")
        .press(Key::Enter);
    let mut closed = window.close();
    assert_eq!(closed.games(Game::is_helped), [false, false]);
    let replay: String = format!("{line} with help (replay)");
    assert_eq!(closed.summary.share_lines, [line, replay]);
}
