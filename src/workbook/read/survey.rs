//! Sorts what `Game` or `Stats` holds into what we drew, which a save redraws, and the owner's.
//!
//! A cell is ours if it matches the sheet's record. Any other is the owner's, whatever it says,
//! and so is one of ours that they have typed over.

use std::collections::{BTreeMap, BTreeSet};

use super::{Package, hidden, legacy, rows, tabs};
use crate::error::Problem;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::drawn::{Digest, Drawn, DrawnChart};
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::shifts::Shifts;
use crate::xlsx::FoundChart;

#[derive(Default)]
pub(crate) struct Survey {
    pub tab: String,
    pub shifts: Shifts,
    /// Our values, and the blank cells that we gave a border or a fill.
    pub ours: BTreeSet<Address>,
    pub owners: BTreeSet<Address>,
    /// The owner's cells that stand where we put a value.
    pub typed_over: BTreeSet<Address>,
    /// The first cell of each of our merges.
    pub merges: BTreeSet<Address>,
    /// Whether a redraw will put our figures in other cells than they are in.
    pub has_other_layout: bool,
    /// Every value on the sheet.
    values: BTreeMap<Address, Digest>,
    /// `None` on a sheet that has no record.
    record: Option<Drawn>,
}

impl Survey {
    pub fn of_empty(tab: String) -> Self {
        Self {
            tab,
            record: Some(Drawn::default()),
            ..Self::default()
        }
    }

    /// One for each sheet that could be `Game`.
    pub fn of_game(package: &mut Package) -> Result<Vec<Self>, Problem> {
        let tabs = tabs::of_game(package)?.into_iter();
        tabs.map(|tab| Self::of(package, tab, Hidden::DRAWN_ON_GAME, &legacy::GAME))
            .collect()
    }

    pub fn of_stats(package: &mut Package) -> Result<Vec<Self>, Problem> {
        let tabs = tabs::of_stats(package)?.into_iter();
        tabs.map(|tab| Self::of(package, tab, Hidden::DRAWN_ON_STATS, &legacy::STATS))
            .collect()
    }

    pub(super) fn of(
        package: &mut Package,
        tab: String,
        record: Hidden,
        old_layout: &legacy::OldLayout,
    ) -> Result<Self, Problem> {
        let mut survey = Self {
            tab,
            ..Self::default()
        };
        rows::each(package, &survey.tab, |row| {
            for cell in &row.cells {
                let address = row.address(cell.column);
                survey.owners.insert(address);
                survey
                    .values
                    .extend(cell.digest().map(|digest| (address, digest)));
            }
            Ok(())
        })?;
        let found = hidden::read(package, &survey.tab, record)?;
        let read = |found: &hidden::Found| {
            Some((Drawn::parse(found.text.as_ref()?)?, *found.cells.first()?))
        };
        match found.as_ref().and_then(read) {
            Some((drawn, cell)) => {
                let put = drawn.shifts.place(record.first_cell);
                let moved = (
                    cell.row as i32 - put.row as i32,
                    i32::from(cell.column) - i32::from(put.column),
                );
                survey.follow(drawn, moved);
            }
            None => {
                let found = legacy::our_cells(package, &survey.tab, old_layout)?;
                (survey.shifts, survey.ours, survey.merges) =
                    (found.shifts, found.cells, found.merges);
            }
        }
        // Wherever it has got to, an old stamp must not outlive a save.
        let stamp = hidden::read(package, &survey.tab, Hidden::STAMP)?;
        survey
            .ours
            .extend(found.into_iter().chain(stamp).flat_map(|found| found.cells));
        survey.owners.retain(|cell| !survey.ours.contains(cell));
        survey.typed_over.retain(|cell| !survey.ours.contains(cell));
        Ok(survey)
    }

    fn follow(&mut self, drawn: Drawn, record_moved: (i32, i32)) {
        self.shifts = drawn
            .shifts
            .followed(&drawn.values(), &self.values, record_moved);
        for (&cell, &digest) in &drawn.cells {
            let cell = self.shifts.place(cell);
            if !self.owners.contains(&cell) || (digest.is_some() && digest == self.digest(cell)) {
                self.ours.insert(cell);
            } else if digest.is_some() {
                self.typed_over.insert(cell);
            }
        }
        self.merges = drawn
            .merges
            .iter()
            .map(|area| self.shifts.place(area.first))
            .collect();
        self.has_other_layout = self.shifts.has_deletions();
        self.record = Some(drawn);
    }

    /// `None` for a blank or a formula.
    pub fn digest(&self, cell: Address) -> Option<Digest> {
        self.values.get(&cell).copied()
    }

    pub fn has_record(&self) -> bool {
        self.record.is_some()
    }

    /// Where we put values, if the record still describes most of the sheet.
    pub(super) fn places(&self) -> Option<BTreeSet<Address>> {
        let drawn = self.record.as_ref()?.values();
        let places = BTreeSet::from_iter(drawn.keys().map(|&cell| self.shifts.place(cell)));
        let is_in_place = |(&cell, &digest): (&Address, &Digest)| {
            self.digest(self.shifts.place(cell)) == Some(digest)
        };
        let in_place = drawn.iter().filter(|&value| is_in_place(value)).count();
        (2 * in_place > drawn.len()).then_some(places)
    }

    /// For each chart that we drew, the one that has its title and draws its cells, or stands in
    /// its place and draws only ours. Names are no use, since some programs change them.
    pub fn our_charts<'a>(&self, found: &'a [FoundChart]) -> Vec<&'a FoundChart> {
        let Some(record) = &self.record else {
            return legacy::our_charts(found, &self.ours);
        };
        let find = |drawn: &DrawnChart| {
            // Not every program lets a chart follow its cells past an inserted row.
            let values = [&self.shifts, &record.shifts]
                .map(|shifts| drawn.values.map(|cell| shifts.place(cell)));
            let corner = self.shifts.place(drawn.corner);
            let is_alike = |chart: &&FoundChart| {
                let draws_its_cells = chart.plots.iter().any(|area| values.contains(area));
                // Its own cells may have been deleted.
                let is_in_place = chart.corner == Some(corner)
                    && chart
                        .plots
                        .iter()
                        .all(|area| self.ours.contains(&area.first));
                Digest::of_text(&chart.title) == drawn.title && (draws_its_cells || is_in_place)
            };
            found
                .iter()
                .filter(is_alike)
                .min_by_key(|chart| chart.corner != Some(corner))
        };
        record.charts.iter().filter_map(find).collect()
    }
}
