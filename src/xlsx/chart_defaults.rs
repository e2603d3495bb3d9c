//! rust_xlsxwriter leaves out of a chart whatever Excel 2007 took for granted. In a file that
//! another program has saved, the same silence means curved lines, hidden axes and labels that
//! show everything. So a chart that moves to such a file has to say it all.

use super::error::Error;
use super::xml::Element;

const AXIS_START: &str = "axId scaling";
const AXIS_LOOK: &str = "delete axPos majorGridlines title numFmt";
const SERIES: &str = "idx order tx spPr";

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
    ("catAx", "delete", "0", AXIS_START),
    ("valAx", "delete", "0", AXIS_START),
    ("catAx", "majorTickMark", "out", AXIS_LOOK),
    ("valAx", "majorTickMark", "out", AXIS_LOOK),
    ("catAx", "minorTickMark", "none", "majorTickMark"),
    ("valAx", "minorTickMark", "none", "majorTickMark"),
    ("lineChart/ser", "smooth", "0", "val"),
    ("barChart/ser", "invertIfNegative", "0", SERIES),
];

pub(crate) fn spell_out(element: &mut Element, parent: &str) -> Result<(), Error> {
    let name = element.local_name().to_owned();
    let path = format!("{parent}/{name}");
    for (owner, child, value, earlier) in DEFAULTS {
        if (owner == name || owner == path) && element.child(child).is_none() {
            let earlier: Vec<&str> = earlier.split(' ').collect();
            element.child_after(&earlier, child)?.set("val", value);
        }
    }
    element
        .elements_mut()
        .try_for_each(|child| spell_out(child, &name))
}
