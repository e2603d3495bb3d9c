//! Updates our cells in a workbook that its owner has edited, and leaves everything else unchanged.
//!
//! Ordinary edits never cause an error here. An error means that the file has a feature that cannot
//! be edited safely.

use std::collections::BTreeSet;

use super::history::{HistoryChange, HistoryWriter};
use super::redraw::SheetRedrawer;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, ScannedSheets, SheetScan};
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::{Address, Contents, Style, game, stats};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, seal};
use crate::xlsx::{Book, Parts, SheetXml, Styles, XmlPart};

/// A request to update an existing workbook file in place.
pub(crate) struct Edit<'a> {
    pub file: &'a SavedFile,
    /// The existing `Game` and `Stats` sheets to redraw. If there is not exactly one sheet of a
    /// kind, a new sheet is added for it.
    pub sheets: &'a ScannedSheets,
    pub history_change: HistoryChange<'a>,
}

/// The new bytes of a workbook, and what the user should be told about them.
pub(crate) struct Written {
    pub bytes: Vec<u8>,
    /// The owner's edits that this save could not keep, if there are any. The caller must then back
    /// up the old file.
    pub loss: Option<Loss>,
    pub notices: Vec<Notice>,
}

/// The owner's work that a save could not keep.
pub(crate) enum Loss {
    /// These cells of the owner's were overwritten, because we needed them. Each is an address such
    /// as `Game!C16`.
    Cells(Vec<String>),
    /// Only the games were kept, because the file could not be edited in place. The text is the
    /// reason.
    AllButGames(String),
}

impl Edit<'_> {
    pub(super) fn apply(&self, contents: &Contents) -> Result<Written, Problem> {
        let layout = self.file.layout()?;
        let mut book = Book::open(Parts::open(self.file.repaired_bytes.clone())?)?;
        let mut notices: Vec<Notice> = Vec::new();
        let mut only_or_new = |ours: Vec<&SheetScan>, all: &[SheetScan], name: &str| {
            if let [only] = ours[..] {
                return Ok::<SheetScan, Problem>(only.clone());
            }
            // Any of the existing sheets may be a copy that the owner wants to keep, so none is
            // redrawn.
            let tab = book.add_sheet(name)?;
            if !all.is_empty() {
                notices.push(Notice::NewSheet(tab.clone()));
            }
            Ok(SheetScan::empty(tab))
        };
        let all = &self.file.sheets;
        let game = only_or_new(self.sheets.game.iter().collect(), &all.game, game::NAME)?;
        let stats = self
            .sheets
            .stats
            .iter()
            .filter(|stats| stats.tab != game.tab);
        let stats = only_or_new(stats.collect(), &all.stats, stats::NAME)?;

        let styles = &Styles::register(&mut book, Style::formats())?;
        let sheet_xml = SheetXml::open(&mut book, &layout.tab)?;
        let history = HistoryWriter { layout, styles };
        let changed = history.apply(&mut book, sheet_xml, self.history_change)?;
        notices.extend(changed.notices);
        let formulas = &changed.formulas;

        let with_tab = |cell: &Address| format!("{}!{cell}", layout.tab);
        let mut displaced: Vec<String> = changed.displaced.iter().map(with_tab).collect();
        let mut changed_cells = vec![(layout.tab.as_str(), changed.changed_cells)];
        // A file without manifests may be in an older format, in which the figures on `Stats` were
        // in other cells.
        let has_our_manifest = |scan: &SheetScan| {
            scan.manifest
                .as_ref()
                .is_some_and(|manifest| !manifest.cells.is_empty())
        };
        for (scan, sheet, manifest, has_old_layout) in [
            (&game, &contents.game, HiddenText::GAME_MANIFEST, false),
            (
                &stats,
                &contents.stats,
                HiddenText::STATS_MANIFEST,
                stats.manifest.is_none() && !has_our_manifest(&game),
            ),
        ] {
            let redrawer = SheetRedrawer {
                scan,
                styles,
                formulas,
                has_old_layout,
            };
            let redrawn = redrawer.draw(&mut book, sheet, manifest)?;
            displaced.extend(redrawn.displaced);
            notices.extend(redrawn.notices);
            changed_cells.push((&scan.tab, redrawn.changed_cells));
        }

        // Formulas in our columns of the history keep their saved results, because the next read
        // needs those values.
        let is_read = |tab: &str, cell: Address| {
            let has_game = changed.game_rows.binary_search(&cell.row).is_ok();
            tab == layout.tab
                && layout.is_our_column(cell.column)
                && (has_game || cell.row == layout.header_row)
        };
        if formulas.invalidate_results(&mut book, &changed_cells, is_read)? {
            notices.push(Notice::CalculatesManually);
        }
        update_format_version(&mut book.parts)?;

        let parts = book.into_parts()?;
        self.verify(parts.clone(), contents)?;
        let loss = (!displaced.is_empty()).then_some(Loss::Cells(displaced));
        Ok(Written {
            bytes: parts.finish()?,
            loss,
            notices,
        })
    }

    /// Reads the edited file back. Fails unless the rows that were added hold exactly the new
    /// games, and the [ledger] has every tag that it should have. The older rows are not read
    /// again, because that would take a third of the save's time.
    ///
    /// [ledger]: crate::workbook::ledger
    fn verify(&self, parts: Parts, contents: &Contents) -> Result<(), Problem> {
        let layout = self.file.layout()?;
        let (first_row, added) = match self.history_change {
            HistoryChange::Add(games) => (layout.last_row() + 1, games),
            HistoryChange::Clear => (0, &[][..]),
        };
        let mut book = Book::open(parts)?;
        let mut sheet_xml = SheetXml::open(&mut book, &layout.tab)?;
        sheet_xml.retain_rows(|row| row >= first_row || row == layout.header_row);
        sheet_xml.save(&mut book, BTreeSet::new(), |_| Ok(()))?;
        let saved = SavedFile::read_back(book.into_parts()?.finish()?.into())?.games;
        let has_stamp = (saved.stamp).is_some_and(|stamp| stamp.covers(&contents.games.stamp));
        if saved.records != added || !has_stamp {
            let complaint = "its games did not read back as they were written";
            return Err(Problem::Unclear(complaint.to_owned()));
        }
        Ok(())
    }
}

/// Sets the format version in the file's properties to the current one. Older releases then refuse
/// the file, and cannot damage data that they do not know about.
fn update_format_version(parts: &mut Parts) -> Result<(), Problem> {
    if !parts.has(seal::PROPERTIES_PART) {
        return Ok(());
    }
    let mut properties = XmlPart::open(parts, seal::PROPERTIES_PART)?;
    let ours = properties
        .root
        .elements_mut()
        .filter(|property| property.get("name").as_deref() == Some(FORMAT_PROPERTY));
    for value in ours.flat_map(|property| property.elements_mut()) {
        value.set_text(&FORMAT_VERSION.to_string());
    }
    Ok(properties.save(parts)?)
}
