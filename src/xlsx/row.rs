//! Edits the cells of one row of a sheet, and writes the row back as XML.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::address::write_column_letters;
use super::error::{Error, unsupported};
use super::xml::Element;
use super::{Address, Formula, Value};

pub(crate) struct Row {
    pub index: u32,
    /// The `row` element with its attributes, such as the height, but without its cells or its row
    /// number.
    element: Element,
    cells: BTreeMap<u16, RowCell>,
    /// The formula (`f`) elements of the cells that were removed or overwritten in this row.
    pub(super) removed_formulas: Vec<Element>,
}

/// A cell in a row that is being edited.
enum RowCell {
    /// A cell that came from the file, kept as XML so that nothing about it is lost.
    Existing(Element),
    /// A cell that we wrote, with its value and the index of its style.
    New(Value, u32),
}

impl Row {
    pub fn new(index: u32) -> Self {
        Self {
            index,
            element: Element::default(),
            cells: BTreeMap::new(),
            removed_formulas: Vec::new(),
        }
    }

    /// Parses a `row` element. The file format lets a cell omit its address, meaning the next
    /// column. Such a cell is given an explicit address here.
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
                .ok_or_else(|| unsupported("a cell out of place"))?
                .column;
            row.put_element(column, cell);
            next = u32::from(column) + 1;
        }
        tag.unset("r");
        tag.unset("spans");
        row.element = tag;
        Ok(row)
    }

    fn existing(&self, column: u16) -> Option<&Element> {
        match self.cells.get(&column)? {
            RowCell::Existing(cell) => Some(cell),
            RowCell::New(..) => None,
        }
    }

    /// Returns the style index that the cell has in the file, or `None` if it has the default
    /// style.
    pub fn style(&self, column: u16) -> Option<u32> {
        self.existing(column)?
            .number("s")
            .filter(|&style| style != 0)
    }

    /// Returns the style index that the cell is displayed with, because of its own format or its
    /// row's. Returns `None` if the cell is displayed with its column's style.
    pub fn displayed_style(&self, column: u16) -> Option<u32> {
        match self.existing(column) {
            Some(cell) => Some(cell.number("s").unwrap_or(0)),
            None if self.element.is_true("customFormat") => self.element.number("s"),
            None => None,
        }
    }

    fn existing_mut(&mut self, column: u16) -> Option<&mut Element> {
        match self.cells.get_mut(&column)? {
            RowCell::Existing(cell) => Some(cell),
            RowCell::New(..) => None,
        }
    }

    /// Returns whether the file has a value or a formula in the cell.
    pub fn is_filled(&self, column: u16) -> bool {
        self.existing(column)
            .is_some_and(|cell| cell.elements().next().is_some())
    }

    pub fn is_formula(&self, column: u16) -> bool {
        self.existing(column)
            .is_some_and(|cell| cell.child("f").is_some())
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = (Address, &Element)> {
        self.cells
            .keys()
            .filter_map(|&column| Some((self.address(column), self.existing(column)?.child("f")?)))
    }

    pub fn address(&self, column: u16) -> Address {
        Address {
            row: self.index,
            column,
        }
    }

    pub fn put(&mut self, column: u16, value: Value, style: u32) {
        self.take(column);
        self.cells.insert(column, RowCell::New(value, style));
    }

    /// Writes a formula into a column. `cell` is the XML of another cell, whose formatting is
    /// reused.
    pub fn put_formula(
        &mut self,
        column: u16,
        mut cell: Element,
        formula: &Formula,
    ) -> Result<(), Error> {
        let array = formula
            .array
            .map(|_| format!(r#" t="array" ref="{}""#, self.address(column)));
        cell.take_elements();
        cell.push_xml(&format!(
            "<f{}>{}</f>",
            array.unwrap_or_default(),
            escape(&formula.text)
        ))?;
        self.put_element(column, cell);
        self.clear_result(column);
        Ok(())
    }

    pub fn set_style(&mut self, column: u16, style: u32) {
        match self.existing_mut(column) {
            Some(cell) if style == 0 => cell.unset("s"),
            Some(cell) => cell.set("s", style),
            None => {}
        }
    }

    /// Removes a cell from the row, and returns its XML if it came from the file.
    pub fn take(&mut self, column: u16) -> Option<Element> {
        let RowCell::Existing(cell) = self.cells.remove(&column)? else {
            return None;
        };
        self.removed_formulas.extend(cell.child("f").cloned());
        Some(cell)
    }

    /// Inserts the XML of a cell at a column, and sets its address to match.
    fn put_element(&mut self, column: u16, mut cell: Element) {
        cell.set("r", self.address(column));
        self.cells.insert(column, RowCell::Existing(cell));
    }

    /// Makes the row visible. A filter may have hidden it while it was still empty.
    pub fn unhide(&mut self) {
        self.element.unset("hidden");
    }

    /// Returns the height in points that was set by hand, or `None` if the row fits its contents.
    pub fn custom_height(&self) -> Option<String> {
        self.element
            .get("ht")
            .filter(|_| self.element.is_true("customHeight"))
    }

    pub fn set_height(&mut self, points: &str) {
        self.element.set("ht", points);
        self.element.set("customHeight", 1);
    }

    /// Makes the row at least this many points high.
    pub fn ensure_height(&mut self, points: u32) {
        let height = self
            .element
            .get("ht")
            .and_then(|height| height.parse::<f64>().ok());
        if height.is_none_or(|height| height < points.into()) {
            self.set_height(&points.to_string());
        }
    }

    /// Removes the saved result of the cell's formula, so that spreadsheet programs recalculate it.
    pub fn clear_result(&mut self, column: u16) {
        if let Some(cell) = self
            .existing_mut(column)
            .filter(|cell| cell.child("f").is_some())
        {
            cell.remove_where(|child| child.local_name() != "f");
            cell.unset("t");
            cell.unset("vm");
        }
    }

    /// Sets the saved result of the cell's formula, and keeps the formula.
    pub fn set_result(&mut self, column: u16, result: &Value) -> Result<(), Error> {
        self.clear_result(column);
        match (self.existing_mut(column), result) {
            (Some(cell), Value::Number(number)) => cell.push_xml(&format!("<v>{number}</v>")),
            (Some(cell), Value::Text(text)) => {
                cell.set("t", "str");
                cell.push_xml(&format!("<v>{}</v>", escape(text.as_ref())))
            }
            _ => Ok(()),
        }
    }

    /// Marks the cell's formula as one that the next calculation must compute.
    pub(super) fn mark_outdated(&mut self, column: u16) {
        if let Some(formula) = self.formula_mut(column) {
            formula.set("ca", 1);
        }
    }

    /// Replaces the cell's formula, and keeps its saved result. A formula that the cell shared with
    /// others becomes its own.
    pub(super) fn set_formula(&mut self, column: u16, new: &Formula) {
        let Some(formula) = self.formula_mut(column) else {
            return;
        };
        let old = formula.clone();
        formula.set_text(&new.text);
        if old.get("si").is_some() {
            for attribute in ["t", "si", "ref"] {
                formula.unset(attribute);
            }
            self.removed_formulas.push(old);
        } else if let Some(area) = new.array {
            formula.set("ref", area);
        }
    }

    /// Gives the row, and each of its cells, the address of the row `index`.
    pub(super) fn move_to(&mut self, index: u32) {
        self.index = index;
        for (&column, cell) in &mut self.cells {
            if let RowCell::Existing(cell) = cell {
                cell.set("r", Address { row: index, column });
            }
        }
    }

    pub(super) fn has_values(&self) -> bool {
        self.cells.keys().any(|&column| self.is_filled(column))
    }

    fn formula_mut(&mut self, column: u16) -> Option<&mut Element> {
        self.existing_mut(column)?.child_mut("f")
    }

    /// Returns the id of the shared formula that the cell uses, if it uses one.
    pub(super) fn shared_formula_id(&self, column: u16) -> Option<String> {
        self.existing(column)?.child("f")?.get("si")
    }

    /// Appends the row's XML to `xml`. `prefix` is the namespace prefix of the sheet's elements.
    ///
    /// Text is written inline, so the shared string table need not change. New cells are joined
    /// from string pieces, because a `write!` for each cell makes a long save a sixth slower.
    pub(super) fn write(&self, prefix: &str, xml: &mut String) -> fmt::Result {
        let (row, mut digits) = ((self.index + 1).to_string(), itoa::Buffer::new());
        write!(
            xml,
            r#"<{prefix}row r="{row}"{}>"#,
            self.element.attribute_text()
        )?;
        for (&column, cell) in &self.cells {
            let (value, style) = match cell {
                RowCell::Existing(cell) => {
                    write!(xml, "{cell}")?;
                    continue;
                }
                RowCell::New(value, style) => (value, *style),
            };
            xml.extend(["<", prefix, "c r=\""]);
            write_column_letters(xml, column)?;
            xml.extend([&row, "\" s=\"", digits.format(style), "\""]);
            match value {
                Value::Blank => xml.push_str("/>"),
                Value::Number(number) if *number == f64::from(*number as u32) => {
                    let whole = digits.format(*number as u32);
                    xml.extend([
                        "><", prefix, "v>", whole, "</", prefix, "v></", prefix, "c>",
                    ]);
                }
                Value::Number(number) => {
                    write!(xml, "><{prefix}v>{number}</{prefix}v></{prefix}c>")?
                }
                Value::Text(text) => {
                    xml.extend([
                        " t=\"inlineStr\"><",
                        prefix,
                        "is><",
                        prefix,
                        "t>",
                        &escape(text.as_ref()),
                    ]);
                    xml.extend(["</", prefix, "t></", prefix, "is></", prefix, "c>"]);
                }
            }
        }
        write!(xml, "</{prefix}row>")
    }
}
