//! A test of the checker in `support/repairs.rs`, which the other tests rely on to find faults that
//! Excel would repair.

use crate::owner_edits::preserved_content::{add_owner_content, add_table, with_owner_content};
use crate::support::WORKBOOK;
use crate::support::book::edit_xml;
use crate::support::repairs::needed_repairs;

const HISTORY: &str = "xl/worksheets/sheet2.xml";
const TABLE: &str = "xl/tables/table1.xml";

#[test]
fn the_repair_checker_detects_each_injected_fault() {
    let sandbox = with_owner_content(|workbook| add_table(workbook, true));
    let sound = sandbox.read(WORKBOOK);
    assert_eq!(needed_repairs(&sound), Some([].into()));
    assert_eq!(
        needed_repairs(&with_owner_content(add_owner_content).read(WORKBOOK)),
        Some([].into())
    );

    let after_data = |xml: &str| format!("</sheetData>{xml}");
    let filter = after_data(r#"<autoFilter ref="A3:B9"/>"#);
    let merge = after_data(r#"<mergeCells><mergeCell ref="A2:B2"/></mergeCells>"#);
    let sparkline = "<extLst><sparkline><sqref>R2:R3</sqref></sparkline></extLst></worksheet>";
    let cases = [
        (HISTORY, "</worksheet>", sparkline, "not in one cell"),
        (
            TABLE,
            r#"name="Secret""#,
            r#"name="Answer""#,
            "lacks Answer",
        ),
        (
            TABLE,
            " ref=\"A1:Q5\"",
            " insertRow=\"1\" ref=\"A1:Q5\"",
            "a row to insert",
        ),
        (
            TABLE,
            r#"name="Secret""#,
            r#"name="rules""#,
            "not one name for each column",
        ),
        (HISTORY, "<f>", "<f>$C$1048578+", "leaves the sheet"),
        (TABLE, "A1:Q4", "A1:Q3", "not its size"),
        (HISTORY, "</sheetData>", &filter, "overlaps a filter"),
        (HISTORY, "</sheetData>", &merge, "overlaps a merge"),
        (
            HISTORY,
            "</sheetData>",
            &after_data("<sheetPr/>"),
            "out of order",
        ),
        (
            HISTORY,
            "<f>",
            r#"<f t="array" ref="G4:G5">"#,
            "does not start at its cell",
        ),
        (
            HISTORY,
            "<f>",
            r#"<f t="shared" si="0">"#,
            "lost its first cell",
        ),
        (HISTORY, r#"<row r="3""#, r#"<row r="2""#, "rows of"),
        (HISTORY, r#"<c r="C2""#, r#"<c r="A2""#, "cells of"),
        (
            "[Content_Types].xml",
            r#"Extension="rels""#,
            r#"Extension="x""#,
            "no content type",
        ),
    ];
    for (part, old, new, fault) in cases {
        sandbox.write(WORKBOOK, &sound);
        edit_xml(&sandbox.workbook(), part, |xml| xml.replacen(old, new, 1));
        let found = needed_repairs(&sandbox.read(WORKBOOK)).unwrap();
        assert!(
            found.iter().any(|found| found.contains(fault)),
            "no {fault} in {found:?}"
        );
    }
}
