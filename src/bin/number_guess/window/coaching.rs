//! The panel under the guess table, which shows the explanation, the advice, the verdict and the
//! line to share.

use eframe::egui::{RichText, Ui};
use number_guess::Game;

use super::controls;
use super::state::{Dialog, FormState};
use crate::session::Attempt;

/// The largest fraction of the window's height that the panel may take. Longer contents scroll.
const MAX_SHARE_OF_HEIGHT: f32 = 0.18;

pub(super) fn is_visible(state: &FormState) -> bool {
    !matches!(state.dialog, Some(Dialog::GameOver)) && sentences(state).next().is_some()
}

fn sentences(state: &FormState) -> impl Iterator<Item = &String> {
    [&state.explanation, &state.advice, &state.verdict]
        .into_iter()
        .flatten()
}

pub(super) fn show(ui: &mut Ui, state: &mut FormState) {
    let height: f32 = ui.ctx().content_rect().height() * MAX_SHARE_OF_HEIGHT;
    controls::scrolling_column(ui, height, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if state.session.has_ended()
            && let Some(line) = state.session.just_played().and_then(Attempt::share_line)
        {
            ui.horizontal(|ui| {
                let label = if state.is_copied { "Copied" } else { "Copy" };
                if ui.button(label).clicked() {
                    ui.ctx().copy_text(line.clone());
                    state.is_copied = true;
                }
                ui.spacing_mut().interact_size.y = 16.0;
                ui.horizontal_wrapped(|ui| share_line(ui, &line, state.game()));
            });
        }
        for sentence in sentences(state) {
            ui.label(RichText::new(sentence).size(14.0));
        }
    });
}

/// Shows the line to share for today's number. The fonts lack its coloured squares, so a square is
/// painted for each round.
fn share_line(ui: &mut Ui, line: &str, game: &Game) {
    let is_square = |c: char| !c.is_ascii();
    let mut words = line.split(is_square).filter(|words| !words.is_empty());
    let before = words.next();
    let after = words.next();
    ui.spacing_mut().item_spacing.x = 2.0;
    if let Some(words) = before {
        ui.label(RichText::new(words).size(14.0));
    }
    for round in game.rounds() {
        controls::square(ui, round.colour(game.rules()));
    }
    if let Some(words) = after {
        ui.label(RichText::new(words).size(14.0));
    }
}
