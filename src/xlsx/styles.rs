//! Looks up cell formats in a workbook's style list, and adds those that are missing.
//!
//! A cell refers to its format by an index into that list, called its style number.

use std::hash::Hash;
use std::ops::RangeInclusive;

use quick_xml::escape::escape;
use rust_xlsxwriter::{FontScheme, Format, Workbook};
use rustc_hash::FxHashMap;

use super::appearance::{Appearance, canonical_form};
use super::error::{Error, unsupported};
use super::{Book, Element, Parts, SheetXml, XmlPart};

const FIRST_CUSTOM_FORMAT: u32 = 164;
/// The number formats that have a built-in id. Spreadsheet programs replace a custom format with
/// the same code by that id.
const BUILT_IN_FORMATS: [(&str, u32); 4] = [("0", 1), ("0.00", 2), ("0%", 9), ("0.00%", 10)];
/// The ids of the built-in number formats that show a date or a time of day. The last two ranges
/// are those of East Asian versions of Excel.
const BUILT_IN_DATES: [RangeInclusive<u32>; 3] = [14..=22, 27..=36, 50..=58];
/// The most cell formats that Excel allows in one workbook.
const MAX_STYLES: u32 = 64_000;

/// The style numbers that the caller's formats have in one workbook. `Style` is the key by which
/// the caller identifies a format.
pub(crate) struct Styles<Style> {
    numbers: FxHashMap<Style, u32>,
    /// The root element of the workbook's style list.
    root: Element,
}

impl<Style: Eq + Hash> Styles<Style> {
    /// Finds each format in the workbook's style list, and adds the missing ones.
    ///
    /// Callers pass every format that they may ever use, so that the list does not grow on later
    /// saves.
    pub fn register(book: &mut Book, formats: Vec<(Style, Format)>) -> Result<Self, Error> {
        let mut samples = sample_workbook(&formats)?;
        let (cells, source) = (
            SheetXml::open(&mut samples, "Sheet1")?,
            open_styles(&mut samples)?.root,
        );
        let mut xml_part = open_styles(book)?;
        let root = &mut xml_part.root;
        // Excel reserves the first two fills and ignores their contents, so they must exist before
        // ours are added.
        for pattern in ["none", "gray125"]
            .into_iter()
            .skip(root.items("fills").count())
        {
            find_or_add(
                root,
                "fills",
                &format!(r#"<fill><patternFill patternType="{pattern}"/></fill>"#),
            )?;
        }
        let mut numbers = FxHashMap::default();
        for (row, (style, _)) in (0..).zip(formats) {
            let number = cells.row(row)?.style(0).unwrap_or(0);
            numbers.insert(style, copy_format(&source, number, root)?);
        }
        let root = root.clone();
        xml_part.save(&mut book.parts)?;
        Ok(Self { numbers, root })
    }

    pub fn number(&self, style: Style) -> u32 {
        self.numbers.get(&style).copied().unwrap_or(0)
    }

    /// Returns whether the style with this number shows its value as a date or a time.
    pub fn shows_date(&self, number: u32) -> bool {
        let id = self
            .item("cellXfs", Some(number))
            .and_then(|format| format.number("numFmtId"));
        match number_format_code(&self.root, id).map(|code| code.to_lowercase()) {
            Some(code) => ["yy", "mmm", "dd", "h:mm"]
                .iter()
                .any(|part| code.contains(part)),
            None => id.is_some_and(|id| BUILT_IN_DATES.iter().any(|ids| ids.contains(&id))),
        }
    }

    /// Returns how the style with this number looks.
    pub fn appearance(&self, number: u32) -> Appearance {
        let format = self.item("cellXfs", Some(number));
        let id = |attribute: &str| format?.number(attribute);
        let number_format = number_format_code(&self.root, id("numFmtId"))
            .or_else(|| Some(id("numFmtId")?.to_string()));
        let others = [
            self.item("fonts", id("fontId")),
            self.item("borders", id("borderId")),
            format.and_then(|format| format.child("alignment")),
        ];
        Appearance::new(
            number_format,
            self.item("fills", id("fillId")),
            others.into_iter().flatten(),
        )
    }

    fn item(&self, list: &str, index: Option<u32>) -> Option<&Element> {
        self.root.items(list).nth(index.unwrap_or(0) as usize)
    }
}

fn open_styles(book: &mut Book) -> Result<XmlPart, Error> {
    let part = book.relationships.parts_of_kind("styles").pop();
    XmlPart::open(
        &mut book.parts,
        &part.ok_or_else(|| unsupported("no styles"))?,
    )
}

/// Builds a temporary workbook with one cell for each format, so that rust_xlsxwriter generates the
/// formats' XML.
fn sample_workbook<Style>(formats: &[(Style, Format)]) -> Result<Book, Error> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, (_, format)) in (0..).zip(formats) {
        // The font is given by name and not by theme, because the target workbook may have another
        // theme.
        let format = format.clone().set_font_scheme(FontScheme::None);
        sheet.write_blank(row, 0, &format).map_err(Error::damaged)?;
    }
    let bytes = workbook.save_to_buffer().map_err(Error::damaged)?;
    Book::open(Parts::open(bytes.into())?)
}

/// Copies the cell format at index `number` from the `source` style list into the style list
/// `root`, with its font, fill, border and number format. Returns its index in `root`.
fn copy_format(source: &Element, number: u32, root: &mut Element) -> Result<u32, Error> {
    let item = |list: &str, number: Option<u32>| {
        let item = source.items(list).nth(number.unwrap_or(0) as usize);
        item.ok_or_else(|| unsupported("a style that is missing"))
    };
    let mut format = item("cellXfs", Some(number))?.clone();
    for (list, id) in [
        ("fonts", "fontId"),
        ("fills", "fillId"),
        ("borders", "borderId"),
    ] {
        let part = item(list, format.number(id))?.to_string();
        format.set(id, find_or_add(root, list, &part)?);
    }
    if let Some(code) = number_format_code(source, format.number("numFmtId")) {
        format.set("numFmtId", find_or_add_number_format(root, &code)?);
    }
    if root.items("cellStyleXfs").next().is_none() {
        format.unset("xfId");
    }
    find_or_add(root, "cellXfs", &format.to_string())
}

/// Returns the index of an item, such as a font, in one of the style part's lists. The item is
/// appended if the list has no equivalent one.
fn find_or_add(root: &mut Element, list: &str, xml: &str) -> Result<u32, Error> {
    let list = root
        .child_mut(list)
        .ok_or_else(|| unsupported("styles without their lists"))?;
    let item = list.parse_child(xml)?;
    let wanted = canonical_form(&item);
    // Most cell formats differ in their font, which is far quicker to compare.
    let is_alike = |other: &Element| {
        other.get("fontId") == item.get("fontId") && canonical_form(other) == wanted
    };
    if let Some(position) = list.elements().position(is_alike) {
        return Ok(position as u32);
    }
    let count = list.elements().count() as u32;
    if count >= MAX_STYLES
        || list
            .elements()
            .any(|other| other.local_name() != item.local_name())
    {
        return Err(unsupported("styles that cannot be counted"));
    }
    list.push(item);
    list.update_count();
    Ok(count)
}

/// Returns the id of the number format with this code, adding the format if the workbook lacks it.
fn find_or_add_number_format(root: &mut Element, code: &str) -> Result<u32, Error> {
    if let Some(&(_, id)) = BUILT_IN_FORMATS
        .iter()
        .find(|(built_in, _)| *built_in == code)
    {
        return Ok(id);
    }
    let known = root
        .items("numFmts")
        .find(|format| format.get("formatCode").as_deref() == Some(code));
    if let Some(id) = known.and_then(|format| format.number("numFmtId")) {
        return Ok(id);
    }
    let taken = root
        .descendants("numFmt")
        .into_iter()
        .filter_map(|format| format.number("numFmtId"));
    let id = taken
        .map(|id| id.saturating_add(1))
        .fold(FIRST_CUSTOM_FORMAT, u32::max);
    let list = root.child_or_insert_after(&[], "numFmts")?;
    list.push_xml(&format!(
        r#"<numFmt numFmtId="{id}" formatCode="{}"/>"#,
        escape(code)
    ))?;
    list.update_count();
    Ok(id)
}

/// Returns the code of a custom number format, such as `0.0`. Returns `None` for a built-in format.
fn number_format_code(root: &Element, id: Option<u32>) -> Option<String> {
    let mut formats = root.items("numFmts");
    formats
        .find(|format| format.number("numFmtId") == id)?
        .get("formatCode")
}
