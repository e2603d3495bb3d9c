//! Finds room on the history's sheet for new games and new columns, where the owner has nothing.

use std::collections::BTreeMap;

use crate::workbook::Record;
use crate::workbook::read::Layout;
use crate::workbook::sheets::history::{self, Columns, GUESSES_USED, HELP};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::Error;
use crate::xlsx::Frame;

const NARROW_COLUMN: u32 = 9;

/// The first empty rows under the games. `vacated` counts as empty, whatever it holds now.
pub(super) fn rows(
    layout: &Layout,
    obstacles: &[Area],
    vacated: Option<u32>,
    count: usize,
) -> Result<Vec<u32>, Error> {
    let is_blocked = |row: u32| {
        obstacles.iter().any(|area| {
            area.has_row(row) && layout.columns.all().any(|column| area.has_column(column))
        })
    };
    let is_free =
        |&row: &u32| Some(row) == vacated || !(layout.taken_rows.contains(&row) || is_blocked(row));
    let start = layout
        .game_rows
        .last()
        .map_or(0, |&row| row)
        .max(layout.header_row)
        + 1;
    let rows: Vec<u32> = (start..)
        .take_while(|&row| Address::new(row, 0).is_some())
        .filter(is_free)
        .take(count)
        .collect();
    if rows.len() == count {
        Ok(rows)
    } else {
        Err(Error::NotUnderstood("no empty row".to_owned()))
    }
}

/// The columns once those have been added that `games` need, and the headings of the added ones.
pub(super) fn columns(
    layout: &Layout,
    frame: &mut Frame,
    obstacles: &[Area],
    games: &[Record],
) -> Result<(Columns, BTreeMap<u16, String>), Error> {
    let mut columns = layout.columns.clone();
    let mut headings: BTreeMap<u16, String> = BTreeMap::new();
    let mut next = columns.all().max().unwrap_or(0);
    let mut add = |heading: String, width: u32| -> Result<u16, Error> {
        loop {
            next = Address::new(0, u32::from(next) + 1)
                .ok_or_else(|| Error::NotUnderstood("no empty column".to_owned()))?
                .column;
            let is_hidden = frame.column(next).is_some_and(|column| column.is("hidden"));
            let is_blocked = obstacles
                .iter()
                .any(|area| area.has_column(next) && area.last.row >= layout.header_row);
            if !(layout.is_used(next) || is_hidden || is_blocked) {
                frame.widen(next, width)?;
                headings.insert(next, heading);
                return Ok(next);
            }
        }
    };

    if layout.is_format_1() {
        columns.guesses_used = Some(add(GUESSES_USED.to_owned(), NARROW_COLUMN)?);
    }
    if columns.help.is_none()
        && (layout.is_format_1() || games.iter().any(|record| record.game.is_helped()))
    {
        columns.help = Some(add(HELP.to_owned(), NARROW_COLUMN)?);
    }
    for game in games.iter().map(|record| &record.game) {
        for round in columns.guesses.len() + 1..=game.rounds().len() {
            columns.guesses.push(add(
                history::guess_heading(round),
                history::guess_width(game.rules().highest),
            )?);
        }
    }
    Ok((columns, headings))
}
