//! Sorts what `Game` or `Stats` holds into what we drew, which a save redraws, and the owner's.
//!
//! A cell is ours if it matches the sheet's record. Any other is the owner's, whatever it says,
//! and so is one of ours that they have typed over.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::FilledRow;
use super::{hidden, legacy};
use crate::game::Game;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::drawn::{Digest, Drawn, DrawnChart, Ours};
use crate::workbook::sheets::hidden::Hidden;
use crate::xlsx::FoundChart;

#[derive(Clone, Default)]
pub(crate) struct Survey {
    pub tab: String,
    /// Every filled cell of the sheet. One with a formula has no digest.
    cells: BTreeMap<Address, Option<Digest>>,
    /// The cells of the record and of the stamp, which no save may leave behind.
    pub(super) hidden: Vec<Address>,
    /// The values in which our own are looked for. Those of a pasted copy are left out.
    landmarks: BTreeMap<Address, Digest>,
    pub(super) record: Option<Drawn>,
    pub ours: Ours,
    pub has_stamp: bool,
    /// On `Game`, the game in its table, if any, or what is wrong with that.
    pub table: Option<Result<Option<Game>, String>>,
}

impl Survey {
    pub fn of_empty(tab: String) -> Self {
        Self {
            tab,
            record: Some(Drawn::default()),
            ..Self::default()
        }
    }

    /// `guess` tells what is ours if the sheet has no record.
    pub(super) fn of(
        tab: &str,
        rows: &[FilledRow],
        [record, stamp]: [&hidden::Found; 2],
        guess: impl FnOnce() -> Ours,
    ) -> Self {
        let mut survey = Self {
            tab: tab.to_owned(),
            ..Self::default()
        };
        // A copy begins with its margin, one column before its record.
        let copy = record.again.map(|cell| cell.offset(0, -1));
        for row in rows {
            for cell in &row.cells {
                let (address, digest) = (row.address(cell.column), cell.digest());
                survey.cells.insert(address, digest);
                if copy.is_none_or(|copy| address.row < copy.row || address.column < copy.column) {
                    survey
                        .landmarks
                        .extend(digest.map(|digest| (address, digest)));
                }
            }
        }
        survey
            .landmarks
            .extend(record.cells.first().map(|&cell| (cell, Digest::RECORD)));
        survey.hidden = [&record.cells[..], &stamp.cells].concat();
        survey.record = record.text.as_deref().and_then(Drawn::parse);
        survey.ours = survey
            .record
            .as_ref()
            .map_or_else(guess, |record| survey.follow(record));
        survey
    }

    /// Gives a sheet that has lost its record the one that it last had, if that still fits. In a
    /// file that `may_be_stale`, a value that differs may be an older game's, so none may differ.
    pub(super) fn take_record(&mut self, record: &Drawn, may_be_stale: bool) {
        let ours = self.follow(record);
        let fits = self.has_most_of(&ours) && (!may_be_stale || ours.places.is_subset(&ours.cells));
        if self.record.is_none() && fits {
            (self.record, self.ours) = (Some(record.clone()), ours);
        }
    }

    fn follow(&self, record: &Drawn) -> Ours {
        let mut values = record.values();
        values.insert(Hidden::RECORD_CELL, Digest::RECORD);
        let shifts = record.shifts.followed(&values, &self.landmarks);
        let mut ours = Ours::default();
        for (&cell, &digest) in &record.cells {
            let cell = shifts.place(cell);
            let is_ours = |found: &Option<Digest>| digest.is_some() && *found == digest;
            ours.cells
                .extend(self.cells.get(&cell).is_none_or(is_ours).then_some(cell));
            ours.places.extend(digest.map(|_| cell));
        }
        ours.merges
            .extend(record.merges.iter().map(|area| shifts.place(area.first)));
        Ours { shifts, ..ours }
    }

    fn has_most_of(&self, ours: &Ours) -> bool {
        let is_intact =
            |cell: &&Address| ours.cells.contains(cell) && self.cells.contains_key(cell);
        2 * ours.places.iter().filter(is_intact).count() > ours.places.len()
    }

    /// Where we put values, if a record still describes most of the sheet.
    pub(super) fn places(&self) -> Option<&BTreeSet<Address>> {
        self.has_most_of(&self.ours).then_some(&self.ours.places)
    }

    /// The cells that a redraw empties first.
    pub fn our_cells(&self) -> impl Iterator<Item = Address> {
        self.ours.cells.iter().chain(&self.hidden).copied()
    }

    pub fn owners_cells(&self) -> impl Iterator<Item = Address> {
        let is_owners =
            |cell: &Address| !self.ours.cells.contains(cell) && !self.hidden.contains(cell);
        self.cells.keys().copied().filter(is_owners)
    }

    /// `None` for a blank or a formula.
    pub fn digest(&self, cell: Address) -> Option<Digest> {
        *self.cells.get(&cell)?
    }

    pub fn has_record(&self) -> bool {
        self.record.is_some()
    }

    /// For each chart that we drew, the one that has its title and draws its cells, or stands in
    /// its place and draws only ours. Names are no use, since some programs change them.
    pub fn our_charts<'a>(&self, found: &'a [FoundChart]) -> Vec<&'a FoundChart> {
        let Some(record) = &self.record else {
            return legacy::our_charts(found, &self.ours.cells);
        };
        let find = |drawn: &DrawnChart| {
            // Not every program lets a chart follow its cells past an inserted row.
            let values = [&self.ours.shifts, &record.shifts]
                .map(|shifts| drawn.values.map(|cell| shifts.place(cell)));
            let corner = self.ours.shifts.place(drawn.corner);
            let is_alike = |chart: &&FoundChart| {
                let draws_its_cells = chart.plots.iter().any(|area| values.contains(area));
                // Its own cells may have been deleted.
                let is_in_place = chart.corner == Some(corner)
                    && chart
                        .plots
                        .iter()
                        .all(|area| self.ours.cells.contains(&area.first));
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
