//! Indexes a workbook's formulas by the cells that they read, to find those that an edit affects.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::error::Error;
use super::reader_index::ReaderIndex;
use super::references::{CellReference, Reference, references};
use super::{Address, Area, Book, ExcelTable, SheetXml};

/// The XML elements that the schema puts before `calcPr`, the workbook's calculation settings.
const BEFORE_CALCULATION: [&str; 4] = [
    "sheets",
    "functionGroups",
    "externalReferences",
    "definedNames",
];

/// All the formulas of a workbook, each with the cells that it reads.
pub(crate) struct FormulaIndex {
    tabs: Vec<String>,
    all: Vec<FormulaInputs>,
}

/// A range of cells on a sheet. The number is the sheet's index in [`FormulaIndex::tabs`].
type SheetArea = (usize, Area);

/// One formula's location, and the cells that the formula reads.
struct FormulaInputs {
    /// The cell that holds the formula, or the whole range that an array formula fills.
    location: SheetArea,
    reads: Vec<(SheetArea, ReferenceKind)>,
    /// Whether the formula computes which cells to read, as `INDIRECT` and `OFFSET` do.
    reads_unknown_cells: bool,
}

/// How a formula refers to the cells that it reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ReferenceKind {
    /// The formula has a plain address, such as `B2:B9`.
    Address,
    /// The formula uses the name of an Excel table or a defined name. Such a reference grows when
    /// the table or the name does.
    Name,
}

/// The workbook's defined names and Excel tables, keyed by their names in lower case.
///
/// A defined name has a list of definitions, because several sheets may each define the same name.
#[derive(Default)]
struct Names {
    defined: BTreeMap<String, Vec<String>>,
    tables: BTreeMap<String, SheetArea>,
}

impl FormulaIndex {
    /// Builds the index from every sheet of the workbook. The sheets in `open` have been parsed
    /// already, and are not parsed again.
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

    /// Works out which cells the formula `text` reads, also through defined names and Excel tables.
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
                    Reference::Cells(CellReference { tab, area, .. }) => {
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

    /// Returns the indexes of the sheets that a reference names: a single sheet, or a span of
    /// sheets such as `One:Two`.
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

    /// Returns the cells, such as `Mine!A1`, whose formulas read a range on the sheet `tab` for which
    /// `test` returns true.
    pub fn find_readers(
        &self,
        tab: &str,
        test: impl Fn(Area, ReferenceKind) -> bool,
    ) -> Vec<String> {
        let sheet = self.sheet_index(tab);
        let passes = |&((on, area), kind): &(SheetArea, ReferenceKind)| {
            Some(on) == sheet && test(area, kind)
        };
        let readers = self
            .all
            .iter()
            .filter(|formula| formula.reads.iter().any(passes));
        let name = |(sheet, cells): SheetArea| format!("{}!{}", self.tabs[sheet], cells.first);
        readers.map(|formula| name(formula.location)).collect()
    }

    /// Makes spreadsheet programs recalculate every formula that depends on the `changed` cells,
    /// directly or indirectly, when they next open the file.
    ///
    /// Excel only needs a flag. LibreOffice ignores that flag and recalculates only formulas that
    /// have no saved result, so this also removes those results, except where `must_keep` returns
    /// true. Unaffected formulas keep their results, because LibreOffice may not know their
    /// functions.
    ///
    /// In a workbook that is set to calculate manually, the results stay, and the formulas are only
    /// marked as outdated. Returns whether there were any such formulas.
    pub fn invalidate_results(
        &self,
        book: &mut Book,
        changed: &[(&str, Vec<Area>)],
        must_keep: impl Fn(&str, Address) -> bool,
    ) -> Result<bool, Error> {
        let calculation = book.workbook.root.child("calcPr");
        let mode = calculation.and_then(|settings| settings.get("calcMode"));
        let is_manual = mode.as_deref() == Some("manual");
        let mut outdated: BTreeMap<&str, BTreeSet<Address>> = BTreeMap::new();
        for (sheet, cells) in self.find_dependents(changed) {
            if !must_keep(&self.tabs[sheet], cells.first) {
                outdated
                    .entry(&self.tabs[sheet])
                    .or_default()
                    .insert(cells.first);
            }
        }
        for (tab, cells) in &outdated {
            let rows = cells.iter().map(|cell| cell.row).collect();
            SheetXml::open(book, tab)?.save(book, rows, |row| {
                for cell in cells.range(Address::whole_row(row.index)) {
                    if is_manual {
                        row.mark_outdated(cell.column);
                    } else {
                        row.clear_result(cell.column);
                    }
                }
                Ok(())
            })?;
        }
        let calculation = book
            .workbook
            .root
            .child_or_insert_after(&BEFORE_CALCULATION, "calcPr")?;
        if !is_manual && !calculation.is_true("fullCalcOnLoad") {
            calculation.set("fullCalcOnLoad", 1);
        }
        Ok(is_manual && !outdated.is_empty())
    }

    /// Returns the locations of the formulas that depend on the `changed` cells, directly or
    /// indirectly.
    fn find_dependents(&self, changed: &[(&str, Vec<Area>)]) -> Vec<SheetArea> {
        let mut index = ReaderIndex::default();
        let mut pending: Vec<usize> = Vec::new();
        for (number, formula) in self.all.iter().enumerate() {
            if formula.reads_unknown_cells {
                pending.push(number);
            }
            for &((sheet, area), _) in &formula.reads {
                index.add(number, sheet, area);
            }
        }
        for (tab, areas) in changed {
            if let Some(sheet) = self.sheet_index(tab) {
                for cell in areas.iter().flat_map(|area| area.cells()) {
                    pending.extend(index.take_readers(sheet, cell));
                }
            }
        }

        let mut is_found = vec![false; self.all.len()];
        let mut found: Vec<SheetArea> = Vec::new();
        while let Some(number) = pending.pop() {
            if !is_found[number] {
                is_found[number] = true;
                let (sheet, area) = self.all[number].location;
                found.push((sheet, area));
                for cell in area.cells() {
                    pending.extend(index.take_readers(sheet, cell));
                }
            }
        }
        found
    }
}
