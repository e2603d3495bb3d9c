//! Inserts rows into a sheet, and moves the charts, pictures and comments below them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::error::Error;
use super::relationships::Relationships;
use super::{Book, Element, ExcelTable, SheetXml, XmlPart};

/// Matches the row of a comment in a legacy drawing, or the top and bottom rows of its box. Such a
/// drawing is searched as text, because Excel does not always write it as valid XML.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static LEGACY_ROWS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(:Row>\s*|:Anchor>\s*(?:\d+,\s*){2})(\d+)(?:(,\s*(?:\d+,\s*){3})(\d+))?";
    Regex::new(pattern).expect("a valid pattern")
});

/// Inserts `count` empty rows above the row `at`. The caller must first move the references, with
/// [`move_references`](super::ranges::move_references).
///
/// A chart or a picture moves if its top is at or below `at`. It is never stretched, because it
/// would then become taller with every game.
pub(crate) fn insert_rows(
    book: &mut Book,
    sheet_xml: &mut SheetXml,
    at: u32,
    count: u32,
) -> Result<(), Error> {
    sheet_xml.move_rows_down(at, count)?;
    book.drop_calculation_chain();
    move_anchors(&mut sheet_xml.settings.0, at, count);
    let page_breaks = sheet_xml.settings.0.child_mut("rowBreaks");
    for page_break in page_breaks.into_iter().flat_map(Element::elements_mut) {
        if let Some(row) = page_break.number("id").filter(|&row| row >= at) {
            page_break.set("id", row.saturating_add(count));
        }
    }
    // Saving a table makes its filter reach down to its totals row, which may have moved.
    for table in ExcelTable::all_on(book, &sheet_xml.tab)? {
        if table.totals().is_some() {
            table.save(book)?;
        }
    }

    let relationships = Relationships::of(&mut book.parts, &sheet_xml.part)?;
    for part in relationships.parts_of_kind("drawing") {
        let mut drawing = XmlPart::open(&mut book.parts, &part)?;
        move_anchors(&mut drawing.root, at, count);
        drawing.save(&mut book.parts)?;
    }
    for part in relationships.parts_of_kind("vmlDrawing") {
        let old: String = book.parts.text(&part)?;
        let new = LEGACY_ROWS.replace_all(&old, |found: &Captures| {
            let row = |group: usize| found.get(group)?.as_str().parse::<u32>().ok();
            let moved = |row: u32| row.saturating_add(count);
            match (
                row(2).filter(|&top| top >= at).map(moved),
                row(4).map(moved),
            ) {
                (Some(top), Some(bottom)) => format!("{}{top}{}{bottom}", &found[1], &found[3]),
                (Some(row), None) => format!("{}{row}", &found[1]),
                (None, _) => found[0].to_owned(),
            }
        });
        book.parts.put(&part, &new)?;
    }
    Ok(())
}

/// Moves each chart, picture or button inside `element` down by `count` rows, if its top is at or
/// below the row `at`.
fn move_anchors(element: &mut Element, at: u32, count: u32) {
    let row_of = |corner: &Element| corner.child("row")?.text().trim().parse::<u32>().ok();
    let is_below = element
        .child("from")
        .and_then(row_of)
        .is_some_and(|top| top >= at);
    for child in element.elements_mut() {
        match (row_of(child), child.child_mut("row")) {
            (Some(row), Some(number)) if is_below => {
                number.set_text(&row.saturating_add(count).to_string())
            }
            _ => move_anchors(child, at, count),
        }
    }
}
