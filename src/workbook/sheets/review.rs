//! Lays out the review on the `Game` sheet: a row of figures beside each round, the verdict and a
//! chart.

use super::chart::{Chart, ChartKind};
use super::{Address, Cell, Sheet, Style, Value};
use crate::coach::{Review, Step};
use crate::text::percent;

/// Adds the review to `sheet`, with its top left cell at `side`. Its rows line up with those of the
/// guess table, which starts at `anchor` and has `height` rows.
pub(super) fn add(sheet: &mut Sheet, review: &Review, anchor: Address, side: Address, height: u32) {
    let headings = review.headings();
    sheet.put(side.offset(-1, 0), review.caption(), Style::SmallPrint);
    sheet.put_across(side, headings.iter().copied(), Style::Heading);
    for line in 1..=height {
        sheet.put_across(
            side.below(line),
            vec![Value::Blank; headings.len()],
            Style::Body,
        );
    }
    for step in review.steps() {
        let words = review.cells(step);
        for (column, text) in (side.column..).zip(&words) {
            let width = sheet.widths.entry(column).or_default();
            *width = (*width).max(text.len() as u32);
        }
        sheet.put_row(side.below(step.round.number), cells(review, step, words));
    }

    let verdict = side.below(height + 2);
    if let Some(mut text) = review.verdict() {
        if let Some(skill) = review.skill() {
            text += &format!(" Skill: {} of perfect play.", percent(skill));
        }
        sheet.put_paragraph(verdict.to(verdict.offset(2, 3)), text);
    }
    let rounds = review.steps().len() as u32;
    if review.is_judged_by_odds() && rounds > 1 {
        let down = |heading: Address| heading.below(1).to(heading.below(rounds));
        sheet.charts.push(Chart {
            kind: ChartKind::Chances(down(side.offset(0, 2))),
            corner: verdict.below(3),
            width_pixels: 412,
            rows: 8,
            labels: down(anchor),
            values: down(side.offset(0, 1)),
        });
    }
}

/// Converts `words`, the text of each column for one round of the review, to cells. Figures are
/// stored as numbers and not as text, so that charts and formulas can use them.
fn cells(review: &Review, step: &Step, words: Vec<String>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = words
        .into_iter()
        .map(|text| Cell::new(text, Style::Body))
        .collect();
    match step.odds.filter(|_| review.is_judged_by_odds()) {
        Some(odds) => {
            cells[1] = Cell::percent(step.chance(odds.wins));
            cells[2] = Cell::percent(step.chance(odds.best_wins));
            cells[3].value = odds.advised_guess.into();
        }
        None => cells[1].value = step.ruled_out().into(),
    }
    cells
}
