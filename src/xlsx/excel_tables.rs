//! Reads and edits Excel tables: the ranges with named columns that Format as Table creates.
//!
//! Excel reports damage and deletes a table if it overlaps a merge, a filter or another table, or
//! if a header cell differs from its column's name. The caller must prevent both.

use quick_xml::escape::escape;

use super::error::{Error, unsupported};
use super::relationships::Relationships;
use super::sheet_settings::area_of;
use super::{Address, Area, Book, Element, Formula, SheetXml, XmlPart};

pub(crate) struct ExcelTable {
    xml_part: XmlPart,
    /// The table's whole range, including its header row and its totals row.
    pub area: Area,
}

impl ExcelTable {
    pub fn all_on(book: &mut Book, tab: &str) -> Result<Vec<Self>, Error> {
        let sheet = book.part_of(tab)?;
        let mut tables: Vec<Self> = Vec::new();
        for part in Relationships::of(&mut book.parts, &sheet)?.parts_of_kind("table") {
            let xml_part = XmlPart::open(&mut book.parts, &part)?;
            let area =
                area_of(&xml_part.root).ok_or_else(|| unsupported("a table without cells"))?;
            tables.push(Self { xml_part, area });
        }
        Ok(tables)
    }

    pub fn name(&self) -> String {
        self.xml_part.root.get("displayName").unwrap_or_default()
    }

    pub fn header(&self) -> Option<Area> {
        let has_header = self.xml_part.root.number("headerRowCount") != Some(0);
        has_header.then(|| self.area.row(self.area.first.row))
    }

    pub fn totals(&self) -> Option<Area> {
        let has_totals = self.xml_part.root.number("totalsRowCount") == Some(1);
        has_totals.then(|| self.area.row(self.area.last.row))
    }

    /// Returns the table's range without its totals row. The header row is included.
    pub fn body(&self) -> Area {
        let totals = i32::from(self.totals().is_some());
        self.area.first.to(self.area.last.offset(-totals, 0))
    }

    fn columns(&self) -> impl Iterator<Item = &Element> {
        self.xml_part.root.items("tableColumns")
    }

    pub fn has_column(&self, name: &str) -> bool {
        let mut names = self.columns().filter_map(|column| column.get("name"));
        names.any(|other| other.to_lowercase() == name.to_lowercase())
    }

    /// Returns the formula that Excel fills into every row of a calculated column, as it reads in
    /// the first row under the header. Returns `None` for any other column.
    pub fn calculated_formula(&self, column: u16) -> Option<Formula> {
        let position = column.checked_sub(self.area.first.column)?;
        let formula = self
            .columns()
            .nth(position.into())?
            .child("calculatedColumnFormula")?;
        let cell = Address {
            column,
            ..self.area.first.below(1)
        };
        Some(Formula {
            text: formula.text(),
            array: formula.is_true("array").then_some(cell.into()),
        })
    }

    /// Adds a column at the right of the table. The caller must write `name` into its header cell.
    pub fn add_column(&mut self, name: &str) -> Result<(), Error> {
        let list = self.xml_part.root.child_mut("tableColumns");
        let list = list.ok_or_else(|| unsupported("a table without columns"))?;
        let (id, name) = (list.next_number("id"), escape(name));
        list.push_xml(&format!(r#"<tableColumn id="{id}" name="{name}"/>"#))?;
        list.update_count();
        self.area.last.column += 1;
        Ok(())
    }

    /// Writes the table's definition back with its current [`Self::area`]. This also removes
    /// Excel's mark for a table that has no data rows yet.
    pub fn save(mut self, book: &mut Book) -> Result<(), Error> {
        let body = self.body();
        let root = &mut self.xml_part.root;
        root.set("ref", self.area);
        root.unset("insertRow");
        root.unset("insertRowShift");
        if let Some(filter) = root.child_mut("autoFilter") {
            filter.set("ref", body);
        }
        self.xml_part.save(&mut book.parts)
    }

    /// Removes the table's definition and leaves its cells as an ordinary range. The caller must
    /// first check that no formula uses the table's name.
    pub fn convert_to_range(self, book: &mut Book, sheet_xml: &mut SheetXml) -> Result<(), Error> {
        let mut relationships = Relationships::of(&mut book.parts, &sheet_xml.part)?;
        let id = relationships.id_of(&self.xml_part.part);
        if let Some(list) = sheet_xml.settings.0.child_mut("tableParts") {
            list.remove_where(|item| item.relationship_id() == id);
            list.update_count();
        }
        let is_empty_list = |child: &Element| {
            child.local_name() == "tableParts" && child.elements().next().is_none()
        };
        sheet_xml.settings.0.remove_where(is_empty_list);
        relationships.remove_id(&id.unwrap_or_default());
        book.remove_part(&self.xml_part.part);
        relationships.save(&mut book.parts)
    }
}
