//! From the bytes of a file to its games.

mod facts;
mod history;
mod layout;
mod package;
mod rows;
mod survey;
mod table;
mod worksheet;

pub(super) use layout::Layout;
pub(super) use package::Package;
pub(super) use survey::Survey;

use super::Record;
use super::sheets::history::NAME as HISTORY;
use super::stamp::Stamp;
use crate::error::Problem;
use crate::game::Game;
use crate::xlsx::Bytes;

/// One file, read: the workbook, its spare or a waiting workbook.
pub(super) struct Version {
    /// As they are on disk.
    pub bytes: Bytes,
    /// The same, unless they had quirks to mend.
    pub mended_bytes: Bytes,
    pub kind: Kind,
    /// Format 1 has none, and neither has a history that was saved without the `Game` sheet.
    pub stamp: Option<Stamp>,
    pub records: Vec<Record>,
    /// The game in the table, if any, or what is wrong with it. The next save redraws it either
    /// way.
    pub table: Result<Option<Game>, String>,
}

pub(super) enum Kind {
    /// A workbook that games are saved in.
    Results(Box<Layout>),
    /// It plays by itself, or its owner has given it macros.
    Macros,
    /// It plays on formulas.
    Worksheet { player: Option<String> },
}

impl Kind {
    /// Where games go, or why none can be saved in this file.
    pub fn layout(&self) -> Result<&Layout, Problem> {
        match self {
            Self::Results(layout) => Ok(layout),
            Self::Macros => Err(Problem::Macros),
            Self::Worksheet { .. } => Err(Problem::Worksheet),
        }
    }
}

impl Version {
    pub fn read(bytes: Bytes) -> Result<Self, Problem> {
        Self::of(Package::open(bytes.clone())?, bytes)
    }

    /// Reads back what we have just made.
    pub fn read_back(bytes: Bytes) -> Result<Self, Problem> {
        Self::of(Package::open_unchecked(bytes.clone())?, bytes)
    }

    fn of(mut package: Package, bytes: Bytes) -> Result<Self, Problem> {
        if let Some(worksheet::Filled { player, records }) = worksheet::read(&mut package)? {
            return Ok(Self {
                bytes,
                mended_bytes: package.bytes,
                kind: Kind::Worksheet { player },
                stamp: None,
                table: Ok(records.last().map(|record| record.game.clone())),
                records,
            });
        }
        let game_tab = table::find_tabs(&mut package)?.pop();
        let stamp = game_tab
            .as_ref()
            .map_or(Ok(None), |tab| table::read_stamp(&mut package, tab))?;
        let is_ours = package.is_marked || stamp.is_some();

        let (records, kind) = match history::find_tab(&mut package)? {
            Some(tab) => {
                let (records, layout) = history::read(&mut package, &tab)?;
                (
                    records,
                    if package.has_macros {
                        Kind::Macros
                    } else {
                        Kind::Results(Box::new(layout))
                    },
                )
            }
            None if is_ours && package.has_macros => (Vec::new(), Kind::Macros),
            None if is_ours => {
                return Err(Problem::NoTable(format!(
                    "the sheet {HISTORY} is missing, or has lost its headings"
                )));
            }
            None => return Err(Problem::Foreign("someone else's workbook")),
        };
        let table = match game_tab {
            Some(tab) => table::read(&mut package, &tab).map_err(|problem| problem.to_string()),
            None => Ok(records.last().map(|record| record.game.clone())),
        };
        Ok(Self {
            bytes,
            mended_bytes: package.bytes,
            kind,
            stamp,
            records,
            table,
        })
    }
}

/// Just the stamp, without the cost of the history.
pub(super) fn stamp_of(bytes: Bytes) -> Option<Stamp> {
    let mut package = Package::open_unchecked(bytes).ok()?;
    let tab = table::find_tabs(&mut package).ok()?.pop()?;
    table::read_stamp(&mut package, &tab).ok()?
}
