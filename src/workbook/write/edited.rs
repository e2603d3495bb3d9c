//! Puts our cells into a workbook that its owner has edited, and touches nothing else.
//!
//! An error means that the file holds something that is not understood, never an ordinary edit.

use std::collections::BTreeSet;

use super::history::{HistoryChange, HistoryWriter};
use super::redraw::SheetRedrawer;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, ScannedSheets, SheetScan};
use crate::workbook::sheets::hidden::HiddenText;
use crate::workbook::sheets::{Address, Contents, Style, game, stats};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, seal};
use crate::xlsx::{Book, FormulaIndex, Parts, SheetXml, Styles, XmlPart};

pub(crate) struct Edit<'a> {
    pub file: &'a SavedFile,
    /// The sheets to draw on. Where there is not exactly one of a kind, a new one is added.
    pub sheets: &'a ScannedSheets,
    pub history_change: HistoryChange<'a>,
}

pub(crate) struct Written {
    pub bytes: Vec<u8>,
    /// What the old file had of the owner's that these bytes lack.
    pub loss: Option<Loss>,
    pub notices: Vec<Notice>,
}

pub(crate) enum Loss {
    /// They were in the way of ours. Each is named like `Game!C16`.
    Cells(Vec<String>),
    /// The file could not be changed in place, for this reason.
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
            // Any of the others may be the owner's keepsake, so none is redrawn.
            let tab = book.add_sheet(name)?;
            notices.extend((!all.is_empty()).then(|| Notice::NewSheet(tab.clone())));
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
        let formulas = &FormulaIndex::build(&mut book, &[&sheet_xml])?;
        let history = HistoryWriter {
            layout,
            styles,
            formulas,
        };
        let changed = history.apply(&mut book, sheet_xml, self.history_change)?;
        notices.extend(changed.notices);

        let mut displaced: Vec<String> = Vec::new();
        let mut changed_cells = vec![(layout.tab.as_str(), changed.changed_cells)];
        // Older formats, which have no record, had other places for the figures on `Stats`.
        for (scan, sheet, manifest, is_of_old_layout) in [
            (&game, &contents.game, HiddenText::GAME_MANIFEST, false),
            (
                &stats,
                &contents.stats,
                HiddenText::STATS_MANIFEST,
                !stats.has_manifest(),
            ),
        ] {
            let moves_figures = is_of_old_layout || scan.ours.shifts.has_deletions();
            let redrawer = SheetRedrawer {
                scan,
                styles,
                formulas,
                moves_figures,
            };
            let redrawn = redrawer.draw(&mut book, sheet, manifest)?;
            displaced.extend(redrawn.displaced);
            notices.extend(redrawn.notices);
            changed_cells.push((&scan.tab, redrawn.changed_cells));
        }

        // We read the results of the formulas that are part of a game or of the header.
        let is_read = |tab: &str, cell: Address| {
            let has_game = changed.game_rows.binary_search(&cell.row).is_ok();
            tab == layout.tab
                && layout.is_our_column(cell.column)
                && (has_game || cell.row == layout.header_row)
        };
        formulas.invalidate_results(&mut book, &changed_cells, is_read)?;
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

    /// Checks the stamp and the new rows. Reading the older rows again would take a third of the save.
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
        if saved.records != added || !saved.has_seen_all_of(contents.games) {
            let complaint = "its games did not read back as they were written";
            return Err(Problem::Unclear(complaint.to_owned()));
        }
        Ok(())
    }
}

/// So that an earlier release, which would not keep the ledger and the records, refuses the file.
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
