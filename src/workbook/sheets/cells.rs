//! A description of a sheet as plain data: its cells' values and styles, its column widths and its
//! charts.

use std::collections::BTreeMap;

use super::Style;
use super::chart::Chart;
use crate::xlsx::{Address, Area, Value};

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub value: Value,
    pub style: Style,
}

impl Cell {
    pub fn new(value: impl Into<Value>, style: Style) -> Self {
        Self {
            value: value.into(),
            style,
        }
    }

    /// Creates a cell that stores the exact fraction, and displays it as the same percentage that
    /// the terminal prints.
    pub fn percent(fraction: f64) -> Self {
        Self::new(fraction, Style::percent(fraction))
    }
}

/// How a sheet is laid out for printing. It is always scaled to be one page wide.
#[derive(Clone, Copy, Default)]
pub(crate) enum PageSetup {
    #[default]
    Landscape,
    Portrait,
    /// The sheet is too long for one page. A page break is put before the row `break_at`, so that
    /// no chart is cut in two.
    Several {
        break_at: u32,
    },
}

/// Everything that this program draws on one sheet, independent of any file.
#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub cells: BTreeMap<Address, Cell>,
    pub merges: Vec<Area>,
    /// The width of each column in characters, keyed by column index.
    pub widths: BTreeMap<u16, u32>,
    pub charts: Vec<Chart>,
    pub page: PageSetup,
    /// The first cell of the part of the sheet whose rows can change position from one save to the
    /// next. Those rows are matched between saves by their labels in this cell's column. It is
    /// `None` if every row has a fixed position.
    pub movable_from: Option<Address>,
    /// The cell for the note that tells the owner where to write, if the sheet has one.
    pub note: Option<Address>,
}

impl Sheet {
    /// The height of the title's row, in points.
    pub const TITLE_POINTS: u32 = 30;
    const TITLE: Address = Address { row: 1, column: 1 };

    /// Creates a sheet with a title in B2. Column A is a narrow margin, and `widths` are the widths
    /// of the columns from B onwards.
    pub fn titled(title: impl Into<Value>, widths: impl IntoIterator<Item = u32>) -> Self {
        let mut sheet = Self::default();
        sheet
            .widths
            .extend((0..).zip([2].into_iter().chain(widths)));
        sheet.put(Self::TITLE, title, Style::Title);
        sheet
    }

    pub fn put(&mut self, address: Address, value: impl Into<Value>, style: Style) {
        self.cells.insert(address, Cell::new(value, style));
    }

    /// Writes `values` into adjacent cells of one row, from `start` to the right, all in the same
    /// style.
    pub fn put_across<T: Into<Value>>(
        &mut self,
        start: Address,
        values: impl IntoIterator<Item = T>,
        style: Style,
    ) {
        self.put_row(
            start,
            values.into_iter().map(|value| Cell::new(value, style)),
        );
    }

    pub fn put_row(&mut self, start: Address, cells: impl IntoIterator<Item = Cell>) {
        for (index, cell) in (0..).zip(cells) {
            self.cells.insert(start.offset(0, index), cell);
        }
    }

    /// Merges the cells of `area`, and writes text there that wraps over several lines.
    pub fn put_paragraph(&mut self, area: Area, text: impl Into<Value>) {
        self.put(area.first, text, Style::Paragraph);
        self.merges.push(area);
    }

    /// Returns a copy of the sheet in which `shift` has been applied to the address of every cell,
    /// merge, column width and chart.
    pub fn moved(&self, shift: impl Fn(Address) -> Address + Copy) -> Self {
        let column = |column: u16| shift(Address { row: 0, column }).column;
        Self {
            cells: self
                .cells
                .iter()
                .map(|(&address, cell)| (shift(address), cell.clone()))
                .collect(),
            merges: self.merges.iter().map(|area| area.map(shift)).collect(),
            widths: self
                .widths
                .iter()
                .map(|(&index, &width)| (column(index), width))
                .collect(),
            charts: self.charts.iter().map(|chart| chart.moved(shift)).collect(),
            page: self.page,
            movable_from: self.movable_from.map(shift),
            note: self.note.map(shift),
        }
    }
}
