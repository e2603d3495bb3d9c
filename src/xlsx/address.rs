//! Cell addresses such as `B8`, and rectangular ranges such as `B8:E13`.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

const MAX_ROWS: u32 = 1_048_576;
const MAX_COLUMNS: u32 = 16_384;

/// The position of a cell, with rows and columns counted from zero. It prints as `B8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub row: u32,
    pub column: u16,
}

impl Address {
    /// Returns the address, or `None` if it is beyond the last row or column that a sheet can have.
    pub fn new(row: u32, column: u32) -> Option<Self> {
        (row < MAX_ROWS && column < MAX_COLUMNS).then_some(Self {
            row,
            column: column as u16,
        })
    }

    /// Parses an address such as `B8` or `$B$8`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('$', "");
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let mut column: u32 = 0;
        for letter in letters.chars() {
            column = column
                .checked_mul(26)?
                .checked_add(letter.to_digit(36)? - 9)?;
        }
        Self::new(
            digits.parse::<u32>().ok()?.checked_sub(1)?,
            column.checked_sub(1)?,
        )
    }

    pub const fn offset(self, rows: i32, columns: i16) -> Self {
        Self {
            row: self.row.saturating_add_signed(rows),
            column: self.column.saturating_add_signed(columns),
        }
    }

    pub const fn below(self, rows: u32) -> Self {
        self.offset(rows as i32, 0)
    }

    pub const fn to(self, last: Self) -> Area {
        Area { first: self, last }
    }

    /// Returns the range of all addresses in a row, for use with `BTreeMap::range`.
    pub fn whole_row(row: u32) -> RangeInclusive<Self> {
        Self { row, column: 0 }..=Self {
            row,
            column: u16::MAX,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write_column_letters(formatter, self.column)?;
        write!(formatter, "{}", self.row + 1)
    }
}

/// Writes the letters that name a column: `A` for column 0, and `AA` for column 26.
pub(super) fn write_column_letters(out: &mut impl Write, column: u16) -> fmt::Result {
    if column >= 26 {
        write_column_letters(out, column / 26 - 1)?;
    }
    out.write_char(char::from(b'A' + (column % 26) as u8))
}

/// A rectangle of cells, both corners included. It prints as `B8:E13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub first: Address,
    pub last: Address,
}

impl Area {
    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Self::around([Address::parse(first)?, Address::parse(last)?])
    }

    /// Returns the smallest area that contains all of `cells`, or `None` if there are none.
    pub fn around(cells: impl IntoIterator<Item = Address>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(|area, cell| {
            let first = Address {
                row: area.first.row.min(cell.first.row),
                column: area.first.column.min(cell.first.column),
            };
            first.to(area.last).extended_to(cell.last)
        })
    }

    /// Parses a range as a formula may write it: `B8:E13`, whole columns such as `A:C`, or whole
    /// rows such as `2:5`.
    pub fn parse_reference(text: &str) -> Option<Self> {
        Self::parse(text).or_else(|| {
            let (first, last) = text.split_once(':')?;
            if text.contains(|c: char| c.is_ascii_digit()) {
                Self::parse(&format!("A${first}:XFD${last}"))
                    .filter(|_| !text.contains(char::is_alphabetic))
            } else {
                Self::parse(&format!("{first}1:{last}{MAX_ROWS}"))
            }
        })
    }

    /// Returns this area, extended down and to the right until it includes `cell`.
    pub fn extended_to(self, cell: Address) -> Self {
        self.first.to(Address {
            row: self.last.row.max(cell.row),
            column: self.last.column.max(cell.column),
        })
    }

    /// Returns the area that has the same columns as this one, but only the given row.
    pub fn row(self, row: u32) -> Self {
        Address { row, ..self.first }.to(Address { row, ..self.last })
    }

    /// Returns the area from `top` straight down to the last row of the sheet.
    pub fn down_from(top: Address) -> Self {
        top.to(Address {
            row: MAX_ROWS - 1,
            ..top
        })
    }

    /// Returns this area as it is after `count` rows have been inserted above the row `at`.
    pub fn after_inserting(self, at: u32, count: u32) -> Self {
        let moved = self.map(|cell| cell.below(if cell.row >= at { count } else { 0 }));
        self.moved_to(moved)
    }

    /// Returns `new` as the place that a reference to this area moves to. It never leaves the sheet,
    /// and a reference that ended in the sheet's last row still does.
    pub fn moved_to(self, new: Self) -> Self {
        let mut new = new.map(|cell| Address {
            row: cell.row.min(MAX_ROWS - 1),
            column: cell.column.min(MAX_COLUMNS as u16 - 1),
        });
        if self.last.row == MAX_ROWS - 1 {
            new.last.row = self.last.row;
        }
        new
    }

    pub fn spans_all_rows(self) -> bool {
        self.rows() == (0..=MAX_ROWS - 1)
    }

    pub fn spans_all_columns(self) -> bool {
        self.first.column == 0 && u32::from(self.last.column) == MAX_COLUMNS - 1
    }

    /// Returns this area with `place` applied to both of its corners.
    pub fn map(self, place: impl Fn(Address) -> Address) -> Self {
        place(self.first).to(place(self.last))
    }

    /// Returns the cells that both areas cover, or `None` if they do not overlap.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = Address {
            row: self.first.row.max(other.first.row),
            column: self.first.column.max(other.first.column),
        };
        let last = Address {
            row: self.last.row.min(other.last.row),
            column: self.last.column.min(other.last.column),
        };
        (first.row <= last.row && first.column <= last.column).then_some(first.to(last))
    }

    pub fn cells(self) -> impl Iterator<Item = Address> {
        self.rows()
            .flat_map(move |row| self.columns().map(move |column| Address { row, column }))
    }

    pub fn rows(self) -> RangeInclusive<u32> {
        self.first.row..=self.last.row
    }

    pub fn columns(self) -> RangeInclusive<u16> {
        self.first.column..=self.last.column
    }

    pub fn has_row(self, row: u32) -> bool {
        self.rows().contains(&row)
    }

    pub fn has_column(self, column: u16) -> bool {
        self.columns().contains(&column)
    }

    pub fn contains(self, address: Address) -> bool {
        self.has_row(address.row) && self.has_column(address.column)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }
}

impl From<Address> for Area {
    fn from(cell: Address) -> Self {
        cell.to(cell)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.first, self.last)
    }
}
