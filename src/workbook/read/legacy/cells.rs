//! Guesses which cells and charts this program wrote, on a sheet that has no [manifest] to say so.
//!
//! Text is recognised by its wording, and a number by its position under one of our headings.
//!
//! [manifest]: crate::workbook::sheets::manifest

use std::collections::{BTreeSet, HashSet};

use super::words::{self, GUESS_TABLE_HEADINGS, RULES_HEADINGS, TOTALS_HEADINGS};
use crate::workbook::read::rows::{self, FilledRow};
use crate::workbook::sheets::Address;
use crate::workbook::sheets::manifest::OurCells;
use crate::workbook::sheets::shifts::Shifts;
use crate::xlsx::ExistingChart;

/// The most rows that can lie between two of our cells, even with charts in between. Anything
/// further down belongs to the owner.
const MAX_ROW_GAP: u32 = 40;
/// The largest difference in row number between two consecutive rows of a table that this program
/// wrote. It allows for a row or two that the owner has inserted.
const MAX_ROW_GAP_IN_TABLE: u32 = 3;

/// The original position of our cells on a sheet: the first of `headings` was at `anchor`, and
/// nothing was written to the right of `last_column`.
pub(crate) struct LegacyLayout {
    headings: &'static [&'static str],
    anchor: Address,
    last_column: u16,
}

pub(crate) const GAME: LegacyLayout = LegacyLayout {
    headings: &GUESS_TABLE_HEADINGS,
    anchor: Address { row: 7, column: 1 },
    last_column: 9,
};
pub(crate) const STATS: LegacyLayout = LegacyLayout {
    headings: &TOTALS_HEADINGS,
    anchor: Address { row: 3, column: 1 },
    last_column: 8,
};

/// Returns whether the row looks like the main header row of the `Game` or `Stats` sheet.
pub(crate) fn is_header(row: &FilledRow) -> bool {
    row.has_most_of(&GUESS_TABLE_HEADINGS) || row.has_most_of(&TOTALS_HEADINGS)
}

/// Returns whether a sheet looks like our `Game` sheet. It must have both the guess table's header
/// and the rules' header, or just one of them if the sheet is still named `Game`.
pub(crate) fn looks_like_game(rows: &[FilledRow], has_its_name: bool) -> bool {
    let [table, facts] = [&GUESS_TABLE_HEADINGS[..], &RULES_HEADINGS]
        .map(|words| rows::find_header(rows, words).is_some());
    (table && facts) || (has_its_name && (table || facts))
}

/// Returns whether a sheet looks like our `Stats` sheet. It must have our headings. If it is not
/// named `Stats` it must have our title too, since the owner may keep similar figures of their own.
pub(crate) fn looks_like_stats(rows: &[FilledRow], has_its_name: bool) -> bool {
    let has_title = rows::find_header(rows, &[words::STATS_TITLE]).is_some();
    rows::find_header(rows, &TOTALS_HEADINGS).is_some() && (has_its_name || has_title)
}

/// Guesses which cells of a sheet this program wrote, and how far the owner has shifted them.
pub(crate) fn our_cells(rows: &[FilledRow], layout: &LegacyLayout) -> OurCells {
    let first_heading =
        |row: &FilledRow| Some(row.address(row.columns_with_text(layout.headings[0]).next()?));
    let found = rows::find_header(rows, layout.headings).and_then(first_heading);
    let (found, anchor) = (found.unwrap_or(layout.anchor), layout.anchor);
    let columns_moved = found.column as i16 - anchor.column as i16;

    let mut classifier = CellClassifier {
        last_column: layout.last_column.saturating_add_signed(columns_moved),
        ..CellClassifier::default()
    };
    for row in rows {
        classifier.classify_row(row);
    }
    // The empty cells between ours count as ours too, since they may have our borders and fills.
    let mut cells = classifier.ours;
    if let Some((&first, &last)) = cells.first().zip(cells.last()) {
        let row_of =
            |row: u32| (0..=classifier.last_column).map(move |column| Address { row, column });
        cells.extend(
            (first.row..=last.row)
                .flat_map(row_of)
                .filter(|cell| !classifier.owners.contains(cell)),
        );
    }
    OurCells {
        shifts: Shifts::by(found.row as i32 - anchor.row as i32, columns_moved.into()),
        cells,
        merges: classifier.verdict_cells,
        ..OurCells::default()
    }
}

/// Guesses which of the `found` charts are ours: those that have one of our titles and plot only
/// our cells. If several have the same title, only the first counts.
pub(crate) fn our_charts<'a>(
    found: &'a [ExistingChart],
    our_cells: &BTreeSet<Address>,
) -> Vec<&'a ExistingChart> {
    let mut titles: HashSet<&str> = HashSet::new();
    let is_ours = |chart: &&'a ExistingChart| {
        words::CHART_TITLES
            .iter()
            .any(|start| chart.title.starts_with(start))
            && !chart.plotted_areas.is_empty()
            && chart
                .plotted_areas
                .iter()
                .all(|area| our_cells.contains(&area.first))
            && titles.insert(&chart.title)
    };
    found.iter().filter(is_ours).collect()
}

/// The state of a top-to-bottom pass over a sheet that sorts its cells into ours and the owner's.
#[derive(Default)]
struct CellClassifier {
    ours: BTreeSet<Address>,
    owners: BTreeSet<Address>,
    verdict_cells: BTreeSet<Address>,
    /// The last column that we ever wrote in. Cells further right are the owner's, even if they
    /// have our wording.
    last_column: u16,
    /// Whether the pass has gone beyond the colour legend, which is the last thing that we write.
    /// Cells below it are the owner's.
    is_past_legend: bool,
    /// The columns of the current table in which a cell written by this program has been found so
    /// far.
    table_columns: HashSet<u16>,
    verdict_column: Option<u16>,
    rounds_heading: Option<Address>,
}

impl CellClassifier {
    fn classify_row(&mut self, whole_row: &FilledRow) {
        let row = &whole_row.filtered(|cell| cell.column <= self.last_column);
        let rows_since_ours = self.ours.last().map_or(0, |last| row.index - last.row);
        let says = |text: &str| row.columns_with_text(text).next();
        let is_header = [&GUESS_TABLE_HEADINGS[..], &TOTALS_HEADINGS, &RULES_HEADINGS]
            .iter()
            .any(|headings| row.has_most_of(headings));
        let starts_a_table = words::FIRST_HEADINGS
            .iter()
            .any(|heading| says(heading).is_some());
        let mut texts = row.cells.iter().filter_map(|cell| row.text(cell.column));
        let is_closing = texts.any(|text| text.starts_with(words::GAME_OVER));
        if is_header || starts_a_table || is_closing || rows_since_ours > MAX_ROW_GAP_IN_TABLE {
            self.table_columns.clear();
        }
        if is_header {
            self.verdict_column = self.verdict_column.or(says(words::FIRST_REVIEW_HEADING));
        }
        if let Some(column) = says(words::WON_IN_ROUND) {
            self.rounds_heading = Some(row.address(column));
        }

        let is_within_reach = !self.is_past_legend && rows_since_ours <= MAX_ROW_GAP;
        for cell in &whole_row.cells {
            let address = row.address(cell.column);
            let is_verdict = is_closing && Some(cell.column) == self.verdict_column;
            let could_be_ours =
                is_within_reach && !cell.is_formula && cell.column <= self.last_column;
            if could_be_ours && (is_verdict || self.is_ours(row, cell.column)) {
                self.ours.insert(address);
                if is_verdict {
                    self.verdict_cells.insert(address);
                }
                self.table_columns.insert(cell.column);
            } else {
                self.owners.insert(address);
            }
        }
        self.is_past_legend |= says(words::END_OF_LEGEND).is_some();
    }

    fn is_ours(&self, row: &FilledRow, column: u16) -> bool {
        match row.text(column) {
            Some(text) if text.trim().parse::<f64>().is_err() => words::is_ours(text),
            _ => {
                // A number that is alone in its row is the owner's, such as a sum, unless it is one
                // of the round numbers under `Won in round`.
                let is_a_round = self
                    .rounds_heading
                    .zip(row.whole_number(column))
                    .is_some_and(|(heading, round)| heading.below(round) == row.address(column));
                let in_table = row
                    .cells
                    .iter()
                    .filter(|cell| self.table_columns.contains(&cell.column));
                self.table_columns.contains(&column) && (in_table.count() > 1 || is_a_round)
            }
        }
    }
}
