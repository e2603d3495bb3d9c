//! One map of the history's sheet. Whoever wants to write somewhere asks it what is there.

use std::collections::BTreeMap;

use crate::workbook::read::{Entry, Layout};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{Feature, Grid};

/// Something of the owner's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thing {
    /// A value, typed for its own row.
    Note,
    /// A formula that stands alone, such as a total.
    Formula,
    /// An empty tick box, or a value that repeats the one above or below it: it waits for games.
    FilledValue,
    FilledFormula,
    Feature(Feature),
}

impl Thing {
    pub fn is_filled_down(self) -> bool {
        matches!(self, Self::FilledValue | Self::FilledFormula)
    }
}

pub(super) struct Map<'a> {
    pub layout: &'a Layout,
    cells: BTreeMap<Address, Thing>,
    features: Vec<(Feature, Area)>,
    /// The table and the filter that start at our header. They are not in anyone's way.
    pub table: Option<Area>,
    pub filter: Option<Area>,
}

impl<'a> Map<'a> {
    pub fn new(layout: &'a Layout, grid: &Grid, mut features: Vec<(Feature, Area)>) -> Self {
        let mut over_header = |wanted: Feature| {
            let is_wanted = |&(feature, area): &(Feature, Area)| {
                let has_our_column = area.columns().any(|column| layout.is_our_column(column));
                feature == wanted && area.first.row == layout.header_row && has_our_column
            };
            let position = features.iter().position(is_wanted)?;
            Some(features.remove(position).1)
        };
        let (table, filter) = (over_header(Feature::Table), over_header(Feature::Filter));

        let is_repeated = |cell: Address, entry: Entry| {
            let mut neighbours = [-1, 1].into_iter().map(|rows| cell.offset(rows, 0));
            neighbours.any(|other| other != cell && layout.owners.get(&other) == Some(&entry))
        };
        let thing = |cell: Address, entry: Entry| match entry {
            Entry::Formula if grid.is_filled_down(cell) => Thing::FilledFormula,
            Entry::Formula => Thing::Formula,
            Entry::Value(_) if !is_repeated(cell, entry) => Thing::Note,
            Entry::Value(_) | Entry::Unticked => Thing::FilledValue,
        };
        let mut cells = BTreeMap::from_iter(
            layout
                .owners
                .iter()
                .map(|(&cell, &entry)| (cell, thing(cell, entry))),
        );
        // What an array formula spills, or another table holds, is part of that.
        for &(feature, area) in &features {
            if matches!(feature, Feature::Array | Feature::Table) {
                cells
                    .extract_if(area.first..=area.last, |&cell, _| area.contains(cell))
                    .for_each(drop);
            }
        }
        Self {
            layout,
            cells,
            features,
            table,
            filter,
        }
    }

    /// Everything in `area`, each with the part of it that it covers.
    pub fn things_in(&self, area: Area) -> impl Iterator<Item = (Area, Thing)> {
        let cells = self.cells.range(area.first..=area.last);
        let cells = cells.map(|(&cell, &thing)| (cell.into(), thing));
        let features = self
            .features
            .iter()
            .map(|&(feature, area)| (area, Thing::Feature(feature)));
        cells
            .chain(features)
            .filter_map(move |(covered, thing): (Area, Thing)| Some((covered.within(area)?, thing)))
    }

    /// The topmost thing in `area` that passes `test`.
    pub fn first_in(&self, area: Area, test: impl Fn(Address, Thing) -> bool) -> Option<Address> {
        let things = self
            .things_in(area)
            .map(|(covered, thing)| (covered.first, thing));
        things
            .filter(|&(cell, thing)| test(cell, thing))
            .map(|(cell, _)| cell)
            .min()
    }

    /// Whether a game may go in the row. Our columns must be empty there, but for formulas that
    /// were filled down to work out what we would write. In the owner's columns only a note takes
    /// the row, since a cleared game has left it, and it would seem to be about the new one.
    pub fn is_free(&self, row: u32) -> bool {
        let Layout { span, columns, .. } = self.layout;
        let area = Address {
            row,
            column: *span.start(),
        }
        .to(Address {
            row,
            column: *span.end(),
        });
        self.things_in(area).all(|(covered, thing)| {
            if covered
                .columns()
                .any(|column| self.layout.is_our_column(column))
            {
                thing == Thing::FilledFormula && columns.may_be_computed(covered.first.column)
            } else {
                !matches!(thing, Thing::Note | Thing::Feature(Feature::Comment))
            }
        })
    }
}
