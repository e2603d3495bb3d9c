//! Chooses the cell formats and the height of a new game's row, so that it looks like the rows
//! above it.
//!
//! A new cell takes the format that two of the three games above it share, so one highlighted row
//! is not continued. A format that the owner gave the new cell or its column is never lost.

use std::collections::BTreeMap;

use crate::game::Rules;
use crate::workbook::read::HistoryLayout;
use crate::workbook::sheets::history::Columns;
use crate::workbook::sheets::{Style, Value};
use crate::xlsx::{Appearance, Error, Row, SheetXml, Styles};

/// How many of the games above a new row decide its formats.
const GAMES_COMPARED: usize = 3;

/// The formats that the new rows of the history should get, column by column.
pub(super) struct RowFormats<'a> {
    styles: &'a Styles<Style>,
    /// The appearance of each red, blue or green guess cell. A cell above with such a format is not
    /// copied to a new row.
    coloured_guesses: Vec<Appearance>,
    columns: BTreeMap<u16, ColumnFormats>,
    /// The height in points that the owner has given the games above the new rows.
    height: Option<String>,
}

/// The styles that a new cell in one column could get. Each `u32` is an index into the workbook's
/// list of cell formats.
struct ColumnFormats {
    /// The style that this program gives the column, or `None` in a column of the owner's.
    ours: Option<Style>,
    /// The style of the whole column, which its empty cells show.
    whole_column: Option<u32>,
    /// The style that the games above the new rows share in this column.
    shared: Option<u32>,
    /// The style for a new cell that the owner has not formatted. It is computed once, because
    /// nearly every new cell needs it.
    usual_choice: Option<u32>,
}

impl<'a> RowFormats<'a> {
    /// Reads the formats of the last games, in our `columns` and in the `owner_columns`.
    pub fn read(
        styles: &'a Styles<Style>,
        sheet_xml: &SheetXml,
        layout: &HistoryLayout,
        columns: &Columns,
        owner_columns: &[u16],
    ) -> Result<Self, Error> {
        let mut games: Vec<Row> = Vec::new();
        for &row in layout.game_rows.iter().rev().take(GAMES_COMPARED) {
            games.push(sheet_xml.row(row)?);
        }
        let heights = Vec::from_iter(games.iter().filter_map(Row::custom_height));
        let is_shared = |height: &&String| {
            2 * heights.iter().filter(|other| other == height).count() > games.len()
        };
        let swatches = Rules::STANDARD.into_iter().flat_map(Rules::legend);
        let mut formats = Self {
            styles,
            coloured_guesses: swatches
                .map(|swatch| styles.appearance(styles.number(Style::HistoryGuess(swatch))))
                .collect(),
            columns: BTreeMap::new(),
            height: heights.iter().find(is_shared).cloned(),
        };

        for column in columns.all().chain(owner_columns.iter().copied()) {
            let ours = if owner_columns.contains(&column) {
                None
            } else if column == columns.played {
                Some(Style::HistoryDate)
            } else {
                Some(Style::HistoryCell)
            };
            let whole_column = sheet_xml.settings.column_style(column);
            let mut above: Vec<Option<u32>> = Vec::new();
            for game in &games {
                let style = game.displayed_style(column).or(whole_column);
                let is_guess = columns.guesses.contains(&column);
                // A coloured guess has our format, so the rest of its row shows the owner's.
                if is_guess && style.is_some_and(|style| formats.is_coloured_guess(style)) {
                    above.push(most_common_style(game, columns));
                } else {
                    above.push(style);
                }
            }
            let mut candidates = ColumnFormats {
                ours,
                whole_column,
                shared: formats
                    .shared_style(&above)
                    .filter(|&style| formats.is_suitable(style, ours)),
                usual_choice: None,
            };
            candidates.usual_choice = formats
                .keeping(whole_column, &candidates)
                .or(candidates.shared);
            formats.columns.insert(column, candidates);
        }
        Ok(formats)
    }

    /// Returns the style number for each column of a new `row`. A column is left out if neither the
    /// owner nor the games above have given it a format.
    pub fn choose(&self, row: &Row) -> BTreeMap<u16, u32> {
        let mut chosen: BTreeMap<u16, u32> = BTreeMap::new();
        for (&column, candidates) in &self.columns {
            let own = self.keeping(row.style(column), candidates);
            if let Some(style) = own.or(candidates.usual_choice) {
                chosen.insert(column, style);
            }
        }
        chosen
    }

    /// Gives a new `row` the height of the games above it, unless the owner has set its height.
    pub fn continue_height(&self, row: &mut Row) {
        if let Some(height) = &self.height
            && row.custom_height().is_none()
        {
            row.set_height(height);
        }
    }

    /// Gives the `chosen` styles to the empty cells of `row`, so that borders have no gaps.
    pub fn format_empty_cells(&self, row: &mut Row, chosen: &BTreeMap<u16, u32>) {
        for (&column, &style) in chosen {
            let whole_column = self.columns[&column].whole_column;
            let displayed = row.displayed_style(column).or(whole_column);
            if !row.is_filled(column) && displayed.unwrap_or(0) != style {
                row.put(column, Value::Blank, style);
            }
        }
    }

    /// Chooses a style for a new cell that keeps the formatting which the owner has already given
    /// it, the style `given`. Returns `None` if `given` is `None`, or would show our value wrongly.
    ///
    /// The style of the games above is used if it includes all the owner's changes in `given`. For
    /// example, the games may have the column's date format and also a border. Otherwise `given`
    /// itself is used.
    fn keeping(&self, given: Option<u32>, candidates: &ColumnFormats) -> Option<u32> {
        let given = given.filter(|&style| self.is_suitable(style, candidates.ours))?;
        let Some(shared) = candidates.shared.filter(|&shared| shared != given) else {
            return Some(given);
        };
        let ours = candidates.ours.map_or(0, |style| self.styles.number(style));
        let [given_look, shared_look, our_look] =
            [given, shared, ours].map(|style| self.styles.appearance(style));
        if shared_look.has_changes(&our_look, &given_look) {
            Some(shared)
        } else {
            Some(given)
        }
    }

    /// Returns a style that at least two of the cells in `above` share, or `None` if there is none.
    /// `above` has the styles of one column's cells in the last games. If it has only one entry,
    /// that entry is returned.
    fn shared_style(&self, above: &[Option<u32>]) -> Option<u32> {
        if let [only] = above {
            return *only;
        }
        let styles = Vec::from_iter(above.iter().flatten().copied());
        for (index, &style) in styles.iter().enumerate() {
            // A workbook can list the same format under several numbers.
            let looks_the_same = |&other: &u32| {
                other == style || self.styles.appearance(other) == self.styles.appearance(style)
            };
            if styles[index + 1..].iter().any(looks_the_same) {
                return Some(style);
            }
        }
        None
    }

    /// Returns whether `style` would show our value correctly in a column to which we normally give
    /// the style `ours`. It must be a date format in the date column and in no other, and must not
    /// look like a coloured guess. Any style suits a column of the owner's, for which `ours` is
    /// `None`.
    fn is_suitable(&self, style: u32, ours: Option<Style>) -> bool {
        let Some(ours) = ours else {
            return true;
        };
        self.styles.shows_date(style) == (ours == Style::HistoryDate)
            && !self.is_coloured_guess(style)
    }

    /// Returns whether `style` has the colour of one of our guesses, or its word such as `Warmer`.
    fn is_coloured_guess(&self, style: u32) -> bool {
        let look = self.styles.appearance(style);
        self.coloured_guesses
            .iter()
            .any(|guess| guess.fill == look.fill || guess.number_format == look.number_format)
    }
}

/// Returns the style that a game's row has most often in the columns of its rules and secret.
fn most_common_style(game: &Row, columns: &Columns) -> Option<u32> {
    let styles = columns.setup.map(|column| game.displayed_style(column));
    let count = |style: &Option<u32>| styles.iter().filter(|other| *other == style).count();
    styles.into_iter().max_by_key(count).flatten()
}
