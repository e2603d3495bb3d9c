//! The window's guess table, and the strip above it that shows the legend or an alert.

use eframe::egui::{
    Align, Frame, Id, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2,
};
use number_guess::palette::{HEADING, INK, PANEL, PAPER};
use number_guess::{Game, Round, Rules};

use super::controls;
use super::state::FormState;
use super::style::{ColourPair, colour_pair, is_compact, to_color32};

/// The height of two lines, which the longest alert needs in the narrowest window.
const STRIP_HEIGHT: f32 = 38.0;
const GAP: f32 = 1.0;
const GUESS_COLUMN: usize = 1;

/// Shows the alert if there is one, and otherwise the legend. They share one strip, so that the
/// guess table does not move.
pub(super) fn legend_or_alert(ui: &mut Ui, state: &FormState) {
    let size = vec2(ui.available_width(), STRIP_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let fill = if state.alert.is_some() {
        HEADING
    } else {
        PAPER
    };
    ui.painter().rect_filled(rect, 4, to_color32(fill));
    let inside = UiBuilder::new()
        .max_rect(rect.shrink2(vec2(8.0, 0.0)))
        .layout(Layout::left_to_right(Align::Center));
    let ui = &mut ui.new_child(inside);
    match &state.alert {
        Some(alert) => {
            ui.add(Label::new(RichText::new(alert).size(14.0).color(to_color32(PAPER))).wrap());
        }
        None => legend(ui, state.game().rules()),
    }
}

fn legend(ui: &mut Ui, rules: Rules) {
    let swatches = rules.legend();
    let size = vec2(ui.available_width() / swatches.len() as f32, STRIP_HEIGHT);
    let first = Rect::from_min_size(ui.max_rect().min, size);
    for (index, swatch) in swatches.into_iter().enumerate() {
        let rect = first.translate(vec2(size.x * index as f32, 0.0));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        ui.spacing_mut().item_spacing.x = 5.0;
        controls::square(ui, Some(swatch.colour));
        let text = RichText::new(format!("{} = {}", swatch.word, swatch.meaning));
        ui.add(Label::new(text.size(12.0).color(to_color32(INK))).wrap());
    }
}

/// Shows every guess with its clues, followed by as many empty rows for later rounds as there is
/// room for.
pub(super) fn show(ui: &mut Ui, game: &Game) {
    // This background shows between the cells, which keeps the grid lines grey on a coloured form.
    Frame::new()
        .fill(to_color32(PANEL))
        .show(ui, |ui| grid(ui, game));
}

fn grid(ui: &mut Ui, game: &Game) {
    let rules: Rules = game.rules();
    let headings = rules.headings();
    let height: f32 = match (is_compact(ui), rules.rounds_shown()) {
        (true, _) => 22.0,
        (false, ..=5) => 38.0,
        (false, _) => 24.0,
    };
    let width: f32 = (ui.available_width() + GAP) / headings.len() as f32 - GAP;
    let size = vec2(width, height);
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ui.spacing_mut().interact_size.y = height;
    row(ui, headings, size, [(HEADING, PAPER); 2]);

    let rounds: Vec<Round> = game.rounds().collect();
    let room = (((ui.available_height() + GAP) / (height + GAP)) as usize).max(1);
    let rows: usize = (rules.rounds_shown() as usize).min(room).max(rounds.len());
    let mut list = ScrollArea::vertical()
        .min_scrolled_height(0.0)
        .max_height(room as f32 * (height + GAP) - GAP);
    if has_changed(ui, (rounds.len(), room)) {
        list = list.vertical_scroll_offset(rows.saturating_sub(room) as f32 * (height + GAP));
    }
    list.show_rows(ui, height, rows, |ui, visible| {
        let plain = colour_pair(None, PAPER);
        for index in visible {
            match rounds.get(index) {
                Some(round) => {
                    let guess = colour_pair(round.colour(rules), PAPER);
                    row(ui, &round.cells(rules), size, [plain, guess]);
                }
                None => row(ui, &vec![""; headings.len()], size, [plain; 2]),
            }
        }
    });
}

/// Returns whether `shape` differs from its value in the previous frame. It holds the number of
/// guesses and the number of rows that fit. The guess table jumps to the last guess only after a
/// change, so that the player can scroll it at other times.
fn has_changed(ui: &Ui, shape: (usize, usize)) -> bool {
    let id = Id::unique("list shape");
    ui.data_mut(|data| {
        let before: Option<(usize, usize)> = data.get_temp(id);
        data.insert_temp(id, shape);
        before != Some(shape)
    })
}

fn row(ui: &mut Ui, texts: &[impl AsRef<str>], size: Vec2, [plain, guess]: [ColourPair; 2]) {
    ui.horizontal(|ui| {
        for (column, text) in texts.iter().enumerate() {
            let colour_pair = if column == GUESS_COLUMN { guess } else { plain };
            controls::cell(ui, text.as_ref(), size, colour_pair);
        }
    });
}
