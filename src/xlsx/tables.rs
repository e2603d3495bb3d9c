//! Grows the filter or the Excel table over the history, so that a sort takes whole games along.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use rust_xlsxwriter::utility::{cell_range_absolute, quote_sheet_name};

use super::book::Book;
use super::error::Error;
use super::error::not_understood;
use super::frame::area_of;
use super::grid::Grid;
use super::links::Links;
use super::xml::Document;
use super::{Address, Area};

/// An Excel table.
pub(crate) struct Table {
    document: Document,
    pub area: Area,
}

impl Table {
    pub fn all_on(book: &mut Book, grid: &Grid) -> Result<Vec<Self>, Error> {
        let mut tables: Vec<Self> = Vec::new();
        for part in Links::of(&mut book.parts, &grid.part)?.parts_of_kind("table") {
            let document = Document::open(&mut book.parts, &part)?;
            let area =
                area_of(&document.root).ok_or_else(|| not_understood("a table without cells"))?;
            tables.push(Self { document, area });
        }
        Ok(tables)
    }

    pub fn totals(&self) -> Option<Area> {
        let Area { first, last } = self.area;
        let has_totals = self.document.root.number("totalsRowCount") == Some(1);
        has_totals.then_some(
            Address {
                row: last.row,
                ..first
            }
            .to(last),
        )
    }

    /// Each column's name must be the text of its header cell, so it takes the `headings`.
    pub fn grow(
        mut self,
        book: &mut Book,
        tab: &str,
        last: Address,
        headings: &BTreeMap<u16, String>,
        obstacles: &[Area],
    ) -> Result<(), Error> {
        let grown = extended(self.area, last);
        if grown == self.area {
            return Ok(());
        } else if obstacles.iter().any(|obstacle| obstacle.overlaps(grown)) {
            return Err(not_understood("something in the way of the table"));
        }
        let filtered = grown
            .first
            .to(grown.last.offset(-i32::from(self.totals().is_some()), 0));
        let root = &mut self.document.root;
        root.set("ref", grown);
        if let Some(filter) = root.child_mut("autoFilter") {
            filter.set("ref", filtered);
        }
        let list = root
            .child_mut("tableColumns")
            .ok_or_else(|| not_understood("a table without columns"))?;
        for column in self.area.last.column + 1..=grown.last.column {
            let is_taken = |name: &str| {
                list.elements().any(|other| {
                    other
                        .get("name")
                        .is_some_and(|other| other.to_lowercase() == name.to_lowercase())
                })
            };
            let name = headings
                .get(&column)
                .filter(|name| !is_taken(name) && !name.contains(char::is_control));
            let name =
                escape(name.ok_or_else(|| not_understood("a column that cannot join the table"))?);
            let id = list.next_number("id");
            list.push_xml(&format!(r#"<tableColumn id="{id}" name="{name}"/>"#))?;
            list.update_count();
        }
        grow_hidden_name(book, tab, self.area, filtered);
        self.document.save(&mut book.parts)
    }
}

/// Grows the sheet's own filter, if it is the one over the `header` cell.
pub(crate) fn grow_filter(
    book: &mut Book,
    grid: &mut Grid,
    tab: &str,
    header: Address,
    last: Address,
) {
    let Some(filter) = grid.frame.0.child_mut("autoFilter") else {
        return;
    };
    if let Some(area) = area_of(filter).filter(|area| area.contains(header)) {
        filter.set("ref", extended(area, last));
        grow_hidden_name(book, tab, area, extended(area, last));
    }
}

/// A filter also has a defined name, which must agree with it.
fn grow_hidden_name(book: &mut Book, tab: &str, old: Area, Area { first, last }: Area) {
    let position = book
        .sheets()
        .iter()
        .position(|(name, _)| name == tab)
        .map(|position| position as u32);
    let names = book
        .workbook
        .root
        .child_mut("definedNames")
        .into_iter()
        .flat_map(|names| names.elements_mut());
    for name in names.filter(|name| name.get("name").as_deref() == Some("_xlnm._FilterDatabase")) {
        let area = name.text().rsplit('!').next().and_then(Area::parse);
        if name.number("localSheetId") == position
            && area.is_some_and(|area| area.first == old.first && area.last != last)
        {
            let cells = cell_range_absolute(first.row, first.column, last.row, last.column);
            name.set_text(&format!("{}!{cells}", quote_sheet_name(tab)));
        }
    }
}

fn extended(area: Area, last: Address) -> Area {
    area.first.to(Address {
        row: area.last.row.max(last.row),
        column: area.last.column.max(last.column),
    })
}
