//! Lays out the `Game` sheet, whose *guess table* shows the rounds of the latest game in colour.

use super::wording::{NO_LIMIT, OUTCOME, RULES_HEADINGS, SECRET};
use super::{Address, Cell, PageSetup, Sheet, Style, Value, review};
use crate::coach::Review;
use crate::game::{Game, Round, Rules};
use crate::text::TITLE;

pub(crate) const NAME: &str = "Game";
/// The cell that all others on the sheet are positioned from: B8, the guess table's `Round`
/// heading. Changing it moves the guess table, the review and the macros' cells together.
pub(crate) const ANCHOR: Address = Address { row: 7, column: 1 };
pub(crate) const SECRET_CELL: Address = ANCHOR.offset(-2, 5);
/// The top left cell of the area to the right of the guess table. That area holds the review, or
/// the buttons in the macro workbook.
pub(crate) const SIDE_PANEL: Address = ANCHOR.offset(0, 5);
const ROWS_IN_LANDSCAPE: u32 = 10;
const ROWS_ON_A_PAGE: u32 = 40;

/// Returns the cell for the game-over message, below a guess table of `height` rows.
pub(crate) fn game_over_cell(height: u32) -> Address {
    ANCHOR.below(height + 2)
}

/// Builds the `Game` sheet for a game that has at least one guess.
pub(super) fn sheet(game: &Game, review: &Review) -> Sheet {
    let rules = game.rules();
    let height = rules.rounds_shown().max(game.rounds().len() as u32);
    let mut sheet = empty_sheet(rules, height);
    for round in game.rounds() {
        put_round(&mut sheet, round, rules);
    }
    sheet.put(SECRET_CELL, game.secret(), Style::Fact);
    sheet.put(
        SECRET_CELL.offset(0, 1),
        game.outcome().as_str(),
        Style::Fact,
    );
    sheet.put(game_over_cell(height), game.closing_line(), Style::Strong);
    if let Some(rating) = game.rating() {
        sheet.put(game_over_cell(height).below(1), rating, Style::Muted);
    }
    review::add(&mut sheet, review, ANCHOR, SIDE_PANEL, height);
    sheet
}

/// Writes one round into the guess table. Round n is n rows below the anchor, and its coloured
/// guess is one column to the right of the anchor.
fn put_round(sheet: &mut Sheet, round: Round, rules: Rules) {
    let guess_cell = ANCHOR.offset(round.number as i32, 1);
    sheet.put(guess_cell, round.guess, Style::Guess(round.colour(rules)));
    sheet.put(guess_cell.offset(0, -1), round.number, Style::Body);
    sheet.put(guess_cell.offset(0, 1), round.status.as_str(), Style::Body);
    if let Some(hint) = round.hint {
        sheet.put(guess_cell.offset(0, 2), hint.as_str(), Style::Body);
    }
}

/// Builds the `Game` sheet with an empty guess table of `height` rows, as it looks after a reset.
pub(super) fn empty_sheet(rules: Rules, height: u32) -> Sheet {
    let mut sheet = base_sheet(rules, height);
    sheet.note = Some(ANCHOR.offset(-4, 0));
    sheet
}

/// Builds the parts of the `Game` sheet that the VBA version of the game also uses: the title, the
/// rules, an empty guess table of `height` rows, and the colour legend.
pub(crate) fn base_sheet(rules: Rules, height: u32) -> Sheet {
    let mut sheet = Sheet::titled(TITLE, [14, 14, 14, 14, 3, 14, 14, 14, 14]);
    sheet.put(ANCHOR.offset(-5, 0), rules.question(), Style::Question);

    let rounds = rules.rounds.map_or(Value::from(NO_LIMIT), Value::from);
    let setup = [
        rules.title().into(),
        rules.lowest.into(),
        rules.highest.into(),
        rounds,
    ];
    sheet.put_across(ANCHOR.offset(-3, 0), RULES_HEADINGS, Style::FactLabel);
    sheet.put_across(ANCHOR.offset(-2, 0), setup, Style::Fact);
    sheet.put_across(
        SECRET_CELL.offset(-1, 0),
        [SECRET, OUTCOME],
        Style::FactLabel,
    );
    sheet.put_across(SECRET_CELL, [Value::Blank, Value::Blank], Style::Fact);

    let headings = rules.headings();
    sheet.put_across(ANCHOR, headings.iter().copied(), Style::Heading);
    for round in 1..=height {
        sheet.put_across(
            ANCHOR.below(round),
            vec![Value::Blank; headings.len()],
            Style::Body,
        );
        sheet.put(
            ANCHOR.below(round).offset(0, 1),
            Value::Blank,
            Style::Guess(None),
        );
    }
    sheet.put(game_over_cell(height), Value::Blank, Style::Strong);

    for (line, swatch) in (3..).zip(rules.legend()) {
        let cells = [
            Cell::new(swatch.word, Style::Guess(Some(swatch.colour))),
            Cell::new(swatch.meaning, Style::LegendText),
        ];
        sheet.put_row(game_over_cell(height).below(line), cells);
    }
    if height > ROWS_ON_A_PAGE {
        sheet.page = PageSetup::Several {
            break_at: game_over_cell(height).row,
        };
    } else if height > ROWS_IN_LANDSCAPE {
        sheet.page = PageSetup::Portrait;
    }
    sheet
}
