//! The form for each of the three games, with its heading, input box, buttons and guess table.

use eframe::egui::{Align, Layout, RichText, Separator, Ui, vec2};
use number_guess::palette::{PANEL, PAPER};
use number_guess::text::{PLAY_BUTTON, RESET_BUTTON, TITLE, count};
use number_guess::{Round, Rules};

use super::controls::{self, button, button_if, new_game_button};
use super::guess_table;
use super::state::{Action, FormState};
use super::style::{ColourPair, colour_pair, control_height, small};

pub(super) fn title(rules: Rules) -> &'static str {
    match rules.standard() {
        Rules::FIVE_ROUNDS => TITLE,
        Rules::HOT_COLD => "Guessing Game",
        _ => rules.title(),
    }
}

/// Returns the colours of the form. In Hot and Cold, the whole form takes the colour of the last
/// guess.
pub(super) fn background(state: &FormState) -> ColourPair {
    let colour = if state.is_hot_cold() {
        state.colour()
    } else {
        None
    };
    colour_pair(colour, PANEL)
}

pub(super) fn show(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    let rules: Rules = state.game.rules();
    let give_up = heading(ui, state);
    ui.label(rules.question());
    let action = match rules.standard() {
        Rules::TEN_TRIES => ten_tries(ui, state),
        Rules::HOT_COLD => hot_cold(ui, state),
        _ => five_rounds(ui, state),
    };
    guess_table::legend_or_alert(ui, state);
    guess_table::show(ui, &state.game);
    action.or(give_up)
}

fn heading(ui: &mut Ui, state: &FormState) -> Option<Action> {
    let row = ui.horizontal(|ui| {
        ui.heading(title(state.game.rules()));
        if let Some(daily) = &state.daily {
            let kind = if daily.is_replay() {
                "Practice"
            } else {
                "Daily game"
            };
            ui.label(small(&format!("{kind}, {}", daily.date())));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button_if(state.is_in_progress(), ui, "Give Up", Action::GiveUp)
        })
    });
    row.inner.inner
}

fn five_rounds(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    guess_row(ui, state, |ui, state| {
        let play = if state.has_ended {
            new_game_button(ui, "Play Again", state)
        } else {
            button(ui, PLAY_BUTTON, Action::Submit)
        };
        play.or(button(ui, RESET_BUTTON, Action::Reset))
    })
}

fn ten_tries(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    if let Some(rounds) = state.game.rules().rounds() {
        let guesses = count(rounds as usize, "guess", "guesses");
        ui.label(format!(
            "You have {guesses}. After each, I say if it is too high or too low."
        ));
    }
    let action = guess_row(ui, state, |ui, state| {
        let submit = button_if(!state.has_ended, ui, "Guess", Action::Submit);
        if state.has_ended {
            new_game_button(ui, "Play Again", state)
        } else {
            submit
        }
    });
    ui.horizontal(|ui| {
        let status = state
            .last_round()
            .map_or("No guess yet".to_owned(), Round::clues);
        let size = vec2(192.0, control_height(ui));
        controls::cell(
            ui,
            RichText::new(status).size(19.0),
            size,
            colour_pair(state.colour(), PAPER),
        );
        ui.label(format!("Guesses: {}", state.game.rounds().len()));
    });
    action
}

fn hot_cold(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    ui.label(match (state.game.is_started(), state.has_ended) {
        (false, _) => "Please enter your first guess.",
        (true, false) => "Please enter your next guess.",
        (true, true) => "Press New Game to play again.",
    });
    let action = guess_row(ui, state, |ui, state| {
        let submit = button_if(!state.has_ended, ui, "Guess", Action::Submit);
        submit.or(new_game_button(ui, "New Game", state))
    });
    let status = match state.last_round() {
        Some(round) => round.clues(),
        None if state.is_rematch => "New Game Started!".to_owned(),
        None => "No guess yet".to_owned(),
    };
    let size = vec2(ui.available_width(), control_height(ui));
    controls::cell(
        ui,
        RichText::new(status).size(26.0),
        size,
        background(state),
    );
    action
}

/// Shows the prompt or the game-over line, and under it the input box with the form's `buttons`
/// beside it.
fn guess_row(
    ui: &mut Ui,
    state: &mut FormState,
    buttons: impl FnOnce(&mut Ui, &mut FormState) -> Option<Action>,
) -> Option<Action> {
    ui.add(Separator::default().spacing(1.0));
    ui.label(if state.has_ended {
        state.game.closing_line()
    } else {
        state.game.turn().prompt()
    });
    ui.horizontal(|ui| controls::input_box(ui, state).or(buttons(ui, state)))
        .inner
}
