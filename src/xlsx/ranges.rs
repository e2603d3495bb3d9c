//! Moves the references that point at a sheet, wherever in the workbook they are.
//!
//! Inserted rows, ranges that grow and figures that move all go through [`move_references`].

use std::collections::BTreeSet;

use super::error::Error;
use super::references::{CellReference, Reference, cell_references, references, with_addresses};
use super::relationships::Relationships;
use super::{Address, Area, Book, Element, SheetXml, XmlPart};

/// The kinds of part that belong to one sheet, and say which of its cells they occupy.
const PARTS_OF_A_SHEET: [&str; 4] = ["table", "pivotTable", "comments", "threadedComment"];

/// What a reference is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RangeUse {
    /// The cells that something occupies, such as a merge, a comment, a filter or an Excel table.
    Place,
    /// The cells to which a conditional format or a drop-down list applies.
    Rule,
    /// The cells that act as a hyperlink, or that a hyperlink leads to.
    Link,
    /// The cells of a defined name, or the data of a chart, a sparkline or a pivot table.
    Data,
    /// The cells that a formula reads.
    Formula,
    /// The cells that a filled-down formula reads, if they end in another row for each copy of the
    /// formula. An example is the running total `SUM(G$2:G9)`.
    RunningFormula,
}

/// Replaces every reference to the sheet `sheet_xml` with the range that `change` returns for it. If
/// that is `None`, the reference becomes `#REF!`. Returns the formulas that were broken in that way,
/// each as it was before, such as `Mine!A1 (=Stats!C50)`.
pub(crate) fn move_references(
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    change: impl FnMut(Area, RangeUse) -> Option<Area>,
) -> Result<Vec<String>, Error> {
    let mut mover = ReferenceMover::new(sheet_xml, change);
    mover.move_on_sheet(book, sheet_xml)?;
    for tab in book
        .worksheets()
        .iter()
        .filter(|tab| **tab != sheet_xml.tab)
    {
        let mut other = SheetXml::open(book, tab)?;
        if mover.move_on_sheet(book, &mut other)? {
            other.save(book, BTreeSet::new(), |_| Ok(()))?;
        }
    }
    let names = book.workbook.root.child_mut("definedNames");
    for name in names.into_iter().flat_map(Element::elements_mut) {
        let is_range = |reference: &Reference| matches!(reference, Reference::Cells(_));
        let is_plain = references(&name.text()).iter().all(is_range);
        let usage = if is_plain {
            RangeUse::Data
        } else {
            RangeUse::Formula
        };
        mover.move_in_text(name, false, usage);
    }
    for part in book.parts.names() {
        let is_source = matches!(part.rsplit('/').nth(1), Some("charts" | "pivotCache"));
        if is_source && part.ends_with(".xml") && !part.contains("Records") {
            let mut xml_part = XmlPart::open(&mut book.parts, &part)?;
            mover.move_in_element(&mut xml_part.root, false, true);
            xml_part.save(&mut book.parts)?;
        }
    }
    Ok(mover.broken_formulas)
}

/// Returns the ranges on the sheet that a chart, a defined name or the like takes its data from.
pub(crate) fn data_sources(book: &mut Book, sheet_xml: &mut SheetXml) -> Result<Vec<Area>, Error> {
    let mut areas: Vec<Area> = Vec::new();
    move_references(book, sheet_xml, |area, usage| {
        areas.extend((usage == RangeUse::Data).then_some(area));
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
    let mut mover = ReferenceMover::new(sheet_xml, change);
    let names = book.workbook.root.child_mut("definedNames");
    for name in names.into_iter().flat_map(Element::elements_mut) {
        if is_filter_name(name) {
            mover.move_in_text(name, false, RangeUse::Data);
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
    let is_the_filter = |cells: CellReference| cells.tab == tab && cells.area.first == filter.first;
    if let Some(names) = book.workbook.root.child_mut("definedNames") {
        names.remove_where(|name| {
            is_filter_name(name) && cell_references(&name.text()).any(&is_the_filter)
        });
    }
    let is_empty_list =
        |child: &Element| child.local_name() == "definedNames" && child.elements().next().is_none();
    book.workbook.root.remove_where(is_empty_list);
}

fn is_filter_name(name: &Element) -> bool {
    name.get("name").as_deref() == Some("_xlnm._FilterDatabase")
}

/// Walks XML and formulas, and applies `change` to each reference that points at one sheet.
struct ReferenceMover<F> {
    /// The name of that sheet, in lower case.
    tab: String,
    change: F,
    /// The formulas in which a reference has become `#REF!`, each with its cell and its old text.
    broken_formulas: Vec<String>,
}

impl<F: FnMut(Area, RangeUse) -> Option<Area>> ReferenceMover<F> {
    fn new(target: &SheetXml, change: F) -> Self {
        Self {
            tab: target.tab.to_lowercase(),
            change,
            broken_formulas: Vec::new(),
        }
    }

    /// Moves the references in one sheet's formulas, settings and parts. Returns whether the sheet
    /// has changed, and must be saved.
    fn move_on_sheet(&mut self, book: &mut Book, sheet_xml: &mut SheetXml) -> Result<bool, Error> {
        let is_target = sheet_xml.tab.to_lowercase() == self.tab;
        let relationships = Relationships::of(&mut book.parts, &sheet_xml.part)?;
        for part in PARTS_OF_A_SHEET
            .iter()
            .flat_map(|kind| relationships.parts_of_kind(kind))
        {
            let mut xml_part = XmlPart::open(&mut book.parts, &part)?;
            self.move_in_element(&mut xml_part.root, is_target, false);
            xml_part.save(&mut book.parts)?;
        }
        let before: Element = sheet_xml.settings.0.clone();
        self.move_in_element(&mut sheet_xml.settings.0, is_target, false);

        let mut texts: Vec<(Address, String)> = Vec::new();
        for (&cell, formula) in &sheet_xml.formulas {
            let (old, is_filled_down) = (&formula.text, || sheet_xml.is_filled_down(cell));
            if let Some(new) = self.moved(old, is_target, RangeUse::Formula, is_filled_down) {
                if new.matches("#REF!").count() > old.matches("#REF!").count() {
                    self.broken_formulas
                        .push(format!("{}!{cell} (={old})", sheet_xml.tab));
                }
                texts.push((cell, new));
            }
        }
        let is_changed = !texts.is_empty() || sheet_xml.settings.0 != before;
        for (cell, text) in texts {
            sheet_xml.set_formula_text(cell, text);
        }
        Ok(is_changed)
    }

    /// Moves the references in `element` and in everything inside it. `is_target` says whether a
    /// range without a sheet's name is on the sheet whose references move. `is_data` says whether
    /// the element is part of a chart, a sparkline or a pivot table's source.
    fn move_in_element(&mut self, element: &mut Element, is_target: bool, is_data: bool) {
        let names_target = element
            .get("sheet")
            .is_some_and(|tab| tab.to_lowercase() == self.tab);
        let is_data = is_data || element.local_name() == "sparkline";
        match element.local_name() {
            // The selected cell and the scroll position stay where they are.
            "sheetViews" => return,
            "conditionalFormatting" | "dataValidation" => {
                self.move_in_attribute(element, "sqref", is_target, RangeUse::Rule);
            }
            "hyperlink" => {
                self.move_in_attribute(element, "ref", is_target, RangeUse::Link);
                if element.relationship_id().is_none() {
                    self.move_in_attribute(element, "location", is_target, RangeUse::Link);
                }
            }
            // This is a limit of a data bar, a colour scale or an icon set.
            "cfvo" => self.move_in_attribute(element, "val", is_target, RangeUse::Formula),
            "worksheetSource" => {
                self.move_in_attribute(element, "ref", names_target, RangeUse::Data)
            }
            // Sparklines and newer kinds of rule store their cells in an element of this name.
            "sqref" if is_data => self.move_in_text(element, is_target, RangeUse::Place),
            "sqref" => self.move_in_text(element, is_target, RangeUse::Rule),
            "f" if is_data => self.move_in_text(element, false, RangeUse::Data),
            "f"
            | "formula"
            | "formula1"
            | "formula2"
            | "calculatedColumnFormula"
            | "totalsRowFormula" => {
                self.move_in_text(element, is_target, RangeUse::Formula);
            }
            _ => {
                self.move_in_attribute(element, "ref", is_target, RangeUse::Place);
                self.move_in_attribute(element, "sqref", is_target, RangeUse::Place);
            }
        }
        for child in element.elements_mut() {
            self.move_in_element(child, is_target, is_data);
        }
    }

    fn move_in_attribute(
        &mut self,
        element: &mut Element,
        name: &str,
        is_target: bool,
        usage: RangeUse,
    ) {
        if let Some(old) = element.get(name)
            && let Some(new) = self.moved(&old, is_target, usage, || false)
        {
            element.set(name, new);
        }
    }

    fn move_in_text(&mut self, element: &mut Element, is_target: bool, usage: RangeUse) {
        // The formula of an Excel table's column stands for a copy in each row.
        let is_filled_down = element.local_name() == "calculatedColumnFormula";
        if let Some(new) = self.moved(&element.text(), is_target, usage, || is_filled_down) {
            element.set_text(&new);
        }
    }

    /// Returns the text `old` with its references moved, or `None` if none of them moves. The slow
    /// test `is_filled_down` is made only for a reference that would move.
    fn moved(
        &mut self,
        old: &str,
        is_target: bool,
        usage: RangeUse,
        is_filled_down: impl Fn() -> bool,
    ) -> Option<String> {
        let new: String = with_addresses(old, |cells| {
            if !cells.tab.as_ref().map_or(is_target, |tab| *tab == self.tab) {
                return None;
            }
            let mut area: Option<Area> = (self.change)(cells.area, usage);
            if area != Some(cells.area) && cells.has_relative_end() && is_filled_down() {
                area = (self.change)(cells.area, RangeUse::RunningFormula);
            }
            match area {
                Some(area) if area == cells.area => None,
                Some(area) => Some(cells.address_of(cells.area.moved_to(area))),
                None => Some("#REF!".to_owned()),
            }
        });
        (new != old).then_some(new)
    }
}
