//! The form for each of the three games, with its heading, input box, buttons and guess table.

use eframe::egui::{Align, Button, Layout, RichText, Separator, Ui, vec2};
use number_guess::palette::{PANEL, PAPER};
use number_guess::text::{PLAY_BUTTON, RESET_BUTTON, TITLE, count};
use number_guess::{Round, Rules};

use super::controls::{self, button, button_if, new_game_button};
use super::guess_table;
use super::state::{Action, FormState};
use super::style::{ColourPair, colour_pair, control_height};
use crate::session::Session;

/// What sets one game's form apart from the others.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub title: &'static str,
    /// Whether the whole form takes the colour of the last guess, which stays in the input box.
    pub shows_last_guess: bool,
    controls: fn(&mut Ui, &mut FormState) -> Option<Action>,
}

/// The form of each game, in the order of [`Rules::STANDARD`].
const FORMS: [Form; Rules::STANDARD.len()] = [
    Form {
        title: TITLE,
        shows_last_guess: false,
        controls: five_rounds,
    },
    Form {
        title: "Ten Tries",
        shows_last_guess: false,
        controls: ten_tries,
    },
    Form {
        title: "Guessing Game",
        shows_last_guess: true,
        controls: hot_cold,
    },
];

pub(super) fn of(rules: Rules) -> Form {
    let earlier_games = Rules::STANDARD
        .iter()
        .take_while(|&&game| game != rules.standard());
    FORMS[earlier_games.count()]
}

pub(super) fn background(state: &FormState) -> ColourPair {
    let is_coloured: bool = of(state.game().rules()).shows_last_guess;
    colour_pair(state.colour().filter(|_| is_coloured), PANEL)
}

pub(super) fn show(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    let rules: Rules = state.game().rules();
    let in_heading = heading(ui, &state.session);
    ui.label(rules.question());
    let action = (of(rules).controls)(ui, state);
    guess_table::legend_or_alert(ui, state);
    guess_table::show(ui, state.game());
    action.or(in_heading)
}

fn heading(ui: &mut Ui, session: &Session) -> Option<Action> {
    let row = ui.horizontal(|ui| {
        ui.heading(of(session.game().rules()).title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let give_up = button_if(session.is_in_progress(), ui, "Give Up", Action::GiveUp);
            let today = Button::new("Today's Number").selected(session.is_todays_number());
            let is_clicked: bool = ui.add_enabled(!session.is_in_progress(), today).clicked();
            give_up.or(is_clicked.then_some(Action::TodaysNumber))
        })
    });
    row.inner.inner
}

fn five_rounds(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    guess_row(ui, state, |ui, state| {
        let play = if state.session.has_ended() {
            new_game_button(ui, "Play Again", state)
        } else {
            button(ui, PLAY_BUTTON, Action::Submit)
        };
        play.or(button(ui, RESET_BUTTON, Action::Reset))
    })
}

fn ten_tries(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    if let Some(rounds) = state.game().rules().rounds() {
        let guesses = count(rounds as usize, "guess", "guesses");
        ui.label(format!(
            "You have {guesses}. After each, I say if it is too high or too low."
        ));
    }
    let action = guess_row(ui, state, |ui, state| {
        let submit = button_if(!state.session.has_ended(), ui, "Guess", Action::Submit);
        if state.session.has_ended() {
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
        ui.label(format!("Guesses: {}", state.game().rounds().len()));
    });
    action
}

fn hot_cold(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    ui.label(
        match (state.game().is_started(), state.session.has_ended()) {
            (false, _) => "Please enter your first guess.",
            (true, false) => "Please enter your next guess.",
            (true, true) => "Press New Game to play again.",
        },
    );
    let action = guess_row(ui, state, |ui, state| {
        let submit = button_if(!state.session.has_ended(), ui, "Guess", Action::Submit);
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
    ui.label(if state.session.has_ended() {
        state.game().closing_line()
    } else {
        state.session.prompt(&state.game().turn())
    });
    ui.horizontal(|ui| controls::input_box(ui, state).or(buttons(ui, state)))
        .inner
}
