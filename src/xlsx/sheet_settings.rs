//! Edits the XML of a sheet other than its rows: the used range, column widths and merged cells.

use super::error::Error;
use super::xml::Element;
use super::{Address, Area};

/// The order that the schema requires for the children of a `worksheet` element, up to `drawing`.
const CHILD_ORDER: &str = "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection \
    protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr \
    conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter \
    rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags drawing";
/// The file stores a column's width as the number of characters that fit, plus this padding.
const WIDTH_PADDING: f64 = 0.71;

/// The root element of a sheet's XML, with the rows taken out.
pub(crate) struct SheetSettings(pub Element);

impl SheetSettings {
    /// Returns the XML namespace prefix that the sheet's elements use, such as `x:`. It is usually
    /// empty.
    pub fn prefix(&self) -> &str {
        self.0.child("sheetData").unwrap_or(&self.0).prefix()
    }

    /// Returns the child element called `name`. A missing one is first inserted where the schema
    /// requires it.
    pub fn child_or_insert(&mut self, name: &str) -> Result<&mut Element, Error> {
        let earlier: Vec<&str> = CHILD_ORDER
            .split_whitespace()
            .take_while(|&other| other != name)
            .collect();
        self.0.child_or_insert_after(&earlier, name)
    }

    /// Extends the sheet's declared used range so that it runs from A1 to at least `cell`. Some
    /// programs ignore cells outside that range.
    pub fn extend_dimension(&mut self, cell: Address) {
        let Some(dimension) = self.0.child_mut("dimension") else {
            return;
        };
        let corner = Area::from(Address { row: 0, column: 0 });
        let last = area_of(dimension).map_or(cell, |area| area.last);
        dimension.set("ref", corner.extended_to(last).extended_to(cell));
    }

    /// Returns the `col` element that holds a column's width and default style, if there is one.
    pub fn column(&self, column: u16) -> Option<&Element> {
        self.0.items("cols").find(|columns| covers(columns, column))
    }

    /// Returns the style index that a whole column has, or `None` if it has the default style.
    pub fn column_style(&self, column: u16) -> Option<u32> {
        self.column(column)?
            .number("style")
            .filter(|&style| style != 0)
    }

    /// Widens a column to the given number of characters, unless it is about that wide already.
    pub fn widen(&mut self, column: u16, characters: u32) -> Result<(), Error> {
        let width = |columns: &Element| columns.get("width")?.parse::<f64>().ok();
        match self.column(column).and_then(width) {
            Some(width) if width >= f64::from(characters) - 1.0 => Ok(()),
            _ => self.set_width(column, characters),
        }
    }

    /// Sets a column's width in characters. If one `col` element covers this column and others, it
    /// is split so that the others keep their width.
    pub fn set_width(&mut self, column: u16, characters: u32) -> Result<(), Error> {
        let list = self.child_or_insert("cols")?;
        let mut elements = list.take_elements();
        let old = match elements.iter().position(|columns| covers(columns, column)) {
            Some(position) => elements.remove(position),
            None => list.parse_child("<col/>")?,
        };
        let own = u32::from(column) + 1;
        let (min, max) = (
            old.number("min").unwrap_or(own),
            old.number("max").unwrap_or(own),
        );
        for (first, last) in [(min, own - 1), (own, own), (own + 1, max)] {
            let mut piece = old.clone();
            piece.set("min", first);
            piece.set("max", last);
            if (first, last) == (own, own) {
                piece.set("width", f64::from(characters) + WIDTH_PADDING);
                piece.set("customWidth", 1);
            }
            if first <= last {
                elements.push(piece);
            }
        }
        elements.sort_by_key(|columns| columns.number("min"));
        for columns in elements {
            list.push(columns);
        }
        Ok(())
    }

    /// Returns the range of the sheet's AutoFilter, if it has one.
    pub fn filter(&self) -> Option<Area> {
        area_of(self.0.child("autoFilter")?)
    }

    pub fn merges(&self) -> Vec<Area> {
        self.0.items("mergeCells").filter_map(area_of).collect()
    }

    pub fn set_merges(&mut self, merges: &[Area]) -> Result<(), Error> {
        self.0
            .remove_where(|child| child.local_name() == "mergeCells");
        for area in merges {
            let list = self.child_or_insert("mergeCells")?;
            list.push_xml(&format!(r#"<mergeCell ref="{area}"/>"#))?;
            list.update_count();
        }
        Ok(())
    }
}

/// Returns the range in an element's `ref` attribute.
pub(crate) fn area_of(element: &Element) -> Option<Area> {
    Area::parse(&element.get("ref")?)
}

fn covers(columns: &Element, column: u16) -> bool {
    let own = Some(u32::from(column) + 1);
    columns.number("min") <= own && own <= columns.number("max")
}
