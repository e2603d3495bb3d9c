//! Redraws our cells and charts on the `Game` or `Stats` sheet of an edited workbook, and keeps the
//! owner's own content wherever possible.

use std::collections::BTreeSet;

use super::charts::add_charts;
use crate::error::Problem;
use crate::workbook::notice::{Notice, list_first_few};
use crate::workbook::read::SheetScan;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::manifest::{CellManifest, ValueHash, with_manifest};
use crate::workbook::sheets::moves::Moves;
use crate::workbook::sheets::shifts::Shifts;
use crate::workbook::sheets::{Address, Area, Sheet, Style, Value};
use crate::xlsx::ranges::RangeUse;
use crate::xlsx::{
    Book, Drawing, ExcelTable, FormulaIndex, RangeFeature, ReferenceKind, SheetXml, Styles, ranges,
};

/// Redraws one existing sheet. `scan` says which of its cells are ours and which are the owner's.
pub(super) struct SheetRedrawer<'a> {
    pub scan: &'a SheetScan,
    pub styles: &'a Styles<Style>,
    pub formulas: &'a FormulaIndex,
    /// Whether the sheet may have the layout of an older file format, in which the figures were in
    /// other cells. References to those cells cannot be updated, so the owner is asked to check the
    /// formulas that read them.
    pub has_old_layout: bool,
}

pub(super) struct RedrawResult {
    /// The addresses of the owner's cells that were overwritten, such as `Game!C16`.
    pub displaced: Vec<String>,
    pub notices: Vec<Notice>,
    /// Every cell whose value may have changed, so that dependent formulas can be recalculated.
    pub changed_cells: Vec<Area>,
}

/// The cells that a redraw will clear and write. It is adjusted step by step to avoid the owner's
/// content.
struct RedrawPlan {
    sheet: Sheet,
    /// The cells to empty before drawing.
    cleared: BTreeSet<Address>,
    /// The cells in which the owner's content will be overwritten or removed.
    displaced: BTreeSet<Address>,
    /// The cells that we need but must not write, because they are headings or totals of an Excel
    /// table that a formula uses.
    blocked: Vec<Address>,
}

impl SheetRedrawer<'_> {
    /// Replaces our old cells and charts with the new ones in `unshifted`, which is laid out as in
    /// a new workbook. Each is moved to allow for the rows and columns that the owner has inserted.
    /// `manifest` says where to store the hidden list of the cells that were written.
    pub fn draw(
        &self,
        book: &mut Book,
        unshifted: &Sheet,
        manifest: HiddenText,
    ) -> Result<RedrawResult, Problem> {
        let shifts = self.scan.ours.shifts.without_deletions();
        let taken = self.remove_charts(book)?;
        let mut sheet_xml = SheetXml::open(book, &self.scan.tab)?;
        let mut notices =
            Vec::from_iter(self.move_references(book, &mut sheet_xml, unshifted, &shifts)?);

        // Our chart is left out where it would cover one of the owner's, such as one of ours that
        // they have given another title.
        let mut sheet: Sheet = unshifted.clone();
        (sheet.charts).retain(|chart| !taken.contains(&shifts.apply(chart.corner)));
        let mut plan = RedrawPlan {
            sheet: with_manifest(&sheet, manifest, &shifts),
            cleared: self.scan.our_cells().collect(),
            displaced: self.scan.ours.strays.doubtful.clone(),
            blocked: Vec::new(),
        };
        self.resolve_table_conflicts(book, &mut sheet_xml, &mut plan)?;
        self.resolve_range_conflicts(book, &mut sheet_xml, &mut plan)?;
        self.resolve_cell_conflicts(&mut plan);
        notices.extend(self.warn_of_moved_figures(book, &mut sheet_xml)?);
        add_charts(book, &mut sheet_xml, &plan.sheet)?;

        let RedrawPlan {
            sheet,
            cleared,
            displaced,
            blocked,
        } = plan;
        for (&column, &width) in &sheet.widths {
            // After a column was deleted, our columns move back, and must not keep the widths of
            // their neighbours.
            if self.scan.ours.shifts.columns.has_deletions() {
                sheet_xml.settings.set_width(column, width)?;
            } else {
                sheet_xml.settings.widen(column, width)?;
            }
        }
        for &cell in sheet.cells.keys() {
            sheet_xml.settings.extend_dimension(cell);
        }
        let touched = || cleared.iter().chain(sheet.cells.keys());
        sheet_xml.save(book, touched().map(|cell| cell.row).collect(), |row| {
            for cell in cleared.range(Address::whole_row(row.index)) {
                row.take(cell.column);
            }
            for (address, cell) in sheet.cells.range(Address::whole_row(row.index)) {
                let style = self.styles.number(cell.style);
                row.put(address.column, cell.value.clone(), style);
                if cell.style == Style::Title {
                    row.ensure_height(Sheet::TITLE_POINTS);
                }
            }
            Ok(())
        })?;
        let name = |cell: &Address| format!("{}!{cell}", self.scan.tab);
        notices.extend(blocked.first().map(name).map(Notice::NotDrawn));
        Ok(RedrawResult {
            displaced: displaced.iter().map(name).collect(),
            notices,
            changed_cells: touched().map(|&cell| cell.into()).collect(),
        })
    }

    /// Adjusts the plan for the owner's Excel tables, whose heading and totals cells must not
    /// change.
    ///
    /// If we need one of those cells, the table is converted to an ordinary range. If a formula
    /// uses the table's name, the table stays instead, and our cell is not written.
    fn resolve_table_conflicts(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        plan: &mut RedrawPlan,
    ) -> Result<(), Problem> {
        for table in ExcelTable::all_on(book, &sheet_xml.tab)? {
            let rows = table.header().into_iter().chain(table.totals());
            let fixed = Vec::from_iter(rows.flat_map(Area::cells));
            let would_change = |cell: &&Address| {
                let new = plan.hash(**cell);
                new.is_some() && new != self.scan.hash(**cell)
            };
            let needed = fixed.iter().find(would_change).copied();
            let is_the_table = |cells: Area, kind: ReferenceKind| {
                kind == ReferenceKind::Name && cells == table.area
            };
            let users = self.formulas.find_readers(&sheet_xml.tab, is_the_table);
            if needed.is_some() && users.is_empty() {
                plan.displaced.extend(needed);
                table.convert_to_range(book, sheet_xml)?;
                continue;
            }
            plan.blocked.extend(needed);
            for cell in &fixed {
                plan.sheet.cells.remove(cell);
                plan.cleared.remove(cell);
            }
        }
        Ok(())
    }

    /// Adjusts the plan for the owner's merged ranges and array formulas. Any that would cover one
    /// of our values is removed entirely.
    fn resolve_range_conflicts(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        plan: &mut RedrawPlan,
    ) -> Result<(), Problem> {
        let mut merges: Vec<Area> = Vec::new();
        for (feature, area) in RangeFeature::all_on(book, sheet_xml)? {
            let covered = Vec::from_iter(plan.values_in(area));
            match feature {
                RangeFeature::Merge if self.scan.ours.merges.contains(&area.first) => continue,
                RangeFeature::Merge if covered.iter().all(|&cell| cell == area.first) => {
                    merges.push(area)
                }
                RangeFeature::Merge => {
                    plan.displaced.insert(area.first);
                    continue;
                }
                RangeFeature::ArrayFormula if !covered.is_empty() => {
                    plan.displaced.insert(area.first);
                    let filled = self.scan.owner_cells();
                    plan.cleared
                        .extend(filled.filter(|&cell| area.contains(cell)));
                    continue;
                }
                RangeFeature::Comment | RangeFeature::Filter => continue,
                RangeFeature::ArrayFormula | RangeFeature::Table => {}
            }
            // A range that stays must not overlap a range that we merge, so our text is then left
            // unmerged.
            plan.sheet.merges.retain(|merge| !merge.overlaps(area));
        }
        merges.extend(&plan.sheet.merges);
        Ok(sheet_xml.settings.set_merges(&merges)?)
    }

    /// Decides, for each of the owner's cells, whether the redraw overwrites it.
    ///
    /// A cell is overwritten if we put a value there, if it lies in a range that we merge, or if
    /// the owner typed over a value of ours that is now to be cleared. Any other cell of the
    /// owner's is kept.
    fn resolve_cell_conflicts(&self, plan: &mut RedrawPlan) {
        for cell in self.scan.owner_cells() {
            let new = plan.hash(cell);
            let is_drawn = plan.sheet.cells.contains_key(&cell);
            let is_needed = new.is_some()
                || (is_drawn && self.scan.ours.value_positions.contains(&cell))
                || plan.sheet.merges.iter().any(|merge| merge.contains(cell));
            if !is_needed {
                plan.sheet.cells.remove(&cell);
                continue;
            }
            let is_newly_cleared = plan.cleared.insert(cell);
            let keeps_its_value = new.is_some() && new == self.scan.hash(cell);
            if is_newly_cleared && !keeps_its_value {
                plan.displaced.insert(cell);
            }
        }
    }

    /// Removes our old charts from the sheet. Returns the top left cell of each chart that remains,
    /// all of which are the owner's.
    fn remove_charts(&self, book: &mut Book) -> Result<Vec<Address>, Problem> {
        let sheet_xml = SheetXml::open(book, &self.scan.tab)?;
        let Some(mut drawing) = Drawing::open(book, &sheet_xml)? else {
            return Ok(Vec::new());
        };
        let found = drawing.charts(book)?;
        for chart in self.scan.our_charts(&found) {
            drawing.remove(book, chart)?;
        }
        let staying = drawing.charts(book)?;
        drawing.save(book)?;
        Ok(staying.iter().filter_map(|chart| chart.corner).collect())
    }

    /// Updates the references in the owner's formulas, charts, conditional formats and drop-down
    /// lists to those of our cells that the redraw moves, or that the owner has dragged away. A
    /// formula that reads a figure which is no longer drawn shows `#REF!`, as after deleting a row.
    /// Returns a notice that quotes such formulas, or `None` if there are none.
    fn move_references(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
        sheet: &Sheet,
        shifts: &Shifts,
    ) -> Result<Option<Notice>, Problem> {
        // If the manifest is lost, the last save is assumed to have drawn the same cells as this
        // one.
        let last = match &self.scan.manifest {
            Some(manifest) => manifest,
            None => &CellManifest::of(sheet, shifts),
        };
        let moves = Moves::between(last, &self.scan.ours.shifts, sheet, shifts);
        let strays = &self.scan.ours.strays;
        if moves.is_empty() && strays.drags.is_empty() {
            return Ok(None);
        }
        let broken = ranges::move_references(book, sheet_xml, |area, usage| {
            let moved = moves.apply(strays.before_drag(area).unwrap_or(area));
            match usage {
                RangeUse::Formula | RangeUse::RunningFormula => moved,
                RangeUse::Rule | RangeUse::Link | RangeUse::Data => moved.or(Some(area)),
                RangeUse::Place => Some(area),
            }
        })?;
        Ok((!broken.is_empty()).then(|| Notice::FiguresGone(list_first_few(&broken))))
    }

    /// Returns a warning if the owner has formulas or charts that may read the wrong figures after
    /// the redraw. That is so if the sheet has an old layout, or if a formula reads one row of a
    /// table that the owner has sorted.
    fn warn_of_moved_figures(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
    ) -> Result<Option<Notice>, Problem> {
        let ours = &self.scan.ours;
        let reads_sorted_row = |area: Area| {
            let has_stray = ours.strays.cells.iter().any(|&cell| area.contains(cell));
            area.first.row == area.last.row && has_stray && ours.strays.before_drag(area).is_none()
        };
        let may_be_wrong =
            |area: Area, _: ReferenceKind| self.has_old_layout || reads_sorted_row(area);
        let mut places: Vec<String> = self.formulas.find_readers(&sheet_xml.tab, may_be_wrong);
        if self.has_old_layout {
            let ranges = ranges::data_sources(book, sheet_xml)?.into_iter();
            let over_ours = ranges.filter(|area| ours.cells.contains(&area.first));
            places.extend(over_ours.map(|area| format!("{}!{}", sheet_xml.tab, area.first)));
        }
        Ok((!places.is_empty()).then(|| Notice::FiguresMoved(list_first_few(&places))))
    }
}

impl RedrawPlan {
    /// Returns the hash of the value that the redraw will write in `cell`, or `None` if it writes
    /// no value there.
    fn hash(&self, cell: Address) -> Option<ValueHash> {
        ValueHash::of(&self.sheet.cells.get(&cell)?.value)
    }

    fn values_in(&self, area: Area) -> impl Iterator<Item = Address> {
        let cells = self.sheet.cells.range(area.first..=area.last);
        cells
            .filter(move |(address, cell)| area.contains(**address) && cell.value != Value::Blank)
            .map(|(&address, _)| address)
    }
}
