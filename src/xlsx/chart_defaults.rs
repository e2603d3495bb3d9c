//! Makes a chart's default settings explicit, so that it looks the same in any workbook.
//!
//! rust_xlsxwriter omits every setting that has Excel 2007's default value. In a file that another
//! program has saved, an omitted setting means something else: curved lines, hidden axes, or labels
//! that show everything.

use super::error::Error;
use super::xml::Element;

/// The XML elements that must come before a chart axis's `delete` element. The next two constants
/// give the same kind of list for other elements.
const BEFORE_DELETE: &str = "axId scaling";
const BEFORE_TICK_MARKS: &str = "delete axPos majorGridlines title numFmt";
const BEFORE_INVERT: &str = "idx order tx spPr";

/// The settings to add where they are missing. Each row has the parent XML element, the setting's
/// element, its value, and the sibling elements that must come before it.
const DEFAULTS: [(&str, &str, &str, &str); 18] = [
    ("chartSpace", "roundedCorners", "0", "lang"),
    ("title", "overlay", "0", "tx layout"),
    ("legend", "overlay", "0", "legendPos layout"),
    ("barChart", "varyColors", "0", "barDir grouping"),
    ("lineChart", "varyColors", "0", "grouping"),
    ("dLbls", "showLegendKey", "0", "numFmt spPr txPr dLblPos"),
    ("dLbls", "showCatName", "0", "showVal"),
    ("dLbls", "showSerName", "0", "showCatName"),
    ("dLbls", "showPercent", "0", "showSerName"),
    ("dLbls", "showBubbleSize", "0", "showPercent"),
    ("catAx", "delete", "0", BEFORE_DELETE),
    ("valAx", "delete", "0", BEFORE_DELETE),
    ("catAx", "majorTickMark", "out", BEFORE_TICK_MARKS),
    ("valAx", "majorTickMark", "out", BEFORE_TICK_MARKS),
    ("catAx", "minorTickMark", "none", "majorTickMark"),
    ("valAx", "minorTickMark", "none", "majorTickMark"),
    ("lineChart/ser", "smooth", "0", "val"),
    ("barChart/ser", "invertIfNegative", "0", BEFORE_INVERT),
];

/// Adds the missing [`DEFAULTS`] to `element` and to everything inside it. `parent` is the name of
/// the element that contains it.
pub(crate) fn add_explicit_defaults(element: &mut Element, parent: &str) -> Result<(), Error> {
    let name = element.local_name().to_owned();
    let path = format!("{parent}/{name}");
    for (owner, child, value, earlier) in DEFAULTS {
        if (owner == name || owner == path) && element.child(child).is_none() {
            let earlier: Vec<&str> = earlier.split(' ').collect();
            element
                .child_or_insert_after(&earlier, child)?
                .set("val", value);
        }
    }
    for child in element.elements_mut() {
        add_explicit_defaults(child, &name)?;
    }
    Ok(())
}
