//! Tests that a new game's row on `History` looks like the rows above it.

use calamine::{BorderStyle, Xlsx, open_workbook};
use rust_xlsxwriter::{Format, FormatBorder, Formula, Worksheet};

use super::preserved_content::{add_table, with_owner_content};
use crate::support::book::{Book, address, coloured_cells, edit_parts};
use crate::support::{Sandbox, WORKBOOK, python, run_with_input};

const YELLOW: u32 = 0xFFFF99;

/// Describes a cell of `History` as its number format, followed by `border`, `bold` and `yellow`
/// where those apply.
fn look(sandbox: &Sandbox, cell: &str) -> String {
    let mut file: Xlsx<_> = open_workbook(sandbox.workbook()).unwrap();
    let styles = file.worksheet_style("History").unwrap();
    let (row, column) = address(cell);
    let Some(style) = styles.get((row as u32, column as u32)) else {
        return "General".to_owned();
    };
    let code = style.number_format.as_ref();
    let mut words = code.map_or("General".to_owned(), |code| {
        code.format_code.replace('\\', "")
    });
    if style
        .borders
        .as_ref()
        .is_some_and(|borders| borders.left.style == BorderStyle::Medium)
    {
        words += " border";
    }
    if style.font.as_ref().is_some_and(|font| font.is_bold()) {
        words += " bold";
    }
    let fill = style.fill.as_ref().and_then(|fill| fill.get_color());
    if fill.is_some_and(|colour| colour.to_argb() & 0xFF_FFFF == YELLOW) {
        words += " yellow";
    }
    words
}

fn bordered() -> Format {
    Format::new().set_border(FormatBorder::Medium)
}

/// Gives A to Q of a row this format, and its date the number format `dd.mm.yyyy`.
fn format_row(sheet: &mut Worksheet, row: u32, format: &Format) {
    sheet.set_range_format(row, 0, row, 16, format).unwrap();
    let date = format.clone().set_num_format("dd.mm.yyyy");
    sheet.set_cell_format(row, 1, &date).unwrap();
}

/// Returns a sandbox with three games, whose sheet `History` was then changed by `change`.
fn with_history_sheet(change: impl FnOnce(&mut Worksheet)) -> Sandbox {
    with_owner_content(|workbook| change(workbook.worksheet_from_name("History").unwrap()))
}

fn with_bordered_games(change: impl FnOnce(&mut Worksheet)) -> Sandbox {
    with_history_sheet(|sheet| {
        for row in 1..=3 {
            format_row(sheet, row, &bordered());
        }
        change(sheet);
    })
}

#[test]
fn the_date_format_and_borders_are_continued_in_a_list_and_in_an_excel_table() {
    for is_table in [false, true] {
        let sandbox = with_owner_content(|workbook| {
            if is_table {
                add_table(workbook, false);
            }
            for row in 1..=3 {
                format_row(
                    workbook.worksheet_from_name("History").unwrap(),
                    row,
                    &bordered(),
                );
            }
        });
        for row in 5..=9 {
            sandbox.play("--secret 42", "50 42").stays_quiet();
            assert_eq!(look(&sandbox, &format!("B{row}")), "dd.mm.yyyy border");
            // J is the empty Help cell, K the uncoloured first guess, and M an unused guess.
            for column in ["A", "G", "J", "K", "M"] {
                assert_eq!(look(&sandbox, &format!("{column}{row}")), "General border");
            }
            assert_eq!(look(&sandbox, &format!("L{row}")), "0\" Correct!\" bold");
        }
    }
}

#[test]
fn one_highlighted_row_is_not_continued_wherever_it_is() {
    for highlighted in 1..=3 {
        let sandbox = with_bordered_games(|sheet| {
            format_row(sheet, highlighted, &bordered().set_background_color(YELLOW));
        });
        sandbox.play("--secret 42", "50 42").stays_quiet();
        assert_eq!(look(&sandbox, "B5"), "dd.mm.yyyy border");
        assert_eq!(look(&sandbox, "K5"), "General border");
    }
}

#[test]
fn the_format_of_the_only_game_is_continued() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 42");
    let book = Book::open(&sandbox.workbook());
    book.save_with(&sandbox.workbook(), |workbook| {
        format_row(
            workbook.worksheet_from_name("History").unwrap(),
            1,
            &bordered(),
        );
    });
    sandbox.win(7).stays_quiet();
    assert_eq!(look(&sandbox, "B3"), "dd.mm.yyyy border");
}

#[test]
fn a_format_that_the_owner_gave_the_new_cell_or_its_column_is_kept() {
    let sandbox = with_bordered_games(|sheet| {
        let bold = Format::new().set_bold();
        sheet.write_blank(4, 6, &bold).unwrap();
        sheet.set_column_format(3, &bold).unwrap();
        // The games have this column's date format and a border too, so nothing is lost.
        let date = Format::new().set_num_format("dd.mm.yyyy");
        sheet.set_column_format(1, &date).unwrap();
    });
    sandbox.win(7).stays_quiet();
    assert_eq!(
        ["B5", "D5", "G5"].map(|cell| look(&sandbox, cell)),
        ["dd.mm.yyyy border", "General bold", "General bold"]
    );
}

#[test]
fn the_owners_columns_get_their_formats_and_keep_their_contents() {
    let sandbox = with_bordered_games(|sheet| {
        sheet.write_row(0, 17, ["Remark", "Half", "Mine"]).unwrap();
        let decimal = bordered().set_num_format("0.0");
        for row in 1..=3 {
            let half = Formula::new(format!("G{}/2", row + 1));
            sheet.write_blank(row, 17, &bordered()).unwrap();
            sheet.write_with_format(row, 18, half, &decimal).unwrap();
            sheet.write_blank(row, 19, &bordered()).unwrap();
        }
        let highlighted = decimal.set_background_color(YELLOW);
        sheet.set_cell_format(3, 18, &highlighted).unwrap();
        sheet.write(4, 19, Formula::new("G5+1")).unwrap();
    });
    sandbox.win(7).stays_quiet();
    assert_eq!(
        ["R5", "S5", "T5"].map(|cell| look(&sandbox, cell)),
        ["General border", "0.0 border", "General"]
    );
}

#[test]
fn the_colours_of_the_guesses_above_are_not_continued() {
    let sandbox = Sandbox::new();
    for _ in 0..3 {
        sandbox.play("--secret 42 --game ten-tries", "50 25 37 42");
    }
    edit_parts(&sandbox.workbook(), |parts| {
        parts.insert("mine.txt".into(), Vec::new());
    });
    sandbox.play("--secret 42", "50 42").stays_quiet();
    let mut coloured = coloured_cells(&sandbox.workbook(), "History");
    coloured.retain(|cell| cell.contains("5 "));
    assert_eq!(coloured, ["L5 green"]);
    assert_eq!(look(&sandbox, "K5"), "General");
}

/// Our own columns have a format too, which must not count as one that the owner gave them, even
/// after another program has rewritten it.
#[test]
#[ignore = "needs LibreOffice and Python with openpyxl"]
fn formats_are_continued_after_a_save_in_openpyxl_or_libreoffice() {
    let script = format!(
        "import openpyxl\nfrom openpyxl.styles import Border, Side\n\
         book = openpyxl.load_workbook('{WORKBOOK}')\n\
         for row in book['History']['A2:Q4']:\n \
             row[1].number_format = 'dd.mm.yyyy'\n \
             for cell in row: cell.border = Border(left=Side('medium'))\n\
         book.save('{WORKBOOK}')"
    );
    for uses_libreoffice in [false, true] {
        let sandbox = Sandbox::with_history();
        run_with_input(sandbox.program(&python()).args(["-c", &script]), "").succeeds();
        if uses_libreoffice {
            sandbox.convert_with_libreoffice(WORKBOOK, "xlsx");
            sandbox.write(WORKBOOK, sandbox.read("converted/number_guess.xlsx"));
        }
        for row in 5..=8 {
            sandbox.play("--secret 42", "50 42").stays_quiet();
            assert_eq!(look(&sandbox, &format!("B{row}")), "dd.mm.yyyy border");
            for column in ["A", "J", "K", "M", "Q"] {
                assert_eq!(look(&sandbox, &format!("{column}{row}")), "General border");
            }
        }
    }
}
