//! The manifest: a hidden list of the cells and charts that this program wrote on a sheet.
//!
//! The next save compares the sheet with its manifest, to tell our cells from the owner's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::hidden::HiddenText;
use super::shifts::Shifts;
use super::strays::Strays;
use super::wording::redraw_note;
use super::{Address, Area, Sheet, Style, Value};

/// A short hash of a cell's value. It stays the same when a spreadsheet program saves the value in
/// a slightly different form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ValueHash(u32);

impl ValueHash {
    /// The fixed hash used for the cell that holds the manifest, since a manifest cannot contain
    /// the hash of its own text.
    pub const MANIFEST: Self = Self(0);

    /// Hashes a number after rounding it to six decimals, because spreadsheet programs keep
    /// different numbers of digits.
    pub fn of_number(number: f64) -> Self {
        Self(crc32fast::hash(format!("{number:.6}").as_bytes()))
    }

    /// Hashes text, ignoring letter case and extra spaces. Text that is a number is hashed as that
    /// number.
    pub fn of_text(text: &str) -> Self {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        match words.parse() {
            Ok(number) => Self::of_number(number),
            Err(_) => Self(crc32fast::hash(words.to_lowercase().as_bytes())),
        }
    }

    /// Hashes a cell's value. Returns `None` for a blank.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Blank => None,
            Value::Number(number) => Some(Self::of_number(*number)),
            Value::Text(text) => Some(Self::of_text(text)),
        }
    }
}

/// Prepares a sheet for writing: adds its note and its hidden manifest, and moves all cells by
/// `shifts` to make room for the rows and columns that the owner has inserted.
pub(crate) fn with_manifest(unshifted: &Sheet, manifest: HiddenText, shifts: &Shifts) -> Sheet {
    let mut sheet = unshifted.clone();
    if let Some(cell) = sheet.note {
        sheet.put(cell, redraw_note(shifts), Style::SmallPrint);
    }
    let text: String = CellManifest::of(&sheet, shifts).to_string();
    manifest.put(&mut sheet, &text);
    sheet.moved(|cell| shifts.apply(cell))
}

/// The list of what one save wrote on a sheet.
///
/// Its addresses are the standard ones, as on a new sheet. Apply `shifts` to get the addresses that
/// were really written.
#[derive(Clone, Default)]
pub(crate) struct CellManifest {
    /// The hash of the value in each cell that was written. A cell that got only a border or a fill
    /// has `None`.
    pub cells: BTreeMap<Address, Option<ValueHash>>,
    pub merges: Vec<Area>,
    pub charts: Vec<ManifestChart>,
    pub shifts: Shifts,
}

/// What the manifest stores about one chart: its position, its data range, and a hash of its title.
#[derive(Clone)]
pub(crate) struct ManifestChart {
    pub title: ValueHash,
    pub corner: Address,
    pub values: Area,
}

/// The cells of a sheet that belong to this program, at their current addresses.
#[derive(Clone, Default)]
pub(crate) struct OurCells {
    pub shifts: Shifts,
    /// The cells that still hold what we wrote, and the blank cells that we gave a border or a
    /// fill.
    pub cells: BTreeSet<Address>,
    /// The top left cell of each range that we merged.
    pub merges: BTreeSet<Address>,
    /// Every cell in which we wrote a value, including those that the owner has since typed over.
    pub value_positions: BTreeSet<Address>,
    /// The values that the owner has sorted or dragged out of place. `cells` includes them.
    pub strays: Strays,
}

impl CellManifest {
    pub fn of(sheet: &Sheet, shifts: &Shifts) -> Self {
        let cells = sheet
            .cells
            .iter()
            .map(|(&address, cell)| (address, ValueHash::of(&cell.value)));
        let charts = sheet.charts.iter().map(|chart| ManifestChart {
            title: ValueHash::of_text(&chart.title()),
            corner: chart.corner,
            values: chart.values,
        });
        Self {
            cells: cells.collect(),
            merges: sheet.merges.clone(),
            charts: charts.collect(),
            shifts: shifts.clone(),
        }
    }

    /// Returns the hash of each value that was written, leaving out the blank cells.
    pub fn values(&self) -> BTreeMap<Address, ValueHash> {
        self.cells
            .iter()
            .filter_map(|(&cell, &hash)| Some((cell, hash?)))
            .collect()
    }

    pub fn parse(text: &str) -> Option<Self> {
        let hash = |digits: &str| u32::from_str_radix(digits, 16).ok().map(ValueHash);
        let moved =
            |line: &str, shift: &str| line.parse::<u32>().ok().zip(shift.parse::<i32>().ok());
        let mut manifest = Self::default();
        for word in text.split_whitespace() {
            match Vec::from_iter(word.split('='))[..] {
                ["row", line, shift] => manifest.shifts.rows.0.extend(moved(line, shift)),
                ["column", line, shift] => manifest.shifts.columns.0.extend(moved(line, shift)),
                ["merge", area] => manifest.merges.push(Area::parse(area)?),
                ["chart", title, corner, values] => manifest.charts.push(ManifestChart {
                    title: hash(title)?,
                    corner: Address::parse(corner)?,
                    values: Area::parse(values)?,
                }),
                [cell, digits] => {
                    manifest.cells.insert(Address::parse(cell)?, hash(digits));
                }
                _ => return None,
            }
        }
        Some(manifest)
    }
}

impl fmt::Display for CellManifest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (address, hash) in &self.cells {
            match hash {
                Some(ValueHash(hash)) => write!(formatter, " {address}={hash:x}")?,
                None => write!(formatter, " {address}=")?,
            }
        }
        for (name, axis) in [("row", &self.shifts.rows), ("column", &self.shifts.columns)] {
            for (line, shift) in &axis.0 {
                write!(formatter, " {name}={line}={shift}")?;
            }
        }
        for area in &self.merges {
            write!(formatter, " merge={area}")?;
        }
        for chart in &self.charts {
            let (title, corner, values) = (chart.title.0, chart.corner, chart.values);
            write!(formatter, " chart={title:x}={corner}={values}")?;
        }
        Ok(())
    }
}
