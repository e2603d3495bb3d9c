//! Edits the XML of one sheet. To keep a long sheet fast, a row is parsed only when it is needed,
//! and all other rows are copied as text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use memchr::memchr;
use memchr::memmem::Finder;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::error::{Error, unsupported};
use super::sheet_settings::area_of;
use super::xml::{DECLARATION, Element};
use super::{Address, Area, Book, Formula, Row, SheetSettings};

/// One sheet of a workbook, open for editing. [`Self::save`] applies the changes to its rows.
pub(crate) struct SheetXml {
    pub tab: String,
    pub part: String,
    pub settings: SheetSettings,
    pub formulas: BTreeMap<Address, Formula>,
    /// The cells whose entry in `formulas` has been changed, and is not yet in `text`.
    changed_formulas: BTreeSet<Address>,
    text: String,
    /// Where each row is in `text`, ordered by row number.
    rows: Vec<RowSpan>,
}

/// The position of one row's XML within the text of its sheet.
struct RowSpan {
    index: u32,
    /// The row's index in the text, which differs from `index` after rows were inserted above it.
    saved_index: u32,
    span: Range<usize>,
    has_formula: bool,
}

impl SheetXml {
    pub fn open(book: &mut Book, tab: &str) -> Result<Self, Error> {
        let part = book.part_of(tab)?;
        let text = book.parts.text(&part)?;
        let (body, rows) = find_rows(&text)?;
        let settings = SheetSettings(Element::parse(
            &[&text[..body.start], &text[body.end..]].concat(),
        )?);
        let formulas = read_formulas(&text, &rows)?;
        Ok(Self {
            tab: tab.to_owned(),
            part,
            settings,
            formulas,
            changed_formulas: BTreeSet::new(),
            text,
            rows,
        })
    }

    /// Parses the row at `index`. Returns an empty row if the sheet has none there.
    pub fn row(&self, index: u32) -> Result<Row, Error> {
        let Ok(position) = self.rows.binary_search_by_key(&index, |row| row.index) else {
            return Ok(Row::new(index));
        };
        let RowSpan {
            saved_index, span, ..
        } = &self.rows[position];
        let mut row = Row::parse(*saved_index, &self.text[span.clone()])?;
        if *saved_index != index {
            row.move_to(index);
        }
        for cell in self.changed_formulas.range(Address::whole_row(index)) {
            row.set_formula(cell.column, &self.formulas[cell]);
        }
        Ok(row)
    }

    /// Changes the text of the formula in `cell`.
    pub(super) fn set_formula_text(&mut self, cell: Address, text: String) {
        if let Some(formula) = self.formulas.get_mut(&cell) {
            formula.text = text;
            self.changed_formulas.insert(cell);
        }
    }

    /// Moves the row `at` and every later row down by `count`. References are not changed. Fails if
    /// that would push a value off the sheet.
    pub(super) fn move_rows_down(&mut self, at: u32, count: u32) -> Result<(), Error> {
        while let Some(last) = self.rows.last()
            && Address::new(last.index + count, 0).is_none()
        {
            if self.row(last.index)?.has_values() {
                return Err(unsupported("no empty row left"));
            }
            self.rows.pop();
        }
        for row in self.rows.iter_mut().filter(|row| row.index >= at) {
            row.index += count;
        }
        self.changed_formulas.retain(|cell| cell.row < at);
        for (cell, mut formula) in std::mem::take(&mut self.formulas) {
            let new_cell = Area::from(cell).after_inserting(at, count).first;
            let array = formula.array.map(|area| area.after_inserting(at, count));
            // A moved formula is written out in full, because a shared one would change its meaning.
            if new_cell != cell || array != formula.array {
                self.changed_formulas.insert(new_cell);
            }
            formula.array = array;
            self.formulas.insert(new_cell, formula);
        }
        Ok(())
    }

    /// Removes from the sheet every row whose index fails `is_kept`.
    pub fn retain_rows(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.rows.retain(|row| is_kept(row.index));
    }

    /// Returns whether the cell's formula was filled down: the cell above or below it has the same
    /// formula, with relative references adjusted.
    pub fn is_filled_down(&self, cell: Address) -> bool {
        let repeats_in = |other: Address| {
            let moved = self.formulas.get(&cell)?.copied(cell, other).text;
            Some(other != cell && moved == self.formulas.get(&other)?.text)
        };
        [-1, 1]
            .into_iter()
            .any(|rows| repeats_in(cell.offset(rows, 0)) == Some(true))
    }

    /// Writes the sheet back into `book`. Each row in `wanted` is passed to `change` first, from
    /// top to bottom, and the other rows are copied unchanged.
    pub fn save(
        self,
        book: &mut Book,
        wanted: BTreeSet<u32>,
        mut change: impl FnMut(&mut Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let prefix = &self.settings.prefix().to_owned();
        let settings = self.settings.0.to_string();
        let (head, tail) = settings
            .split_once(&format!("<{prefix}sheetData/>"))
            .ok_or_else(|| unsupported("a sheet without cells"))?;
        let mut all = wanted.clone();
        let rewritten: BTreeSet<u32> = self.changed_formulas.iter().map(|cell| cell.row).collect();
        all.extend(self.rows.iter().map(|row| row.index));

        let mut has_lost_formula = false;
        // A shared formula stores its text only in its first cell. This set has the ids of those
        // whose first cell was removed, so their other cells need the text written out.
        let mut orphaned: BTreeSet<String> = BTreeSet::new();
        book.parts.put_with(&self.part.clone(), |out| {
            // Moving `self` into the closure frees the sheet's text as soon as it has been written.
            let sheet_xml = self;
            write!(out, "{DECLARATION}{head}<{prefix}sheetData>")?;
            let (mut found, mut xml) = (sheet_xml.rows.iter().peekable(), String::new());
            for index in all {
                if let Some(text) = found.next_if(|row| row.index == index)
                    && text.saved_index == index
                    && !wanted.contains(&index)
                    && !rewritten.contains(&index)
                    && (orphaned.is_empty() || !text.has_formula)
                {
                    out.write_all(sheet_xml.text[text.span.clone()].as_bytes())?;
                    continue;
                }
                let mut row = sheet_xml.row(index)?;
                if wanted.contains(&index) {
                    change(&mut row)?;
                }
                has_lost_formula |= !row.removed_formulas.is_empty();
                let firsts = row
                    .removed_formulas
                    .iter()
                    .filter(|lost| lost.get("ref").is_some());
                orphaned.extend(firsts.filter_map(|lost| lost.get("si")));
                for (cell, formula) in sheet_xml.formulas.range(Address::whole_row(index)) {
                    let id: Option<String> = row.shared_formula_id(cell.column);
                    if id.is_some_and(|id| orphaned.contains(&id)) {
                        row.set_formula(cell.column, formula);
                    }
                }
                xml.clear();
                row.write(prefix, &mut xml).map_err(Error::damaged)?;
                out.write_all(xml.as_bytes())?;
            }
            Ok(write!(out, "</{prefix}sheetData>{tail}")?)
        })?;
        if has_lost_formula {
            book.drop_calculation_chain();
        }
        Ok(())
    }
}

/// Locates the rows in a sheet's XML. Returns the byte range of the contents of the `sheetData`
/// element, and the position of each row.
fn find_rows(text: &str) -> Result<(Range<usize>, Vec<RowSpan>), Error> {
    let mut position = 0;
    let data = loop {
        match next_tag(text, &mut position)? {
            Event::Start(tag) if tag.local_name().as_ref() == "sheetData" => break tag,
            Event::Empty(tag) if tag.local_name().as_ref() == "sheetData" => {
                return Ok((position..position, Vec::new()));
            }
            _ => {}
        }
    };
    let prefix = data
        .name()
        .as_ref()
        .trim_end_matches("sheetData")
        .to_owned();
    let (body_start, closing, formula) =
        (position, format!("</{prefix}row"), format!("<{prefix}f"));
    let (closing, formula) = (Finder::new(&closing), Finder::new(&formula));

    let mut rows: Vec<RowSpan> = Vec::new();
    loop {
        let start = position;
        let tag = match next_tag(text, &mut position)? {
            Event::Start(tag) => {
                position = start + row_length(&text[start..], &closing)?;
                tag
            }
            Event::Empty(tag) => tag,
            Event::End(_) => return Ok((body_start..start, rows)),
            _ => continue,
        };
        let index = row_index(&tag, rows.last().map_or(0, |last| last.index + 1));
        let index = index.ok_or_else(|| unsupported("rows out of place"))?;
        rows.push(RowSpan {
            index,
            saved_index: index,
            span: start..position,
            has_formula: formula.find(&text.as_bytes()[start..position]).is_some(),
        });
    }
}

/// Reads the XML event at `position`, and advances `position` past it.
fn next_tag<'a>(text: &'a str, position: &mut usize) -> Result<Event<'a>, Error> {
    let mut reader = Reader::from_str(&text[*position..]);
    reader.config_mut().allow_unmatched_ends = true;
    match reader.read_event().map_err(Error::damaged)? {
        Event::Eof => Err(unsupported("a sheet without cells")),
        event => {
            *position += reader.buffer_position() as usize;
            Ok(event)
        }
    }
}

/// Returns the length in bytes of the `row` element at the start of `text`.
///
/// This searches for the `closing` tag as plain text, because parsing every cell with quick-xml
/// makes a save on top of 10,000 games a quarter slower, which misses the benchmark's target. A row
/// that may contain an XML comment is parsed properly, since a comment could hold a false closing
/// tag.
fn row_length(text: &str, closing: &Finder) -> Result<usize, Error> {
    if let Some(mut position) = closing.find(text.as_bytes())
        && memchr(b'!', &text.as_bytes()[..position]).is_none()
    {
        next_tag(text, &mut position)?;
        return Ok(position);
    }
    let mut reader = Reader::from_str(text);
    if let Event::Start(tag) = reader.read_event().map_err(Error::damaged)? {
        reader.read_to_end(tag.name()).map_err(Error::damaged)?;
    }
    Ok(reader.buffer_position() as usize)
}

/// Returns the zero-based index of a `row` element, which is `next` if the element has no number.
/// Returns `None` if the number is invalid or comes before `next`.
fn row_index(tag: &BytesStart, next: u32) -> Option<u32> {
    let index = match tag.try_get_attribute("r").ok()? {
        Some(number) => number.value.parse::<u32>().ok()?.checked_sub(1)?,
        None => next,
    };
    Address::new(index, 0)
        .map(|cell| cell.row)
        .filter(|&row| row >= next)
}

/// Returns the formula of every cell that has one. A shared formula is expanded for each of its
/// cells.
fn read_formulas(text: &str, rows: &[RowSpan]) -> Result<BTreeMap<Address, Formula>, Error> {
    let mut formulas: BTreeMap<Address, Formula> = BTreeMap::new();
    let mut shared: BTreeMap<String, (Address, Formula)> = BTreeMap::new();
    for found in rows.iter().filter(|row| row.has_formula) {
        let row = Row::parse(found.index, &text[found.span.clone()])?;
        for (cell, element) in row.formulas() {
            let array = area_of(element).filter(|_| element.get("si").is_none());
            let mut formula = Formula {
                text: element.text(),
                array,
            };
            if let Some(group) = element.get("si") {
                if element.get("ref").is_some() {
                    shared.insert(group, (cell, formula.clone()));
                } else if let Some((first, template)) = shared.get(&group) {
                    formula = template.copied(*first, cell);
                }
            }
            formulas.insert(cell, formula);
        }
    }
    Ok(formulas)
}
