//! One row of a sheet that is being read, with methods to read its numbers, text and headings.

use std::ops::RangeInclusive;

use calamine::{Data, DataRef, DataType};

use crate::error::Problem;
use crate::game::parse_number;
use crate::text::excerpt;
use crate::workbook::sheets::Address;
use crate::workbook::sheets::manifest::ValueHash;

/// The non-empty cells of one row, from left to right.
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
    /// Returns a hash of the cell's value, or `None` if the cell has a formula.
    pub fn hash(&self) -> Option<ValueHash> {
        if self.is_formula {
            return None;
        }
        Some(match &self.value {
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

    /// Returns a copy of the row that has only the cells whose addresses pass `test`.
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

    /// Returns the range of adjacent non-empty cells around `column`, up to the first empty cell on
    /// each side.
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

    /// Returns a cell's value, or `None` if the cell is blank. A formula whose result is empty text
    /// counts as blank.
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

    /// Returns whether the cell's text equals `words`, ignoring letter case, spaces and
    /// punctuation.
    pub fn has_text(&self, column: u16, words: &str) -> bool {
        // Comparing from the end is faster, because a thousand headings may all begin with `Guess`.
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

    /// Returns whether more than half of `headings` appear in this row.
    pub fn has_most_of(&self, headings: &[&str]) -> bool {
        let found = headings
            .iter()
            .filter(|heading| self.columns_with_text(heading).next().is_some());
        found.count() * 2 > headings.len()
    }

    /// Returns the first column that has this heading.
    ///
    /// Fails if the heading is missing, or appears twice in the same block of adjacent headings. A
    /// repeat beyond an empty cell belongs to another list of the owner's, and is ignored.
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

    /// Reads the cell as a whole number, even if it is stored as text or formatted as a date.
    /// Returns `None` if it holds anything else.
    pub fn whole_number(&self, column: u16) -> Option<u32> {
        // A cast alone would turn 4.7 into 4.
        let whole = |float: f64| Some(float as u32).filter(|&whole| f64::from(whole) == float);
        match self.get(column)? {
            DataRef::Float(float) => whole(*float),
            DataRef::DateTime(date) => whole(date.as_f64()),
            other => parse_number(other.get_string()?.trim_start_matches('\'')).ok(),
        }
    }

    /// Reads the cell as a whole number, or returns an error that names the cell.
    pub fn number(&self, column: u16) -> Result<u32, Problem> {
        self.whole_number(column)
            .ok_or_else(|| self.unexpected_value(column, "a whole number from 0 up"))
    }

    /// Builds the error for a cell whose value is not what was `expected`. It quotes the actual
    /// value.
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

    /// Builds an error that names a cell, followed by `complaint`.
    pub fn cell_error(&self, column: u16, complaint: &str) -> Problem {
        let (tab, cell) = (excerpt(self.tab, 40), self.address(column));
        Problem::Unclear(format!("cell {tab}!{cell} {complaint}"))
    }
}

/// Returns the first of `rows` that contains more than half of `headings`.
pub(super) fn find_header<'a>(
    rows: &'a [FilledRow],
    headings: &[&str],
) -> Option<&'a FilledRow<'a>> {
    rows.iter().find(|row| row.has_most_of(headings))
}

/// Returns the letters and digits of `text` in lower case, for a forgiving comparison of headings.
pub(super) fn comparable_letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .map(|c| c.to_ascii_lowercase())
}
