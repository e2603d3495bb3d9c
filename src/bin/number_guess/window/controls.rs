//! The small controls that the window is built from.

use eframe::egui::text::CCursorRange;
use eframe::egui::{
    Align2, Button, Event, Frame, Id, Key, Label, Modifiers, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, TextEdit, Ui, Vec2, vec2,
};
use number_guess::Colour;
use number_guess::palette::{BORDER, INK, PAPER};

use super::state::{Action, FormState};
use super::style::{ColourPair, colour_pair, control_height, to_color32};

/// Shows the input box and its label. When the box takes the focus it selects its text, so that
/// typing replaces it. Returns the action for Enter or Esc, or `None` if neither was pressed in the
/// box.
pub(super) fn input_box(ui: &mut Ui, state: &mut FormState) -> Option<Action> {
    let id = Id::unique("guess");
    let is_enabled = !state.session.has_ended() && state.dialog.is_none();
    if is_typing(ui) && is_enabled && !ui.memory(|memory| memory.has_focus(id)) {
        state.wants_focus = true;
    }
    if is_enabled && state.wants_focus {
        let mut edit = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        edit.cursor
            .set_char_range(Some(CCursorRange::select_all_str(&state.entry)));
        edit.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let label = ui.label("Your guess:");
    let edit = TextEdit::singleline(&mut state.entry)
        .id(id)
        .return_key(None)
        .text_color(to_color32(INK))
        .desired_width(110.0)
        .min_size(vec2(0.0, control_height(ui)))
        .align(Align2::LEFT_CENTER);
    let response = ui.add_enabled(is_enabled, edit).labelled_by(label.id);
    if is_enabled && state.wants_focus {
        // The box cannot hold the focus until a dialog has been closed for one frame, so the
        // request is repeated until it succeeds.
        state.wants_focus = !ui.memory(|memory| memory.has_focus(id));
        ui.ctx().request_repaint();
    }
    if is_enabled && response.has_focus() && consume_key(ui, Key::Enter) {
        Some(Action::Submit)
    } else if is_enabled && response.lost_focus() && consume_key(ui, Key::Escape) {
        Some(Action::Cancel)
    } else {
        None
    }
}

/// Returns whether text was typed in this frame. A space does not count, because it presses the
/// button that has the focus.
fn is_typing(ui: &Ui) -> bool {
    let is_text = |event: &Event| matches!(event, Event::Text(text) if text != " ");
    ui.input(|input| input.events.iter().any(is_text))
}

/// Returns whether `key` was pressed in this frame, and hides the press from other controls.
pub(super) fn consume_key(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

pub(super) fn button(ui: &mut Ui, label: &str, action: Action) -> Option<Action> {
    ui.button(label).clicked().then_some(action)
}

/// Shows a button that is disabled unless `condition` is true. Returns `action` if it was clicked.
pub(super) fn button_if(
    condition: bool,
    ui: &mut Ui,
    label: &str,
    action: Action,
) -> Option<Action> {
    ui.add_enabled(condition, Button::new(label))
        .clicked()
        .then_some(action)
}

/// Shows the button that starts the next game. It takes the focus when the game-over dialog has
/// closed.
pub(super) fn new_game_button(ui: &mut Ui, label: &str, state: &mut FormState) -> Option<Action> {
    let response = ui.add_enabled(state.session.has_ended(), Button::new(label));
    // Esc takes the focus from any control. The button takes it back, because Enter would otherwise
    // do nothing.
    if state.session.has_ended() && ui.input(|input| input.key_pressed(Key::Escape)) {
        state.wants_focus = true;
    }
    if state.session.has_ended() && state.dialog.is_none() && state.wants_focus {
        // The button cannot hold the focus until the dialog has been closed for one frame. A quick
        // second Enter may come before that, so Enter is also handled here.
        state.wants_focus = !response.has_focus();
        response.request_focus();
        if consume_key(ui, Key::Enter) {
            return Some(Action::NewGame);
        }
    }
    response.clicked().then_some(Action::NewGame)
}

/// Shows one line of text in a filled rectangle of a fixed size.
pub(super) fn cell(ui: &mut Ui, text: impl Into<RichText>, size: Vec2, (fill, ink): ColourPair) {
    Frame::new().fill(to_color32(fill)).show(ui, |ui| {
        ui.add_sized(
            size,
            Label::new(text.into().color(to_color32(ink))).truncate(),
        )
    });
}

/// Paints a small square in the colour of a guess.
pub(super) fn square(ui: &mut Ui, colour: Option<Colour>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    let (fill, _) = colour_pair(colour, PAPER);
    let border = Stroke::new(1.0, to_color32(colour.map_or(BORDER, Colour::fill)));
    ui.painter()
        .rect(rect, 2, to_color32(fill), border, StrokeKind::Inside);
}

/// Shows a column that is as tall as its contents, and scrolls if they are taller than `height`.
pub(super) fn scrolling_column(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, contents);
    });
}
