//! Tests of the window's layout, keyboard focus and repainting.

use std::fs;

use eframe::egui::{Key, pos2};
use egui_kittest::kittest::Queryable;
use number_guess::Rules;

use super::driver::{MARKER, TestWindow};

#[test]
fn every_form_has_a_legend() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        for swatch in rules.legend() {
            window.shows(&format!("{} = {}", swatch.word, swatch.meaning));
        }
    }
}

#[test]
fn an_alert_neither_moves_nor_covers_the_guess_table() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules.with_range(1, 1_000_000_000).unwrap(), 42);
        let before = window.shrink().enter([50]).rect_of("Status");
        let alert = "leave out the dot";
        assert_eq!(
            window.enter(["999.999"]).shows(alert).rect_of("Status"),
            before
        );
        assert!(window.harness.get_by_label_contains(alert).rect().bottom() < before.top());
    }
}

#[test]
fn the_message_box_leaves_the_guess_table_in_view() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        window.enter([50, 50, 25, 37, 42]);
        let is_clear = |window: &TestWindow| {
            let last_line = window.harness.get_by_label_contains("wasted").rect();
            last_line.bottom() + 20.0 < window.rect_of("Status").top()
        };
        assert!(is_clear(&window) && is_clear(window.shrink()));
    }
}

#[test]
fn digits_reach_the_input_box_after_a_background_click_or_the_tab_key() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window.input_box().type_text("5");
    let background = pos2(300.0, 560.0);
    window.harness.hover_at(background);
    window.harness.drag_at(background);
    window.harness.drop_at(background);
    window.harness.run();
    window.enter([0]).shows("50");
    assert!(
        !window
            .press(Key::Tab)
            .press(Key::Tab)
            .input_box()
            .is_focused()
    );
    window.enter([25]).shows("25").shows("Round 3");
}

#[test]
fn in_the_smallest_window_the_guess_table_scrolls_above_a_save_message() {
    let mut window = TestWindow::open(Rules::TEN_TRIES, 99);
    fs::write(window.path(MARKER), "").unwrap();
    window
        .shrink()
        .enter(81..=90)
        .eventually_shows("The workbook is open")
        .press(Key::Enter);
    let is_in_view = |window: &TestWindow, guess: &str| {
        let verdict = window.harness.get_by_label_contains("In round").rect();
        let row = window.harness.query_by_label(guess).map(|row| row.rect());
        row.is_some_and(|row| {
            window.rect_of("Status").bottom() <= row.top() && row.bottom() < verdict.top()
        })
    };
    assert!(is_in_view(&window, "90") && is_in_view(&window, "89") && !is_in_view(&window, "81"));

    for _ in 0..3 {
        window
            .harness
            .get_all_by_label("Too Low")
            .last()
            .unwrap()
            .scroll_up();
        window.harness.run();
    }
    assert!(is_in_view(&window, "81"));
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        assert!(window.enter([50]).is_idle());
        assert!(
            window
                .enter([42])
                .eventually_shows("Started a new workbook")
                .is_idle()
        );
        assert!(window.press(Key::Enter).is_idle());
    }
}

#[test]
fn enter_starts_the_next_game_after_escape_or_a_resize() {
    let mut window = TestWindow::open(Rules::TEN_TRIES, 42);
    window.enter([42]).press(Key::Escape).press(Key::Escape);
    window.shrink().press(Key::Enter).shows("Guesses: 0");
}
