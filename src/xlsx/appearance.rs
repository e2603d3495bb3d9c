//! Compares cell formats by how they look, because each spreadsheet program writes the same format
//! as different XML.

use std::collections::BTreeSet;

use super::Element;

const FONT_FLAGS: [&str; 4] = ["b", "i", "u", "strike"];
const DEFAULT_VALUES: [&str; 4] = ["0", "false", "none", "general"];
/// The XML elements that are ignored when styles are compared, because they have no effect on a
/// solid fill or on a font that is chosen by name.
const IGNORED_ELEMENTS: [&str; 3] = ["bgColor", "family", "charset"];

/// How a cell format looks, in a form that does not depend on which program saved it.
#[derive(PartialEq)]
pub(crate) struct Appearance {
    /// The code of the number format, or its id if it is built in. It is `None` for General.
    pub number_format: Option<String>,
    pub fill: BTreeSet<String>,
    /// The properties of the font, the border and the alignment.
    others: BTreeSet<String>,
}

impl Appearance {
    /// Builds an appearance from the pieces of a cell format. `others` are the XML elements of its
    /// font, border and alignment.
    pub(super) fn new<'a>(
        number_format: Option<String>,
        fill: Option<&Element>,
        others: impl Iterator<Item = &'a Element>,
    ) -> Self {
        // Programs differ in which literal characters of a number format they escape.
        let number_format = number_format.map(|code| code.replace('\\', "").to_lowercase());
        let mut others: BTreeSet<String> = others.flat_map(canonical_form).collect();
        // Only some programs note that a font comes from the theme.
        others.retain(|property| !property.starts_with("font scheme"));
        Self {
            number_format: number_format.filter(|code| !DEFAULT_VALUES.contains(&code.as_str())),
            fill: fill.map(canonical_form).unwrap_or_default(),
            others,
        }
    }

    /// Returns whether this format has every property in which `new` differs from `old`, with the
    /// value that it has in `new`.
    pub fn has_changes(&self, old: &Self, new: &Self) -> bool {
        let mut added = new.others.difference(&old.others);
        (new.number_format == old.number_format || new.number_format == self.number_format)
            && (new.fill == old.fill || new.fill == self.fill)
            && added.all(|property| self.others.contains(property))
    }
}

/// Reduces a style's XML to a set of properties, so that equivalent styles compare as equal.
///
/// Each spreadsheet program writes the same style differently. Comparing the XML text would add all
/// our styles again after each of the owner's saves.
pub(super) fn canonical_form(element: &Element) -> BTreeSet<String> {
    let name = element.local_name();
    let mut properties: BTreeSet<String> = BTreeSet::new();
    if IGNORED_ELEMENTS.contains(&name) {
        return properties;
    }
    // `<b/>` is short for `<b val="1"/>`.
    let implied =
        (FONT_FLAGS.contains(&name) && element.get("val").is_none()).then_some(("val", "1"));
    for (attribute, value) in element.attributes().chain(implied) {
        let value = match (attribute, value) {
            // The first two digits are a transparency that no program shows.
            ("rgb", rgb) => rgb.get(2..).unwrap_or(rgb),
            (_, "true") => "1",
            (_, other) => other.strip_suffix(".0").unwrap_or(other),
        };
        if !attribute.starts_with("apply") && !DEFAULT_VALUES.contains(&value) {
            properties.insert(format!("{name} {attribute}={}", value.to_lowercase()));
        }
    }
    let inside = element.elements().flat_map(canonical_form);
    properties.extend(inside.map(|property| format!("{name} {property}")));
    properties
}
