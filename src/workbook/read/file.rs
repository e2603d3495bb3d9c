//! One file, read: the workbook, or a copy of it.

use super::worksheet::Form;
use super::{Layout, Package, hidden, history, table, tabs, worksheet};
use crate::error::Problem;
use crate::workbook::games::Games;
use crate::workbook::seal;
use crate::workbook::sheets::history::NAME as HISTORY;
use crate::workbook::stamp::Stamp;
use crate::xlsx::Bytes;

#[derive(Clone)]
pub(crate) struct SavedFile {
    /// As they are on disk.
    pub bytes: Bytes,
    /// The same, unless they had quirks to mend.
    pub mended_bytes: Bytes,
    pub kind: Kind,
    /// Whether it is as we wrote it, and so holds nothing of its owner's.
    pub is_untouched: bool,
    pub games: Games,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// A workbook that games are saved in.
    Results(Box<Layout>),
    /// It plays by itself, or its owner has given it macros.
    Macros,
    /// It plays on formulas.
    Worksheet(Form),
    /// An .ods or .xls, which is only ever read: what it is, and what it would be as an .xlsx.
    Converted(&'static str, Box<Kind>),
}

impl Kind {
    /// Where games go, or why none can be saved in this file.
    pub fn layout(&self) -> Result<&Layout, Problem> {
        match self {
            Self::Results(layout) => Ok(layout),
            Self::Macros => Err(Problem::Macros),
            Self::Worksheet(_) => Err(Problem::Worksheet),
            Self::Converted(original, _) => Err(Problem::ReadOnly(original)),
        }
    }

    /// What a worksheet holds besides its games, in whatever format it was saved.
    pub fn form(&self) -> Option<&Form> {
        match self {
            Self::Worksheet(form) => Some(form),
            Self::Converted(_, kind) => kind.form(),
            Self::Results(_) | Self::Macros => None,
        }
    }
}

impl SavedFile {
    pub fn read(bytes: Bytes) -> Result<Self, Problem> {
        let package = Package::open(bytes.clone())?;
        let converted_from = package.converted_from;
        let mut file = Self::of(package, bytes)?;
        if let Some(original) = converted_from {
            file.kind = Kind::Converted(original, Box::new(file.kind));
        }
        Ok(file)
    }

    /// Reads back what we have just made.
    pub fn read_back(bytes: Bytes) -> Result<Self, Problem> {
        Self::of(Package::open_unchecked(bytes.clone())?, bytes)
    }

    /// Whether it was written to wait for another. One of format 1 has no stamp to say so.
    pub fn is_waiting(&self) -> bool {
        let stamp = &self.games.stamp;
        matches!(self.kind, Kind::Results(_))
            && (stamp.waiting_from.is_some() || stamp.identity.is_none())
    }

    fn of(mut package: Package, bytes: Bytes) -> Result<Self, Problem> {
        if let Some(worksheet::Filled { form, records }) = worksheet::read(&mut package)? {
            let table = Ok(records.last().map(|record| record.game.clone()));
            return Ok(Self {
                bytes,
                mended_bytes: package.bytes,
                kind: Kind::Worksheet(form),
                is_untouched: false,
                games: Games::found(records, table, None),
            });
        }
        let (game_tab, stamp) = newest_stamp(&mut package)?;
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
            is_untouched: seal::is_intact(&bytes),
            bytes,
            mended_bytes: package.bytes,
            kind,
            games: Games::found(records, table, stamp),
        })
    }
}

/// Just the stamp, without the cost of the history.
pub(crate) fn stamp_of(bytes: Bytes) -> Option<Stamp> {
    newest_stamp(&mut Package::open_unchecked(bytes).ok()?)
        .ok()?
        .1
}

/// With its sheet. An older one is on a copy of `Game` that the owner has kept.
fn newest_stamp(package: &mut Package) -> Result<(Option<String>, Option<Stamp>), Problem> {
    let mut found: Vec<(Option<String>, Option<Stamp>)> = Vec::new();
    for tab in tabs::of_game(package)? {
        let stamp = hidden::stamp(package, &tab)?;
        found.push((Some(tab), stamp));
    }
    let newest = found
        .into_iter()
        .max_by_key(|(_, stamp)| stamp.as_ref().map(|stamp| stamp.ledger.len()));
    Ok(newest.unwrap_or_default())
}
