//! Tests of playing each game on its form.

use eframe::egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use number_guess::palette::{PANEL, PAPER};
use number_guess::{Colour, Game, Outcome, Rules};

use super::driver::TestWindow;
use crate::window::style::to_color32;

#[test]
fn ten_tries_colours_its_status_and_counts_and_lists_its_guesses() {
    let mut window = TestWindow::open(Rules::TEN_TRIES, 42);
    window
        .shows("Ten Tries")
        .shows("You have 10 guesses")
        .shows("Guesses: 0")
        .shows("Round 1 of 10, 10 guesses");
    assert!(!window.has_text("Play Again"));
    assert_eq!(
        window
            .enter([50])
            .shows("Guesses: 1")
            .background_of("Too High"),
        to_color32(Colour::Red.fill())
    );

    window.input_box().type_text("25");
    assert_eq!(
        window
            .click("Guess")
            .shows("Guesses: 2")
            .background_of("Too Low"),
        to_color32(Colour::Blue.fill())
    );
    window.enter([42]).press(Key::Enter);
    assert_eq!(
        window.background_of("Correct!"),
        to_color32(Colour::Yellow.fill())
    );

    for (guess, status) in [("50", "Too High"), ("25", "Too Low"), ("42", "Correct!")] {
        let height = |text| window.rect_of(text).center().y;
        assert_eq!(height(guess), height(status));
    }
}

#[test]
fn ten_tries_rates_each_result_in_a_message_box_and_disables_guessing() {
    let ratings = [
        (4, "Either you know the secret or you got lucky!"),
        (5, "You're pretty good at this!"),
        (7, "You're pretty good at this!"),
        (8, "You'll do better next time."),
        (10, "You'll do better next time."),
        (11, "Sorry - You have taken too many guesses."),
    ];
    for (secret, rating) in ratings {
        let mut window = TestWindow::open(Rules::TEN_TRIES, secret);
        window
            .enter(1..=secret.min(10))
            .shows(rating)
            .shows("Game over")
            .shows(&format!("was {secret}."));
        assert!(!window.press(Key::Enter).has_text(rating));
        assert!(window.input_box().accesskit_node().is_disabled() && !window.is_enabled("Guess"));
    }
}

#[test]
fn play_again_resets_the_form_by_keyboard_alone() {
    let mut window = TestWindow::open(Rules::TEN_TRIES, 42);
    window
        .enter([50, 42])
        .press(Key::Enter)
        .shows("Play Again")
        .press(Key::Enter)
        .shows("Guesses: 0");
    assert!(
        !window.has_text("Play Again")
            && window.harness.query_by_label("Too High").is_none()
            && window.is_enabled("Guess")
    );
    assert_eq!(window.background_of("No guess yet"), to_color32(PAPER));
    assert!(window.input_box().is_focused() && window.input_box().value() == Some(String::new()));
}

#[test]
fn hot_cold_colours_the_whole_form_and_selects_the_guess_for_overtyping() {
    let mut window = TestWindow::open(Rules::HOT_COLD, 700);
    window
        .shows("between 1 and 1000")
        .shows("Please enter your first guess.");
    let steps = [
        (100, "Too Low", PANEL),
        (800, "Too High, Warmer", Colour::Red.fill()),
        (600, "Too Low, Colder", Colour::Blue.fill()),
    ];
    for (guess, status, fill) in steps {
        assert_eq!(
            window
                .enter([guess])
                .shows(status)
                .background_of("Guessing Game"),
            to_color32(fill)
        );
        assert_eq!(window.input_box().value(), Some(guess.to_string()));
        assert!(!window.is_enabled("New Game"));
    }
}

#[test]
fn hot_cold_turns_green_on_a_win_and_new_game_starts_afresh() {
    let mut window = TestWindow::open(Rules::HOT_COLD.with_range(1, 1_000_000_000).unwrap(), 700);
    assert_eq!(
        window
            .enter([700])
            .harness
            .get_all_by_label("Correct!")
            .count(),
        3,
        "the message box, the status and the list"
    );
    assert_eq!(
        window.click("OK").background_of("Guessing Game"),
        to_color32(Colour::Green.fill())
    );
    assert!(window.input_box().accesskit_node().is_disabled() && window.is_enabled("New Game"));

    window
        .click("New Game")
        .shows("New Game Started!")
        .shows("Please enter your first guess.");
    assert_eq!(window.background_of("Guessing Game"), to_color32(PANEL));
    window.enter([700]);
    assert_eq!(
        window.close().games(Game::outcome),
        [Outcome::Won, Outcome::Unfinished]
    );
}

#[test]
fn five_rounds_colours_its_table_and_its_buttons_guess_restart_and_reset() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS.with_range(1, 1_000_000_000).unwrap(), 42);
    window.enter([50, 25, 37]).input_box().type_text("42");
    window
        .click("Guess the Number?")
        .shows("Game over")
        .press(Key::Escape);
    let fills = [
        PAPER,
        Colour::Blue.fill(),
        Colour::Red.fill(),
        Colour::Green.fill(),
    ];
    assert_eq!(
        ["50", "25", "37", "42"].map(|guess| window.background_of(guess)),
        fills.map(to_color32)
    );

    // The guess has nine digits, so that it is not part of the random secret that the reset shows.
    window
        .click("Play Again")
        .shows("Round 1 of 5")
        .enter([123_456_789])
        .shows("123456789")
        .click("Reset")
        .click("Give Up and Reset");
    assert!(!window.shows("Round 1 of 5").has_text("123456789"));
    assert_eq!(window.close().games(|game| game.rounds().len()), [4, 1]);
}

#[test]
fn reset_in_mid_game_asks_first_and_then_shows_the_number() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS, 42);
    window.enter([50]);
    let ways_to_decline: [fn(&mut TestWindow) -> &mut TestWindow; 3] = [
        |window| window.click("Keep Playing"),
        |window| window.press(Key::Escape),
        |window| window.enter([25]),
    ];
    for decline in ways_to_decline {
        window.click("Reset").shows("Give up this game");
        decline(&mut window).shows("Round 2 of 5");
        assert!(!window.has_text("Give up this game") && !window.has_text("Enter a whole number"));
        assert!(window.input_box().is_focused());
    }
    window
        .click("Reset")
        .press(Key::Tab)
        .press(Key::Enter)
        .shows("You gave up that game. The number was 42.")
        .shows("Round 1 of 5");
    assert!(!window.click("Reset").has_text("Give up this game"));
    assert_eq!(window.close().games(Game::outcome), [Outcome::Unfinished]);
}

#[test]
fn invalid_input_shows_its_cause_and_costs_no_round() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        window
            .press(Key::Enter)
            .shows("empty")
            .enter(["x"])
            .shows("not a whole number");
        window
            .enter([5000])
            .shows("out of range")
            .press(Key::Escape)
            .shows("Cancelled")
            .shows("Round 1");
        assert!(
            !window
                .enter([7])
                .shows("Round 2")
                .has_text("Enter a whole number")
        );
    }
}

#[test]
fn the_game_buttons_show_titles_and_work_only_between_games() {
    let mut window = TestWindow::open(Rules::FIVE_ROUNDS.with_range(1, 50).unwrap(), 42);
    assert!(!window.enter([1]).is_enabled("Hot and Cold"));
    window
        .enter([42])
        .press(Key::Enter)
        .click("Hot and Cold")
        .shows("Guessing Game")
        .click("Five Rounds");
    assert!(window.shows("between 1 and 50").input_box().is_focused());
    assert_eq!(window.close().games(Game::outcome).len(), 1);
}

#[test]
fn hot_cold_has_a_guess_button_and_lists_its_guesses() {
    let mut window = TestWindow::open(Rules::HOT_COLD, 700);
    for guess in ["100", "800", "600"] {
        window.input_box().type_text(guess);
        window.click("Guess");
    }
    let fills = [PAPER, Colour::Red.fill(), Colour::Blue.fill()];
    assert_eq!(
        ["100", "800", "600"].map(|guess| window.background_of(guess)),
        fills.map(to_color32)
    );
    assert_eq!(
        window.rect_of("800").center().y,
        window.rect_of("Warmer").center().y
    );
    assert!(!window.enter([700]).click("OK").is_enabled("Guess"));
}

#[test]
fn giving_up_reveals_the_secret_and_saves_the_game_once_with_no_verdict() {
    for rules in Rules::STANDARD {
        let mut window = TestWindow::open(rules, 42);
        assert!(!window.is_enabled("Give Up"));
        window
            .enter([50])
            .click("Give Up")
            .shows("Game over: left unfinished. The number was 42.");
        assert!(window.app().state.verdict.is_none() && !window.has_text("OK"));
        assert!(window.input_box().accesskit_node().is_disabled());
        assert!(!window.is_enabled("Give Up") && window.is_enabled("Ten Tries"));
        assert!(
            window
                .press(Key::Enter)
                .shows("Round 1")
                .input_box()
                .is_focused()
        );
        assert_eq!(window.close().games(Game::outcome), [Outcome::Unfinished]);
    }
}
