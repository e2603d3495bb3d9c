//! Puts our cells into a workbook that its owner has edited, and touches nothing else.
//!
//! An error means that the file holds something that is not understood, never an ordinary edit.

use std::collections::BTreeSet;

use super::history::{History, Rows};
use super::redraw::Redraw;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::read::{SavedFile, Survey, Tabs};
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::{Address, Contents, Style, game, stats};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, seal};
use crate::xlsx::{Book, Document, Formulas, Grid, Parts, Styles};

pub(crate) struct Edit<'a> {
    pub file: &'a SavedFile,
    /// The sheets to draw on. Where there is not exactly one of a kind, a new one is added.
    pub tabs: &'a Tabs,
    pub rows: Rows<'a>,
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
        let mut book = Book::open(Parts::open(self.file.mended_bytes.clone())?)?;
        let mut notices: Vec<Notice> = Vec::new();
        let mut only_or_new = |ours: Vec<&Survey>, all: &[Survey], name: &str| {
            if let [only] = ours[..] {
                return Ok::<Survey, Problem>(only.clone());
            }
            // Any of the others may be the owner's keepsake, so none is redrawn.
            let tab = book.add_sheet(name)?;
            notices.extend((!all.is_empty()).then(|| Notice::NewSheet(tab.clone())));
            Ok(Survey::of_empty(tab))
        };
        let all = &self.file.tabs;
        let game = only_or_new(self.tabs.game.iter().collect(), &all.game, game::NAME)?;
        let stats = self.tabs.stats.iter().filter(|stats| stats.tab != game.tab);
        let stats = only_or_new(stats.collect(), &all.stats, stats::NAME)?;

        let styles = &Styles::register(&mut book, Style::formats())?;
        let grid = Grid::open(&mut book, &layout.tab)?;
        let formulas = &Formulas::gather(&mut book, &[&grid])?;
        let history = History {
            layout,
            styles,
            formulas,
        };
        let changed = history.change(&mut book, grid, self.rows)?;
        notices.extend(changed.notices);

        let mut displaced: Vec<String> = Vec::new();
        let mut changed_cells = vec![(layout.tab.as_str(), changed.cells)];
        // Older formats, which have no record, had other places for the figures on `Stats`.
        for (survey, sheet, record, is_of_old_layout) in [
            (&game, &contents.game, Hidden::DRAWN_ON_GAME, false),
            (
                &stats,
                &contents.stats,
                Hidden::DRAWN_ON_STATS,
                !stats.has_record(),
            ),
        ] {
            let moves_figures = is_of_old_layout || survey.ours.shifts.has_deletions();
            let redraw = Redraw {
                survey,
                styles,
                formulas,
                moves_figures,
            };
            let redrawn = redraw.draw(&mut book, sheet, record)?;
            displaced.extend(redrawn.displaced);
            notices.extend(redrawn.notices);
            changed_cells.push((&survey.tab, redrawn.cells));
        }

        // We read the results of the formulas that are part of a game or of the header.
        let is_read = |tab: &str, cell: Address| {
            let has_game = changed.game_rows.binary_search(&cell.row).is_ok();
            tab == layout.tab
                && layout.is_our_column(cell.column)
                && (has_game || cell.row == layout.header_row)
        };
        formulas.refresh(&mut book, &changed_cells, is_read)?;
        raise_version(&mut book.parts)?;

        let parts = book.into_parts()?;
        self.read_back(parts.clone(), contents)?;
        let loss = (!displaced.is_empty()).then_some(Loss::Cells(displaced));
        Ok(Written {
            bytes: parts.finish()?,
            loss,
            notices,
        })
    }

    /// Checks the stamp and the new rows. Reading the older rows again would take a third of the save.
    fn read_back(&self, parts: Parts, contents: &Contents) -> Result<(), Problem> {
        let layout = self.file.layout()?;
        let (first_row, added) = match self.rows {
            Rows::Add(games) => (layout.last_row() + 1, games),
            Rows::Clear => (0, &[][..]),
        };
        let mut book = Book::open(parts)?;
        let mut grid = Grid::open(&mut book, &layout.tab)?;
        grid.retain_rows(|row| row >= first_row || row == layout.header_row);
        grid.save(&mut book, BTreeSet::new(), |_| Ok(()))?;
        let saved = SavedFile::read_back(book.into_parts()?.finish()?.into())?.games;
        if saved.records != added || !saved.knows_all_of(contents.games) {
            let complaint = "its games did not read back as they were written";
            return Err(Problem::Unclear(complaint.to_owned()));
        }
        Ok(())
    }
}

/// So that an earlier release, which would not keep the ledger and the records, refuses the file.
fn raise_version(parts: &mut Parts) -> Result<(), Problem> {
    if !parts.has(seal::PROPERTIES_PART) {
        return Ok(());
    }
    let mut properties = Document::open(parts, seal::PROPERTIES_PART)?;
    let ours = properties
        .root
        .elements_mut()
        .filter(|property| property.get("name").as_deref() == Some(FORMAT_PROPERTY));
    for value in ours.flat_map(|property| property.elements_mut()) {
        value.set_text(&FORMAT_VERSION.to_string());
    }
    Ok(properties.save(parts)?)
}
