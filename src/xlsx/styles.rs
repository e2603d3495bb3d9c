//! Gives each look a number among a workbook's styles, adding only those that it lacks.

use std::collections::BTreeSet;
use std::hash::Hash;

use quick_xml::escape::escape;
use rustc_hash::FxHashMap;

use super::Look;
use super::book::Book;
use super::error::Error;
use super::error::not_understood;
use super::{Document, Element};

const FIRST_CUSTOM_FORMAT: u32 = 164;
/// Programs replace a custom format that is one of these by its number.
const BUILT_IN_FORMATS: [(&str, u32); 4] = [("0", 1), ("0.00", 2), ("0%", 9), ("0.00%", 10)];
const BUILT_IN_DATES: [u32; 5] = [14, 15, 16, 17, 22];
const FLAGS: [&str; 4] = ["b", "i", "u", "strike"];
const DEFAULTS: [&str; 4] = ["0", "false", "none", "general"];
/// For the solid fills and the named font of a [`Look`].
const WITHOUT_EFFECT: [&str; 3] = ["bgColor", "family", "charset"];
/// Excel's limit.
const MAX_STYLES: u32 = 64_000;

/// `Style` is whatever the caller knows its looks by.
pub(crate) struct Styles<Style> {
    numbers: FxHashMap<Style, u32>,
    /// For each style number, whether it shows a date.
    dates: Vec<bool>,
}

impl<Style: Eq + Hash> Styles<Style> {
    /// Adds them all at once, so that no later save has any to add.
    pub fn register(
        book: &mut Book,
        looks: impl IntoIterator<Item = (Style, Look)>,
    ) -> Result<Self, Error> {
        let part = book
            .links
            .parts_of_kind("styles")
            .pop()
            .ok_or_else(|| not_understood("no styles"))?;
        let mut document = Document::open(&mut book.parts, &part)?;
        let root = &mut document.root;
        // Excel takes the first two fills for its own, whatever they say.
        for pattern in ["none", "gray125"]
            .into_iter()
            .skip(root.items("fills").count())
        {
            number_in(
                root,
                "fills",
                &format!(r#"<fill><patternFill patternType="{pattern}"/></fill>"#),
            )?;
        }
        let mut numbers = FxHashMap::default();
        for (style, look) in looks {
            numbers.insert(style, cell_format(root, &look)?);
        }
        let dates = root
            .items("cellXfs")
            .map(|format| shows_date(root, format.number("numFmtId")))
            .collect();
        document.save(&mut book.parts)?;
        Ok(Self { numbers, dates })
    }

    pub fn number(&self, style: Style) -> u32 {
        self.numbers.get(&style).copied().unwrap_or(0)
    }

    pub fn shows_date(&self, number: u32) -> bool {
        self.dates.get(number as usize) == Some(&true)
    }
}

fn cell_format(root: &mut Element, look: &Look) -> Result<u32, Error> {
    let when = |is_so: bool, xml: &'static str| if is_so { xml } else { "" };
    let (bold, size, ink) = (when(look.is_bold, "<b/>"), look.size, look.ink);
    let font = format!(
        r#"<font>{bold}<sz val="{size}"/><color rgb="FF{ink:06X}"/><name val="Calibri"/><family val="2"/></font>"#
    );
    let font = number_in(root, "fonts", &font)?;
    let fill = match look.fill {
        Some(rgb) => {
            let pattern = format!(
                r#"<patternFill patternType="solid"><fgColor rgb="FF{rgb:06X}"/><bgColor indexed="64"/></patternFill>"#
            );
            number_in(root, "fills", &format!("<fill>{pattern}</fill>"))?
        }
        None => 0,
    };
    let sides = ["left", "right", "top", "bottom"].map(|side| match look.border {
        Some(rgb) => format!(r#"<{side} style="thin"><color rgb="FF{rgb:06X}"/></{side}>"#),
        None => format!("<{side}/>"),
    });
    let border = number_in(
        root,
        "borders",
        &format!("<border>{}<diagonal/></border>", sides.concat()),
    )?;
    let format = look
        .number_format
        .as_ref()
        .map_or(Ok(0), |code| number_format(root, code))?;

    let indent = format!(r#" horizontal="left" indent="{}""#, look.indent);
    let alignment = [
        if look.indent > 0 {
            &indent
        } else {
            when(look.is_centred, r#" horizontal="center""#)
        },
        if look.is_at_top {
            r#" vertical="top""#
        } else {
            r#" vertical="center""#
        },
        when(look.wraps, r#" wrapText="1""#),
    ];
    let parent = when(root.items("cellStyleXfs").next().is_some(), r#" xfId="0""#);
    let xml = format!(
        r#"<xf numFmtId="{format}" fontId="{font}" fillId="{fill}" borderId="{border}"{parent} applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment{}/></xf>"#,
        alignment.concat()
    );
    number_in(root, "cellXfs", &xml)
}

/// Where an item stands in a list, once it has been added if need be.
fn number_in(root: &mut Element, list: &str, xml: &str) -> Result<u32, Error> {
    let list = root
        .child_mut(list)
        .ok_or_else(|| not_understood("styles without their lists"))?;
    let item = list.make(xml)?;
    let wanted = meaning(&item);
    if let Some(position) = list.elements().position(|other| meaning(other) == wanted) {
        return Ok(position as u32);
    }
    let count = list.elements().count() as u32;
    if count >= MAX_STYLES
        || list
            .elements()
            .any(|other| other.local_name() != item.local_name())
    {
        return Err(not_understood("styles that cannot be counted"));
    }
    list.push(item);
    list.update_count();
    Ok(count)
}

/// What a style says, in whatever words. Each program saves styles in its own, so a comparison of
/// their text would add them all again after every save.
fn meaning(element: &Element) -> BTreeSet<String> {
    let name = element.local_name();
    let mut facts: BTreeSet<String> = BTreeSet::new();
    if WITHOUT_EFFECT.contains(&name) {
        return facts;
    }
    // `<b/>` is short for `<b val="1"/>`.
    let implied = (FLAGS.contains(&name) && element.get("val").is_none()).then_some(("val", "1"));
    for (attribute, value) in element.attributes().chain(implied) {
        let value = match (attribute, value) {
            // The first two digits are a transparency that no program shows.
            ("rgb", rgb) => rgb.get(2..).unwrap_or(rgb),
            (_, "true") => "1",
            (_, other) => other.strip_suffix(".0").unwrap_or(other),
        };
        if !attribute.starts_with("apply") && !DEFAULTS.contains(&value) {
            facts.insert(format!("{name} {attribute}={}", value.to_lowercase()));
        }
    }
    let inside = element.elements().flat_map(meaning);
    facts.extend(inside.map(|fact| format!("{name} {fact}")));
    facts
}

fn number_format(root: &mut Element, code: &str) -> Result<u32, Error> {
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
    let list = root.child_after(&[], "numFmts")?;
    list.push_xml(&format!(
        r#"<numFmt numFmtId="{id}" formatCode="{}"/>"#,
        escape(code)
    ))?;
    list.update_count();
    Ok(id)
}

fn shows_date(root: &Element, id: Option<u32>) -> bool {
    match root
        .items("numFmts")
        .find(|format| format.number("numFmtId") == id)
    {
        Some(format) => format.get("formatCode").is_some_and(|code| {
            ["yy", "mmm", "dd"]
                .iter()
                .any(|letters| code.to_lowercase().contains(letters))
        }),
        None => id.is_some_and(|id| BUILT_IN_DATES.contains(&id)),
    }
}
