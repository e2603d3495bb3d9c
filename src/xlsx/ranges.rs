//! Finds and updates the references that point at a sheet.
//!
//! A *plain range* is a reference outside any formula: the range of a conditional format, a
//! drop-down list, a hyperlink, a defined name (such as the print area), a chart, a sparkline or a
//! pivot table.

use std::collections::{BTreeMap, BTreeSet};

use super::error::Error;
use super::references::{Reference, references, rewritten};
use super::{Address, Area, Book, Element, SheetXml, XmlPart};

/// What a reference is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RangeUse {
    /// The cells to which a conditional format or a drop-down list applies.
    Rule,
    /// The cells that act as a hyperlink.
    Link,
    /// The cells of a defined name, or the data of a chart, a sparkline or a pivot table.
    Data,
    /// The cells that a formula reads. This is the only use that is not a plain range.
    Formula,
}

/// Calls `change` on every reference that points at the sheet, except those in the formulas of
/// cells, and replaces the range with the result. If that is `None`, the reference becomes `#REF!`.
pub(crate) fn update_all(
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    change: impl FnMut(Area, RangeUse) -> Option<Area>,
) -> Result<(), Error> {
    let mut updater = RangeUpdater {
        tab: sheet_xml.tab.to_lowercase(),
        change,
    };
    updater.update_sheet(&mut sheet_xml.settings.0, true);
    for tab in book
        .worksheets()
        .iter()
        .filter(|tab| **tab != sheet_xml.tab)
    {
        let mut other = SheetXml::open(book, tab)?;
        let before = other.settings.0.clone();
        updater.update_sheet(&mut other.settings.0, false);
        if other.settings.0 != before {
            other.save(book, BTreeSet::new(), |_| Ok(()))?;
        }
    }
    let names = book.workbook.root.child_mut("definedNames");
    for name in names.into_iter().flat_map(Element::elements_mut) {
        let is_bare = |reference: &Reference| matches!(reference, Reference::Cells { .. });
        let is_plain = references(&name.text()).iter().all(is_bare);
        let usage = if is_plain {
            RangeUse::Data
        } else {
            RangeUse::Formula
        };
        updater.update_text(name, false, usage);
    }
    for part in book.parts.names() {
        let folder = part.rsplit('/').nth(1);
        if matches!(folder, Some("charts" | "pivotCache" | "tables"))
            && part.ends_with(".xml")
            && !part.contains("Records")
        {
            let mut xml_part = XmlPart::open(&mut book.parts, &part)?;
            updater.update_data_source(&mut xml_part.root);
            xml_part.save(&mut book.parts)?;
        }
    }
    Ok(())
}

/// Works like [`update_all`] on the sheet `tab`, and also changes the formulas of all cells. A
/// spreadsheet program does the same when cells are moved.
pub(crate) fn update_with_formulas(
    book: &mut Book,
    tab: &str,
    change: impl Fn(Area, RangeUse) -> Option<Area>,
) -> Result<(), Error> {
    let mut sheet_xml = SheetXml::open(book, tab)?;
    update_all(book, &mut sheet_xml, &change)?;
    sheet_xml.save(book, BTreeSet::new(), |_| Ok(()))?;

    let mut updater = RangeUpdater {
        tab: tab.to_lowercase(),
        change,
    };
    for other in book.worksheets() {
        let sheet_xml = SheetXml::open(book, &other)?;
        let mut texts: BTreeMap<Address, String> = BTreeMap::new();
        for (&cell, formula) in &sheet_xml.formulas {
            if let Some(text) = updater.updated_text(&formula.text, other == tab, RangeUse::Formula)
            {
                texts.insert(cell, text);
            }
        }
        if !texts.is_empty() {
            sheet_xml.save(book, texts.keys().map(|cell| cell.row).collect(), |row| {
                for (cell, text) in texts.range(Address::whole_row(row.index)) {
                    row.set_formula_text(cell.column, text);
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Returns every plain range that points at the sheet.
pub(crate) fn all(book: &mut Book, sheet_xml: &mut SheetXml) -> Result<Vec<Area>, Error> {
    let mut areas: Vec<Area> = Vec::new();
    update_all(book, sheet_xml, |area, usage| {
        if usage != RangeUse::Formula {
            areas.push(area);
        }
        Some(area)
    })?;
    Ok(areas)
}

/// Sets the range of the sheet's AutoFilter, and of the hidden defined name that Excel keeps for
/// it.
pub(crate) fn set_filter(book: &mut Book, sheet_xml: &mut SheetXml, new: Area) {
    let old = sheet_xml.settings.filter().unwrap_or(new);
    if let Some(filter) = sheet_xml.settings.0.child_mut("autoFilter") {
        filter.set("ref", new);
        // The column of each of the filter's conditions is counted from the filter's left edge.
        let added = u32::from(old.first.column.saturating_sub(new.first.column));
        for condition in filter.elements_mut() {
            if let Some(column) = condition.number("colId") {
                condition.set("colId", column.saturating_add(added));
            }
        }
    }
    let change =
        |named: Area, _: RangeUse| Some(if named.first == old.first { new } else { named });
    let mut updater = RangeUpdater {
        tab: sheet_xml.tab.to_lowercase(),
        change,
    };
    let names = book.workbook.root.child_mut("definedNames");
    for name in names.into_iter().flat_map(Element::elements_mut) {
        if is_filter_name(name) {
            updater.update_text(name, false, RangeUse::Data);
        }
    }
}

/// Removes the sheet's AutoFilter, and the hidden defined name that Excel keeps for it.
pub(crate) fn remove_filter(book: &mut Book, sheet_xml: &mut SheetXml, filter: Area) {
    sheet_xml
        .settings
        .0
        .remove_where(|child| child.local_name() == "autoFilter");
    let tab = Some(sheet_xml.tab.to_lowercase());
    let is_the_filter = |reference: &Reference| match reference {
        Reference::Cells { tab: on, area, .. } => *on == tab && area.first == filter.first,
        _ => false,
    };
    if let Some(names) = book.workbook.root.child_mut("definedNames") {
        names.remove_where(|name| {
            is_filter_name(name) && references(&name.text()).iter().any(is_the_filter)
        });
    }
    let is_empty_list =
        |child: &Element| child.local_name() == "definedNames" && child.elements().next().is_none();
    book.workbook.root.remove_where(is_empty_list);
}

fn is_filter_name(name: &Element) -> bool {
    name.get("name").as_deref() == Some("_xlnm._FilterDatabase")
}

/// Walks XML, and applies `change` to each range reference that points at one sheet.
struct RangeUpdater<F> {
    /// The name of the sheet whose ranges are updated, in lower case.
    tab: String,
    change: F,
}

impl<F: FnMut(Area, RangeUse) -> Option<Area>> RangeUpdater<F> {
    /// Updates the references in a sheet's XML. `is_the_tab` says whether that is the target sheet,
    /// in which case a range without a sheet name points at the target too.
    fn update_sheet(&mut self, element: &mut Element, is_the_tab: bool) {
        match element.local_name() {
            // Only a sparkline's data range is updated. The cell that displays it must stay one
            // cell.
            "sparkline" => return self.update_data_source(element),
            "conditionalFormatting" | "dataValidation" if is_the_tab => {
                self.update_attribute(element, "sqref", RangeUse::Rule)
            }
            "hyperlink" if is_the_tab => self.update_attribute(element, "ref", RangeUse::Link),
            // Newer kinds of rule store their range in a child element, and not in an attribute.
            "sqref" if is_the_tab => self.update_text(element, true, RangeUse::Rule),
            "formula" | "formula1" | "formula2" | "f" => {
                self.update_text(element, is_the_tab, RangeUse::Formula)
            }
            _ => {}
        }
        for child in element.elements_mut() {
            self.update_sheet(child, is_the_tab);
        }
    }

    /// Updates the references in the XML of a chart, a sparkline, a pivot table or an Excel table.
    fn update_data_source(&mut self, element: &mut Element) {
        let names_the_tab = element
            .get("sheet")
            .is_some_and(|tab| tab.to_lowercase() == self.tab);
        match element.local_name() {
            "f" => self.update_text(element, false, RangeUse::Data),
            "calculatedColumnFormula" | "totalsRowFormula" => {
                self.update_text(element, false, RangeUse::Formula)
            }
            "worksheetSource" if names_the_tab => {
                self.update_attribute(element, "ref", RangeUse::Data)
            }
            _ => {}
        }
        for child in element.elements_mut() {
            self.update_data_source(child);
        }
    }

    fn update_attribute(&mut self, element: &mut Element, name: &str, usage: RangeUse) {
        if let Some(text) = element
            .get(name)
            .and_then(|text| self.updated_text(&text, true, usage))
        {
            element.set(name, text);
        }
    }

    fn update_text(&mut self, element: &mut Element, is_on_the_tab: bool, usage: RangeUse) {
        if let Some(text) = self.updated_text(&element.text(), is_on_the_tab, usage) {
            element.set_text(&text);
        }
    }

    /// Applies `change` to each reference in `old` that points at the target sheet. Returns the new
    /// text, or `None` if nothing changed.
    fn updated_text(&mut self, old: &str, is_on_the_tab: bool, usage: RangeUse) -> Option<String> {
        let mut new = old.to_owned();
        for reference in references(old).into_iter().rev() {
            let Reference::Cells { tab, area, span } = reference else {
                continue;
            };
            if !tab.map_or(is_on_the_tab, |tab| tab == self.tab) {
                continue;
            }
            match (self.change)(area, usage) {
                Some(changed) if changed == area => {}
                Some(changed) => new.replace_range(span.clone(), &rewritten(&old[span], changed)),
                None => new.replace_range(span, "#REF!"),
            }
        }
        (new != old).then_some(new)
    }
}
