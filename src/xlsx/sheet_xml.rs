//! A sheet's part: its rows, of which only those that change are parsed, and the frame around them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use memchr::memchr;
use memchr::memmem::Finder;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::error::{Error, unsupported};
use super::sheet_settings::area_of;
use super::xml::{DECLARATION, Element};
use super::{Address, Book, Formula, Row, SheetSettings};

pub(crate) struct SheetXml {
    pub tab: String,
    pub part: String,
    pub settings: SheetSettings,
    pub formulas: BTreeMap<Address, Formula>,
    text: String,
    /// Ascending.
    rows: Vec<RowSpan>,
}

struct RowSpan {
    index: u32,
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
            text,
            rows,
        })
    }

    pub fn row(&self, index: u32) -> Result<Row, Error> {
        match self.rows.binary_search_by_key(&index, |row| row.index) {
            Ok(position) => Row::parse(index, &self.text[self.rows[position].span.clone()]),
            Err(_) => Ok(Row::new(index)),
        }
    }

    /// Leaves the other rows out of the sheet.
    pub fn retain_rows(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.rows.retain(|row| is_kept(row.index));
    }

    /// Whether the cell has the formula of the one above or below it, as filling down leaves it.
    pub fn is_filled_down(&self, cell: Address) -> bool {
        let repeats_in = |other: Address| {
            let moved = self.formulas.get(&cell)?.copied(cell, other).text;
            Some(other != cell && moved == self.formulas.get(&other)?.text)
        };
        [-1, 1]
            .into_iter()
            .any(|rows| repeats_in(cell.offset(rows, 0)) == Some(true))
    }

    /// Hands `change` the `wanted` rows, top to bottom, and copies the rest.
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
        all.extend(self.rows.iter().map(|row| row.index));

        let mut has_lost_formula = false;
        // The shared formulas that have lost their first cell, which held their text.
        let mut orphaned: BTreeSet<String> = BTreeSet::new();
        book.parts.put_with(&self.part.clone(), |out| {
            // Moved in, so that a long text is freed as soon as it has been written.
            let sheet_xml = self;
            write!(out, "{DECLARATION}{head}<{prefix}sheetData>")?;
            let (mut found, mut xml) = (sheet_xml.rows.iter().peekable(), String::new());
            for index in all {
                if let Some(text) = found.next_if(|row| row.index == index)
                    && !wanted.contains(&index)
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
                    row.unshare_formula(cell.column, &orphaned, &formula.text);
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

/// What stands between the tags of `sheetData`, and each row in that.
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
        rows.push(RowSpan {
            index: index.ok_or_else(|| unsupported("rows out of place"))?,
            span: start..position,
            has_formula: formula.find(&text.as_bytes()[start..position]).is_some(),
        });
    }
}

/// Reads what stands at `position`, and moves that past it.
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

/// That of the row with which `text` begins. It searches for the `closing` tag, because parsing
/// every cell with quick-xml adds a quarter to the work of a save on top of 10,000 games, which
/// then misses the benchmark's target. A comment could hide that tag, so such a row is parsed.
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

/// A row without a number is the `next`. `None` if it is out of order.
fn row_index(tag: &BytesStart, next: u32) -> Option<u32> {
    let index = match tag.try_get_attribute("r").ok()? {
        Some(number) => number.value.parse::<u32>().ok()?.checked_sub(1)?,
        None => next,
    };
    Address::new(index, 0)
        .map(|cell| cell.row)
        .filter(|&row| row >= next)
}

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
