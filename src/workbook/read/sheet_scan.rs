//! Sorts what `Game` or `Stats` holds into what we drew, which a save redraws, and the owner's.
//!
//! A cell is ours if it matches the sheet's record. Any other is the owner's, whatever it says,
//! and so is one of ours that they have typed over.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::FilledRow;
use super::{hidden, legacy};
use crate::game::Game;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::manifest::{CellManifest, ManifestChart, OurCells, ValueHash};
use crate::xlsx::ExistingChart;

#[derive(Clone, Default)]
pub(crate) struct SheetScan {
    pub tab: String,
    /// Every filled cell of the sheet. One with a formula has no digest.
    cells: BTreeMap<Address, Option<ValueHash>>,
    /// The cells of the record and of the stamp, which no save may leave behind.
    pub(super) hidden_cells: Vec<Address>,
    /// The values in which our own are looked for. Those of a pasted copy are left out.
    searchable_values: BTreeMap<Address, ValueHash>,
    pub(super) manifest: Option<CellManifest>,
    pub ours: OurCells,
    pub has_stamp: bool,
    /// On `Game`, the game in its table, if any, or what is wrong with that.
    pub guess_table: Option<Result<Option<Game>, String>>,
}

impl SheetScan {
    pub fn empty(tab: String) -> Self {
        Self {
            tab,
            manifest: Some(CellManifest::default()),
            ..Self::default()
        }
    }

    /// `guess` tells what is ours if the sheet has no record.
    pub(super) fn new(
        tab: &str,
        rows: &[FilledRow],
        [manifest, stamp]: [&hidden::HiddenCells; 2],
        guess: impl FnOnce() -> OurCells,
    ) -> Self {
        let mut scan = Self {
            tab: tab.to_owned(),
            ..Self::default()
        };
        // A copy begins with its margin, one column before its record.
        let copy = manifest.pasted_copy.map(|cell| cell.offset(0, -1));
        for row in rows {
            for cell in &row.cells {
                let (address, hash) = (row.address(cell.column), cell.hash());
                scan.cells.insert(address, hash);
                if copy.is_none_or(|copy| address.row < copy.row || address.column < copy.column) {
                    scan.searchable_values
                        .extend(hash.map(|hash| (address, hash)));
                }
            }
        }
        scan.searchable_values.extend(
            manifest
                .cells
                .first()
                .map(|&cell| (cell, ValueHash::MANIFEST)),
        );
        scan.hidden_cells = [&manifest.cells[..], &stamp.cells].concat();
        scan.manifest = manifest.text.as_deref().and_then(CellManifest::parse);
        scan.ours = scan
            .manifest
            .as_ref()
            .map_or_else(guess, |manifest| scan.locate_cells(manifest));
        scan
    }

    /// Gives a sheet that has lost its record the one that it last had, if that still fits. In a
    /// file that `may_be_stale`, a value that differs may be an older game's, so none may differ.
    pub(super) fn adopt_manifest(&mut self, manifest: &CellManifest, may_be_stale: bool) {
        let ours = self.locate_cells(manifest);
        let fits = self.has_most_values(&ours)
            && (!may_be_stale || ours.value_positions.is_subset(&ours.cells));
        if self.manifest.is_none() && fits {
            (self.manifest, self.ours) = (Some(manifest.clone()), ours);
        }
    }

    fn locate_cells(&self, manifest: &CellManifest) -> OurCells {
        let mut values = manifest.values();
        values.insert(HiddenText::MANIFEST_CELL, ValueHash::MANIFEST);
        let shifts = manifest.shifts.detect(&values, &self.searchable_values);
        let mut ours = OurCells::default();
        for (&cell, &hash) in &manifest.cells {
            let cell = shifts.apply(cell);
            let is_ours = |found: &Option<ValueHash>| hash.is_some() && *found == hash;
            ours.cells
                .extend(self.cells.get(&cell).is_none_or(is_ours).then_some(cell));
            ours.value_positions.extend(hash.map(|_| cell));
        }
        ours.merges
            .extend(manifest.merges.iter().map(|area| shifts.apply(area.first)));
        OurCells { shifts, ..ours }
    }

    fn has_most_values(&self, ours: &OurCells) -> bool {
        let is_intact =
            |cell: &&Address| ours.cells.contains(cell) && self.cells.contains_key(cell);
        2 * ours.value_positions.iter().filter(is_intact).count() > ours.value_positions.len()
    }

    /// Where we put values, if a record still describes most of the sheet.
    pub(super) fn value_positions(&self) -> Option<&BTreeSet<Address>> {
        self.has_most_values(&self.ours)
            .then_some(&self.ours.value_positions)
    }

    /// The cells that a redraw empties first.
    pub fn our_cells(&self) -> impl Iterator<Item = Address> {
        self.ours.cells.iter().chain(&self.hidden_cells).copied()
    }

    pub fn owner_cells(&self) -> impl Iterator<Item = Address> {
        let is_owners =
            |cell: &Address| !self.ours.cells.contains(cell) && !self.hidden_cells.contains(cell);
        self.cells.keys().copied().filter(is_owners)
    }

    /// `None` for a blank or a formula.
    pub fn hash(&self, cell: Address) -> Option<ValueHash> {
        *self.cells.get(&cell)?
    }

    pub fn has_manifest(&self) -> bool {
        self.manifest.is_some()
    }

    /// For each chart that we drew, the one that has its title and draws its cells, or stands in
    /// its place and draws only ours. Names are no use, since some programs change them.
    pub fn our_charts<'a>(&self, found: &'a [ExistingChart]) -> Vec<&'a ExistingChart> {
        let Some(manifest) = &self.manifest else {
            return legacy::our_charts(found, &self.ours.cells);
        };
        let find = |drawn: &ManifestChart| {
            // Not every program lets a chart follow its cells past an inserted row.
            let values = [&self.ours.shifts, &manifest.shifts]
                .map(|shifts| drawn.values.map(|cell| shifts.apply(cell)));
            let corner = self.ours.shifts.apply(drawn.corner);
            let is_alike = |chart: &&ExistingChart| {
                let draws_its_cells = chart.plotted_areas.iter().any(|area| values.contains(area));
                // Its own cells may have been deleted.
                let is_in_place = chart.corner == Some(corner)
                    && chart
                        .plotted_areas
                        .iter()
                        .all(|area| self.ours.cells.contains(&area.first));
                ValueHash::of_text(&chart.title) == drawn.title && (draws_its_cells || is_in_place)
            };
            found
                .iter()
                .filter(is_alike)
                .min_by_key(|chart| chart.corner != Some(corner))
        };
        manifest.charts.iter().filter_map(find).collect()
    }
}
