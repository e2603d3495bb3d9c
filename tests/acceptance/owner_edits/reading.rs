//! Tests of reading workbooks that the owner has rearranged, or has typed invalid values into.

use std::io::Cursor;

use calamine::{Data, DataType};
use number_guess::{Record, Workbook};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::support::book::{Book, edit, edit_parts, edit_xml};
use crate::support::{Sandbox, WORKBOOK, python, run_with_input};

const HISTORY: &str = "xl/worksheets/sheet2.xml";

fn records(sandbox: &Sandbox) -> Vec<Record> {
    Workbook::at(sandbox.workbook())
        .read()
        .unwrap()
        .records()
        .cloned()
        .collect()
}

/// Asserts that the workbook has the same games after `change`, and that the next game is saved
/// with a backup and without a rebuild.
pub fn assert_reads_the_same(name: &str, change: impl FnOnce(&Sandbox)) {
    let sandbox = Sandbox::with_history();
    let view = || (sandbox.json("show"), records(&sandbox));
    let before = view();
    change(&sandbox);
    assert_eq!(view(), before, "{name}");

    let edited = sandbox.read(WORKBOOK);
    let notes = sandbox.win(1).stderr;
    let after = records(&sandbox);
    assert_eq!((&after[..3], after.len()), (&before.1[..], 4), "{name}");
    assert!(
        after[3].played >= after[2].played && !notes.contains("rebuilt"),
        "{name}: {notes}"
    );
    let backup = if notes.is_empty() {
        "backup"
    } else {
        "backup-1"
    };
    assert!(
        sandbox.read(&format!("output/number_guess.{backup}.xlsx")) == edited,
        "{name}"
    );
}

pub fn edit_with_openpyxl(sandbox: &Sandbox, statement: &str) {
    let script = format!(
        "import openpyxl; book = openpyxl.load_workbook('{WORKBOOK}'); {statement}; book.save('{WORKBOOK}')"
    );
    run_with_input(sandbox.program(&python()).args(["-c", &script]), "").succeeds();
}

fn each_row(book: &mut Book, mut change: impl FnMut(&mut Vec<Data>)) {
    for (_, grid) in &mut book.sheets {
        for row in grid {
            change(row);
        }
    }
}

#[test]
fn rearranged_workbooks_read_the_same() {
    type Change = fn(&mut Book);
    let changes: [(&str, Change); 12] = [
        ("a title and blank rows", |book| {
            for (_, grid) in &mut book.sheets {
                grid.splice(0..0, [vec!["Game".into(), "night".into()], vec![], vec![]]);
            }
        }),
        ("an inserted column", |book| {
            each_row(book, |row| row.insert(2, "note".into()))
        }),
        ("moved columns", |book| each_row(book, |row| row.reverse())),
        ("two swapped columns", |book| {
            for row in book.sheet("Game") {
                row.swap(0, 1);
            }
        }),
        ("another case, and spaces", |book| {
            each_row(book, |row| {
                for cell in row.iter_mut().filter(|cell| cell.is_string()) {
                    *cell = format!(
                        " {} ",
                        cell.to_string().to_uppercase().replace(' ', "\u{A0} ")
                    )
                    .into();
                }
            });
        }),
        ("numbers and dates as text", |book| {
            each_row(book, |row| {
                for cell in row.iter_mut() {
                    *cell = cell.to_string().into();
                }
            });
        }),
        ("sorted rows", |book| {
            book.history()[1..].reverse();
            book.sheet("Game")[8..15].reverse();
        }),
        ("headers sorted in among the rows", |book| {
            book.history().rotate_left(2);
            book.sheet("Game")[7..15].reverse();
        }),
        ("blank rows and notes", |book| {
            book.history().insert(2, vec![" ".into()]);
            book.set("History", "A9", "What a week");
            book.set("Game", "C16", "so close");
            book.set("Game", "B40", 2026.0);
            book.set("Game", "C40", 12.0);
        }),
        ("extra and reordered sheets", |book| {
            book.sheets.push((
                "Mine".into(),
                vec![vec!["Round".into(), "Guess".into(), "Status".into()]],
            ));
            book.sheets.reverse();
        }),
        ("stray cells far away", |book| {
            book.set("History", "XFD6000", "x");
            book.set("Game", "XFD6000", 1.0);
        }),
        ("no document properties", |book| book.version = None),
    ];
    for (name, change) in changes {
        assert_reads_the_same(name, |sandbox| edit(&sandbox.workbook(), change));
    }
}

#[test]
fn dates_typed_as_text_keep_their_value() {
    let forms = [
        "2026-03-31 14:05",
        "2026-03-31T14:05:00Z",
        "2026-03-31 02:05:00 PM",
        "2026/3/31 14:05:00",
        "31.03.2026 14:05",
        "31/03/26 14:05",
        "3/31/2026 2:05 PM",
        "31-Mar-2026 14:05",
        "March 31, 2026 2:05:00 pm",
        "46112,586805556",
        "2026-03-31T14:04:59.9999998",
    ];
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.grow_history(forms.len() + 1);
        book.history()[1][1] = "01.02.2026".into();
        for (row, form) in book.history()[2..].iter_mut().zip(forms) {
            row[1] = form.into();
        }
    });
    let dates = Vec::from_iter(
        records(&sandbox)
            .iter()
            .map(|record| record.played.unwrap().to_string()),
    );
    assert_eq!(dates[0], "2026-02-01 00:00:00");
    assert_eq!(dates[1..], ["2026-03-31 14:05:00"; 11]);
}

#[test]
fn quirks_of_other_writers_read_the_same() {
    type Change = fn(&std::path::Path);
    let changes: [(&str, Change); 6] = [
        ("XML in UTF-16", |path| {
            edit_parts(path, |parts| {
                for bytes in parts.values_mut() {
                    let xml = String::from_utf8_lossy(bytes).replacen("UTF-8", "UTF-16", 1);
                    let xml = format!("\u{FEFF}{xml}");
                    *bytes = xml.encode_utf16().flat_map(u16::to_le_bytes).collect();
                }
            })
        }),
        ("a tab whose state is `show`", |path| {
            edit_xml(path, "xl/workbook.xml", |xml| {
                xml.replace("<sheet ", "<sheet state=\"show\" ")
            })
        }),
        ("a dimension of whole columns", |path| {
            edit_xml(path, HISTORY, |xml| {
                xml.replacen("ref=\"A1:Q4\"", "ref=\"A:N\"", 1)
            })
        }),
        ("backslashes in part names", |path| {
            edit(path, |_| {});
            edit_parts(path, |parts| {
                *parts = parts
                    .iter()
                    .map(|(name, bytes)| (name.replace('/', "\\"), bytes.clone()))
                    .collect()
            });
        }),
        ("a number under a date format", |path| {
            edit_xml(path, HISTORY, |xml| {
                let style = |cell: &str| {
                    xml.split(&format!("<c r=\"{cell}\""))
                        .nth(1)
                        .unwrap()
                        .split('>')
                        .next()
                        .unwrap()
                };
                xml.replace(
                    &format!("<c r=\"A2\"{}", style("A2")),
                    &format!("<c r=\"A2\"{}", style("B2")),
                )
            });
        }),
        ("20,000 cells that share 4 MiB of spaces", |path| {
            let number = crate::support::book::xml(path, "xl/sharedStrings.xml")
                .matches("<si>")
                .count();
            let blank = format!(
                "<si><t xml:space=\"preserve\">{}</t></si></sst>",
                " ".repeat(4 << 20)
            );
            edit_xml(path, "xl/sharedStrings.xml", |xml| {
                xml.replace("</sst>", &blank)
            });
            let rows = format!("<row><c t=\"s\"><v>{number}</v></c></row>").repeat(20_000);
            edit_xml(path, HISTORY, |xml| {
                xml.replace("</sheetData>", &(rows + "</sheetData>"))
            });
        }),
    ];
    for (name, change) in changes {
        assert_reads_the_same(name, |sandbox| change(&sandbox.workbook()));
    }
}

#[test]
fn two_history_sheets_are_an_error_unless_one_is_named_history() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.sheets.push(("Copy".into(), book.sheets[1].1.clone()))
    });
    assert_eq!(records(&sandbox).len(), 3);
    edit(&sandbox.workbook(), |book| {
        book.sheets[1].0 = "Games".into()
    });
    sandbox
        .run("stats")
        .exits(1)
        .warns("the sheets Games and Copy both hold a history");
}

#[test]
fn a_row_that_cannot_be_understood_is_an_error_that_names_its_cell() {
    let cases: [(&str, Data, &str); 16] = [
        ("A2", Data::Empty, "History!A2 is empty"),
        ("B2", "01/02/2026".into(), "History!B2 holds \"01/02/2026\""),
        (
            "C3",
            "chess\x1B[2J".into(),
            "History!C3 holds \"chess\u{FFFD}[2J\"",
        ),
        ("D2", (-1.0).into(), "History!D2"),
        ("E2", 0.0.into(), "History!E2 is impossible"),
        ("F2", Data::Empty, "History!F2 is empty"),
        ("G2", 4.7.into(), "History!G2 holds \"4.7\""),
        ("G2", true.into(), "History!G2"),
        ("G2", 101.0.into(), "History!G2 is impossible"),
        ("L2", Data::Empty, "History!L2 is empty"),
        ("L2", 500.0.into(), "History!L2 holds 500, outside"),
        ("N2", 7.0.into(), "History!N2 is a guess after the end"),
        ("G1", "Answer".into(), "History lacks the heading Secret"),
        ("R1", "secret".into(), "History!R1 repeats"),
        ("L1", "Second".into(), "Guess 2 is missing"),
        ("Q1", "Last".into(), "History!H4 says the game was finished"),
    ];
    let sandbox = Sandbox::with_history();
    let clean = sandbox.read(WORKBOOK);
    for (cell, value, cause) in cases {
        sandbox.write(WORKBOOK, &clean);
        edit(&sandbox.workbook(), |book| book.set("History", cell, value));
        let edited = sandbox.read(WORKBOOK);
        sandbox.run("stats").exits(1).warns(cause);
        assert_eq!(
            sandbox.play("--secret 1", "1").exits(1).warns(cause).stdout,
            ""
        );
        assert!(sandbox.read(WORKBOOK) == edited);
    }
}

#[test]
fn an_invalid_cell_is_reported_even_without_the_document_properties() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.version = None;
        book.set("History", "G3", "n/a");
    });
    sandbox
        .run("stats")
        .exits(1)
        .warns("History!G3 holds \"n/a\"");
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn a_formula_without_a_cached_result_is_an_error_instead_of_a_blank() {
    let sandbox = Sandbox::with_history();
    edit_with_openpyxl(&sandbox, "book['History']['M2'] = '=G2'");
    sandbox
        .run("stats")
        .exits(1)
        .warns("History!M2")
        .warns("a formula with no saved result");
}

#[test]
fn an_invalid_guess_table_fails_show_but_not_the_next_game() {
    for (cell, value, cause) in [
        ("C10", "oops", "Game!C10"),
        ("B10", "9", "Game!B11"),
        ("G6", "?", "Game!G6"),
    ] {
        let sandbox = Sandbox::with_history();
        edit(&sandbox.workbook(), |book| book.set("Game", cell, value));
        sandbox.run("show").exits(1).warns(cause);
        sandbox.play("--secret 1", "1").succeeds();
        assert_eq!(sandbox.guesses_shown(), [1]);
    }
}

#[test]
fn a_workbook_whose_zip_headers_have_mismatched_times_can_be_read_and_saved() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| book.set("Game", "L2", "mine"));
    let mut bytes = sandbox.read(WORKBOOK);
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes.clone())).unwrap();
    for index in 0..zip.len() {
        bytes[zip.by_index(index).unwrap().header_start() as usize + 10] ^= 1;
    }
    sandbox.write(WORKBOOK, bytes);
    sandbox.win(4).stays_quiet();
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "L2"),
        ["mine"]
    );
}

#[test]
fn a_sheet_with_an_empty_relationship_id_is_read_and_keeps_its_place() {
    let add_sheet = |sandbox: &Sandbox| {
        let module = r#"<sheets><sheet name="Module1" sheetId="9" state="veryHidden" r:id=""/>"#;
        edit_xml(&sandbox.workbook(), "xl/workbook.xml", |xml| {
            xml.replace("<sheets>", module)
        });
    };
    assert_reads_the_same("an empty r:id", add_sheet);

    let sandbox = Sandbox::with_history();
    add_sheet(&sandbox);
    sandbox.win(4).stays_quiet();
    let names = Book::open(&sandbox.workbook())
        .sheets
        .into_iter()
        .map(|(name, _)| name);
    assert_eq!(
        Vec::from_iter(names),
        ["Module1", "Game", "History", "Stats"]
    );
}

#[test]
fn an_empty_zip_entry_that_is_marked_as_deflated_is_read() {
    for name in ["xl/media/", "customXml/empty.xml"] {
        let sandbox = Sandbox::with_history();
        let mut zip = zip::ZipWriter::new_append(Cursor::new(sandbox.read(WORKBOOK))).unwrap();
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        let mut bytes = zip.finish().unwrap().into_inner();

        // The method is at offset 8 of the entry's local header, and at 10 of its central one.
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes.clone())).unwrap();
        let entry = zip.by_name(name).unwrap();
        for method in [entry.header_start() + 8, entry.central_header_start() + 10] {
            bytes[method as usize] = 8;
        }
        sandbox.write(WORKBOOK, bytes);

        run_with_input(&mut sandbox.command("--secret 4"), "4")
            .succeeds()
            .stays_quiet();
        assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
    }
}
