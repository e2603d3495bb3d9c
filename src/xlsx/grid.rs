//! A sheet's part: its rows, of which only those that change are parsed, and the frame around them.

use std::collections::BTreeSet;
use std::ops::Range;

use memchr::memmem::{self, Finder};
use quick_xml::events::attributes::Attributes;

use super::book::Book;
use super::error::Error;
use super::error::not_understood;
use super::formulas::formulas_in;
use super::frame::Frame;
use super::row::Row;
use super::xml::{DECLARATION, Element};

pub(crate) struct Grid {
    pub part: String,
    pub frame: Frame,
    text: String,
    /// Where each row stands in the text, ascending.
    rows: Vec<(u32, Range<usize>)>,
}

impl Grid {
    pub fn open(book: &mut Book, part: &str) -> Result<Self, Error> {
        let text = book.parts.text(part)?;
        let body = body(&text).ok_or_else(|| not_understood("a sheet without cells"))?;
        let frame = Frame(Element::parse(
            &[&text[..body.start], &text[body.end..]].concat(),
        )?);
        let rows = find_rows(&text, body, frame.prefix())
            .ok_or_else(|| not_understood("rows out of place"))?;
        Ok(Self {
            part: part.to_owned(),
            frame,
            text,
            rows,
        })
    }

    pub fn row(&self, index: u32) -> Result<Row, Error> {
        match self.rows.binary_search_by_key(&index, |(index, _)| *index) {
            Ok(position) => Row::parse(index, &self.text[self.rows[position].1.clone()]),
            Err(_) => Ok(Row::new(index)),
        }
    }

    /// The text of its formulas.
    pub fn formulas(&self) -> String {
        formulas_in(&self.text)
    }

    /// Hands `change` the `wanted` rows and those with a formula, top to bottom, and copies the
    /// rest.
    pub fn save(
        self,
        book: &mut Book,
        mut wanted: BTreeSet<u32>,
        mut change: impl FnMut(&mut Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let p = self.frame.prefix();
        let formula = format!("<{p}f");
        let formula = Finder::new(&formula);
        let with_formula = self
            .rows
            .iter()
            .filter(|(_, span)| formula.find(self.text[span.clone()].as_bytes()).is_some());
        wanted.extend(with_formula.map(|(index, _)| index));

        let frame = self.frame.0.to_string();
        let (head, tail) = frame
            .split_once(&format!("<{p}sheetData/>"))
            .ok_or_else(|| not_understood("sheetData"))?;
        let mut has_lost_formula = false;
        book.parts.put_with(&self.part, |out| {
            write!(out, "{DECLARATION}{head}<{p}sheetData>")?;
            let mut others = self
                .rows
                .iter()
                .filter(|(index, _)| !wanted.contains(index))
                .peekable();
            let mut xml: Vec<u8> = Vec::new();
            for &index in &wanted {
                while let Some((_, span)) = others.next_if(|(other, _)| *other < index) {
                    out.write_all(self.text[span.clone()].as_bytes())?;
                }
                let mut row = self.row(index)?;
                change(&mut row)?;
                has_lost_formula |= row.has_lost_formula;
                xml.clear();
                row.write(&mut xml, p)?;
                out.write_all(&xml)?;
            }
            for (_, span) in others {
                out.write_all(self.text[span.clone()].as_bytes())?;
            }
            Ok(write!(out, "</{p}sheetData>{tail}")?)
        })?;
        if has_lost_formula {
            book.drop_calculation_chain();
        }
        Ok(())
    }
}

/// What stands between the tags of `sheetData`.
fn body(text: &str) -> Option<Range<usize>> {
    let name = memmem::find(text.as_bytes(), b"sheetData")?;
    let start = name + text[name..].find('>')? + 1;
    if text[..start].ends_with("/>") {
        return Some(start..start);
    }
    let end = text[..memmem::rfind(text.as_bytes(), b"sheetData")?].rfind("</")?;
    (start <= end).then_some(start..end)
}

/// Searching for the tags is many times faster than parsing, and is sound where no comment or
/// CDATA could hide one. `None` if there is anything but ascending rows.
fn find_rows(text: &str, body: Range<usize>, p: &str) -> Option<Vec<(u32, Range<usize>)>> {
    if ["<!", "<?"]
        .iter()
        .any(|start| memmem::find(text[body.clone()].as_bytes(), start.as_bytes()).is_some())
    {
        return None;
    }
    let (opening, closing) = (format!("<{p}row"), format!("</{p}row>"));
    let closings = Finder::new(&closing);
    let mut rows: Vec<(u32, Range<usize>)> = Vec::new();
    let mut rest = text[body.clone()].trim_start();
    while !rest.is_empty() {
        let tag = &rest[..rest.find('>')? + 1];
        let attributes = tag.strip_prefix(&opening)?;
        let length = if tag.ends_with("/>") {
            tag.len()
        } else {
            closings.find(rest.as_bytes())? + closing.len()
        };
        let next = rows.last().map_or(0, |(index, _)| index + 1);
        let mut attributes = Attributes::new(attributes.trim_end_matches(['/', '>']), 0);
        let index = match attributes
            .find_map(|found| found.ok().filter(|found| found.key.as_ref() == "r"))
        {
            Some(number) => number
                .value
                .parse::<u32>()
                .ok()?
                .checked_sub(1)
                .filter(|&index| index >= next)?,
            None => next,
        };
        let start = body.end - rest.len();
        rows.push((index, start..start + length));
        rest = rest[length..].trim_start();
    }
    Some(rows)
}
