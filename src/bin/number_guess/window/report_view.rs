//! Draws a review or the statistics.

use eframe::egui::{Grid, RichText, ScrollArea, Ui, vec2};
use number_guess::Colour;

use super::controls;
use super::style::{small, to_color32};
use crate::report::Block;

/// The largest fraction of the window's height that a report may take. A longer one scrolls.
const MAX_SHARE_OF_HEIGHT: f32 = 0.82;

pub(super) fn show(ui: &mut Ui, blocks: &[Block]) {
    let height: f32 = ui.ctx().content_rect().height() * MAX_SHARE_OF_HEIGHT;
    controls::scrolling_column(ui, height, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
        for block in blocks {
            match block {
                Block::Bold(line) => drop(ui.label(RichText::new(line).size(16.0).strong())),
                Block::Line(line) => drop(ui.label(RichText::new(line.trim()).size(14.0))),
                Block::Table(headings, rows) => {
                    ScrollArea::horizontal().show(ui, |ui| table(ui, headings, rows));
                }
                Block::Bar(round, bar, wins) => {
                    let row = RichText::new(format!("{round:>4} {bar} {wins}")).monospace();
                    ui.label(row.color(to_color32(Colour::Green.fill())));
                }
            }
        }
    });
}

fn table(ui: &mut Ui, headings: &[&str], rows: &[Vec<String>]) {
    Grid::new("review").striped(true).show(ui, |ui| {
        for heading in headings {
            ui.label(small(heading).strong());
        }
        ui.end_row();
        for row in rows {
            for cell in row {
                ui.label(small(cell));
            }
            ui.end_row();
        }
    });
}
