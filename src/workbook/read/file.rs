//! [`SavedFile`]: the parsed contents of a workbook file, or of any copy of one.

use super::worksheet::WorksheetDetails;
use super::{HistoryLayout, ScannedSheets, WorkbookReader, history, legacy, worksheet};
use crate::error::Problem;
use crate::workbook::seal;
use crate::workbook::sheets::stats;
use crate::workbook::stamp::Stamp;
use crate::workbook::tagging::StoredGames;
use crate::xlsx::Bytes;

/// A parsed workbook file. It is never modified after it has been read.
pub(crate) struct SavedFile {
    /// The file's bytes, exactly as they are on disk.
    pub bytes: Bytes,
    /// The bytes from which the cells were read, and which an edit starts from. They differ from
    /// `bytes` only if the file had one of the small faults that [`quirks::repair`] mends.
    ///
    /// [`quirks::repair`]: crate::xlsx::quirks::repair
    pub repaired_bytes: Bytes,
    pub kind: WorkbookKind,
    /// Whether the file is exactly as this program wrote it, and so contains no edits by its owner.
    pub is_sealed: bool,
    pub games: StoredGames,
    /// The sheets of the file that look like the `Game` or `Stats` sheet that this program writes.
    pub sheets: ScannedSheets,
    /// When a program last saved the file, in ISO 8601, if the file says so.
    pub modified: Option<String>,
    /// The number of sheets with cells, including the owner's.
    sheet_count: usize,
    /// The pupil's name and other details, if the file is a worksheet that is played by typing into
    /// cells.
    pub worksheet: Option<WorksheetDetails>,
}

/// The kinds of file that games can be read from. New games can be saved only in the first kind.
pub(crate) enum WorkbookKind {
    /// An ordinary .xlsx workbook that this program saves games in, with the layout of its history.
    Games(Box<HistoryLayout>),
    /// A workbook with macros: either our workbook with buttons, or one that the owner added macros
    /// to.
    Macros,
    /// A worksheet that is played by typing into cells, and answers with formulas.
    Worksheet,
    /// An .ods or .xls file, which can be read but not written. The text describes its type for
    /// messages.
    ReadOnlyFormat(&'static str),
}

impl SavedFile {
    pub fn read(bytes: Bytes) -> Result<Self, Problem> {
        Self::parse(WorkbookReader::open(bytes.clone())?, bytes)
    }

    /// Parses a file that this program has just written, skipping the checksum tests and repairs.
    pub fn read_back(bytes: Bytes) -> Result<Self, Problem> {
        Self::parse(WorkbookReader::open_unchecked(bytes.clone())?, bytes)
    }

    /// Returns the layout of the history sheet, or an error that says why games cannot be saved in
    /// this file.
    pub fn layout(&self) -> Result<&HistoryLayout, Problem> {
        match &self.kind {
            WorkbookKind::Games(layout) => Ok(layout),
            WorkbookKind::Macros => Err(Problem::Macros),
            WorkbookKind::Worksheet => Err(Problem::Worksheet),
            WorkbookKind::ReadOnlyFormat(original) => Err(Problem::ReadOnlyFormat(original)),
        }
    }

    /// Returns whether this is a kind of file in which a history of games can have been saved. Only
    /// such a file has helper files beside it, such as [waiting files].
    ///
    /// A pupil's worksheet, an .ods or an .xls is never saved to, so any helper files beside it
    /// belong to another workbook.
    ///
    /// [waiting files]: crate::workbook::store::waiting
    pub fn keeps_a_history(&self) -> bool {
        matches!(self.kind, WorkbookKind::Games(_) | WorkbookKind::Macros)
    }

    /// Returns whether the owner has added a sheet, or has written in a cell that is not part of a
    /// game.
    pub fn has_owner_content(&self) -> bool {
        let scans = Vec::from_iter(
            self.sheets
                .game
                .first()
                .into_iter()
                .chain(self.sheets.stats.first()),
        );
        let has_own_sheet = self.sheet_count > scans.len() + 1;
        let has_own_cell = scans.iter().any(|scan| scan.owner_cells().next().is_some())
            || self
                .layout()
                .is_ok_and(|layout| !layout.owner_cells.is_empty());
        !self.is_sealed && (has_own_sheet || has_own_cell)
    }

    /// Returns whether this may be a waiting file, which holds games saved while the workbook was
    /// open. A file that has lost its [stamp] may be one, so it counts too.
    ///
    /// [stamp]: crate::workbook::stamp
    pub fn is_waiting(&self) -> bool {
        let stamp: Option<&Stamp> = self.games.stamp.as_ref();
        self.layout().is_ok() && stamp.is_none_or(|stamp| stamp.waiting_from.is_some())
    }

    fn parse(mut reader: WorkbookReader, bytes: Bytes) -> Result<Self, Problem> {
        let is_sealed = seal::is_intact(&bytes);
        let (mut sheets, mut stamp, mut details) = (ScannedSheets::default(), None, None);
        let (records, kind) = if let Some(filled) = worksheet::read(&mut reader)? {
            details = Some(filled.details);
            (filled.records, WorkbookKind::Worksheet)
        } else {
            let tab = history::find_tab(&mut reader)?;
            // `Stats` is scanned only to edit it in place. A sealed file is written anew, so it
            // needs no scan.
            let stats = is_sealed.then_some(stats::NAME);
            (sheets, stamp) = ScannedSheets::read(&mut reader, &[tab.as_deref(), stats])?;
            let is_ours = reader.has_format_property || stamp.is_some();
            match tab {
                Some(tab) if reader.has_macros => (
                    history::read(&mut reader, &tab, None)?.0,
                    WorkbookKind::Macros,
                ),
                Some(tab) => {
                    let (records, layout) =
                        history::read(&mut reader, &tab, stamp.as_ref().filter(|_| !is_sealed))?;
                    (records, WorkbookKind::Games(Box::new(layout)))
                }
                None if is_ours && reader.has_macros => (Vec::new(), WorkbookKind::Macros),
                None if is_ours => return Err(history::missing_sheet_error()),
                None => return Err(Problem::Foreign("some other spreadsheet")),
            }
        };
        let guess_table = sheets
            .without_copies(&ScannedSheets::default())
            .guess_table();
        let mut games = StoredGames {
            records,
            guess_table,
            stamp,
        };
        if sheets.has_format_3_stamp {
            legacy::convert_facts(&mut games);
        }
        Ok(Self {
            is_sealed,
            sheet_count: reader.tabs().len(),
            bytes,
            kind: reader
                .read_only_format()
                .map_or(kind, WorkbookKind::ReadOnlyFormat),
            modified: reader.modified,
            repaired_bytes: reader.bytes,
            games,
            sheets,
            worksheet: details,
        })
    }
}

/// Reads only the `Game` and `Stats` sheets and the stamp, which is much faster than reading a long
/// history. Returns `None` if the file is unreadable or has no stamp.
pub(crate) fn read_without_history(bytes: Bytes) -> Option<(ScannedSheets, Stamp)> {
    let mut reader = WorkbookReader::open_unchecked(bytes).ok()?;
    let history = history::find_tab(&mut reader).ok()?;
    let (sheets, stamp) = ScannedSheets::read(&mut reader, &[history.as_deref()]).ok()?;
    Some((sheets, stamp?))
}
