//! Tests of saving, resetting and opening the workbook from the window.

use std::fs;

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use number_guess::{Game, Outcome, Rules, Workbook};

use super::driver::{MARKER, TestWindow, options};
use crate::messages::PLEASE_CLOSE;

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
    win_and_start_again(&mut window, "close the workbook's window");
    window
}

#[test]
fn a_game_is_saved_as_it_ends_and_warnings_and_errors_are_shown() {
    window_where_7_wins()
        .click("Open Workbook")
        .eventually_shows("there is no workbook");

    let mut window = window_with_waiting_game();
    fs::create_dir(window.path(".games.xlsx.new")).unwrap();
    window.enter([7]).eventually_shows("The game was not saved");
    assert_eq!(window.close().games(Game::outcome).len(), 2);
}

#[test]
fn a_save_to_a_waiting_file_is_reported_in_one_short_line() {
    let line = "Saved. It will appear when you close the workbook's window or, if you quit first, when you next play.";
    assert!(
        window_with_waiting_game()
            .harness
            .query_by_label(line)
            .is_some()
    );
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
    win_and_start_again(&mut window, "close the workbook's window");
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

/// Opens a window on a workbook that had one game, with the secret 1, and has been deleted.
fn window_on_a_deleted_workbook() -> TestWindow {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.xlsx");
    let mut game = Game::with_secret(Rules::FIVE_ROUNDS, 1).unwrap();
    game.enter("1").unwrap();
    Workbook::at(&path).save(&game).unwrap();
    fs::remove_file(path).unwrap();
    TestWindow::in_folder(folder, options(Rules::FIVE_ROUNDS, 7))
}

#[test]
fn enter_restores_a_deleted_workbook_before_a_game_and_before_a_reset() {
    let mut window = window_on_a_deleted_workbook();
    window.shows("Restore your workbook?").press(Key::Enter);
    window
        .eventually_shows("Recovered the workbook")
        .enter([7])
        .eventually_shows("Saved to")
        .press(Key::Enter);

    fs::remove_file(window.path("games.xlsx")).unwrap();
    window
        .click("Reset")
        .shows("Restore your workbook?")
        .press(Key::Enter);
    window.eventually_shows("Cleared the table");
    assert_eq!(window.close().games(Game::secret), [1, 7]);
}

#[test]
fn declining_to_restore_starts_a_new_workbook() {
    let mut window = window_on_a_deleted_workbook();
    window
        .click("Start a New One")
        .enter([7])
        .eventually_shows("has 1 game that this one lacks");
    assert_eq!(window.close().games(Game::secret), [7]);
}
