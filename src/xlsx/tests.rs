//! Tests of the `xlsx` layer alone, on workbooks that have nothing to do with the game.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{Chart, ChartType, Format, Formula, Note, Workbook, Worksheet};

use super::references::{Reference, references};
use super::*;

/// Builds a workbook with a sheet `Shop`, whose cells are written by `fill`.
fn book(fill: impl FnOnce(&mut Worksheet)) -> Book {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet().set_name("Shop").unwrap());
    workbook.add_worksheet().set_name("Anna's").unwrap();
    workbook.define_name("Price", "=Shop!$B$1").unwrap();
    Book::open(Parts::open(workbook.save_to_buffer().unwrap().into()).unwrap()).unwrap()
}

fn area(text: &str) -> Area {
    Area::parse_reference(text).unwrap()
}

fn first_sheet_text(book: &mut Book) -> String {
    book.parts.text("xl/worksheets/sheet1.xml").unwrap()
}

#[test]
fn addresses_read_and_print_as_a_spreadsheet_has_them() {
    for (text, printed) in [
        ("b8", "B8:B8"),
        ("$C$3:A1", "A1:C3"),
        ("A:$C", "A1:C1048576"),
        ("2:$5", "A2:XFD5"),
    ] {
        assert_eq!(area(text).to_string(), printed);
    }
    for text in ["", "A0", "XFE1", "A1048577", "7", "A1:B", "Total"] {
        assert_eq!(Area::parse_reference(text), None, "{text}");
    }
}

#[test]
fn references_are_found_outside_text_and_column_names() {
    let describe = |reference: Reference| match reference {
        Reference::Cells(cells) => format!("{}!{}", cells.tab.unwrap_or_default(), cells.area),
        Reference::Name(name) => name,
        Reference::Unknown => "?".to_owned(),
    };
    for (formula, expected) in [
        ("LOG10(A1)&\"B2\"", "log10 !A1:A1"),
        ("'Anna''s'!$A$1:B2+[1]Shop!C3", "anna's!A1:B2 [1]shop!C3:C3"),
        ("Sales[[#This Row],[Q1]]*Price", "sales price"),
        (
            "Jan:Dec!A1+INDIRECT(x)+A1:INDEX(y)",
            "jan:dec!A1:A1 ? x !A1:A1 ? y",
        ),
        ("Shop!C5:Shop!E5+INDEX(y):B2", "shop!C5:E5 index y ? !B2:B2"),
    ] {
        assert_eq!(
            Vec::from_iter(references(formula).into_iter().map(describe)).join(" "),
            expected
        );
    }
}

#[test]
fn a_copied_formula_moves_its_relative_addresses_and_nothing_else() {
    let same = "Sales[[#This Row],[Q1]]*$A$1+SUM(B:B)&\"C2\"";
    for (formula, expected) in [
        (same, same),
        ("IF(H2=\"Won\",$G2,G$2)", "IF(H5=\"Won\",$G5,G$2)"),
        ("'Q1 data'!A2+LOG10(Q1!B2)", "'Q1 data'!A5+LOG10(Q1!B5)"),
        ("SUM($I$2:I2,2:2,One:Two!A2)", "SUM($I$2:I5,5:5,One:Two!A5)"),
        ("SUM(Shop!A$2:Shop!A2)", "SUM(Shop!A$2:Shop!A5)"),
        ("SUM(A2:INDEX(A2:C2,2))", "SUM(A5:INDEX(A5:C5,2))"),
    ] {
        let formula = super::Formula {
            text: formula.to_owned(),
            array: None,
        };
        assert_eq!(
            formula.copied(area("R2").first, area("R5").first).text,
            expected
        );
    }
}

#[test]
fn a_changed_cell_reads_back_and_other_rows_keep_their_text() {
    let mut book = book(|sheet| {
        sheet.write_column(0, 0, ["tea", "milk", "jam"]).unwrap();
    });
    let before = first_sheet_text(&mut book).replace("<c r=\"A3\"", "<!-- </row> --><c r=\"A3\"");
    book.parts.put("xl/worksheets/sheet1.xml", &before).unwrap();
    let sheet_xml = SheetXml::open(&mut book, "Shop").unwrap();
    let change = |row: &mut Row| {
        row.put(1, "=1<2".into(), 0);
        Ok(())
    };
    sheet_xml.save(&mut book, [1, 5].into(), change).unwrap();
    let first_row = &before[before.find("<row").unwrap()..before.find("</row>").unwrap()];
    assert!(first_sheet_text(&mut book).contains(first_row));

    let bytes = book.into_parts().unwrap().finish().unwrap();
    let cells = Xlsx::new(Cursor::new(bytes))
        .unwrap()
        .worksheet_range("Shop")
        .unwrap();
    let cells = Vec::from_iter(
        cells
            .used_cells()
            .map(|(_, _, value)| Data::to_string(value)),
    );
    assert_eq!(cells, ["tea", "milk", "=1<2", "jam", "=1<2"]);
}

#[test]
fn only_the_results_that_depend_on_a_change_are_dropped() {
    let formulas = [
        "A2+1",
        "A3+1",
        "Price",
        "SUM(B:B)",
        "OFFSET(D1,1,1)",
        "B2",
        "'Anna''s'!B1",
        "\"B1\"",
    ];
    let mut book = book(|sheet| {
        let formulas = formulas.map(|text| Formula::new(text).set_result("7"));
        sheet.write_column(0, 0, formulas).unwrap();
    });
    let gathered = FormulaIndex::build(&mut book, &[]).unwrap();
    gathered
        .invalidate_results(&mut book, &[("Shop", vec![area("B1")])], |_, _| false)
        .unwrap();
    let has_result = Vec::from_iter(
        first_sheet_text(&mut book)
            .split("</f>")
            .skip(1)
            .map(|rest| rest.starts_with("<v>7")),
    );
    assert_eq!(
        has_result,
        [false, false, false, false, false, true, true, true]
    );
}

#[test]
fn all_range_features_and_data_sources_are_found() {
    let mut book = book(|sheet| {
        sheet
            .merge_range(0, 0, 0, 1, "", &Format::new())
            .unwrap()
            .autofilter(2, 0, 4, 1)
            .unwrap();
        sheet
            .write_array_formula(6, 0, 7, 0, "1")
            .unwrap()
            .insert_note(9, 0, &Note::new("x"))
            .unwrap();
        sheet
            .add_table(0, 4, 3, 5, &rust_xlsxwriter::Table::new())
            .unwrap();
        let mut chart = Chart::new(ChartType::Line);
        chart
            .add_series()
            .set_values("Shop!$E$2:$E$4")
            .set_categories(("Anna's", 0, 0, 2, 0));
        sheet.insert_chart(12, 2, &chart).unwrap();
    });
    let mut sheet_xml = SheetXml::open(&mut book, "Shop").unwrap();
    let features = [
        (RangeFeature::Merge, "A1:B1"),
        (RangeFeature::Filter, "A3:B5"),
        (RangeFeature::ArrayFormula, "A7:A8"),
        (RangeFeature::Table, "E1:F4"),
        (RangeFeature::Comment, "A10"),
    ];
    assert_eq!(
        RangeFeature::all_on(&mut book, &sheet_xml).unwrap(),
        features.map(|(feature, cells)| (feature, area(cells)))
    );
    assert_eq!(
        ranges::data_sources(&mut book, &mut sheet_xml).unwrap(),
        ["A3:B5", "B1", "E2:E4"].map(area)
    );

    let charts = Drawing::open(&mut book, &sheet_xml)
        .unwrap()
        .unwrap()
        .charts(&mut book)
        .unwrap();
    assert_eq!(
        (charts[0].corner, &charts[0].plotted_areas[..]),
        (Address::parse("C13"), &[area("E2:E4")][..])
    );
}

#[test]
fn a_style_that_another_program_rewrote_is_not_added_again() {
    let plain = Format::new()
        .set_font_color(0x112233)
        .set_background_color(0x445566);
    let look = || plain.clone().set_bold();
    let mut book = book(|_| {});
    let number = Styles::register(&mut book, vec![((), look())])
        .unwrap()
        .number(());
    let reworded = book
        .parts
        .text("xl/styles.xml")
        .unwrap()
        .replace("<b/>", "<b val=\"true\"/><i val=\"0\"/>")
        .replace("rgb=\"FF", "rgb=\"00")
        .replace(" applyFill=\"1\"", " pivotButton=\"0\"");
    book.parts.put("xl/styles.xml", &reworded).unwrap();
    assert_eq!(
        Styles::register(&mut book, vec![((), look())])
            .unwrap()
            .number(()),
        number
    );
    assert_eq!(book.parts.text("xl/styles.xml").unwrap(), reworded);

    assert_ne!(
        Styles::register(&mut book, vec![((), plain)])
            .unwrap()
            .number(()),
        number
    );
}
