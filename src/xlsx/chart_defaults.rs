//! rust_xlsxwriter leaves out of a chart whatever Excel 2007 took for granted. In a file that
//! another program has saved, the same silence means curved lines, hidden axes and labels that
//! show everything. So a chart that moves to such a file has to say it all.

use super::error::Error;
use super::xml::Element;

const BEFORE_DELETE: &str = "axId scaling";
const BEFORE_TICK_MARKS: &str = "delete axPos majorGridlines title numFmt";
const BEFORE_INVERT: &str = "idx order tx spPr";

/// An element, a child that it must have, that child's value, and the children that come before it.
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
    element
        .elements_mut()
        .try_for_each(|child| add_explicit_defaults(child, &name))
}
