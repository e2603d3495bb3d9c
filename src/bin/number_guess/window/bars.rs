//! The bar above the form, which chooses the game, and the bar below it, which has the buttons and
//! the messages that concern the workbook.

use eframe::egui::{Align, Button, Key, Layout, Ui};
use number_guess::Colour;
use number_guess::palette::INK;

use super::controls::{self, button};
use super::state::Action;
use super::style::{small, to_color32};
use crate::messages::PLEASE_CLOSE;
use crate::session::Session;

/// The height of three lines. A longer message scrolls, so that it cannot crowd out the form.
const MAX_MESSAGE_HEIGHT: f32 = 47.0;

/// Shows a button for each game, and the Explain checkbox.
pub(super) fn top_bar(ui: &mut Ui, session: &Session) -> Option<Action> {
    let mut action: Option<Action> = None;
    ui.horizontal(|ui| {
        for rules in session.choices() {
            let is_current = rules == session.game().rules();
            let game_button = Button::new(rules.title()).selected(is_current);
            let response = ui
                .add_enabled(is_current || !session.is_in_progress(), game_button)
                .on_disabled_hover_text("Finish this game or give it up first.");
            if response.clicked() {
                action = Some(Action::SwitchGame(rules));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let checkbox = ui
                .checkbox(&mut session.help().explain, "Explain")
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
    pub is_waiting: bool,
}

impl WorkbookBar {
    pub fn set_message(&mut self, message: &str) {
        self.message = message.to_owned();
        self.is_failure = false;
    }

    /// Shows the result of a job. A failure stays visible until the player requests another job, so
    /// the messages of jobs that were queued behind it are added below it.
    pub fn show_result(&mut self, result: Result<String, String>) {
        let is_failure: bool = result.is_err();
        let (Ok(message) | Err(message)) = result;
        if self.is_failure {
            self.message = format!("{}\n{message}", self.message);
        } else {
            (self.message, self.is_failure) = (message, is_failure);
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Action> {
        let row = ui.horizontal(|ui| {
            let open: Option<Action> = if self.is_waiting {
                let is_escaped = controls::consume_key(ui, Key::Escape);
                let is_clicked = ui.button("Stop Waiting").clicked();
                (is_escaped || is_clicked).then_some(Action::StopWaiting)
            } else {
                button(ui, "Open Workbook", Action::OpenWorkbook)
            };
            open.or(button(ui, "Review", Action::Review)).or(button(
                ui,
                "Statistics",
                Action::Stats,
            ))
        });
        let request = if self.is_waiting { PLEASE_CLOSE } else { "" };
        let text = format!("{request}\n{}", self.message);
        let ink = if self.is_failure {
            Colour::Red.fill()
        } else {
            INK
        };
        controls::scrolling_column(ui, MAX_MESSAGE_HEIGHT, |ui| {
            ui.label(small(text.trim()).color(to_color32(ink)));
        });
        row.inner
    }
}
