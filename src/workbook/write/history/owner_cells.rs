//! Classifies the owner's content on the `History` sheet, so that a save can tell where it may
//! write.
//!
//! A formula or value is *filled down* if the owner has copied it into several rows, one under
//! another.

use std::collections::{BTreeMap, BTreeSet};

use crate::workbook::read::{HistoryLayout, OwnerCell};
use crate::workbook::sheets::{Address, Area};
use crate::xlsx::{RangeFeature, SheetXml};

/// What kind of content the owner has in a cell or range of the history sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnerCellKind {
    /// A value that differs from the cells above and below it, so it was typed for this particular
    /// row.
    SingleValue,
    /// A formula that was not filled down, and reads other cells of its own row.
    SingleFormula,
    /// Any other formula that was not filled down, such as the sum of a column.
    Total,
    /// An unticked checkbox, or a value that equals the one above or below it. The owner has
    /// probably filled it down in advance, for games still to come.
    FilledDownValue,
    /// A formula that the cell above or below has too, with its references adjusted.
    FilledDownFormula,
    Feature(RangeFeature),
}

impl OwnerCellKind {
    pub fn is_filled_down(self) -> bool {
        matches!(self, Self::FilledDownValue | Self::FilledDownFormula)
    }
}

/// The position and kind of everything that the owner has put on the history sheet.
pub(super) struct OwnerCellMap<'a> {
    pub layout: &'a HistoryLayout,
    cells: BTreeMap<Address, OwnerCellKind>,
    features: Vec<(RangeFeature, Area)>,
    /// The range of the Excel table that starts at our header row, if there is one. It grows with
    /// the history, so it does not count as an obstacle.
    pub excel_table: Option<Area>,
    /// The range of the AutoFilter that starts at our header row, if there is one. It grows too.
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
            OwnerCell::Formula => match sheet_xml.formulas.get(&cell) {
                Some(formula) if formula.is_about_row(cell.row) => OwnerCellKind::SingleFormula,
                _ => OwnerCellKind::Total,
            },
            OwnerCell::Value(_) if !is_repeated(cell, content) => OwnerCellKind::SingleValue,
            OwnerCell::Value(_) | OwnerCell::Unticked => OwnerCellKind::FilledDownValue,
        };
        let mut cells = BTreeMap::from_iter(
            layout
                .owner_cells
                .iter()
                .map(|(&cell, &content)| (cell, kind(cell, content))),
        );
        // Cells inside an array formula or another Excel table are represented by that whole range.
        for &(feature, area) in &features {
            if matches!(feature, RangeFeature::ArrayFormula | RangeFeature::Table) {
                let nearby =
                    Vec::from_iter(cells.range(area.first..=area.last).map(|(&cell, _)| cell));
                for cell in nearby {
                    if area.contains(cell) {
                        cells.remove(&cell);
                    }
                }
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

    /// Returns the map as it is after `count` rows have been inserted above the row `at`.
    pub fn after_inserting(&self, at: u32, count: u32) -> Self {
        let moved = |area: Area| area.after_inserting(at, count);
        let cells = self
            .cells
            .iter()
            .map(|(&cell, &kind)| (moved(cell.into()).first, kind));
        let features = self
            .features
            .iter()
            .map(|&(feature, area)| (feature, moved(area)));
        Self {
            layout: self.layout,
            cells: cells.collect(),
            features: features.collect(),
            excel_table: self.excel_table.map(moved),
            filter: self.filter.map(moved),
        }
    }

    /// Returns each piece of the owner's content that overlaps `area`, with the overlapping range.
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

    /// Returns the first cell in `area`, from the top, that has content of the owner's for which
    /// `test` returns true.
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

    /// Returns the columns in which the owner has written between the header and the last game.
    pub fn used_columns(&self) -> BTreeSet<u16> {
        let rows = self.layout.header_row..=self.layout.last_row();
        let beside_games = self.cells.keys().filter(|cell| rows.contains(&cell.row));
        beside_games.map(|cell| cell.column).collect()
    }

    /// Returns whether a cell is inside a merged range, an array formula or another Excel table.
    pub fn is_covered(&self, cell: Address) -> bool {
        self.features.iter().any(|&(feature, area)| {
            area.contains(cell) && !matches!(feature, RangeFeature::Comment | RangeFeature::Filter)
        })
    }
}
