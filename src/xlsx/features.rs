//! What a sheet has that covers cells without being in them.

use super::Document;
use super::error::Error;
use super::frame::area_of;
use super::links::Links;
use super::{Area, Book, Grid, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Merge,
    /// An Excel table or a pivot table.
    Table,
    /// The sheet's own filter. A table's is part of the table.
    Filter,
    /// The cells that an array formula fills. All but the first look like typed values.
    Array,
    Comment,
}

impl Feature {
    pub fn all_on(book: &mut Book, grid: &Grid) -> Result<Vec<(Self, Area)>, Error> {
        let mut all: Vec<(Self, Area)> = Vec::new();
        all.extend(
            grid.frame
                .merges()
                .into_iter()
                .map(|area| (Self::Merge, area)),
        );
        all.extend(grid.frame.filter().map(|area| (Self::Filter, area)));
        let arrays = grid.formulas.values().filter_map(|formula| formula.array);
        all.extend(arrays.map(|area| (Self::Array, area)));
        let tables = Table::all_on(book, &grid.tab)?;
        all.extend(tables.iter().map(|table| (Self::Table, table.area)));

        let links = Links::of(&mut book.parts, &grid.part)?;
        for (feature, kind, name) in [
            (Self::Comment, "comments", "comment"),
            (Self::Table, "pivotTable", "location"),
        ] {
            for part in links.parts_of_kind(kind) {
                let root = Document::open(&mut book.parts, &part)?.root;
                let areas = root.descendants(name).into_iter().filter_map(area_of);
                all.extend(areas.map(|area| (feature, area)));
            }
        }
        Ok(all)
    }
}
