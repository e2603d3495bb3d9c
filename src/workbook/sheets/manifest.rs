//! The record of what we drew on a sheet. It alone tells our cells and charts from the owner's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::hidden::HiddenText;
use super::shifts::Shifts;
use super::{Address, Area, Sheet, Value};

/// Short, and the same however a program saves the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ValueHash(u32);

impl ValueHash {
    /// It stands for the record's own cell, whose text the record cannot describe.
    pub const MANIFEST: Self = Self(0);

    /// Programs keep different numbers of digits.
    pub fn of_number(number: f64) -> Self {
        Self(crc32fast::hash(format!("{number:.6}").as_bytes()))
    }

    pub fn of_text(text: &str) -> Self {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        match words.parse() {
            Ok(number) => Self::of_number(number),
            Err(_) => Self(crc32fast::hash(words.to_lowercase().as_bytes())),
        }
    }

    /// `None` for a blank.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Blank => None,
            Value::Number(number) => Some(Self::of_number(*number)),
            Value::Text(text) => Some(Self::of_text(text)),
        }
    }
}

/// The sheet as it goes into a file: with its record, and moved by the owner's inserted lines.
pub(crate) fn with_manifest(unshifted: &Sheet, manifest: HiddenText, shifts: &Shifts) -> Sheet {
    let mut sheet = unshifted.clone();
    manifest.put(&mut sheet, &CellManifest::of(unshifted, shifts).to_string());
    sheet.moved(|cell| shifts.apply(cell))
}

/// Its addresses are those of the layout, before the shifts.
#[derive(Clone, Default)]
pub(crate) struct CellManifest {
    /// A cell with only a border or a fill has no digest.
    pub cells: BTreeMap<Address, Option<ValueHash>>,
    pub merges: Vec<Area>,
    pub charts: Vec<ManifestChart>,
    pub shifts: Shifts,
}

#[derive(Clone)]
pub(crate) struct ManifestChart {
    pub title: ValueHash,
    pub corner: Address,
    pub values: Area,
}

/// What a sheet has of ours.
#[derive(Clone, Default)]
pub(crate) struct OurCells {
    pub shifts: Shifts,
    /// Our values, and the blank cells that we gave a border or a fill.
    pub cells: BTreeSet<Address>,
    /// The first cell of each of our merges.
    pub merges: BTreeSet<Address>,
    /// The places where we put a value. The owner may have typed over some.
    pub value_positions: BTreeSet<Address>,
}

impl CellManifest {
    fn of(sheet: &Sheet, shifts: &Shifts) -> Self {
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

    /// The cells that are not blank.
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
                [cell, digits] => manifest
                    .cells
                    .extend([(Address::parse(cell)?, hash(digits))]),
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
