//! One row of a sheet as it is read: its numbers, its words and its headings.

use std::ops::RangeInclusive;

use calamine::{Data, DataRef, DataType};

use crate::error::Problem;
use crate::game::parse_number;
use crate::text::excerpt;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::manifest::ValueHash;

/// The cells of one row that hold something, left to right.
#[derive(Clone)]
pub(crate) struct FilledRow<'a> {
    pub(super) tab: &'a str,
    pub index: u32,
    pub cells: Vec<FilledCell<'a>>,
}

#[derive(Clone)]
pub(crate) struct FilledCell<'a> {
    pub column: u16,
    pub value: DataRef<'a>,
    pub is_formula: bool,
}

impl FilledCell<'_> {
    /// `None` for a formula.
    pub fn hash(&self) -> Option<ValueHash> {
        (!self.is_formula).then(|| match &self.value {
            DataRef::Float(number) => ValueHash::of_number(*number),
            DataRef::DateTime(date) => ValueHash::of_number(date.as_f64()),
            other => ValueHash::of_text(&Data::from(other.clone()).to_string()),
        })
    }
}

impl FilledRow<'_> {
    pub fn address(&self, column: u16) -> Address {
        Address {
            row: self.index,
            column,
        }
    }

    /// The same row, with only the cells that pass `test`.
    pub fn filtered(&self, test: impl Fn(Address) -> bool) -> Self {
        let cells = self
            .cells
            .iter()
            .filter(|cell| test(self.address(cell.column)));
        Self {
            cells: cells.cloned().collect(),
            ..*self
        }
    }

    /// The columns of the unbroken run of filled cells that has this one.
    pub fn filled_run_around(&self, column: u16) -> RangeInclusive<u16> {
        let is_filled = |column: &u16| self.cell(*column).is_some();
        let first = (0..column).rev().take_while(is_filled).last();
        let last = (column + 1..).take_while(is_filled).last();
        first.unwrap_or(column)..=last.unwrap_or(column)
    }

    pub fn cell(&self, column: u16) -> Option<&FilledCell<'_>> {
        let position = self
            .cells
            .binary_search_by_key(&column, |cell| cell.column)
            .ok()?;
        Some(&self.cells[position])
    }

    /// A formula that gives empty text counts as blank here.
    pub fn get(&self, column: u16) -> Option<&DataRef<'_>> {
        let cell = self.cell(column)?;
        let is_blank = cell.is_formula
            && cell
                .value
                .get_string()
                .is_some_and(|text| text.trim().is_empty());
        (!is_blank).then_some(&cell.value)
    }

    pub fn is_formula(&self, column: u16) -> bool {
        self.cell(column).is_some_and(|cell| cell.is_formula)
    }

    pub fn text(&self, column: u16) -> Option<&str> {
        self.get(column)?.get_string()
    }

    /// Whether the cell holds these words, letter case, spaces and punctuation aside.
    pub fn has_text(&self, column: u16, words: &str) -> bool {
        // The comparison runs backwards, because a thousand headings may all begin with `Guess`.
        self.text(column).is_some_and(|text| {
            text == words
                || comparable_letters(text)
                    .rev()
                    .eq(comparable_letters(words).rev())
        })
    }

    pub fn columns_with_text(&self, words: &str) -> impl Iterator<Item = u16> {
        self.cells
            .iter()
            .map(|cell| cell.column)
            .filter(move |&column| self.has_text(column, words))
    }

    pub fn has_most_of(&self, headings: &[&str]) -> bool {
        let found = headings
            .iter()
            .filter(|heading| self.columns_with_text(heading).next().is_some());
        found.count() * 2 > headings.len()
    }

    /// The first with this heading. Another in the same run of headings makes it unclear which is
    /// meant, but one that stands apart is the owner's.
    pub fn column(&self, heading: &str) -> Result<u16, Problem> {
        let mut columns = self.columns_with_text(heading);
        match (columns.next(), columns.next()) {
            (Some(first), Some(second)) if self.filled_run_around(first).contains(&second) => {
                Err(self.cell_error(second, &format!("repeats the heading {heading}")))
            }
            (Some(column), _) => Ok(column),
            (None, _) => Err(Problem::Unclear(format!(
                "row {} of the sheet {} lacks the heading {heading}",
                self.index + 1,
                excerpt(self.tab, 40)
            ))),
        }
    }

    /// The cell as a whole number, whatever format it is shown in.
    pub fn whole_number(&self, column: u16) -> Option<u32> {
        // A cast alone would turn 4.7 into 4.
        let whole = |float: f64| Some(float as u32).filter(|&whole| f64::from(whole) == float);
        match self.get(column)? {
            DataRef::Float(float) => whole(*float),
            DataRef::DateTime(date) => whole(date.as_f64()),
            other => parse_number(other.get_string()?.trim_start_matches('\'')).ok(),
        }
    }

    pub fn number(&self, column: u16) -> Result<u32, Problem> {
        self.whole_number(column)
            .ok_or_else(|| self.unexpected_value(column, "a whole number from 0 up"))
    }

    /// The error for a cell that should hold something else.
    pub fn unexpected_value(&self, column: u16, expected: &str) -> Problem {
        let found = match self.get(column) {
            None => "is empty".to_owned(),
            Some(value) => format!(
                "holds \"{}\"",
                excerpt(&Data::from(value.clone()).to_string(), 40)
            ),
        };
        self.cell_error(column, &format!("{found}, but should be {expected}"))
    }

    pub fn cell_error(&self, column: u16, complaint: &str) -> Problem {
        let (tab, cell) = (excerpt(self.tab, 40), self.address(column));
        Problem::Unclear(format!("cell {tab}!{cell} {complaint}"))
    }
}

/// The first of the `rows` that has most of these headings.
pub(super) fn find_header<'a>(
    rows: &'a [FilledRow],
    headings: &[&str],
) -> Option<&'a FilledRow<'a>> {
    rows.iter().find(|row| row.has_most_of(headings))
}

pub(super) fn comparable_letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .map(|c| c.to_ascii_lowercase())
}
