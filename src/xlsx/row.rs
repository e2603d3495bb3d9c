//! One row of a sheet, while its cells are being changed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_xml::escape::escape;

use super::error::Error;
use super::error::not_understood;
use super::xml::Element;
use super::{Address, Value};

pub(crate) struct Row {
    pub index: u32,
    /// Its own tag, with its height and the like. A new row has none.
    tag: Option<Element>,
    cells: BTreeMap<u16, Cell>,
    pub has_lost_formula: bool,
}

enum Cell {
    Found(Element),
    /// With the number of its style.
    New(Value, u32),
}

impl Row {
    pub fn new(index: u32) -> Self {
        Self {
            index,
            tag: None,
            cells: BTreeMap::new(),
            has_lost_formula: false,
        }
    }

    /// A row or a cell without an address follows the one before it. Here each is given its own.
    pub fn parse(index: u32, xml: &str) -> Result<Self, Error> {
        let mut row = Self::new(index);
        let mut tag = Element::parse(xml)?;
        let mut next: u32 = 0;
        for cell in tag.take_elements() {
            let address = cell
                .get("r")
                .map_or(Address::new(index, next), |text| Address::parse(&text));
            let is_in_place = |address: &Address| {
                cell.local_name() == "c"
                    && address.row == index
                    && u32::from(address.column) >= next
            };
            let column = address
                .filter(is_in_place)
                .ok_or_else(|| not_understood("a cell out of place"))?
                .column;
            row.put_back(column, cell);
            next = u32::from(column) + 1;
        }
        tag.set("r", index + 1);
        tag.unset("spans");
        row.tag = Some(tag);
        Ok(row)
    }

    pub fn columns(&self) -> Vec<u16> {
        self.cells.keys().copied().collect()
    }

    fn found(&self, column: u16) -> Option<&Element> {
        match self.cells.get(&column)? {
            Cell::Found(cell) => Some(cell),
            Cell::New(..) => None,
        }
    }

    /// The style that the owner's file gives the cell, unless that is the default.
    pub fn style(&self, column: u16) -> Option<u32> {
        self.found(column)?.number("s").filter(|&style| style != 0)
    }

    pub fn is_filled(&self, column: u16) -> bool {
        self.found(column)
            .is_some_and(|cell| cell.elements().next().is_some())
    }

    pub fn is_formula(&self, column: u16) -> bool {
        self.found(column)
            .is_some_and(|cell| cell.child("f").is_some())
    }

    pub fn put(&mut self, column: u16, value: Value, style: u32) -> Result<(), Error> {
        self.take(column)?;
        self.cells.insert(column, Cell::New(value, style));
        Ok(())
    }

    pub fn restyle(&mut self, column: u16, style: u32) {
        if let Some(Cell::Found(cell)) = self.cells.get_mut(&column) {
            cell.set("s", style);
        }
    }

    /// Removes a cell.
    pub fn take(&mut self, column: u16) -> Result<Option<Element>, Error> {
        let Some(Cell::Found(cell)) = self.cells.remove(&column) else {
            return Ok(None);
        };
        if let Some(formula) = cell.child("f") {
            self.has_lost_formula = true;
            if formula.get("ref").is_some_and(|cells| cells.contains(':')) {
                return Err(not_understood(
                    "a formula in our way that other cells share",
                ));
            }
        }
        Ok(Some(cell))
    }

    pub fn put_back(&mut self, column: u16, mut cell: Element) {
        cell.set(
            "r",
            Address {
                row: self.index,
                column,
            },
        );
        self.cells.insert(column, Cell::Found(cell));
    }

    /// A filter hides empty rows too.
    pub fn unhide(&mut self) {
        self.tag.iter_mut().for_each(|tag| tag.unset("hidden"));
    }

    /// LibreOffice recalculates only the formulas that have no saved result.
    pub fn forget_results(&mut self, is_needed: impl Fn(u16) -> bool) {
        for (&column, cell) in &mut self.cells {
            if let Cell::Found(cell) = cell
                && cell.child("f").is_some()
                && !is_needed(column)
            {
                cell.remove_where(|child| child.local_name() != "f");
                cell.unset("t");
                cell.unset("vm");
            }
        }
    }

    /// `p` is the prefix of the sheet's elements. Text is inline, which spares the shared strings.
    pub fn write(&self, out: &mut Vec<u8>, p: &str) -> io::Result<()> {
        let number = (self.index + 1).to_string();
        match &self.tag {
            Some(tag) => out.extend(tag.start_tag().as_bytes()),
            None => write!(out, r#"<{p}row r="{number}">"#)?,
        }
        for (&column, cell) in &self.cells {
            let address = Address {
                row: self.index,
                column,
            };
            match cell {
                Cell::Found(cell) => write!(out, "{cell}")?,
                Cell::New(Value::Blank, style) => {
                    write!(out, r#"<{p}c r="{address}" s="{style}"/>"#)?
                }
                Cell::New(Value::Number(number), style) => write!(
                    out,
                    r#"<{p}c r="{address}" s="{style}"><{p}v>{number}</{p}v></{p}c>"#
                )?,
                Cell::New(Value::Text(text), style) => {
                    let text = format!("<{p}is><{p}t>{}</{p}t></{p}is>", escape(text.as_ref()));
                    write!(
                        out,
                        r#"<{p}c r="{address}" s="{style}" t="inlineStr">{text}</{p}c>"#
                    )?;
                }
            }
        }
        write!(out, "</{p}row>")
    }
}
