//! Where a cell or a block of cells is on a sheet.

use std::fmt;

use rust_xlsxwriter::utility::row_col_to_cell;

const MAX_ROWS: u32 = 1_048_576;
const MAX_COLUMNS: u32 = 16_384;

/// Where a cell is, counted from zero. It prints as `B8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub row: u32,
    pub column: u16,
}

impl Address {
    /// `None` outside a worksheet.
    pub fn new(row: u32, column: u32) -> Option<Self> {
        (row < MAX_ROWS && column < MAX_COLUMNS).then_some(Self {
            row,
            column: column as u16,
        })
    }

    /// From `B8` or `$B$8`.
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
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&row_col_to_cell(self.row, self.column))
    }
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
        Some(Address::parse(first)?.to(Address::parse(last)?))
    }

    pub fn has_row(self, row: u32) -> bool {
        (self.first.row..=self.last.row).contains(&row)
    }

    pub fn has_column(self, column: u16) -> bool {
        (self.first.column..=self.last.column).contains(&column)
    }

    pub fn contains(self, address: Address) -> bool {
        self.has_row(address.row) && self.has_column(address.column)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.row <= other.last.row
            && other.first.row <= self.last.row
            && self.first.column <= other.last.column
            && other.first.column <= self.last.column
    }

    pub fn offset(self, rows: i32, columns: i16) -> Self {
        self.first
            .offset(rows, columns)
            .to(self.last.offset(rows, columns))
    }
}

impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.first, self.last)
    }
}
