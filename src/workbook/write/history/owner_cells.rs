//! One map of the history's sheet. Whoever wants to write somewhere asks it what is there.

use std::collections::BTreeMap;

use crate::workbook::read::{HistoryLayout, OwnerCell};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{RangeFeature, SheetXml};

/// Something of the owner's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnerCellKind {
    /// A value, typed for its own row.
    SingleValue,
    /// A formula that stands alone, such as a total.
    SingleFormula,
    /// An empty tick box, or a value that repeats the one above or below it: it waits for games.
    FilledDownValue,
    FilledDownFormula,
    Feature(RangeFeature),
}

impl OwnerCellKind {
    pub fn is_filled_down(self) -> bool {
        matches!(self, Self::FilledDownValue | Self::FilledDownFormula)
    }
}

pub(super) struct OwnerCellMap<'a> {
    pub layout: &'a HistoryLayout,
    cells: BTreeMap<Address, OwnerCellKind>,
    features: Vec<(RangeFeature, Area)>,
    /// The table and the filter that start at our header. They are not in anyone's way.
    pub excel_table: Option<Area>,
    pub filter: Option<Area>,
}

impl<'a> OwnerCellMap<'a> {
    pub fn new(
        layout: &'a HistoryLayout,
        sheet_xml: &SheetXml,
        mut features: Vec<(RangeFeature, Area)>,
    ) -> Self {
        let mut over_header = |wanted: RangeFeature| {
            let is_wanted = |&(feature, area): &(RangeFeature, Area)| {
                let has_our_column = area.columns().any(|column| layout.is_our_column(column));
                feature == wanted && area.first.row == layout.header_row && has_our_column
            };
            let position = features.iter().position(is_wanted)?;
            Some(features.remove(position).1)
        };
        let (excel_table, filter) = (
            over_header(RangeFeature::Table),
            over_header(RangeFeature::Filter),
        );

        let is_repeated = |cell: Address, content: OwnerCell| {
            let mut neighbours = [-1, 1].into_iter().map(|rows| cell.offset(rows, 0));
            neighbours
                .any(|other| other != cell && layout.owner_cells.get(&other) == Some(&content))
        };
        let kind = |cell: Address, content: OwnerCell| match content {
            OwnerCell::Formula if sheet_xml.is_filled_down(cell) => {
                OwnerCellKind::FilledDownFormula
            }
            OwnerCell::Formula => OwnerCellKind::SingleFormula,
            OwnerCell::Value(_) if !is_repeated(cell, content) => OwnerCellKind::SingleValue,
            OwnerCell::Value(_) | OwnerCell::Unticked => OwnerCellKind::FilledDownValue,
        };
        let mut cells = BTreeMap::from_iter(
            layout
                .owner_cells
                .iter()
                .map(|(&cell, &content)| (cell, kind(cell, content))),
        );
        // What an array formula spills, or another table holds, is part of that.
        for &(feature, area) in &features {
            if matches!(feature, RangeFeature::ArrayFormula | RangeFeature::Table) {
                cells
                    .extract_if(area.first..=area.last, |&cell, _| area.contains(cell))
                    .for_each(drop);
            }
        }
        Self {
            layout,
            cells,
            features,
            excel_table,
            filter,
        }
    }

    /// Everything in `area`, each with the part of it that it covers.
    pub fn contents_of(&self, area: Area) -> impl Iterator<Item = (Area, OwnerCellKind)> {
        let cells = self.cells.range(area.first..=area.last);
        let cells = cells.map(|(&cell, &kind)| (cell.into(), kind));
        let features = self
            .features
            .iter()
            .map(|&(feature, area)| (area, OwnerCellKind::Feature(feature)));
        cells
            .chain(features)
            .filter_map(move |(covered, kind): (Area, OwnerCellKind)| {
                Some((covered.intersection(area)?, kind))
            })
    }

    /// The topmost thing in `area` that passes `test`.
    pub fn first_in(
        &self,
        area: Area,
        test: impl Fn(Address, OwnerCellKind) -> bool,
    ) -> Option<Address> {
        let contents = self
            .contents_of(area)
            .map(|(covered, kind)| (covered.first, kind));
        contents
            .filter(|&(cell, kind)| test(cell, kind))
            .map(|(cell, _)| cell)
            .min()
    }

    /// Whether a game may go in the row. Our columns must be empty there, but for formulas that
    /// were filled down to work out what we would write. In the owner's columns only a note takes
    /// the row, since a cleared game has left it, and it would seem to be about the new one.
    pub fn is_free(&self, row: u32) -> bool {
        let HistoryLayout { span, columns, .. } = self.layout;
        let area = Address {
            row,
            column: *span.start(),
        }
        .to(Address {
            row,
            column: *span.end(),
        });
        self.contents_of(area).all(|(covered, kind)| {
            if covered
                .columns()
                .any(|column| self.layout.is_our_column(column))
            {
                kind == OwnerCellKind::FilledDownFormula
                    && columns.may_be_computed(covered.first.column)
            } else {
                !matches!(
                    kind,
                    OwnerCellKind::SingleValue | OwnerCellKind::Feature(RangeFeature::Comment)
                )
            }
        })
    }
}
