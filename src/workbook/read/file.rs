//! One file, parsed: the workbook, or a copy of it. Nothing changes it afterwards.

use super::worksheet::WorksheetDetails;
use super::{HistoryLayout, ScannedSheets, WorkbookReader, history, worksheet};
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
    pub repaired_bytes: Bytes,
    pub kind: WorkbookKind,
    /// Its seal is intact, so it is as we wrote it and holds nothing of its owner's.
    pub is_sealed: bool,
    pub games: Games,
    pub sheets: ScannedSheets,
    /// What a worksheet holds besides its games, in whatever format it was saved.
    pub worksheet: Option<WorksheetDetails>,
}

pub(crate) enum WorkbookKind {
    /// A workbook that games are saved in.
    Games(Box<HistoryLayout>),
    /// It plays by itself, or its owner has given it macros.
    Macros,
    /// It plays on formulas.
    Worksheet,
    /// An .ods or .xls, which is only ever read. The words say which.
    ReadOnly(&'static str),
}

impl SavedFile {
    pub fn read(bytes: Bytes) -> Result<Self, Problem> {
        Self::parse(WorkbookReader::open(bytes.clone())?, bytes)
    }

    /// Reads back what we have just made.
    pub fn read_back(bytes: Bytes) -> Result<Self, Problem> {
        Self::parse(WorkbookReader::open_unchecked(bytes.clone())?, bytes)
    }

    /// Where games go, or why none can be saved in this file.
    pub fn layout(&self) -> Result<&HistoryLayout, Problem> {
        match &self.kind {
            WorkbookKind::Games(layout) => Ok(layout),
            WorkbookKind::Macros => Err(Problem::Macros),
            WorkbookKind::Worksheet => Err(Problem::Worksheet),
            WorkbookKind::ReadOnly(original) => Err(Problem::ReadOnly(original)),
        }
    }

    /// A worksheet, an .ods or an .xls will never take a game, so none may wait for it either.
    pub fn keeps_a_history(&self) -> bool {
        matches!(self.kind, WorkbookKind::Games(_) | WorkbookKind::Macros)
    }

    /// Whether it was written to wait for another. One without a stamp cannot say that it was not.
    pub fn is_waiting(&self) -> bool {
        let stamp = &self.games.stamp;
        self.layout().is_ok() && (stamp.waiting_from.is_some() || stamp.identity.is_none())
    }

    fn parse(mut reader: WorkbookReader, bytes: Bytes) -> Result<Self, Problem> {
        let is_sealed = seal::is_intact(&bytes);
        let (mut sheets, mut stamp, mut details) = (ScannedSheets::default(), None, None);
        let (records, kind) = if let Some(filled) = worksheet::read(&mut reader)? {
            details = Some(filled.details);
            (filled.records, WorkbookKind::Worksheet)
        } else {
            let tab = history::find_tab(&mut reader)?;
            // `Stats` is read only to be drawn over, and a sealed file is written anew instead.
            let stats = is_sealed.then_some(stats::NAME);
            (sheets, stamp) = ScannedSheets::read(&mut reader, &[tab.as_deref(), stats])?;
            let is_ours = reader.has_format_property || stamp.is_some();
            match tab {
                Some(tab) if reader.has_macros => {
                    (history::read(&mut reader, &tab)?.0, WorkbookKind::Macros)
                }
                Some(tab) => {
                    let (records, layout) = history::read(&mut reader, &tab)?;
                    (records, WorkbookKind::Games(Box::new(layout)))
                }
                None if is_ours && reader.has_macros => (Vec::new(), WorkbookKind::Macros),
                None if is_ours => return Err(history::missing_sheet_error()),
                None => return Err(Problem::Foreign("some other spreadsheet")),
            }
        };
        let latest = || Ok(records.last().map(|record| record.game.clone()));
        let table = sheets
            .without_copies(&ScannedSheets::default())
            .guess_table()
            .unwrap_or_else(latest);
        Ok(Self {
            is_sealed,
            bytes,
            kind: reader
                .read_only_format()
                .map_or(kind, WorkbookKind::ReadOnly),
            repaired_bytes: reader.bytes,
            games: Games::from_file(records, table, stamp),
            sheets,
            worksheet: details,
        })
    }
}

/// Just `Game`, `Stats` and the stamp, without the cost of the history.
pub(crate) fn read_without_history(bytes: Bytes) -> Option<(ScannedSheets, Stamp)> {
    let mut reader = WorkbookReader::open_unchecked(bytes).ok()?;
    let history = history::find_tab(&mut reader).ok()?;
    let (sheets, stamp) = ScannedSheets::read(&mut reader, &[history.as_deref()]).ok()?;
    Some((sheets, stamp?))
}
