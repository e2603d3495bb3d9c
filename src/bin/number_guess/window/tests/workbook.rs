//! Tests of saving, resetting and opening the workbook from the window.

use std::fs;

use eframe::egui::Key;
use number_guess::{Game, Outcome, Rules};

use super::driver::{MARKER, TestWindow};
use crate::messages::PLEASE_CLOSE;
use crate::window::MIN_SIZE;

const WAITS: &str = "Saved. The workbook is open, and will be updated when you close it.";
const GAVE_UP: &str = "Your games are safe while the workbook stays open.";

/// Opens a window whose range holds only 7, so that a guess of 7 wins every game.
fn window_where_7_wins() -> TestWindow {
    TestWindow::open(Rules::FIVE_ROUNDS.with_range(7, 7).unwrap(), 7)
}

fn win_and_start_again(window: &mut TestWindow, message: &str) {
    window
        .enter([7])
        .eventually_shows(message)
        .press(Key::Enter)
        .press(Key::Enter);
}

/// Opens a window whose workbook is open in a spreadsheet program. One game is in the workbook, and
/// one is in a waiting file.
fn window_with_waiting_game() -> TestWindow {
    let mut window = window_where_7_wins();
    win_and_start_again(&mut window, "Started a new workbook");
    fs::write(window.path(MARKER), "").unwrap();
    win_and_start_again(&mut window, WAITS);
    window
}

#[test]
fn a_game_is_saved_as_it_ends_and_warnings_and_errors_are_shown() {
    window_where_7_wins()
        .click("Open Workbook")
        .eventually_shows("until you have played a game");

    let mut window = window_with_waiting_game();
    fs::create_dir(window.path(".games.xlsx.new")).unwrap();
    window.enter([7]).eventually_shows("The game was not saved");
    assert_eq!(window.close().games(Game::outcome).len(), 2);
}

#[test]
fn review_and_statistics_include_the_game_that_has_just_ended() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window
        .shrink()
        .enter([50, 25, 37, 43, 42])
        .press(Key::Enter);
    window
        .click("Review")
        .eventually_shows("Game 1, Five Rounds: won.");
    window.shows("67%").shows("Skill: 43% of perfect play.");
    assert!(window.rect_of("Close").bottom() < MIN_SIZE[1]);
    window.press(Key::Escape).click("Statistics");
    window.eventually_shows("Played 1: won 1, lost 0, unfinished 0. Win rate 100%.");
    assert!(!window.click("Close").has_text("Win rate"));
}

#[test]
fn the_window_stays_responsive_while_a_save_is_blocked_by_the_lock() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 7);
    let lock = fs::File::create(window.path(".games.xlsx.lock")).unwrap();
    lock.lock().unwrap();
    window
        .enter([7])
        .press(Key::Enter)
        .press(Key::Enter)
        .shows("Round 1 of 5")
        .shows("Saving");
    drop(lock);
    window.eventually_shows("Started a new workbook");
}

#[test]
fn reset_saves_the_game_in_progress_and_then_clears_the_workbooks_table() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window
        .enter([77])
        .click("Reset")
        .click("Give Up and Reset")
        .eventually_shows("Cleared");
    let mut closed = window.close();
    assert_eq!(closed.games(Game::outcome), [Outcome::Unfinished]);
    assert_eq!(closed.workbook.read().unwrap().table().unwrap(), None);
}

#[test]
fn a_failed_save_stays_visible_after_the_reset_queued_behind_it() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    fs::create_dir(window.path(".games.xlsx.new")).unwrap();
    window
        .enter([77])
        .click("Reset")
        .click("Give Up and Reset")
        .eventually_shows("was not cleared")
        .shows("was not saved");
    window.close();
}

#[test]
fn waiting_files_are_merged_when_the_workbook_closes_and_the_entry_is_kept() {
    let mut window = window_with_waiting_game();
    window.input_box().type_text("12");
    fs::remove_file(window.path(MARKER)).unwrap();
    assert!(window.eventually_shows("Moved 1 waiting game").is_idle());
    assert!(!window.path("games.waiting-1.xlsx").exists());
    assert!(window.input_box().is_focused() && window.input_box().value().unwrap() == "12");

    fs::write(window.path(MARKER), "").unwrap();
    window.click("Reset").eventually_shows("The reset is saved");
    fs::remove_file(window.path(MARKER)).unwrap();
    window.eventually_shows("The workbook is up to date.");
    assert!(!window.path("games.waiting-1.xlsx").exists());
    assert_eq!(window.close().games(Game::outcome).len(), 2);
}

#[test]
fn open_workbook_merges_waiting_files_before_it_launches() {
    let mut window = window_with_waiting_game();
    fs::remove_file(window.path(MARKER)).unwrap();
    window
        .click("Open Workbook")
        .eventually_shows("Launched games.xlsx with 2");
}

#[test]
fn open_workbook_waits_for_the_stale_window_while_games_are_played_and_saved() {
    let mut window = window_with_waiting_game();
    assert!(
        window
            .click("Open Workbook")
            .eventually_shows(PLEASE_CLOSE)
            .is_idle()
    );
    win_and_start_again(&mut window, WAITS);
    assert!(
        !window.shows(PLEASE_CLOSE).has_text("Launched") && !window.has_text("delete the leftover")
    );

    fs::remove_file(window.path(MARKER)).unwrap();
    window.eventually_shows("Launched games.xlsx with 3");
    assert!(!window.has_text(PLEASE_CLOSE) && window.is_enabled("Open Workbook"));
}

#[test]
fn escape_or_a_button_gives_up_the_wait_and_only_then_is_the_marker_named() {
    let mut window = window_with_waiting_game();
    let ways: [fn(&mut TestWindow) -> &mut TestWindow; 2] = [
        |window| window.press(Key::Escape),
        |window| window.click("Stop Waiting"),
    ];
    for give_up in ways {
        window.click("Open Workbook").eventually_shows(PLEASE_CLOSE);
        assert!(!window.has_text(GAVE_UP) && !window.has_text("delete the leftover"));
        give_up(&mut window)
            .eventually_shows(GAVE_UP)
            .shows("delete the leftover");
        assert!(!window.has_text(PLEASE_CLOSE) && !window.has_text("Cancelled"));
        assert!(window.input_box().is_focused());
    }
}

#[test]
fn closing_the_window_merges_waiting_files() {
    let window = window_with_waiting_game();
    fs::remove_file(window.path(MARKER)).unwrap();
    assert!(!window.close().workbook.is_behind());
}

#[test]
fn closing_the_window_does_not_wait_for_the_workbook() {
    let mut window = window_with_waiting_game();
    window.click("Open Workbook").eventually_shows(PLEASE_CLOSE);
    assert!(window.close().workbook.is_behind());
}

#[test]
fn closing_the_window_saves_the_game_in_progress() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window.enter([7]);
    assert_eq!(window.close().games(Game::outcome), [Outcome::Unfinished]);
}

#[test]
fn enter_restores_a_deleted_workbook_and_no_starts_a_new_one() {
    let mut window = window_where_7_wins();
    win_and_start_again(&mut window, "Started a new workbook");
    fs::remove_file(window.path("games.xlsx")).unwrap();
    window.click("Reset").shows("Restore it?").press(Key::Enter);
    window.eventually_shows("Cleared the table");

    fs::remove_file(window.path("games.xlsx")).unwrap();
    window.enter([7]).click("No, Start a New Workbook");
    window.eventually_shows("has 1 game that this one lacks");
    assert_eq!(window.close().games(Game::secret), [7]);
}

#[test]
fn enter_continues_with_a_renamed_workbook() {
    let mut window = window_where_7_wins();
    win_and_start_again(&mut window, "Started a new workbook");
    fs::rename(window.path("games.xlsx"), window.path("mine.xlsx")).unwrap();
    window.enter([7]).shows("mine.xlsx").press(Key::Enter);
    window.eventually_shows("Saved to").press(Key::Enter);
    window
        .click("Open Workbook")
        .eventually_shows("Launched mine.xlsx with 2");
    assert!(!window.path("games.xlsx").exists());
}
