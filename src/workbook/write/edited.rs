//! Puts our cells into a workbook that its owner has edited, and touches nothing else.
//!
//! Any error means that the file holds something that is not understood. The store then rebuilds
//! the workbook and keeps a backup, so nothing here guesses.

use super::history::History;
use super::{redraw, seal};
use crate::error::Problem;
use crate::workbook::read::{Layout, Package, Survey};
use crate::workbook::sheets::{self, Contents, Style};
use crate::workbook::{FORMAT_PROPERTY, FORMAT_VERSION, Record};
use crate::xlsx::xml::Document;
use crate::xlsx::{Book, Bytes, Formulas, Parts, Styles};

/// What happens to the history.
#[derive(Clone, Copy)]
pub(crate) enum Games<'a> {
    Add(&'a [Record]),
    Clear,
}

pub(crate) struct Patched {
    pub bytes: Vec<u8>,
    /// The owner's cells on `Game` and `Stats` that were in the way of ours.
    pub displaced: Vec<String>,
}

pub(crate) fn apply(
    bytes: &Bytes,
    layout: &Layout,
    contents: &Contents,
    games: Games,
) -> Result<Patched, Problem> {
    let mut package = Package::open_unchecked(bytes.clone())?;
    let mut book = Book::open(Parts::open(bytes.clone())?)?;
    let mut survey_or_add =
        |found: Option<Survey>, name: &str| match found.filter(|survey| survey.tab != layout.tab) {
            Some(survey) => Ok(survey),
            None => book.add_sheet(name).map(Survey::of_empty),
        };
    let game = survey_or_add(Survey::of_game(&mut package)?, sheets::game::NAME)?;
    let stats = Survey::of_stats(&mut package)?.filter(|stats| stats.tab != game.tab);
    let stats = survey_or_add(stats, sheets::stats::NAME)?;

    let styles = Styles::register(&mut book, Style::looks())?;
    let formulas = Formulas::gather(&mut book, &[&game.tab, &layout.tab, &stats.tab])?;
    let history = History {
        layout,
        styles: &styles,
        epoch: package.epoch(),
    };
    match games {
        Games::Add(games) => history.add(&mut book, &formulas, games)?,
        Games::Clear => history.clear(&mut book)?,
    }
    let mut displaced = redraw::redraw(&mut book, &styles, &game, &contents.game)?;
    displaced.extend(redraw::redraw(&mut book, &styles, &stats, &contents.stats)?);
    formulas.refresh(&mut book)?;
    raise_version(&mut book.parts)?;
    Ok(Patched {
        bytes: book.into_parts()?.finish()?,
        displaced,
    })
}

/// So that an earlier release, which would rebuild the file without its new columns, refuses it.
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
