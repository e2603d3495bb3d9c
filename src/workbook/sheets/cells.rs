//! A sheet as plain data: values and styles, each at an offset from an anchor.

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

    /// The exact fraction, shown as the terminal shows it.
    pub fn percent(fraction: f64) -> Self {
        Self::new(fraction, Style::percent(fraction))
    }
}

/// How a sheet prints. It is always one page wide.
#[derive(Clone, Copy, Default)]
pub(crate) enum PageSetup {
    #[default]
    Landscape,
    Portrait,
    /// Too long to shrink onto one. A new page starts at this row, so that no chart is cut.
    Several {
        break_at: u32,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub cells: BTreeMap<Address, Cell>,
    pub merges: Vec<Area>,
    /// In characters.
    pub widths: BTreeMap<u16, u32>,
    pub charts: Vec<Chart>,
    pub page: PageSetup,
}

impl Sheet {
    /// The height of the title's row.
    pub const TITLE_POINTS: u32 = 30;
    const TITLE: Address = Address { row: 1, column: 1 };

    /// A sheet with a margin, a title in B2, and these widths from column B on.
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

    /// Puts values of one style side by side.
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

    /// Puts wrapped text in a block of merged cells.
    pub fn put_paragraph(&mut self, area: Area, text: impl Into<Value>) {
        self.put(area.first, text, Style::Paragraph);
        self.merges.push(area);
    }

    /// The same sheet, with each cell where `place` puts it.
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
        }
    }
}
