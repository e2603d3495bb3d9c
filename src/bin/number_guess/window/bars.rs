//! The bar above the form, which chooses the game, and the bar below it, which opens the workbook
//! and shows messages about it.

use eframe::egui::{Align, Button, Key, Layout, Ui};
use number_guess::palette::INK;
use number_guess::{Colour, Rules};

use super::controls::{self, button};
use super::state::{Action, FormState};
use super::style::{small, to_color32};
use super::worker::Update;
use crate::help::HelpOptions;
use crate::messages::PLEASE_CLOSE;

/// The height of four lines. A longer message scrolls, so that it cannot crowd out the form.
const MAX_MESSAGE_HEIGHT: f32 = 62.0;

/// Shows a button for each game, and the Explain checkbox.
pub(super) fn top_bar(
    ui: &mut Ui,
    game_choices: [Rules; 3],
    state: &FormState,
    mut help: HelpOptions,
) -> Option<Action> {
    let mut action: Option<Action> = None;
    ui.horizontal(|ui| {
        for rules in game_choices {
            let is_current = rules == state.game.rules();
            let game_button = Button::new(rules.title()).selected(is_current);
            let response = ui
                .add_enabled(is_current || !state.is_in_progress(), game_button)
                .on_disabled_hover_text("Finish this game or give it up first.");
            if response.clicked() {
                action = Some(Action::SwitchGame(rules));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let checkbox = ui
                .checkbox(&mut help.explain, "Explain")
                .on_hover_text("Says which numbers each guess leaves. This counts as help.");
            if checkbox.changed() {
                action = Some(Action::ToggleExplain);
            }
        });
    });
    action
}

#[derive(Default)]
pub(super) struct WorkbookBar {
    message: String,
    is_failure: bool,
    /// Whether the player is being asked to close the workbook's stale window.
    is_waiting: bool,
}

impl WorkbookBar {
    pub fn set_message(&mut self, message: &str) {
        self.message = message.to_owned();
        self.is_failure = false;
    }

    /// Applies an update from the worker. A failure stays visible until the player requests another
    /// job, so the messages of jobs that were queued behind it are added below it.
    pub fn update(&mut self, update: Update) {
        match update {
            Update::RestoreEnded => {}
            Update::WaitBegan => self.is_waiting = true,
            Update::WaitEnded => self.is_waiting = false,
            Update::Done(message) | Update::Failed(message) if self.is_failure => {
                self.message = format!("{}\n{message}", self.message);
            }
            Update::Done(message) => self.message = message,
            Update::Failed(message) => {
                self.message = message;
                self.is_failure = true;
            }
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Action> {
        let row = ui.horizontal_top(|ui| {
            let action = if self.is_waiting {
                let is_escaped = controls::consume_key(ui, Key::Escape);
                let is_clicked = ui.button("Stop Waiting").clicked();
                (is_escaped || is_clicked).then_some(Action::StopWaiting)
            } else {
                button(ui, "Open Workbook", Action::OpenWorkbook)
            };
            self.show_message(ui);
            action
        });
        row.inner
    }

    fn show_message(&self, ui: &mut Ui) {
        let request = if self.is_waiting { PLEASE_CLOSE } else { "" };
        let text = format!("{request}\n{}", self.message);
        let ink = if self.is_failure {
            Colour::Red.fill()
        } else {
            INK
        };
        controls::scrolling_column(ui, MAX_MESSAGE_HEIGHT, |ui| {
            controls::label_beside_button(ui, small(text.trim()).color(to_color32(ink)));
        });
    }
}
