//! Tests of files that the program must refuse before the first prompt, and must leave unchanged.

use std::fs;
use std::io::{Cursor, Write};

use crate::support::book::{Book, edit, zipped};
use crate::support::{Sandbox, WORKBOOK, run_with_input};

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(WORKBOOK, bytes);
    for arguments in ["--secret 1", "reset_game --all --yes", "show"] {
        #[cfg(target_os = "linux")]
        let mut command = sandbox.command_with_ulimit("-v 1000000", arguments);
        #[cfg(not(target_os = "linux"))]
        let mut command = sandbox.command(arguments);
        assert_eq!(
            run_with_input(&mut command, "1")
                .exits(1)
                .warns(WORKBOOK)
                .warns(cause)
                .stdout,
            ""
        );
    }
    assert!(sandbox.read(WORKBOOK) == bytes);
    assert_eq!(sandbox.path("output").read_dir().unwrap().count(), 1);
}

fn edited_workbook(change: impl FnOnce(&mut Book)) -> Vec<u8> {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), change);
    sandbox.read(WORKBOOK)
}

fn compound_file(stream: &str) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream)
        .unwrap()
        .write_all(b"data")
        .unwrap();
    file.into_inner().into_inner()
}

#[test]
fn other_kinds_of_file_are_refused_with_a_message_that_says_their_kind() {
    assert_refused(b"", "an empty file");
    assert_refused(b"Round,Guess\n1,50\n", "CSV");
    assert_refused(b"\x89PNG\r\n\x1A\n\0\0", "unknown kind");
    assert_refused(&compound_file("Workbook"), ".xls)");
    assert_refused(&compound_file("EncryptedPackage"), "encrypted");
    assert_refused(
        &zipped(&[("mimetype", b"spreadsheet"), ("content.xml", b"<a/>")]),
        ".ods",
    );
    assert_refused(
        &zipped(&[("word/document.xml", b"<a/>")]),
        "another kind of document",
    );
}

#[test]
fn unrelated_workbooks_newer_formats_and_a_missing_history_sheet_are_refused() {
    let budget = |book: &mut Book| {
        book.version = None;
        book.sheets.remove(0);
        *book.history() = vec![vec!["Year".into(), "Spent".into()]];
    };
    let stamp = |book: &mut Book| {
        book.version = None;
        book.set("Game", "A1", "Number Guess stamp 5 and more");
    };
    assert_refused(&edited_workbook(stamp), "format version 5, newer");
    assert_refused(&edited_workbook(budget), "some other spreadsheet");
    assert_refused(
        &edited_workbook(|book| book.version = Some(5)),
        "format version 5, newer",
    );
    assert_refused(
        &edited_workbook(|book| drop(book.sheets.remove(1))),
        "the sheet History is missing",
    );
}

#[test]
fn a_damaged_file_is_refused() {
    let mut bytes = Sandbox::with_history().read(WORKBOOK);
    assert_refused(&bytes[..bytes.len() / 2], "truncated");
    let history = bytes
        .windows(10)
        .position(|name| name == b"sheet2.xml")
        .unwrap();
    bytes[history + 500] ^= 1;
    assert_refused(&bytes, "damaged");
}

#[test]
fn a_flipped_bit_never_silently_changes_the_history() {
    let sandbox = Sandbox::with_history();
    let (clean, history) = (
        sandbox.read(WORKBOOK),
        Book::open(&sandbox.workbook()).history().clone(),
    );
    let mut refused = 0;
    for position in (0..clean.len()).step_by(37) {
        let mut bytes = clean.clone();
        bytes[position] ^= 1 << (position % 8);
        sandbox.write(WORKBOOK, bytes);
        match number_guess::reset_game(sandbox.workbook()) {
            Ok(_) => assert_eq!(
                *Book::open(&sandbox.workbook()).history(),
                history,
                "byte {position}"
            ),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > clean.len() / 37 / 2);
}

#[test]
fn files_that_unpack_past_the_limits_are_refused() {
    let spaces = vec![b' '; 257 << 20];
    assert_refused(&zipped(&[("xl/worksheets/sheet1.xml", &spaces)]), "256 MiB");
    assert_refused(
        &zipped(&[("xl/styles.xml", &spaces[..5 << 20])]),
        "4 MiB of styles",
    );
}

#[test]
#[ignore = "takes a minute without optimisation"]
fn the_history_accepts_100_000_games_and_refuses_more() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 1", "1").succeeds();
    let mut book = Book::open(&sandbox.workbook());
    book.grow_history(99_999);
    book.save(&sandbox.workbook());
    sandbox
        .play("--secret 1", "1")
        .succeeds()
        .prints("Saved to output/number_guess.xlsx");
    assert_eq!(
        sandbox
            .play("--secret 1", "1")
            .exits(1)
            .warns("full: the limit is 100,000 games")
            .stdout,
        ""
    );
    book.grow_history(100_001);
    book.save(&sandbox.workbook());
    sandbox
        .run("stats")
        .exits(1)
        .warns("too large: the limit is 100,000 games");
}

#[test]
fn an_unwritable_destination_is_refused() {
    let sandbox = Sandbox::with_history();
    let mut permissions = fs::metadata(sandbox.workbook()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.workbook(), permissions).unwrap();
    let cases = [
        (WORKBOOK, "read-only"),
        ("output", "a folder"),
        ("output/number_guess.xlsx/games.xlsx", "games.xlsx: cannot"),
        ("games.csv", "must end in .xlsx"),
    ];
    for (path, cause) in cases {
        assert_eq!(
            sandbox
                .play(&format!("-w {path} --secret 1"), "1")
                .exits(1)
                .warns(cause)
                .stdout,
            ""
        );
    }
    sandbox.run("show").succeeds();
}

#[test]
fn a_path_inside_a_zip_is_refused_with_an_explanation() {
    let sandbox = Sandbox::new();
    sandbox.write("class.zip", "PK");
    let run = sandbox.run("review -w class.zip/anna.xlsx").exits(1);
    run.warns("it is inside a zip or another file, so take it out first");
}
