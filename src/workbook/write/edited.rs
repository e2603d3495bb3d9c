//! Puts our cells into a workbook that its owner has edited, and touches nothing else.
//!
//! An error means that the file holds something that is not understood, never an ordinary edit.

use std::collections::BTreeSet;

use super::history::{History, Rows};
use super::redraw::Redraw;
use crate::error::Problem;
use crate::workbook::games::Games;
use crate::workbook::notice::Notice;
use crate::workbook::read::{Layout, Package, SavedFile, Survey};
use crate::workbook::sheets::hidden::Hidden;
use crate::workbook::sheets::{self, Address, Contents, Style};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, seal};
use crate::xlsx::{Book, Bytes, Document, Formulas, Grid, Parts, Styles};

pub(super) struct Edited {
    pub bytes: Vec<u8>,
    /// The owner's cells on `Game` and `Stats` that were in the way of ours.
    pub displaced: Vec<String>,
    pub notices: Vec<Notice>,
}

pub(super) fn file(
    old: &Bytes,
    layout: &Layout,
    contents: &Contents,
    rows: Rows,
) -> Result<Edited, Problem> {
    let (parts, displaced, notices) = edit(old, layout, contents, rows)?;
    let (first_row, added) = match rows {
        Rows::Add(games) => (layout.last_row() + 1, games),
        Rows::Clear => (0, &[][..]),
    };
    let saved = read_back(parts.clone(), layout, first_row)?;
    if saved.records != added || !saved.stamp.ledger.has_all_of(&contents.games.stamp.ledger) {
        return Err(Problem::Unclear(
            "its games did not read back as they were written".to_owned(),
        ));
    }
    Ok(Edited {
        bytes: parts.finish()?,
        displaced,
        notices,
    })
}

/// Reads the file with only the history's rows from `first_row` on. Those above were read before,
/// and reading them again would take a third of the save.
fn read_back(parts: Parts, layout: &Layout, first_row: u32) -> Result<Games, Problem> {
    let mut book = Book::open(parts)?;
    let mut grid = Grid::open(&mut book, &layout.tab)?;
    grid.retain_rows(|row| row >= first_row || row == layout.header_row);
    grid.save(&mut book, BTreeSet::new(), |_| Ok(()))?;
    Ok(SavedFile::read_back(book.into_parts()?.finish()?.into())?.games)
}

/// Returns the changed parts, the displaced cells and the notices.
fn edit(
    old: &Bytes,
    layout: &Layout,
    contents: &Contents,
    rows: Rows,
) -> Result<(Parts, Vec<String>, Vec<Notice>), Problem> {
    let mut package = Package::open_unchecked(old.clone())?;
    let mut book = Book::open(Parts::open(old.clone())?)?;
    let mut notices: Vec<Notice> = Vec::new();
    let mut only_or_new = |mut found: Vec<Survey>, name: &str| -> Result<Survey, Problem> {
        found.retain(|survey| survey.tab != layout.tab);
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        // Of several renamed copies any may be the owner's keepsake, so none is redrawn.
        let tab = book.add_sheet(name)?;
        notices.extend((!found.is_empty()).then(|| Notice::NewSheet(tab.clone())));
        Ok(Survey::of_empty(tab))
    };
    let game = only_or_new(Survey::of_game(&mut package)?, sheets::game::NAME)?;
    let mut stats = Survey::of_stats(&mut package)?;
    stats.retain(|stats| stats.tab != game.tab);
    let mut stats = only_or_new(stats, sheets::stats::NAME)?;
    // Older formats had other places for its figures.
    stats.has_other_layout |= !stats.has_record();

    let styles = &Styles::register(&mut book, Style::looks())?;
    let grid = Grid::open(&mut book, &layout.tab)?;
    let formulas = Formulas::gather(&mut book, &[&grid])?;
    let history = History {
        layout,
        styles,
        formulas: &formulas,
        epoch: package.epoch(),
    };
    let changed = history.change(&mut book, grid, rows)?;

    let mut displaced: Vec<String> = Vec::new();
    notices.extend(changed.notices);
    let mut changed_cells = vec![(layout.tab.as_str(), changed.cells)];
    for (survey, sheet, record) in [
        (&game, &contents.game, Hidden::DRAWN_ON_GAME),
        (&stats, &contents.stats, Hidden::DRAWN_ON_STATS),
    ] {
        let redrawn = Redraw {
            survey,
            styles,
            formulas: &formulas,
        }
        .draw(&mut book, sheet, record)?;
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
    Ok((book.into_parts()?, displaced, notices))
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
