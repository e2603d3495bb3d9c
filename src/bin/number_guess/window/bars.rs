//! The bar above the form, which chooses the game, and the one below, which is the workbook's.

use eframe::egui::{Align, Button, Key, Layout, Ui};
use number_guess::palette::INK;
use number_guess::{Colour, Rules};

use super::controls::{self, button};
use super::state::{Action, FormState};
use super::style::{shade, small};
use super::worker::Update;
use crate::help::Help;
use crate::messages::PLEASE_CLOSE;

/// Four lines. A longer note scrolls, so that it cannot crowd out the form.
const MAX_NOTE_HEIGHT: f32 = 62.0;

pub(super) fn tabs(
    ui: &mut Ui,
    tabs: [Rules; 3],
    state: &FormState,
    mut help: Help,
) -> Option<Action> {
    let mut action: Option<Action> = None;
    ui.horizontal(|ui| {
        for rules in tabs {
            let is_current = rules == state.game.rules();
            let tab = Button::new(rules.title()).selected(is_current);
            let response = ui
                .add_enabled(is_current || !state.is_midway(), tab)
                .on_disabled_hover_text("Finish this game or give it up first.");
            if response.clicked() {
                action = Some(Action::Switch(rules));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let switch = ui
                .checkbox(&mut help.explain, "Explain")
                .on_hover_text("Says which numbers each guess leaves. This counts as help.");
            if switch.changed() {
                action = Some(Action::ToggleExplain);
            }
        });
    });
    action
}

pub(super) struct WorkbookBar {
    note: String,
    is_failure: bool,
    is_waiting: bool,
}

impl WorkbookBar {
    pub fn new(warning: Option<String>) -> Self {
        Self {
            is_failure: warning.is_some(),
            note: warning.unwrap_or_default(),
            is_waiting: false,
        }
    }

    pub fn announce(&mut self, note: &str) {
        (self.note, self.is_failure) = (note.to_owned(), false);
    }

    /// A failure stays until the player asks for something else, whatever was queued behind it.
    pub fn update(&mut self, update: Update) {
        match update {
            Update::WaitBegan => self.is_waiting = true,
            Update::WaitEnded => self.is_waiting = false,
            Update::Done(note) | Update::Failed(note) if self.is_failure => {
                self.note = format!("{}\n{note}", self.note);
            }
            Update::Done(note) => self.note = note,
            Update::Failed(note) => (self.note, self.is_failure) = (note, true),
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Action> {
        let row = ui.horizontal_top(|ui| {
            let action = if self.is_waiting {
                let escape = controls::pressed(ui, Key::Escape).then_some(Action::StopWaiting);
                button(ui, "Stop Waiting", Action::StopWaiting).or(escape)
            } else {
                button(ui, "Open Workbook", Action::OpenWorkbook)
            };
            self.show_note(ui);
            action
        });
        row.inner
    }

    fn show_note(&self, ui: &mut Ui) {
        let request = if self.is_waiting { PLEASE_CLOSE } else { "" };
        let text = format!("{request}\n{}", self.note);
        let ink = match self.is_failure {
            true => Colour::Red.fill(),
            false => INK,
        };
        controls::up_to_height(ui, MAX_NOTE_HEIGHT, |ui| {
            controls::beside_a_button(ui, small(text.trim()).color(shade(ink)));
        });
    }
}
