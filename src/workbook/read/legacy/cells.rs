//! Guesses which cells and charts are ours on a sheet without a record: text by its words, and a
//! number by its place in one of our tables.

use std::collections::{BTreeSet, HashSet};

use super::words::{self, FACTS, TABLE, TOTALS};
use crate::workbook::read::rows::{self, FilledRow};
use crate::workbook::sheets::Address;
use crate::workbook::sheets::drawn::Ours;
use crate::workbook::sheets::shifts::Shifts;
use crate::xlsx::FoundChart;

/// More rows than this never lie between two cells of ours, even with charts between them.
const WIDEST_GAP: u32 = 40;
/// The owner may have inserted a row or two.
const GAP_IN_A_TABLE: u32 = 3;

/// The first of `headings` stood at `anchor`, and we drew as far as `last_column`.
pub(crate) struct OldLayout {
    headings: &'static [&'static str],
    anchor: Address,
    last_column: u16,
}

pub(crate) const GAME: OldLayout = OldLayout {
    headings: &TABLE,
    anchor: Address { row: 7, column: 1 },
    last_column: 9,
};
pub(crate) const STATS: OldLayout = OldLayout {
    headings: &TOTALS,
    anchor: Address { row: 3, column: 1 },
    last_column: 8,
};

/// Whether the row could be the first header of `Game` or of `Stats`.
pub(crate) fn is_header(row: &FilledRow) -> bool {
    row.has_most_of(&TABLE) || row.has_most_of(&TOTALS)
}

/// Under its own name, one of its two headers is enough.
pub(crate) fn looks_like_game(rows: &[FilledRow], has_its_name: bool) -> bool {
    let [table, facts] = [&TABLE[..], &FACTS].map(|words| rows::header(rows, words).is_some());
    (table && facts) || (has_its_name && (table || facts))
}

/// Under another name it must have our title too, since the owner may keep figures of their own.
pub(crate) fn looks_like_stats(rows: &[FilledRow], has_its_name: bool) -> bool {
    let has_title = rows::header(rows, &[words::STATS_TITLE]).is_some();
    rows::header(rows, &TOTALS).is_some() && (has_its_name || has_title)
}

pub(crate) fn our_cells(rows: &[FilledRow], layout: &OldLayout) -> Ours {
    let first_heading =
        |row: &FilledRow| Some(row.address(row.columns_saying(layout.headings[0]).next()?));
    let found = rows::header(rows, layout.headings).and_then(first_heading);
    let (found, anchor) = (found.unwrap_or(layout.anchor), layout.anchor);
    let columns_moved = found.column as i16 - anchor.column as i16;

    let mut sorter = Sorter {
        last_column: layout.last_column.saturating_add_signed(columns_moved),
        ..Sorter::default()
    };
    rows.iter().for_each(|row| sorter.sort(row));
    // The empty cells among ours may have our borders and fills.
    let mut cells = sorter.ours;
    if let Some((&first, &last)) = cells.first().zip(cells.last()) {
        let row_of = |row: u32| (0..=sorter.last_column).map(move |column| Address { row, column });
        cells.extend(
            (first.row..=last.row)
                .flat_map(row_of)
                .filter(|cell| !sorter.owners.contains(cell)),
        );
    }
    Ours {
        shifts: Shifts::by(found.row as i32 - anchor.row as i32, columns_moved.into()),
        cells,
        merges: sorter.verdicts,
        places: BTreeSet::new(),
    }
}

/// The first chart with each title of ours that draws nothing but our cells.
pub(crate) fn our_charts<'a>(
    found: &'a [FoundChart],
    our_cells: &BTreeSet<Address>,
) -> Vec<&'a FoundChart> {
    let mut titles: HashSet<&str> = HashSet::new();
    let is_ours = |chart: &&'a FoundChart| {
        words::CHART_TITLES
            .iter()
            .any(|start| chart.title.starts_with(start))
            && !chart.plots.is_empty()
            && chart
                .plots
                .iter()
                .all(|area| our_cells.contains(&area.first))
            && titles.insert(&chart.title)
    };
    found.iter().filter(is_ours).collect()
}

/// Goes down a sheet.
#[derive(Default)]
struct Sorter {
    ours: BTreeSet<Address>,
    owners: BTreeSet<Address>,
    verdicts: BTreeSet<Address>,
    /// Whatever lies further right is the owner's, even in our words.
    last_column: u16,
    /// So is whatever lies under the legend.
    is_past_legend: bool,
    /// The columns of the table that the last row belonged to.
    table_columns: HashSet<u16>,
    verdict_column: Option<u16>,
    rounds_heading: Option<Address>,
}

impl Sorter {
    fn sort(&mut self, whole_row: &FilledRow) {
        let row = &whole_row.only(|cell| cell.column <= self.last_column);
        let rows_since_ours = self.ours.last().map_or(0, |last| row.index - last.row);
        let says = |text: &str| row.columns_saying(text).next();
        let is_header = [&TABLE[..], &TOTALS, &FACTS]
            .iter()
            .any(|headings| row.has_most_of(headings));
        let starts_a_table = words::FIRST_HEADINGS
            .iter()
            .any(|heading| says(heading).is_some());
        let mut texts = row.cells.iter().filter_map(|cell| row.text(cell.column));
        let is_closing = texts.any(|text| text.starts_with(words::GAME_OVER));
        if is_header || starts_a_table || is_closing || rows_since_ours > GAP_IN_A_TABLE {
            self.table_columns.clear();
        }
        if is_header {
            self.verdict_column = self.verdict_column.or(says(words::REVIEW));
        }
        if let Some(column) = says(words::WON_IN_ROUND) {
            self.rounds_heading = Some(row.address(column));
        }

        let is_within_reach = !self.is_past_legend && rows_since_ours <= WIDEST_GAP;
        for cell in &whole_row.cells {
            let address = row.address(cell.column);
            let is_verdict = is_closing && Some(cell.column) == self.verdict_column;
            let could_be_ours =
                is_within_reach && !cell.is_formula && cell.column <= self.last_column;
            if could_be_ours && (is_verdict || self.is_ours(row, cell.column)) {
                self.ours.insert(address);
                self.verdicts.extend(is_verdict.then_some(address));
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
                // A number that stands alone under a table is the owner's sum or note, unless it
                // counts the rounds.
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
