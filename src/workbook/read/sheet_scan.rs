//! Works out which cells of the `Game` or `Stats` sheet this program wrote, and which are the
//! owner's.
//!
//! A cell is ours if it still matches the sheet's [manifest], and the next save may redraw it.
//! Every other cell is the owner's, including one of ours that the owner has typed over.
//!
//! [manifest]: crate::workbook::sheets::manifest

use std::collections::{BTreeMap, BTreeSet};

use super::rows::FilledRow;
use super::{hidden, legacy};
use crate::workbook::games::GuessTable;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::manifest::{CellManifest, ManifestChart, OurCells, ValueHash};
use crate::workbook::sheets::shifts::Shifts;
use crate::workbook::sheets::strays::Strays;
use crate::workbook::sheets::wording::FIRST_FREE_CELL;
use crate::workbook::sheets::{Address, Sheet, Value};
use crate::xlsx::ExistingChart;

/// The contents of one `Game` or `Stats` sheet, sorted into our cells and the owner's.
#[derive(Clone, Default)]
pub(crate) struct SheetScan {
    pub tab: String,
    /// A hash of the value of every non-empty cell on the sheet. A cell with a formula has `None`.
    cells: BTreeMap<Address, Option<ValueHash>>,
    /// The hidden cells that hold the manifest and the [stamp]. A save must clear them all, so that
    /// no outdated piece remains.
    ///
    /// [stamp]: crate::workbook::stamp
    pub(super) hidden_cells: Vec<Address>,
    /// The values that are searched to find where our cells have moved to. If the owner has pasted
    /// a copy of our cells onto the sheet, that copy is left out.
    searchable_values: BTreeMap<Address, ValueHash>,
    /// The first of the cells that hold the manifest, or `None` if the owner has deleted it.
    manifest_cell: Option<Address>,
    /// The first of the cells that hold the stamp, or `None` if the sheet has no stamp.
    stamp_cell: Option<Address>,
    pub manifest: Option<CellManifest>,
    pub ours: OurCells,
    pub has_stamp: bool,
    /// What the guess table shows, or `None` on the `Stats` sheet, which has no guess table.
    pub guess_table: Option<GuessTable>,
}

impl SheetScan {
    /// Returns the scan of a sheet that has just been added and is still empty.
    pub fn empty(tab: String) -> Self {
        Self {
            tab,
            manifest: Some(CellManifest::default()),
            ..Self::default()
        }
    }

    /// Scans a sheet's `rows`, given the hidden manifest and stamp that were found in them. If the
    /// sheet has no manifest, `estimate` is called to say which cells are ours.
    pub(super) fn new(
        tab: &str,
        rows: &[FilledRow],
        [manifest, stamp]: [&hidden::HiddenCells; 2],
        estimate: impl FnOnce() -> OurCells,
    ) -> Self {
        let mut scan = Self {
            tab: tab.to_owned(),
            ..Self::default()
        };
        // A pasted copy starts one column to the left of its manifest cell, as the original does.
        let copy = manifest.pasted_copy.map(|cell| cell.offset(0, -1));
        for row in rows {
            for cell in &row.cells {
                let (address, hash) = (row.address(cell.column), cell.hash());
                scan.cells.insert(address, hash);
                let is_in_copy = copy
                    .is_some_and(|copy| address.row >= copy.row && address.column >= copy.column);
                if let Some(hash) = hash
                    && !is_in_copy
                {
                    scan.searchable_values.insert(address, hash);
                }
            }
        }
        scan.manifest_cell = manifest.cells.first().copied();
        scan.stamp_cell = stamp.cells.first().copied();
        scan.hidden_cells = [&manifest.cells[..], &stamp.cells].concat();
        scan.manifest = manifest.text.as_deref().and_then(CellManifest::parse);
        scan.ours = scan
            .manifest
            .as_ref()
            .map_or_else(estimate, |manifest| scan.locate_cells(manifest));
        scan
    }

    /// Uses `manifest`, taken from the previous save, for a sheet whose own manifest was deleted.
    /// Does nothing unless most of the values that it lists are still on the sheet.
    ///
    /// If the file `may_be_stale`, meaning older than that save, no value may differ at all,
    /// because a different value could be ours from an earlier game.
    pub(super) fn adopt_manifest(&mut self, manifest: &CellManifest, may_be_stale: bool) {
        let ours = self.locate_cells(manifest);
        let fits = self.has_most_values(&ours)
            && (!may_be_stale || ours.value_positions.is_subset(&ours.cells));
        if self.manifest.is_none() && fits {
            self.manifest = Some(manifest.clone());
            self.ours = ours;
        }
    }

    /// Returns whether the last save of this sheet wrote the values that `manifest` lists. If the
    /// sheet has lost its own manifest, all those values must still be on it.
    pub(super) fn was_drawn_as(&self, manifest: &CellManifest) -> bool {
        match &self.manifest {
            Some(own) => own.values() == manifest.values(),
            None => {
                let ours = self.locate_cells(manifest);
                self.has_most_values(&ours) && ours.value_positions.is_subset(&ours.cells)
            }
        }
    }

    /// Returns whether any number in `sheet` differs from what the last save wrote in the same
    /// cell, according to the manifest. Returns `false` if there is no manifest.
    pub fn has_other_figures_than(&self, sheet: &Sheet) -> bool {
        let Some(manifest) = &self.manifest else {
            return false;
        };
        sheet.cells.iter().any(|(address, cell)| {
            matches!(cell.value, Value::Number(_))
                && manifest.cells.get(address) != Some(&ValueHash::of(&cell.value))
        })
    }

    /// Finds the cells that `manifest` lists, allowing for rows and columns that were inserted or
    /// deleted, and for tables that were sorted or dragged.
    ///
    /// A sort or a drag can look like an insertion, so the cells are located both with and without
    /// inserted lines, and the better result is used.
    fn locate_cells(&self, manifest: &CellManifest) -> OurCells {
        let (shifted, misfit) = self.cells_at(manifest, self.detect_shifts(manifest));
        let (unshifted, unshifted_misfit) = self.cells_at(manifest, manifest.shifts.clone());
        let is_better = if shifted.strays.cells.is_empty() {
            shifted.strays.lost <= unshifted.strays.lost
        } else {
            misfit < unshifted_misfit
        };
        if is_better { shifted } else { unshifted }
    }

    /// Returns our cells if they have moved by `shifts`, and two counts of how badly that fits:
    /// the values that are then not ours, and the values outside the cells that we drew.
    fn cells_at(&self, manifest: &CellManifest, shifts: Shifts) -> (OurCells, [usize; 2]) {
        let drawn = Vec::from_iter(
            manifest
                .cells
                .iter()
                .map(|(&cell, &hash)| (shifts.apply(cell), hash)),
        );
        let free_column: u16 = shifts.apply(FIRST_FREE_CELL).column;
        let mut strays = Strays::find(&drawn, &self.searchable_values, free_column);
        // A formula is always the owner's, even in a dragged cell that we had left empty.
        strays
            .cells
            .retain(|cell| self.cells.get(cell) != Some(&None));
        let mut outside: BTreeSet<Address> = self.searchable_values.keys().copied().collect();
        let mut ours = OurCells::default();
        for (cell, hash) in drawn {
            let is_ours = match self.cells.get(&cell) {
                Some(found) => hash.is_some() && *found == hash,
                None => true,
            };
            if is_ours {
                ours.cells.insert(cell);
            }
            if hash.is_some() {
                ours.value_positions.insert(cell);
            }
            outside.remove(&cell);
        }
        ours.cells.extend(&strays.cells);
        ours.value_positions.extend(&strays.cells);
        for merge in manifest.merges.iter().map(|area| shifts.apply(area.first)) {
            let is_dragged_merge =
                |cell: &&Address| strays.before_drag((**cell).into()) == Some(merge.into());
            ours.merges
                .insert(*strays.cells.iter().find(is_dragged_merge).unwrap_or(&merge));
        }
        let values = self.searchable_values.keys();
        let not_ours: usize = values.filter(|cell| !ours.cells.contains(cell)).count();
        (ours.shifts, ours.strays) = (shifts, strays);
        (ours, [not_ours, outside.len()])
    }

    /// Works out how far the cells that `manifest` lists have moved.
    fn detect_shifts(&self, manifest: &CellManifest) -> Shifts {
        let mut drawn = manifest.values();
        drawn.insert(HiddenText::MANIFEST_CELL, ValueHash::MANIFEST);

        // The hidden manifest shows where our cells begin, but it stays behind when the owner cuts
        // and pastes them. So it counts as standing above every column that we drew in. Cells that
        // were moved entirely beyond those columns are a copy that the owner wants to keep.
        let mut found = self.searchable_values.clone();
        if let Some(cell) = self.manifest_cell {
            let columns = drawn
                .keys()
                .map(|&drawn| manifest.shifts.apply(drawn).column);
            for column in 0..=columns.fold(cell.column, u16::max) {
                let above = Address { column, ..cell };
                if Some(above) != self.stamp_cell {
                    found.insert(above, ValueHash::MANIFEST);
                }
            }
        }
        manifest.shifts.detect(&drawn, &found)
    }

    /// Returns whether more than half of the values that we wrote are still in place.
    fn has_most_values(&self, ours: &OurCells) -> bool {
        let is_intact =
            |cell: &&Address| ours.cells.contains(cell) && self.cells.contains_key(cell);
        2 * ours.value_positions.iter().filter(is_intact).count() > ours.value_positions.len()
    }

    /// Returns the cells in which we wrote a value. Returns `None` if there is no manifest, or most
    /// of those values have since been changed.
    pub(super) fn value_positions(&self) -> Option<&BTreeSet<Address>> {
        self.has_most_values(&self.ours)
            .then_some(&self.ours.value_positions)
    }

    /// Returns all our cells, including the hidden ones. A save clears these before it draws the
    /// sheet again.
    pub fn our_cells(&self) -> impl Iterator<Item = Address> {
        self.ours.cells.iter().chain(&self.hidden_cells).copied()
    }

    pub fn owner_cells(&self) -> impl Iterator<Item = Address> {
        let is_owners =
            |cell: &Address| !self.ours.cells.contains(cell) && !self.hidden_cells.contains(cell);
        self.cells.keys().copied().filter(is_owners)
    }

    /// Returns the hash of a cell's value, or `None` if the cell is blank or has a formula.
    pub fn hash(&self, cell: Address) -> Option<ValueHash> {
        *self.cells.get(&cell)?
    }

    /// Picks our charts out of the charts `found` on the sheet.
    ///
    /// A chart is ours if it has a title from the manifest, and either plots the cells listed
    /// there, or is in the listed position and plots only our cells. Chart names are not used,
    /// because some programs change them.
    pub fn our_charts<'a>(&self, found: &'a [ExistingChart]) -> Vec<&'a ExistingChart> {
        let Some(manifest) = &self.manifest else {
            return legacy::our_charts(found, &self.ours.cells);
        };
        let find = |drawn: &ManifestChart| {
            // Some programs do not update a chart's range when a row is inserted, so both the new
            // and the old position of its data are accepted.
            let values = [&self.ours.shifts, &manifest.shifts]
                .map(|shifts| drawn.values.map(|cell| shifts.apply(cell)));
            let corner = self.ours.shifts.apply(drawn.corner);
            let is_alike = |chart: &&ExistingChart| {
                let draws_its_cells = chart.plotted_areas.iter().any(|area| values.contains(area));
                // The chart's original data cells may have been deleted, so its position counts
                // too.
                let is_in_place = chart.corner == Some(corner)
                    && !chart.plots_other_sheets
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
