//! The dialogs: the game-over message, the confirmation before a reset, the question about a
//! missing workbook, and the frame around a review or the statistics.

use eframe::egui::{Align, Align2, Color32, Frame, Id, Key, Layout, Modal, RichText, Ui, vec2};
use number_guess::{Outcome, Status};

use super::state::{Action, Dialog, FormState};
use super::style::{fit_spacing, is_compact};
use super::{controls, report_view};
use crate::messages::describe_question;
use crate::session::Question;

const WIDTH: f32 = 430.0;
const OK_WIDTH: f32 = 60.0;

/// Shows the dialog, if there is one, until it is answered or Esc is pressed.
pub(super) fn show(ui: &mut Ui, state: &FormState) -> Option<Action> {
    let dialog: &Dialog = state.dialog.as_ref()?;
    // Enter is handled here, because it may come before the OK button has had a frame in which to
    // take the focus.
    if matches!(dialog, Dialog::GameOver | Dialog::Report(_))
        && controls::consume_key(ui, Key::Enter)
    {
        return Some(Action::Dismiss);
    }
    let id = Id::unique("dialog");
    // The dialog is placed over the heading, so that the status and the guess table stay in view.
    let top: f32 = if is_compact(ui) { 4.0 } else { 40.0 };
    let response = Modal::new(id)
        .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)))
        .backdrop_color(Color32::from_black_alpha(40))
        .frame(Frame::popup(ui.style()).inner_margin(14))
        .show(ui.ctx(), |ui| {
            fit_spacing(ui);
            ui.set_width(WIDTH);
            match dialog {
                Dialog::GameOver => game_over(ui, state),
                Dialog::ConfirmReset => confirm_reset(ui),
                Dialog::Question(question, _) => ask(ui, question, state),
                Dialog::Report(blocks) => {
                    report_view::show(ui, blocks);
                    controls::button(ui, "Close", Action::Dismiss)
                }
            }
        });
    if response.should_close() {
        return Some(Action::Dismiss);
    }
    response.inner
}

fn game_over(ui: &mut Ui, state: &FormState) -> Option<Action> {
    let headline = match state.game().rating() {
        Some(rating) => Some(rating),
        None if state.game().outcome() == Outcome::Won => Some(Status::Correct.as_str()),
        None => None,
    };
    let row = ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        ui.vertical(|ui| {
            ui.set_width(WIDTH - OK_WIDTH);
            if let Some(headline) = headline {
                ui.label(RichText::new(headline).size(18.0));
            }
            ui.label(state.game().closing_line());
            if let Some(verdict) = &state.verdict {
                ui.label(RichText::new(verdict).size(14.0));
            }
        });
        let ok = ui.button("OK");
        ok.request_focus();
        ok.clicked()
    });
    row.inner.then_some(Action::Dismiss)
}

/// Asks whether to give up the game and reset. The focus starts on Keep Playing, which loses
/// nothing.
fn confirm_reset(ui: &mut Ui) -> Option<Action> {
    ui.label(RichText::new("Give up this game and clear the table?").size(18.0));
    ui.label("The game stays in your history, as unfinished.");
    let reset = ("Give Up and Reset", Action::ConfirmReset);
    two_buttons(ui, ("Keep Playing", Action::Dismiss), reset)
}

fn ask(ui: &mut Ui, question: &Question, state: &FormState) -> Option<Action> {
    let (situation, offer) = describe_question(question, &state.session.workbook);
    ui.label(situation);
    ui.label(RichText::new(offer).size(18.0));
    let no = ("No, Start a New Workbook", Action::Answer(false));
    two_buttons(ui, ("Yes", Action::Answer(true)), no)
}

/// Shows two buttons, each given by its label and its action, and returns the action of the one
/// that was clicked, if any. The focus starts on the `default` button.
fn two_buttons(ui: &mut Ui, default: (&str, Action), other: (&str, Action)) -> Option<Action> {
    let row = ui.horizontal(|ui| {
        let (first, second) = (ui.button(default.0), ui.button(other.0));
        if !first.has_focus() && !second.has_focus() {
            first.request_focus();
        }
        let chosen: Option<Action> = first.clicked().then_some(default.1);
        chosen.or(second.clicked().then_some(other.1))
    });
    row.inner
}
