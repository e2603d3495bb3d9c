//! Redraws `Game` or `Stats` around what the owner has put there.

use std::collections::BTreeSet;

use super::charts::add_charts;
use crate::error::Problem;
use crate::workbook::notice::{Notice, first_few};
use crate::workbook::read::Survey;
use crate::workbook::sheets::drawn::{Digest, recorded};
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::{Address, Area, Sheet, Style, Value};
use crate::xlsx::{Book, Drawing, Feature, Formulas, Grid, Styles, Table, Way, ranges};

pub(super) struct Redraw<'a> {
    pub survey: &'a Survey,
    pub styles: &'a Styles<Style>,
    pub formulas: &'a Formulas,
    /// Some of our figures will be drawn in other cells than they are in.
    pub moves_figures: bool,
}

pub(super) struct Redrawn {
    /// The owner's cells that were in the way, as `Game!C16`.
    pub displaced: Vec<String>,
    pub notices: Vec<Notice>,
    /// All that may have changed.
    pub cells: Vec<Area>,
}

/// What a redraw will do, as that is worked out.
struct Sketch {
    sheet: Sheet,
    /// The cells to empty before drawing.
    cleared: BTreeSet<Address>,
    /// Where the owner loses something.
    displaced: BTreeSet<Address>,
    /// The cells that we need and cannot have.
    refused: Vec<Address>,
}

impl Redraw<'_> {
    pub fn draw(
        &self,
        book: &mut Book,
        layout: &Sheet,
        record: Hidden,
    ) -> Result<Redrawn, Problem> {
        let mut sketch = Sketch {
            sheet: recorded(layout, record, &self.survey.ours.shifts.without_deletions()),
            cleared: self.survey.our_cells().collect(),
            displaced: BTreeSet::new(),
            refused: Vec::new(),
        };
        let mut grid = Grid::open(book, &self.survey.tab)?;
        self.mind_tables(book, &mut grid, &mut sketch)?;
        self.mind_features(book, &mut grid, &mut sketch)?;
        self.mind_cells(&mut sketch);
        let taken = self.remove_charts(book, &grid)?;
        let mut notices = Vec::from_iter(self.warn_of_moves(book, &mut grid)?);
        // Ours would hide a chart of the owner's, such as one of ours that they have retitled.
        sketch
            .sheet
            .charts
            .retain(|chart| !taken.contains(&chart.corner));
        add_charts(book, &mut grid, &sketch.sheet)?;

        let Sketch {
            sheet,
            cleared,
            displaced,
            refused,
        } = sketch;
        for (&column, &width) in &sheet.widths {
            // Columns that go back to their places would otherwise keep their neighbours' widths.
            if self.survey.ours.shifts.columns.has_deletions() {
                grid.frame.set_width(column, width)?;
            } else {
                grid.frame.widen(column, width)?;
            }
        }
        sheet.cells.keys().for_each(|&cell| grid.frame.reach(cell));
        let touched = || cleared.iter().chain(sheet.cells.keys());
        grid.save(book, touched().map(|cell| cell.row).collect(), |row| {
            for cell in cleared.range(Address::whole_row(row.index)) {
                row.take(cell.column);
            }
            for (address, cell) in sheet.cells.range(Address::whole_row(row.index)) {
                let style = self.styles.number(cell.style);
                row.put(address.column, cell.value.clone(), style);
                if cell.style == Style::Title {
                    row.heighten(Sheet::TITLE_POINTS);
                }
            }
            Ok(())
        })?;
        let name = |cell: &Address| format!("{}!{cell}", self.survey.tab);
        notices.extend(refused.first().map(name).map(Notice::NotDrawn));
        Ok(Redrawn {
            displaced: displaced.iter().map(name).collect(),
            notices,
            cells: touched().map(|&cell| cell.into()).collect(),
        })
    }

    /// A table's headings and totals must stay as they are, even where we wrote them. If we need
    /// one, the table becomes plain cells, unless that would break a formula which uses it.
    fn mind_tables(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        sketch: &mut Sketch,
    ) -> Result<(), Problem> {
        for table in Table::all_on(book, &grid.tab)? {
            let rows = table.header().into_iter().chain(table.totals());
            let fixed = Vec::from_iter(rows.flat_map(Area::cells));
            let would_change = |cell: &&Address| {
                let new = sketch.digest(**cell);
                new.is_some() && new != self.survey.digest(**cell)
            };
            let needed = fixed.iter().find(would_change).copied();
            let is_the_table = |cells: Area, way: Way| way == Way::Name && cells == table.area;
            let users = self.formulas.reading(&grid.tab, None, is_the_table);
            if needed.is_some() && users.is_empty() {
                sketch.displaced.extend(needed);
                table.dissolve(book, grid)?;
                continue;
            }
            sketch.refused.extend(needed);
            for cell in &fixed {
                sketch.sheet.cells.remove(cell);
                sketch.cleared.remove(cell);
            }
        }
        Ok(())
    }

    /// The owner's merges and array formulas give way, whole, where they cover a value of ours.
    fn mind_features(
        &self,
        book: &mut Book,
        grid: &mut Grid,
        sketch: &mut Sketch,
    ) -> Result<(), Problem> {
        let mut merges: Vec<Area> = Vec::new();
        for (feature, area) in Feature::all_on(book, grid)? {
            let covered = Vec::from_iter(sketch.values_in(area));
            match feature {
                Feature::Merge if self.survey.ours.merges.contains(&area.first) => continue,
                Feature::Merge if covered.iter().all(|&cell| cell == area.first) => {
                    merges.push(area)
                }
                Feature::Merge => {
                    sketch.displaced.insert(area.first);
                    continue;
                }
                Feature::Array if !covered.is_empty() => {
                    sketch.displaced.insert(area.first);
                    let filled = self.survey.owners_cells();
                    sketch
                        .cleared
                        .extend(filled.filter(|&cell| area.contains(cell)));
                    continue;
                }
                Feature::Comment | Feature::Filter => continue,
                Feature::Array | Feature::Table => {}
            }
            // What stays must not overlap a merge of ours, and our text can do without one.
            sketch.sheet.merges.retain(|merge| !merge.overlaps(area));
        }
        merges.extend(&sketch.sheet.merges);
        Ok(grid.frame.set_merges(&merges)?)
    }

    /// We need a cell for a value, for a merge, or to clear a value of ours that was typed over.
    /// A note in a cell that we leave blank stays.
    fn mind_cells(&self, sketch: &mut Sketch) {
        for cell in self.survey.owners_cells() {
            let new = sketch.digest(cell);
            let is_drawn = sketch.sheet.cells.contains_key(&cell);
            let is_needed = new.is_some()
                || (is_drawn && self.survey.ours.places.contains(&cell))
                || sketch.sheet.merges.iter().any(|merge| merge.contains(cell));
            if !is_needed {
                sketch.sheet.cells.remove(&cell);
            } else if sketch.cleared.insert(cell)
                && (new.is_none() || new != self.survey.digest(cell))
            {
                sketch.displaced.insert(cell);
            }
        }
    }

    /// Returns the corners of the charts that stay.
    fn remove_charts(&self, book: &mut Book, grid: &Grid) -> Result<Vec<Address>, Problem> {
        let Some(mut drawing) = Drawing::open(book, grid)? else {
            return Ok(Vec::new());
        };
        let found = drawing.charts(book)?;
        for chart in self.survey.our_charts(&found) {
            drawing.remove(book, chart)?;
        }
        let staying = drawing.charts(book)?;
        drawing.save(book)?;
        Ok(staying.iter().filter_map(|chart| chart.corner).collect())
    }

    /// A formula or a chart of the owner's will not follow a figure that we put elsewhere.
    fn warn_of_moves(&self, book: &mut Book, grid: &mut Grid) -> Result<Option<Notice>, Problem> {
        if !self.moves_figures {
            return Ok(None);
        }
        let mut places = self.formulas.reading(&grid.tab, None, |_, _| true);
        let ranges = ranges::all(book, grid)?.into_iter();
        let over_ours = ranges.filter(|area| self.survey.ours.cells.contains(&area.first));
        places.extend(over_ours.map(|area| format!("{}!{}", grid.tab, area.first)));
        Ok((!places.is_empty()).then(|| Notice::FiguresMoved(first_few(&places))))
    }
}

impl Sketch {
    /// That of the value that we will put there.
    fn digest(&self, cell: Address) -> Option<Digest> {
        Digest::of(&self.sheet.cells.get(&cell)?.value)
    }

    fn values_in(&self, area: Area) -> impl Iterator<Item = Address> {
        let cells = self.sheet.cells.range(area.first..=area.last);
        cells
            .filter(move |(address, cell)| area.contains(**address) && cell.value != Value::Blank)
            .map(|(&address, _)| address)
    }
}
