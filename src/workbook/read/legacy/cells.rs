//! Guesses which cells and charts are ours on a sheet without a record: text by its words, and a
//! number by its place in one of our tables.

use std::collections::{BTreeSet, HashSet};

use super::words::{self, FACTS, TABLE, TOTALS};
use crate::error::Problem;
use crate::workbook::read::Package;
use crate::workbook::read::rows::{self, FilledRow};
use crate::workbook::sheets::Address;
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

#[derive(Default)]
pub(crate) struct Recognised {
    pub shifts: Shifts,
    pub cells: BTreeSet<Address>,
    /// The first cell of each merge.
    pub merges: BTreeSet<Address>,
}

pub(crate) fn stats_tabs(package: &mut Package) -> Result<Vec<String>, Problem> {
    let mut tabs = rows::tabs_with(package, "Stats", |row| row.has_most_of(&TOTALS))?;
    // Under another name, it must have our title too: the owner may keep figures of their own.
    tabs.retain(|tab| {
        let has_title = rows::header(package, tab, &[words::STATS_TITLE], |_| Ok(())).is_ok();
        has_title || package.tab_named("Stats").as_ref() == Some(tab)
    });
    Ok(tabs)
}

pub(crate) fn our_cells(
    package: &mut Package,
    tab: &str,
    layout: &OldLayout,
) -> Result<Recognised, Problem> {
    let first_heading = |row: &FilledRow| {
        Ok(row
            .columns_saying(layout.headings[0])
            .next()
            .map(|column| row.address(column)))
    };
    let found = rows::header(package, tab, layout.headings, first_heading);
    let found = found.ok().flatten().unwrap_or(layout.anchor);
    let rows_inserted = found.row.saturating_sub(layout.anchor.row);
    let columns_inserted = found.column.saturating_sub(layout.anchor.column);

    let mut sorter = Sorter {
        last_column: layout.last_column + columns_inserted,
        ..Sorter::default()
    };
    rows::each(package, tab, |row| {
        sorter.sort(row);
        Ok(())
    })?;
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
    let shifts = Shifts::by(rows_inserted as i32, columns_inserted.into());
    Ok(Recognised {
        shifts,
        cells,
        merges: sorter.verdicts,
    })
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
                // A number that stands alone under a table is the owner's sum or note.
                let in_table = row
                    .cells
                    .iter()
                    .filter(|cell| self.table_columns.contains(&cell.column));
                self.table_columns.contains(&column) && in_table.count() > 1
            }
        }
    }
}
