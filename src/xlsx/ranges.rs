//! Finds and updates the plain range references that point at a sheet.
//!
//! These are the ranges of conditional formats, drop-down lists, hyperlinks, defined names (such as
//! the print area), charts, sparklines and pivot tables. Cell formulas are not included.

use std::collections::BTreeSet;

use rust_xlsxwriter::utility::cell_range_absolute;

use super::error::Error;
use super::references::{Reference, references};
use super::{Area, Book, SheetXml};
use super::{Element, XmlPart};

/// Calls `change` on every plain range reference that points at the sheet, and replaces the range
/// with the result.
pub(crate) fn update_all(
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    change: impl FnMut(Area) -> Area,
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
        if references(&name.text()).iter().all(is_bare) {
            updater.update_text(name, false);
        }
    }
    for part in book.parts.names() {
        let folder = part.rsplit('/').nth(1);
        if matches!(folder, Some("charts" | "pivotCache"))
            && part.ends_with(".xml")
            && !part.contains("Records")
        {
            let mut xml_part = XmlPart::open(&mut book.parts, &part)?;
            updater.update_chart_or_pivot(&mut xml_part.root);
            xml_part.save(&mut book.parts)?;
        }
    }
    Ok(())
}

/// Returns every plain range reference that points at the sheet.
pub(crate) fn all(book: &mut Book, sheet_xml: &mut SheetXml) -> Result<Vec<Area>, Error> {
    let mut areas: Vec<Area> = Vec::new();
    update_all(book, sheet_xml, |area| {
        areas.push(area);
        area
    })?;
    Ok(areas)
}

/// Sets the range of the sheet's AutoFilter, and of the hidden defined name that Excel keeps for
/// it.
pub(crate) fn set_filter(book: &mut Book, sheet_xml: &mut SheetXml, new: Area) {
    if let Some(filter) = sheet_xml.settings.0.child_mut("autoFilter") {
        filter.set("ref", new);
    }
    let change = |old: Area| if old.first == new.first { new } else { old };
    let mut updater = RangeUpdater {
        tab: sheet_xml.tab.to_lowercase(),
        change,
    };
    let names = book.workbook.root.child_mut("definedNames");
    for name in names.into_iter().flat_map(Element::elements_mut) {
        if is_filter_name(name) {
            updater.update_text(name, false);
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

impl<F: FnMut(Area) -> Area> RangeUpdater<F> {
    /// Updates the references in a sheet's XML. `is_the_tab` says whether that is the target sheet,
    /// in which case a range without a sheet name points at the target too.
    fn update_sheet(&mut self, element: &mut Element, is_the_tab: bool) {
        match element.local_name() {
            // Only a sparkline's data range is updated. The cell that displays it must stay one
            // cell.
            "sparkline" => return self.update_chart_or_pivot(element),
            "conditionalFormatting" | "dataValidation" if is_the_tab => {
                self.update_attribute(element, "sqref")
            }
            "hyperlink" if is_the_tab => self.update_attribute(element, "ref"),
            // Newer kinds of rule store their range in a child element, and not in an attribute.
            "sqref" if is_the_tab => self.update_text(element, true),
            _ => {}
        }
        for child in element.elements_mut() {
            self.update_sheet(child, is_the_tab);
        }
    }

    fn update_chart_or_pivot(&mut self, element: &mut Element) {
        let names_the_tab = element
            .get("sheet")
            .is_some_and(|tab| tab.to_lowercase() == self.tab);
        match element.local_name() {
            "f" => self.update_text(element, false),
            "worksheetSource" if names_the_tab => self.update_attribute(element, "ref"),
            _ => {}
        }
        for child in element.elements_mut() {
            self.update_chart_or_pivot(child);
        }
    }

    fn update_attribute(&mut self, element: &mut Element, name: &str) {
        if let Some(text) = element
            .get(name)
            .and_then(|text| self.updated_text(&text, true))
        {
            element.set(name, text);
        }
    }

    fn update_text(&mut self, element: &mut Element, is_on_the_tab: bool) {
        if let Some(text) = self.updated_text(&element.text(), is_on_the_tab) {
            element.set_text(&text);
        }
    }

    /// Applies `change` to each reference in `old` that points at the target sheet. Returns the new
    /// text, or `None` if nothing changed.
    fn updated_text(&mut self, old: &str, is_on_the_tab: bool) -> Option<String> {
        let mut new = old.to_owned();
        for reference in references(old).into_iter().rev() {
            let Reference::Cells { tab, area, span } = reference else {
                continue;
            };
            if !tab.map_or(is_on_the_tab, |tab| tab == self.tab) {
                continue;
            }
            let changed @ Area { first, last } = (self.change)(area);
            if changed != area && old[span.clone()].contains('$') {
                new.replace_range(
                    span,
                    &cell_range_absolute(first.row, first.column, last.row, last.column),
                );
            } else if changed != area {
                new.replace_range(span, &changed.to_string());
            }
        }
        (new != old).then_some(new)
    }
}
