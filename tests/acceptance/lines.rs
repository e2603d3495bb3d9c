//! Any number of rows and columns that the owner inserts or deletes on `Game` and `Stats`.

use calamine::Data;

use crate::support::book::{Book, edit};
use crate::support::{Sandbox, WORKBOOK};

/// Inserts `count` empty lines, or deletes them if it is negative.
fn change(book: &mut Book, sheet: &str, is_row: bool, line: usize, count: isize) {
    fn splice<T: Clone>(all: &mut Vec<T>, line: usize, count: isize, empty: T) {
        all.resize(all.len().max(line + count.unsigned_abs()), empty.clone());
        let deleted = line..line + (-count).max(0) as usize;
        all.splice(deleted, vec![empty; count.max(0) as usize]);
    }
    if is_row {
        splice(book.sheet(sheet), line, count, Vec::new());
    } else {
        book.sheet(sheet)
            .iter_mut()
            .for_each(|row| splice(row, line, count, Data::Empty));
    }
}

/// After the next game, the sheet is as in a workbook that nobody touched, with the inserted lines.
fn assert_followed(start: &Sandbox, sheet: &str, changes: &[(bool, usize, isize)]) {
    let [plain, changed] = [(); 2].map(|()| Sandbox::new());
    plain.write(WORKBOOK, start.read(WORKBOOK));
    plain.play("--secret 7", "50 25 12 6 7");
    let mut expected = Book::open(&plain.workbook());

    changed.write(WORKBOOK, start.read(WORKBOOK));
    edit(&changed.workbook(), |book| {
        for &(is_row, line, count) in changes {
            change(book, sheet, is_row, line, count);
            change(&mut expected, sheet, is_row, line, count.max(0));
        }
    });
    let run = changed.play("--secret 7", "50 25 12 6 7").succeeds();
    let shown = |book: &mut Book| {
        let mut rows = book.block(sheet, "A1:BZ200");
        rows.retain(|row| !row.contains("Number Guess drew"));
        rows
    };
    assert_eq!(run.stderr, "", "{sheet} {changes:?}");
    assert_eq!(
        shown(&mut Book::open(&changed.workbook())),
        shown(&mut expected),
        "{sheet} {changes:?}"
    );
}

fn with_only_five_rounds() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 37 43 42");
    sandbox.play("--secret 42", "50 42");
    sandbox.play("--secret 99", "1 2 3 4 5");
    sandbox
}

#[test]
fn rows_are_followed_anywhere_on_stats_though_many_look_alike() {
    let start = with_only_five_rounds();
    for row in [1, 3, 4, 5, 6, 8, 10, 11, 25, 26, 30, 37, 46] {
        for count in [1, 15, -1] {
            assert_followed(&start, "Stats", &[(true, row, count)]);
        }
    }
    assert_followed(&start, "Stats", &[(true, 13, -12)]);
    assert_followed(&start, "Stats", &[(true, 28, -10)]);
}

#[test]
fn rows_are_followed_anywhere_on_game() {
    let start = with_only_five_rounds();
    for row in [1, 2, 4, 5, 7, 8, 10, 14, 18] {
        for count in [9, 100, -1] {
            assert_followed(&start, "Game", &[(true, row, count)]);
        }
    }
}

#[test]
fn columns_are_followed_anywhere() {
    let start = with_only_five_rounds();
    for sheet in ["Game", "Stats"] {
        for column in 2..=8 {
            for count in [20, -1] {
                assert_followed(&start, sheet, &[(false, column, count)]);
            }
        }
    }
}

#[test]
fn several_insertions_at_once_are_followed_past_the_tables_of_a_custom_game() {
    let start = with_only_five_rounds();
    start.play("--max 50 --secret 3", "25 3");
    assert_followed(&start, "Stats", &[(true, 3, 45)]);
    assert_followed(
        &start,
        "Stats",
        &[(true, 50, 2), (true, 30, 11), (true, 5, 30), (false, 4, 12)],
    );
}

#[test]
fn a_pasted_copy_is_not_followed_when_the_originals_margin_is_deleted() {
    let sandbox = with_only_five_rounds();
    edit(&sandbox.workbook(), |book| {
        let sheet = book.sheet("Game");
        let copy = sheet.clone();
        sheet.resize(40, Vec::new());
        sheet.extend(copy);
        sheet.remove(0);
    });
    let copy = || Book::open(&sandbox.workbook()).block("Game", "B41:J65");
    let before = copy();
    sandbox.win(7);
    assert_eq!(copy(), before);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "B9:D9"),
        ["1|7|Correct!"]
    );
}
