//! A checker for faults that Excel would repair although a schema validator accepts them. It shares
//! no code with the product. `Sandbox::pipe` runs it on every workbook that the binary saves.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::rc::Rc;

use roxmltree::{Document, Node};

use super::book::address;

const SHEET_ORDER: &str = "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr \
    sheetProtection protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews \
    mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks printOptions pageMargins \
    pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags \
    drawing legacyDrawing legacyDrawingHF picture oleObjects controls webPublishItems tableParts extLst";

type Cell = (usize, usize);
type Block = (Cell, Cell);

#[derive(Default)]
struct Checker {
    parts: BTreeMap<String, String>,
    strings: Vec<Rc<str>>,
    faults: BTreeSet<String>,
}

#[derive(Default)]
struct Cells {
    filled: BTreeSet<Cell>,
    texts: BTreeMap<Cell, Rc<str>>,
    formulas: BTreeSet<Cell>,
}

/// Returns a description of each fault that Excel would repair, or `None` if the bytes cannot be
/// unpacked as a zip archive.
pub fn needed_repairs(bytes: &[u8]) -> Option<BTreeSet<String>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut checker = Checker::default();
    for index in 0..zip.len() {
        let (mut part, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        part.read_to_end(&mut bytes).ok()?;
        let name = part.name().ok()?.replace('\\', "/");
        if !name.ends_with('/') {
            checker
                .parts
                .insert(name, String::from_utf8_lossy(&bytes).into_owned());
        }
    }
    if checker.check_workbook().is_none() {
        checker
            .faults
            .insert("a part is missing or is no XML".into());
    }
    Some(checker.faults)
}

/// Fails if `after` needs a repair that `before` did not.
#[track_caller]
pub fn assert_no_new_repairs(before: &[u8], after: &[u8]) {
    let found = needed_repairs(after).expect("a saved file is a zip archive");
    if !found.is_empty() {
        assert_eq!(
            &found - &needed_repairs(before).unwrap_or_default(),
            BTreeSet::new()
        );
    }
}

fn elements_named<'a, 'x>(
    node: Node<'a, 'x>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants()
        .filter(move |node| node.tag_name().name() == name)
}

fn text(node: Node) -> Rc<str> {
    String::from_iter(elements_named(node, "t").filter_map(|piece| piece.text())).into()
}

fn ref_range(node: Node) -> Option<Block> {
    let cells = node.attribute("ref")?;
    let (first, last) = cells.split_once(':').unwrap_or((cells, cells));
    Some((address(first), address(last)))
}

/// Returns whether a formula or a range has an address, such as `$C$1048578`, below the last row.
fn has_row_beyond_the_sheet(text: &str) -> bool {
    let text = text.replace('$', "");
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .any(|word| {
            let row = word.trim_start_matches(|c: char| c.is_ascii_uppercase());
            (1..=3).contains(&(word.len() - row.len()))
                && row.parse::<u64>().is_ok_and(|row| row > 1_048_576)
        })
}

fn overlap((a, b): Block, (c, d): Block) -> bool {
    a.0 <= d.0 && c.0 <= b.0 && a.1 <= d.1 && c.1 <= b.1
}

impl Checker {
    fn require(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds {
            self.faults.insert(fault());
        }
    }

    /// Returns the id, the kind and the target of each internal relationship of a part.
    fn links(&self, part: &str) -> Vec<[String; 3]> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let rels = format!("{folder}/_rels/{name}.rels");
        let Some(Ok(document)) = self
            .parts
            .get(rels.trim_start_matches('/'))
            .map(|xml| Document::parse(xml))
        else {
            return Vec::new();
        };
        let internal = elements_named(document.root(), "Relationship")
            .filter(|link| !link.has_attribute("TargetMode"));
        let link = |link: Node| {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|name| link.attribute(name).unwrap_or(""));
            let mut steps = Vec::from_iter(folder.split('/').filter(|_| !target.starts_with('/')));
            for step in target.split('/') {
                if step == ".." {
                    steps.truncate(steps.len().saturating_sub(1))
                } else {
                    steps.push(step)
                }
            }
            steps.retain(|step| !step.is_empty());
            [
                id.into(),
                kind.rsplit('/').next().unwrap().into(),
                steps.join("/"),
            ]
        };
        internal.map(link).collect()
    }

    fn linked_parts(&self, part: &str, kind: &str) -> Vec<String> {
        let links = self.links(part).into_iter().filter(|link| link[1] == kind);
        links
            .filter_map(|[_, _, target]| self.parts.get(&target).cloned())
            .collect()
    }

    fn check_workbook(&mut self) -> Option<()> {
        self.check_package()?;
        for strings in self.linked_parts("xl/workbook.xml", "sharedStrings") {
            self.strings = elements_named(Document::parse(&strings).ok()?.root(), "si")
                .map(text)
                .collect();
        }
        let (workbook, links) = (
            self.parts.get("xl/workbook.xml")?.clone(),
            self.links("xl/workbook.xml"),
        );
        let mut formulas = BTreeMap::new();
        for sheet in elements_named(Document::parse(&workbook).ok()?.root(), "sheet") {
            let id = sheet
                .attributes()
                .find(|attribute| attribute.name() == "id")?
                .value();
            let [_, kind, part] = links.iter().find(|link| link[0] == id)?;
            if kind == "worksheet" {
                formulas.insert(
                    sheet.attribute("sheetId")?.to_owned(),
                    self.check_sheet(part)?.formulas,
                );
            }
        }
        for chain in self.linked_parts("xl/workbook.xml", "calcChain") {
            let mut sheet = String::new();
            for cell in elements_named(Document::parse(&chain).ok()?.root(), "c") {
                sheet = cell.attribute("i").map_or(sheet, String::from);
                let name = cell.attribute("r")?;
                let has_formula = formulas
                    .get(&sheet)
                    .is_some_and(|cells| cells.contains(&address(name)));
                self.require(has_formula, || {
                    format!("the calculation chain names {name}, which has no formula")
                });
            }
        }
        Some(())
    }

    fn check_package(&mut self) -> Option<()> {
        let types = self.parts.get("[Content_Types].xml")?.to_lowercase();
        for part in self.parts.keys().cloned().collect::<Vec<_>>() {
            let (name, extension) = (part.to_lowercase(), part.rsplit('.').next()?.to_lowercase());
            let needs_its_own = ["xl/worksheets/s", "xl/charts/chart", "xl/tables/t"]
                .iter()
                .any(|start| name.starts_with(start));
            let has_type = types.contains(&format!("partname=\"/{name}\""))
                || (!needs_its_own && types.contains(&format!("extension=\"{extension}\"")));
            self.require(has_type || part.starts_with('['), || {
                format!("{part} has no content type")
            });
            for [_, _, target] in self.links(&part) {
                self.require(self.parts.contains_key(&target), || {
                    format!("{part} links to the missing {target}")
                });
            }
        }
        Some(())
    }

    fn check_sheet(&mut self, part: &str) -> Option<Cells> {
        let xml = self.parts.get(part)?.clone();
        let document = Document::parse(&xml).ok()?;
        let root = document.root_element();
        let place = |child: Node| {
            SHEET_ORDER
                .split_whitespace()
                .position(|name| name == child.tag_name().name())
        };
        self.require(root.children().filter_map(place).is_sorted(), || {
            format!("the children of {part} are out of order")
        });
        let cells = self.check_cells(part, root)?;
        let formulas = elements_named(root, "f").filter_map(|formula| formula.text());
        let ranges = root
            .descendants()
            .flat_map(|node| [node.attribute("ref"), node.attribute("sqref")]);
        for text in formulas.chain(ranges.flatten()) {
            self.require(!has_row_beyond_the_sheet(text), || {
                format!("{text} in {part} leaves the sheet")
            });
        }
        for place in
            elements_named(root, "sparkline").flat_map(|line| elements_named(line, "sqref"))
        {
            self.require(!place.text()?.contains([':', ' ']), || {
                format!("a sparkline in {part} is not in one cell")
            });
        }

        let mut blocks = Vec::from_iter(
            elements_named(root, "mergeCell")
                .filter_map(ref_range)
                .map(|block| ("merge", block)),
        );
        let filters = root
            .children()
            .filter(|child| child.tag_name().name() == "autoFilter");
        blocks.extend(filters.filter_map(ref_range).map(|block| ("filter", block)));
        let tables = self.linked_parts(part, "table");
        self.require(
            elements_named(root, "tablePart").count() == tables.len(),
            || format!("{part} miscounts its tables"),
        );
        for table in tables {
            blocks.push((
                "table",
                self.check_table(Document::parse(&table).ok()?.root_element(), &cells)?,
            ));
        }
        for (index, &(kind, a)) in blocks.iter().enumerate() {
            for &(other, b) in &blocks[..index] {
                let is_forbidden = kind == "table" || kind == other;
                self.require(!(is_forbidden && overlap(a, b)), || {
                    format!("a {kind} overlaps a {other} in {part}")
                });
            }
        }
        Some(cells)
    }

    fn check_cells(&mut self, part: &str, root: Node) -> Option<Cells> {
        let (mut cells, mut shared, mut row_number) = (Cells::default(), BTreeSet::new(), 0);
        let data = root
            .children()
            .find(|child| child.tag_name().name() == "sheetData")?;
        for row in data.children().filter(Node::is_element) {
            let number = row
                .attribute("r")
                .map_or(Some(row_number + 1), |number| number.parse().ok())?;
            self.require(number > row_number, || {
                format!("the rows of {part} do not ascend")
            });
            row_number = number;
            let mut next = (number - 1, 0);
            for cell in row.children().filter(Node::is_element) {
                let at = cell.attribute("r").map_or(next, address);
                self.require(at.0 == next.0 && at >= next, || {
                    format!("the cells of {part} do not ascend")
                });
                next = (at.0, at.1 + 1);
                if cell.first_element_child().is_some() {
                    cells.filled.insert(at);
                }
                let words = match cell.attribute("t") {
                    Some("s") => Some(
                        self.strings
                            .get(
                                elements_named(cell, "v")
                                    .next()?
                                    .text()?
                                    .parse::<usize>()
                                    .ok()?,
                            )?
                            .clone(),
                    ),
                    Some("inlineStr") => Some(text(cell)),
                    _ => None,
                };
                self.require(
                    words.as_ref().is_none_or(|words| words.len() <= 32_767),
                    || format!("a text in {part} is too long"),
                );
                if let Some(words) = words {
                    cells.texts.insert(at, words);
                }
                let Some(formula) = cell
                    .first_element_child()
                    .filter(|child| child.tag_name().name() == "f")
                else {
                    continue;
                };
                cells.formulas.insert(at);
                match (formula.attribute("t"), ref_range(formula)) {
                    (Some("array"), range) => self
                        .require(range.is_some_and(|range| range.0 == at), || {
                            format!("an array formula in {part} does not start at its cell")
                        }),
                    (Some("shared"), Some(_)) => shared.extend(formula.attribute("si")),
                    (Some("shared"), None) => self
                        .require(shared.contains(formula.attribute("si")?), || {
                            format!("a shared formula in {part} has lost its first cell")
                        }),
                    _ => {}
                }
            }
        }
        Some(cells)
    }

    fn check_table(&mut self, table: Node, cells: &Cells) -> Option<Block> {
        let (name, (first, last)) = (table.attribute("displayName")?, ref_range(table)?);
        let columns = Vec::from_iter(
            elements_named(table, "tableColumn").filter_map(|column| column.attribute("name")),
        );
        let distinct = BTreeSet::from_iter(columns.iter().map(|column| column.to_lowercase()));
        let width = last.1 - first.1 + 1;
        self.require(columns.len() == width && distinct.len() == width, || {
            format!("{name} has not one name for each column")
        });
        for (column, heading) in (first.1..)
            .zip(columns)
            .filter(|_| table.attribute("headerRowCount") != Some("0"))
        {
            let found = cells.texts.get(&(first.0, column));
            self.require(found.is_some_and(|found| **found == *heading), || {
                format!("the header of {name} lacks {heading}")
            });
        }
        let last_data = (
            last.0 - usize::from(table.attribute("totalsRowCount") == Some("1")),
            last.1,
        );
        for filter in elements_named(table, "autoFilter") {
            self.require(ref_range(filter) == Some((first, last_data)), || {
                format!("the filter of {name} is not its size")
            });
        }
        let has_data = cells
            .filled
            .iter()
            .any(|&cell| overlap((cell, cell), ((first.0 + 1, first.1), last_data)));
        self.require(
            !(has_data && table.attribute("insertRow") == Some("1")),
            || format!("{name} has data and a row to insert"),
        );
        Some((first, last))
    }
}
