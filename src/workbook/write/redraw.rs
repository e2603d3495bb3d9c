//! Redraws `Game` or `Stats` around what the owner has put there.

use std::collections::BTreeSet;

use super::charts::add_charts;
use crate::error::Problem;
use crate::workbook::notice::{Notice, list_first_few};
use crate::workbook::read::SheetScan;
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::manifest::{ValueHash, with_manifest};
use crate::workbook::sheets::{Address, Area, Sheet, Style, Value};
use crate::xlsx::{
    Book, Drawing, ExcelTable, FormulaIndex, RangeFeature, ReferenceKind, SheetXml, Styles, ranges,
};

pub(super) struct SheetRedrawer<'a> {
    pub scan: &'a SheetScan,
    pub styles: &'a Styles<Style>,
    pub formulas: &'a FormulaIndex,
    /// Some of our figures will be drawn in other cells than they are in.
    pub moves_figures: bool,
}

pub(super) struct RedrawResult {
    /// The owner's cells that were in the way, as `Game!C16`.
    pub displaced: Vec<String>,
    pub notices: Vec<Notice>,
    /// All that may have changed.
    pub changed_cells: Vec<Area>,
}

/// What a redraw will do, as that is worked out.
struct RedrawPlan {
    sheet: Sheet,
    /// The cells to empty before drawing.
    cleared: BTreeSet<Address>,
    /// Where the owner loses something.
    displaced: BTreeSet<Address>,
    /// The cells that we need and cannot have.
    blocked: Vec<Address>,
}

impl SheetRedrawer<'_> {
    pub fn draw(
        &self,
        book: &mut Book,
        unshifted: &Sheet,
        manifest: HiddenText,
    ) -> Result<RedrawResult, Problem> {
        let mut plan = RedrawPlan {
            sheet: with_manifest(
                unshifted,
                manifest,
                &self.scan.ours.shifts.without_deletions(),
            ),
            cleared: self.scan.our_cells().collect(),
            displaced: BTreeSet::new(),
            blocked: Vec::new(),
        };
        let mut sheet_xml = SheetXml::open(book, &self.scan.tab)?;
        self.resolve_table_conflicts(book, &mut sheet_xml, &mut plan)?;
        self.resolve_range_conflicts(book, &mut sheet_xml, &mut plan)?;
        self.resolve_cell_conflicts(&mut plan);
        let taken = self.remove_charts(book, &sheet_xml)?;
        let mut notices = Vec::from_iter(self.warn_of_moved_figures(book, &mut sheet_xml)?);
        // Ours would hide a chart of the owner's, such as one of ours that they have retitled.
        plan.sheet
            .charts
            .retain(|chart| !taken.contains(&chart.corner));
        add_charts(book, &mut sheet_xml, &plan.sheet)?;

        let RedrawPlan {
            sheet,
            cleared,
            displaced,
            blocked,
        } = plan;
        for (&column, &width) in &sheet.widths {
            // Columns that go back to their places would otherwise keep their neighbours' widths.
            if self.scan.ours.shifts.columns.has_deletions() {
                sheet_xml.settings.set_width(column, width)?;
            } else {
                sheet_xml.settings.widen(column, width)?;
            }
        }
        sheet
            .cells
            .keys()
            .for_each(|&cell| sheet_xml.settings.extend_dimension(cell));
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

    /// A table's headings and totals must stay as they are, even where we wrote them. If we need
    /// one, the table becomes plain cells, unless that would break a formula which uses it.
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
            let users = self
                .formulas
                .find_readers(&sheet_xml.tab, None, is_the_table);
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

    /// The owner's merges and array formulas give way, whole, where they cover a value of ours.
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
            // What stays must not overlap a merge of ours, and our text can do without one.
            plan.sheet.merges.retain(|merge| !merge.overlaps(area));
        }
        merges.extend(&plan.sheet.merges);
        Ok(sheet_xml.settings.set_merges(&merges)?)
    }

    /// We need a cell for a value, for a merge, or to clear a value of ours that was typed over.
    /// A note in a cell that we leave blank stays.
    fn resolve_cell_conflicts(&self, plan: &mut RedrawPlan) {
        for cell in self.scan.owner_cells() {
            let new = plan.hash(cell);
            let is_drawn = plan.sheet.cells.contains_key(&cell);
            let is_needed = new.is_some()
                || (is_drawn && self.scan.ours.value_positions.contains(&cell))
                || plan.sheet.merges.iter().any(|merge| merge.contains(cell));
            if !is_needed {
                plan.sheet.cells.remove(&cell);
            } else if plan.cleared.insert(cell) && (new.is_none() || new != self.scan.hash(cell)) {
                plan.displaced.insert(cell);
            }
        }
    }

    /// Returns the corners of the charts that stay.
    fn remove_charts(
        &self,
        book: &mut Book,
        sheet_xml: &SheetXml,
    ) -> Result<Vec<Address>, Problem> {
        let Some(mut drawing) = Drawing::open(book, sheet_xml)? else {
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

    /// A formula or a chart of the owner's will not follow a figure that we put elsewhere.
    fn warn_of_moved_figures(
        &self,
        book: &mut Book,
        sheet_xml: &mut SheetXml,
    ) -> Result<Option<Notice>, Problem> {
        if !self.moves_figures {
            return Ok(None);
        }
        let mut places = self
            .formulas
            .find_readers(&sheet_xml.tab, None, |_, _| true);
        let ranges = ranges::all(book, sheet_xml)?.into_iter();
        let over_ours = ranges.filter(|area| self.scan.ours.cells.contains(&area.first));
        places.extend(over_ours.map(|area| format!("{}!{}", sheet_xml.tab, area.first)));
        Ok((!places.is_empty()).then(|| Notice::FiguresMoved(list_first_few(&places))))
    }
}

impl RedrawPlan {
    /// That of the value that we will put there.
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
