//! Chooses the columns for the headings that a save adds to the `History` sheet.

use std::collections::BTreeMap;

use super::owner_cells::OwnerCellMap;
use crate::workbook::Record;
use crate::workbook::sheets::history::{self, Columns, GUESSES_USED, HELP};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{Error, SheetSettings};

const NARROW_COLUMN: u32 = 9;

/// Returns a heading such as `Column 18`, for an empty column that lies between our old columns and
/// our new ones. Without a heading, that column would split the list in a sort, or break an Excel
/// table.
pub(super) fn filler_heading(column: u16) -> String {
    format!("Column {}", u32::from(column) + 1)
}

/// Adds the columns that the new `games` need and the sheet lacks, such as `Guess 6`. Each goes
/// into the next empty, visible column on the right. Columns are widened for large numbers.
///
/// Returns the updated columns, and the heading to write for each added column.
pub(super) fn add_columns(
    map: &OwnerCellMap,
    settings: &mut SheetSettings,
    games: &[Record],
) -> Result<(Columns, BTreeMap<u16, String>), Error> {
    let layout = map.layout;
    let mut columns = layout.columns.clone();
    let mut headings: BTreeMap<u16, String> = BTreeMap::new();
    let mut next = columns.all().max().unwrap_or(0);
    let mut add = |heading: String, width: u32| -> Result<u16, Error> {
        loop {
            let top = Address::new(layout.header_row, u32::from(next) + 1);
            let top = top.ok_or_else(|| Error::Unsupported("no empty column left".to_owned()))?;
            next = top.column;
            let is_hidden = settings
                .column(next)
                .is_some_and(|column| column.is_true("hidden"));
            if !is_hidden && map.contents_of(Area::down_from(top)).next().is_none() {
                settings.widen(next, width)?;
                headings.insert(next, heading);
                return Ok(next);
            }
            // An empty column would split the list in two when the owner sorts it.
            let beside_games = top.to(Address {
                row: layout.last_row(),
                ..top
            });
            if map.contents_of(beside_games).next().is_none() {
                headings.insert(next, filler_heading(next));
            }
        }
    };

    if layout.is_format_1() {
        columns.guesses_used = Some(add(GUESSES_USED.to_owned(), NARROW_COLUMN)?);
    }
    let has_help = games.iter().any(|record| record.game.is_helped());
    if columns.help.is_none() && (layout.is_format_1() || has_help) {
        columns.help = Some(add(HELP.to_owned(), NARROW_COLUMN)?);
    }
    for game in games.iter().map(|record| &record.game) {
        for round in columns.guesses.len() + 1..=game.rounds().len() {
            let width = history::guess_width(game.rules().highest);
            columns
                .guesses
                .push(add(history::guess_heading(round), width)?);
        }
    }
    // A number that is too wide for its column would show as `###`.
    let highest = games.iter().map(|record| record.game.rules().highest);
    let highest: u32 = highest.max().unwrap_or(0);
    if history::guess_width(highest) > history::guess_width(0) {
        let [_, lowest, highest_column, _, secret] = columns.setup;
        for column in [lowest, highest_column, secret] {
            settings.widen(column, history::number_width(highest))?;
        }
        for &column in &columns.guesses {
            settings.widen(column, history::guess_width(highest))?;
        }
    }
    Ok((columns, headings))
}
