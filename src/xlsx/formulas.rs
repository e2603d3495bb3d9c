//! The formulas of a whole workbook, and which of them a change leaves with an outdated result.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::error::Error;
use super::references::{Reference, references};
use super::{Address, Area, Book, ExcelTable, SheetXml};

/// What comes before `calcPr` in a workbook.
const BEFORE_CALCULATION: [&str; 4] = [
    "sheets",
    "functionGroups",
    "externalReferences",
    "definedNames",
];

pub(crate) struct FormulaIndex {
    tabs: Vec<String>,
    all: Vec<FormulaInputs>,
}

/// A sheet's place in [`Formulas::tabs`], and cells on it.
type SheetArea = (usize, Area);

/// A formula, and the cells that it reads.
struct FormulaInputs {
    /// More than one cell if it is an array formula.
    location: SheetArea,
    reads: Vec<(SheetArea, ReferenceKind)>,
    reads_unknown_cells: bool,
}

/// How a formula gets at some cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ReferenceKind {
    Address,
    /// Through a table or a defined name, which follows its cells.
    Name,
}

/// What each name stands for, by that name in lower case. Sheets may define the same one.
#[derive(Default)]
struct Names {
    defined: BTreeMap<String, Vec<String>>,
    tables: BTreeMap<String, SheetArea>,
}

impl FormulaIndex {
    /// `open` has the sheets that the caller has opened already.
    pub fn build(book: &mut Book, open: &[&SheetXml]) -> Result<Self, Error> {
        let tabs = book.worksheets();
        let mut names = Names::default();
        for name in book.workbook.root.items("definedNames") {
            let key = name.get("name").unwrap_or_default().to_lowercase();
            names.defined.entry(key).or_default().push(name.text());
        }
        for (sheet, tab) in tabs.iter().enumerate() {
            for table in ExcelTable::all_on(book, tab)? {
                names
                    .tables
                    .insert(table.name().to_lowercase(), (sheet, table.area));
            }
        }

        let mut formulas = Self {
            tabs,
            all: Vec::new(),
        };
        for (sheet, tab) in formulas.tabs.clone().iter().enumerate() {
            let found = match open.iter().find(|sheet_xml| sheet_xml.tab == *tab) {
                Some(sheet_xml) => sheet_xml.formulas.clone(),
                None => SheetXml::open(book, tab)?.formulas,
            };
            for (address, formula) in found {
                let location = (sheet, formula.array.unwrap_or(address.into()));
                formulas
                    .all
                    .push(formulas.resolve_inputs(location, &formula.text, &names));
            }
        }
        Ok(formulas)
    }

    fn resolve_inputs(&self, location: SheetArea, text: &str, names: &Names) -> FormulaInputs {
        let mut formula = FormulaInputs {
            location,
            reads: Vec::new(),
            reads_unknown_cells: false,
        };
        let mut followed: HashSet<String> = HashSet::new();
        let mut texts = vec![(text, ReferenceKind::Address)];
        while let Some((text, kind)) = texts.pop() {
            for reference in references(text) {
                match reference {
                    Reference::Cells { tab, area, .. } => {
                        let tab = tab.as_ref().unwrap_or(&self.tabs[location.0]);
                        let sheets = self.sheet_range(tab);
                        formula.reads_unknown_cells |= sheets.is_none() && tab.contains(':');
                        let sheets = sheets.into_iter().flatten();
                        formula
                            .reads
                            .extend(sheets.map(|sheet| ((sheet, area), kind)));
                    }
                    Reference::Name(name) if followed.insert(name.clone()) => {
                        let table = names.tables.get(&name);
                        formula
                            .reads
                            .extend(table.map(|&cells| (cells, ReferenceKind::Name)));
                        let meanings = names.defined.get(&name).into_iter().flatten();
                        texts.extend(meanings.map(|text| (text.as_str(), ReferenceKind::Name)));
                    }
                    Reference::Name(_) => {}
                    Reference::Unknown => formula.reads_unknown_cells = true,
                }
            }
        }
        formula
    }

    /// The sheets from one tab to another, as in `One:Two`, or a single one.
    fn sheet_range(&self, tabs: &str) -> Option<RangeInclusive<usize>> {
        let (first, last) = tabs.split_once(':').unwrap_or((tabs, tabs));
        let (first, last) = (self.sheet_index(first)?, self.sheet_index(last)?);
        Some(first.min(last)..=first.max(last))
    }

    fn sheet_index(&self, tab: &str) -> Option<usize> {
        let tab = tab.to_lowercase();
        self.tabs
            .iter()
            .position(|other| other.to_lowercase() == tab)
    }

    /// The formulas that read cells of `tab` which pass `test`, each given like `Mine!A1`. Those
    /// that stand in `except` on that sheet are left out.
    pub fn find_readers(
        &self,
        tab: &str,
        except: Option<Area>,
        test: impl Fn(Area, ReferenceKind) -> bool,
    ) -> Vec<String> {
        let sheet = self.sheet_index(tab);
        let mut found: Vec<String> = Vec::new();
        for FormulaInputs {
            location: (own, cells),
            reads,
            ..
        } in &self.all
        {
            let is_excepted =
                Some(*own) == sheet && except.is_some_and(|area| area.overlaps(*cells));
            let passes = |&((on, area), kind): &(SheetArea, ReferenceKind)| {
                Some(on) == sheet && test(area, kind)
            };
            if !is_excepted && reads.iter().any(passes) {
                found.push(format!("{}!{}", self.tabs[*own], cells.first));
            }
        }
        found
    }

    /// Makes what depends on the `changed` cells, however indirectly, show current values when the
    /// file is next opened. Excel obeys a flag. LibreOffice ignores it, and recalculates only what
    /// has no saved result, so those results are dropped unless `must_keep` wants them. All others
    /// stay, since LibreOffice may lack their functions.
    pub fn invalidate_results(
        &self,
        book: &mut Book,
        changed: &[(&str, Vec<Area>)],
        must_keep: impl Fn(&str, Address) -> bool,
    ) -> Result<(), Error> {
        let mut outdated: BTreeMap<&str, BTreeSet<Address>> = BTreeMap::new();
        for (sheet, cells) in self.find_dependents(changed) {
            if !must_keep(&self.tabs[sheet], cells.first) {
                outdated
                    .entry(&self.tabs[sheet])
                    .or_default()
                    .insert(cells.first);
            }
        }
        for (tab, cells) in outdated {
            let rows = cells.iter().map(|cell| cell.row).collect();
            SheetXml::open(book, tab)?.save(book, rows, |row| {
                for cell in cells.range(Address::whole_row(row.index)) {
                    row.clear_result(cell.column);
                }
                Ok(())
            })?;
        }
        let calculation = book
            .workbook
            .root
            .child_or_insert_after(&BEFORE_CALCULATION, "calcPr")?;
        if !calculation.is_true("fullCalcOnLoad") {
            calculation.set("fullCalcOnLoad", 1);
        }
        Ok(())
    }

    fn find_dependents(&self, changed: &[(&str, Vec<Area>)]) -> Vec<SheetArea> {
        let mut cells = CellSet::default();
        for (tab, areas) in changed {
            if let Some(sheet) = self.sheet_index(tab) {
                areas.iter().for_each(|&area| cells.add((sheet, area)));
            }
        }
        let mut found: Vec<SheetArea> = Vec::new();
        let mut others = Vec::from_iter(&self.all);
        loop {
            let before = found.len();
            others.retain(|formula| {
                let mut inputs = formula.reads.iter();
                let depends = formula.reads_unknown_cells
                    || inputs.any(|&(location, _)| cells.intersects(location));
                if depends {
                    cells.add(formula.location);
                    found.push(formula.location);
                }
                !depends
            });
            if found.len() == before {
                return found;
            }
            // A chain of formulas may run upwards as well as downwards.
            others.reverse();
        }
    }
}

/// Rows, by sheet and column.
#[derive(Default)]
struct CellSet(BTreeMap<(usize, u16), BTreeSet<u32>>);

impl CellSet {
    fn add(&mut self, (sheet, area): SheetArea) {
        for column in area.columns() {
            self.0
                .entry((sheet, column))
                .or_default()
                .extend(area.rows());
        }
    }

    fn intersects(&self, (sheet, area): SheetArea) -> bool {
        let mut columns = self
            .0
            .range((sheet, area.first.column)..=(sheet, area.last.column));
        columns.any(|(_, rows)| rows.range(area.rows()).next().is_some())
    }
}
