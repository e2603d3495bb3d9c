//! Tests of explanations, advice, the verdict and the daily game's line to share.

use eframe::egui::{Key, OutputCommand, Shape};
use egui_kittest::kittest::Queryable;
use number_guess::{Daily, Game, LocalTime, Review, Rules, Workbook};

use super::driver::{TestWindow, options};
use crate::help::HelpOptions;
use crate::window::{Options, SaveResult};

const EXPLANATION: &str = "Too High: the number is below 50, so 1 to 49 are left.";

fn window_with_advice() -> TestWindow {
    TestWindow::with(Options {
        help: HelpOptions {
            advice: true,
            explain: false,
        },
        ..options(Rules::FIVE_ROUNDS, 42)
    })
}

fn today() -> String {
    LocalTime::now().date()
}

fn daily_window() -> TestWindow {
    TestWindow::with(Options {
        daily: Some(Daily::today(
            Rules::FIVE_ROUNDS,
            &mut Workbook::at("none.xlsx"),
        )),
        ..options(Rules::FIVE_ROUNDS, 42)
    })
}

#[test]
fn advice_is_shown_only_when_asked_for_and_follows_the_game() {
    let mut window = window_with_advice();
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
fn advice_is_computed_once_a_round() {
    let mut window = window_with_advice();
    window.app().state.advice = Some("The first search".to_owned());
    window.enter(["x"]).press(Key::Escape).toggle_explain();
    assert!(
        !window
            .shows("The first search")
            .enter([50])
            .has_text("The first search")
    );
}

#[test]
fn the_explain_switch_shows_the_reason_and_marks_the_game_as_helped() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    assert!(!window.enter([50]).has_text(EXPLANATION));
    window
        .toggle_explain()
        .shows(EXPLANATION)
        .enter(["x"])
        .shows(EXPLANATION);
    assert!(!window.toggle_explain().has_text(EXPLANATION));
    assert_eq!(window.close().games(Game::is_helped), [true]);

    let mut window = TestWindow::with(Options {
        help: HelpOptions {
            advice: false,
            explain: true,
        },
        ..options(Rules::FIVE_ROUNDS, 42)
    });
    window
        .enter([50])
        .shows(EXPLANATION)
        .enter([25])
        .shows("38 to 49 are left");
}

#[test]
fn a_game_in_which_nothing_was_explained_is_not_helped() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window
        .toggle_explain()
        .toggle_explain()
        .enter(1..=5)
        .press(Key::Enter);
    window.toggle_explain().shows("are left");
    assert!(!window.app().state.game.is_helped());
    assert_eq!(window.close().games(Game::is_helped), [false]);
}

#[test]
fn a_finished_game_shows_its_verdict_in_the_message_box_and_after_it() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        let game = &window.enter([50, 50, 42]).app().state.game;
        let verdict = Review::of(game).verdict().unwrap();
        window.shows(&verdict).press(Key::Enter).shows(&verdict);
        assert!(!window.press(Key::Enter).has_text(&verdict));
    }
}

#[test]
fn a_finished_daily_game_has_a_line_to_copy_and_the_next_game_has_none() {
    let line = format!("Number Guess {} 3/5 ⬜🟦🟩", today());
    let mut window = daily_window();
    window
        .enter([50, 25, 42])
        .press(Key::Enter)
        .shows(&format!("Number Guess {} 3/5", today()));
    let has_missing_glyph = |shape: &Shape| matches!(shape, Shape::Text(text) if text.galley.text().contains(['⬜', '🟦', '🟩']));
    assert!(
        !window
            .harness
            .output()
            .shapes
            .iter()
            .any(|clipped| has_missing_glyph(&clipped.shape))
    );

    window.harness.get_by_label("Copy").click_accesskit();
    window.harness.step();
    let commands = &window.harness.output().platform_output.commands;
    assert_eq!(commands[..], [OutputCommand::CopyText(line.to_owned())]);

    window.click("Play Again");
    let secret: u32 = window.app().state.game.secret();
    assert!(!window.enter([secret]).press(Key::Enter).has_text(&today()));
    let share_line = |result: &SaveResult| match result {
        SaveResult::Game { share_line, .. } => share_line.clone(),
        _ => None,
    };
    let lines = Vec::from_iter(window.close().results.iter().map(share_line));
    assert_eq!(lines, [Some(line.to_owned()), None]);
}

#[test]
fn a_daily_game_that_is_given_up_has_no_line_to_share() {
    assert!(!daily_window().enter([50]).click("Give Up").has_text("Copy"));
}

#[test]
fn a_replay_of_the_daily_game_is_announced_as_practice_and_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut workbook = Workbook::at(folder.path().join("games.xlsx"));
    let first = Daily::today(Rules::FIVE_ROUNDS, &mut workbook);
    let mut game = first.game();
    let secret = game.secret();
    game.enter(&secret.to_string()).unwrap();
    first.save(&game, &mut workbook).unwrap();

    let options = Options {
        daily: Some(Daily::today(Rules::FIVE_ROUNDS, &mut workbook)),
        ..options(Rules::FIVE_ROUNDS, secret)
    };
    let mut window = TestWindow::in_folder(folder, options);
    window.shows("this game is practice").enter([secret]);
    assert_eq!(window.close().games(Game::secret), [secret]);
}
