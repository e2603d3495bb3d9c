//! Makes the owner's formulas over our sheets show current values when the file is next opened.
//! Excel obeys a flag. LibreOffice ignores it, and recalculates only what has no saved result.

use std::collections::BTreeSet;

use memchr::memmem;
use quick_xml::escape::unescape;

use super::Area;
use super::book::Book;
use super::error::Error;
use super::grid::Grid;
use super::links::Links;
use super::xml::Document;

/// What comes before `calcPr` in a workbook.
const BEFORE_CALCULATION: [&str; 4] = [
    "sheets",
    "functionGroups",
    "externalReferences",
    "definedNames",
];

/// The formulas of the owner's sheets and names, in lower case.
pub(crate) struct Formulas(Vec<Source>);

/// A sheet or a defined name.
struct Source {
    /// How a formula would refer to it.
    handles: Vec<String>,
    formulas: String,
    part: Option<String>,
    is_ours: bool,
}

impl Formulas {
    pub fn gather(book: &mut Book, our_tabs: &[&str]) -> Result<Self, Error> {
        let worksheets = book.links.parts_of_kind("worksheet");
        let mut sources: Vec<Source> = Vec::new();
        for (tab, part) in book
            .sheets()
            .into_iter()
            .filter(|(_, part)| worksheets.contains(part))
        {
            let name = tab.to_lowercase().replace('\'', "''");
            let mut handles = vec![format!("{name}!"), format!("{name}'!"), format!("{name}:")];
            for table in Links::of(&mut book.parts, &part)?.parts_of_kind("table") {
                let name = Document::open(&mut book.parts, &table)?
                    .root
                    .get("displayName");
                handles.extend(name.map(|name| name.to_lowercase()));
            }
            let is_ours = our_tabs.contains(&tab.as_str());
            let formulas = if is_ours {
                String::new()
            } else {
                formulas_in(&book.parts.text(&part)?)
            };
            sources.push(Source {
                handles,
                formulas,
                part: Some(part),
                is_ours,
            });
        }
        for name in book.workbook.root.items("definedNames") {
            let handle = name.get("name").unwrap_or_default().to_lowercase();
            sources.push(Source {
                handles: vec![handle],
                formulas: name.text().to_lowercase(),
                part: None,
                is_ours: false,
            });
        }
        Ok(Self(sources))
    }

    /// Whether a formula might name one of these cells by its address.
    pub fn mention(&self, tab: &str, cells: Area, own_formulas: &str) -> bool {
        let tab = tab.to_lowercase().replace('\'', "''");
        // The hidden name of a filter follows its table.
        let is_watching = |source: &&Source| {
            source.formulas.contains(&tab) && !source.handles[0].starts_with("_xlnm.")
        };
        let mut texts = self
            .0
            .iter()
            .filter(is_watching)
            .map(|source| source.formulas.as_str())
            .chain([own_formulas]);
        texts.any(|text| {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '$');
            words.any(|word| Area::parse(word).is_some_and(|cell| cells.contains(cell.first)))
        })
    }

    /// Drops the saved results on every sheet of the owner's that depends on ours, however
    /// indirectly.
    pub fn refresh(self, book: &mut Book) -> Result<(), Error> {
        let (mut changed, mut others): (Vec<Source>, Vec<Source>) =
            self.0.into_iter().partition(|source| source.is_ours);
        while let Some(position) = others.iter().position(|source| source.depends_on(&changed)) {
            changed.push(others.remove(position));
        }
        for part in changed
            .iter()
            .filter(|source| !source.is_ours)
            .filter_map(|source| source.part.as_ref())
        {
            Grid::open(book, part)?.save(book, BTreeSet::new(), |row| {
                row.forget_results(|_| false);
                Ok(())
            })?;
        }
        let calculation = book
            .workbook
            .root
            .child_after(&BEFORE_CALCULATION, "calcPr")?;
        if !calculation.is("fullCalcOnLoad") {
            calculation.set("fullCalcOnLoad", 1);
        }
        Ok(())
    }
}

impl Source {
    fn depends_on(&self, changed: &[Self]) -> bool {
        let mut handles = changed.iter().flat_map(|source| &source.handles);
        self.formulas.contains("indirect(") || handles.any(|handle| self.formulas.contains(handle))
    }
}

/// The text of every `f` element, a line each, in lower case.
pub(crate) fn formulas_in(sheet: &str) -> String {
    let mut formulas = String::new();
    for name_end in memmem::find_iter(sheet.as_bytes(), "f>") {
        let Some(tag) = sheet[..name_end].rfind('<') else {
            continue;
        };
        let prefix = sheet[tag..name_end].strip_prefix("</");
        if prefix.is_some_and(|prefix| prefix.is_empty() || prefix.ends_with(':')) {
            let start = sheet[..tag]
                .rfind('<')
                .and_then(|opening| Some(opening + sheet[opening..tag].find('>')? + 1));
            let text = &sheet[start.unwrap_or(tag)..tag];
            formulas += &unescape(text).unwrap_or(text.into()).to_lowercase();
            formulas.push('\n');
        }
    }
    formulas
}
