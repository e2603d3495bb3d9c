//! One file, parsed: the workbook, or a copy of it. Nothing changes it afterwards.

use super::worksheet::Form;
use super::{Layout, Package, Tabs, history, worksheet};
use crate::error::Problem;
use crate::workbook::games::Games;
use crate::workbook::seal;
use crate::workbook::sheets::stats;
use crate::workbook::stamp::Stamp;
use crate::xlsx::Bytes;

pub(crate) struct SavedFile {
    /// As they are on disk.
    pub bytes: Bytes,
    /// The same, unless they had quirks to mend.
    pub mended_bytes: Bytes,
    pub kind: Kind,
    /// Its seal is intact, so it is as we wrote it and holds nothing of its owner's.
    pub is_sealed: bool,
    pub games: Games,
    pub tabs: Tabs,
    /// What a worksheet holds besides its games, in whatever format it was saved.
    pub form: Option<Form>,
}

pub(crate) enum Kind {
    /// A workbook that games are saved in.
    Results(Box<Layout>),
    /// It plays by itself, or its owner has given it macros.
    Macros,
    /// It plays on formulas.
    Worksheet,
    /// An .ods or .xls, which is only ever read. The words say which.
    Converted(&'static str),
}

impl SavedFile {
    pub fn read(bytes: Bytes) -> Result<Self, Problem> {
        Self::of(Package::open(bytes.clone())?, bytes)
    }

    /// Reads back what we have just made.
    pub fn read_back(bytes: Bytes) -> Result<Self, Problem> {
        Self::of(Package::open_unchecked(bytes.clone())?, bytes)
    }

    /// Where games go, or why none can be saved in this file.
    pub fn layout(&self) -> Result<&Layout, Problem> {
        match &self.kind {
            Kind::Results(layout) => Ok(layout),
            Kind::Macros => Err(Problem::Macros),
            Kind::Worksheet => Err(Problem::Worksheet),
            Kind::Converted(original) => Err(Problem::ReadOnly(original)),
        }
    }

    /// A worksheet, an .ods or an .xls will never take a game, so none may wait for it either.
    pub fn keeps_a_history(&self) -> bool {
        matches!(self.kind, Kind::Results(_) | Kind::Macros)
    }

    /// Whether it was written to wait for another. One without a stamp cannot say that it was not.
    pub fn is_waiting(&self) -> bool {
        let stamp = &self.games.stamp;
        self.layout().is_ok() && (stamp.waiting_from.is_some() || stamp.identity.is_none())
    }

    fn of(mut package: Package, bytes: Bytes) -> Result<Self, Problem> {
        let is_sealed = seal::is_intact(&bytes);
        let (mut tabs, mut stamp, mut form) = (Tabs::default(), None, None);
        let (records, kind) = if let Some(filled) = worksheet::read(&mut package)? {
            form = Some(filled.form);
            (filled.records, Kind::Worksheet)
        } else {
            let tab = history::find_tab(&mut package)?;
            // `Stats` is read only to be drawn over, and a sealed file is written anew instead.
            let stats = is_sealed.then_some(stats::NAME);
            (tabs, stamp) = Tabs::read(&mut package, &[tab.as_deref(), stats])?;
            let is_ours = package.is_marked || stamp.is_some();
            match tab {
                Some(tab) if package.has_macros => {
                    (history::read(&mut package, &tab)?.0, Kind::Macros)
                }
                Some(tab) => {
                    let (records, layout) = history::read(&mut package, &tab)?;
                    (records, Kind::Results(Box::new(layout)))
                }
                None if is_ours && package.has_macros => (Vec::new(), Kind::Macros),
                None if is_ours => return Err(history::missing()),
                None => return Err(Problem::Foreign("some other spreadsheet")),
            }
        };
        let latest = || Ok(records.last().map(|record| record.game.clone()));
        let table = tabs.ours(&Tabs::default()).table().unwrap_or_else(latest);
        Ok(Self {
            is_sealed,
            bytes,
            kind: package.converted_from().map_or(kind, Kind::Converted),
            mended_bytes: package.bytes,
            games: Games::found(records, table, stamp),
            tabs,
            form,
        })
    }
}

/// Just `Game`, `Stats` and the stamp, without the cost of the history.
pub(crate) fn outline(bytes: Bytes) -> Option<(Tabs, Stamp)> {
    let mut package = Package::open_unchecked(bytes).ok()?;
    let history = history::find_tab(&mut package).ok()?;
    let (tabs, stamp) = Tabs::read(&mut package, &[history.as_deref()]).ok()?;
    Some((tabs, stamp?))
}
