//! Tests of `Game` and `Stats` after the owner has inserted or deleted rows and columns.

use calamine::Data;

use crate::support::book::{Book, address, edit};
use crate::support::{Sandbox, WORKBOOK};

/// Inserts `count` empty rows or columns at `index`, or deletes that many if `count` is negative.
fn insert_or_delete(book: &mut Book, sheet: &str, is_row: bool, index: usize, count: isize) {
    fn splice<T: Clone>(all: &mut Vec<T>, index: usize, count: isize, empty: T) {
        all.resize(all.len().max(index + count.unsigned_abs()), empty.clone());
        let deleted = index..index + (-count).max(0) as usize;
        all.splice(deleted, vec![empty; count.max(0) as usize]);
    }
    if is_row {
        splice(book.sheet(sheet), index, count, Vec::new());
    } else {
        for row in book.sheet(sheet) {
            splice(row, index, count, Data::Empty);
        }
    }
}

/// Applies `changes` to a sheet and plays a game. The sheet must then match that of an unedited
/// workbook, except for the inserted rows and columns. Each change holds the last three arguments
/// of [`insert_or_delete`].
fn assert_redrawn_after(start: &Sandbox, sheet: &str, changes: &[(bool, usize, isize)]) {
    let [plain, changed] = [(); 2].map(|()| Sandbox::new());
    plain.write(WORKBOOK, start.read(WORKBOOK));
    plain.play("--secret 7", "50 25 12 6 7");
    let mut expected = Book::open(&plain.workbook());

    changed.write(WORKBOOK, start.read(WORKBOOK));
    edit(&changed.workbook(), |book| {
        for &(is_row, index, count) in changes {
            insert_or_delete(book, sheet, is_row, index, count);
            insert_or_delete(&mut expected, sheet, is_row, index, count.max(0));
        }
    });
    let run = changed.play("--secret 7", "50 25 12 6 7").succeeds();
    let shown = |book: &mut Book| {
        let mut rows = book.block(sheet, "A1:BZ200");
        rows.retain(|row| !row.contains("Number Guess drew") && !row.contains("onwards"));
        rows
    };
    assert_eq!(run.stderr, "", "{sheet} {changes:?}");
    assert_eq!(
        shown(&mut Book::open(&changed.workbook())),
        shown(&mut expected),
        "{sheet} {changes:?}"
    );
}

pub(super) fn with_only_five_rounds() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 37 43 42");
    sandbox.play("--secret 42", "50 42");
    sandbox.play("--secret 99", "1 2 3 4 5");
    sandbox
}

#[test]
fn stats_is_redrawn_correctly_after_rows_are_inserted_or_deleted() {
    let start = with_only_five_rounds();
    for row in [1, 3, 4, 5, 6, 8, 10, 11, 25, 26, 30, 37, 46] {
        for count in [1, 15, -1] {
            assert_redrawn_after(&start, "Stats", &[(true, row, count)]);
        }
    }
    assert_redrawn_after(&start, "Stats", &[(true, 13, -12)]);
    assert_redrawn_after(&start, "Stats", &[(true, 28, -10)]);
}

#[test]
fn game_is_redrawn_correctly_after_rows_are_inserted_or_deleted() {
    let start = with_only_five_rounds();
    for row in [1, 2, 4, 5, 7, 8, 10, 14, 18] {
        for count in [9, 100, -1] {
            assert_redrawn_after(&start, "Game", &[(true, row, count)]);
        }
    }
}

#[test]
fn game_and_stats_are_redrawn_correctly_after_columns_are_inserted_or_deleted() {
    let start = with_only_five_rounds();
    for sheet in ["Game", "Stats"] {
        for column in 2..=8 {
            for count in [20, -1] {
                assert_redrawn_after(&start, sheet, &[(false, column, count)]);
            }
        }
    }
}

#[test]
fn stats_with_custom_rules_is_redrawn_correctly_after_several_insertions() {
    let start = with_only_five_rounds();
    start.play("--max 50 --secret 3", "25 3");
    assert_redrawn_after(&start, "Stats", &[(true, 3, 45)]);
    assert_redrawn_after(
        &start,
        "Stats",
        &[(true, 50, 2), (true, 30, 11), (true, 5, 30), (false, 4, 12)],
    );
}

#[test]
fn a_pasted_copy_is_not_redrawn_when_row_1_of_the_original_is_deleted() {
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

/// Returns the row and column of each cell in a range such as `B2:J20`.
pub(super) fn cells(block: &str) -> Vec<(usize, usize)> {
    let (first, last) = block.split_once(':').unwrap();
    let ((top, left), (bottom, right)) = (address(first), address(last));
    (top..=bottom)
        .flat_map(|row| (left..=right).map(move |column| (row, column)))
        .collect()
}

#[test]
fn a_pasted_copy_is_not_redrawn_when_the_original_cells_are_cleared() {
    for (sheet, copied, pasted, cleared) in [
        ("Game", "B2:J20", "L2:T20", "G5:J15"),
        ("Game", "B2:J20", "L2:T20", "J2:J20"),
        ("Game", "B2:J20", "L2:T20", "B2:J20"),
        ("Game", "B2:J20", "B35:J53", "B8:J20"),
        ("Game", "B8:J15", "L8:T15", "B9:J15"),
        ("Stats", "H26:I30", "L26:M30", "H26:I30"),
        ("Stats", "B26:E47", "B60:E81", "B37:I47"),
    ] {
        let sandbox = with_only_five_rounds();
        edit(&sandbox.workbook(), |book| {
            let grid = book.sheet(sheet);
            grid.resize(90, Vec::new());
            for row in grid.iter_mut() {
                row.resize(25, Data::Empty);
            }
            for (from, to) in cells(copied).into_iter().zip(cells(pasted)) {
                grid[to.0][to.1] = grid[from.0][from.1].clone();
            }
            for (row, column) in cells(cleared) {
                grid[row][column] = Data::Empty;
            }
        });
        let copy = || Book::open(&sandbox.workbook()).block(sheet, pasted);
        let before = copy();
        sandbox.play("--secret 7", "50 7").succeeds().stays_quiet();
        assert_eq!(copy(), before, "{copied} at {pasted}, {cleared} cleared");
    }
}

#[test]
fn a_copy_of_a_row_that_is_inserted_under_it_stays_as_it_was() {
    let sandbox = with_only_five_rounds();
    edit(&sandbox.workbook(), |book| {
        let row = book.sheet("Stats")[4].clone();
        book.sheet("Stats").insert(5, row);
    });
    sandbox.win(7).stays_quiet();
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Stats", "B5:C8"),
        [
            "Five Rounds|4",
            "Five Rounds|3",
            "Ten Tries|0",
            "Hot and Cold|0"
        ]
    );
}

/// Cuts a block such as `B2:J20`, and pastes it so many rows down and columns to the right.
pub(super) fn cut_and_paste(
    book: &mut Book,
    sheet: &str,
    block: &str,
    (rows, columns): (isize, isize),
) {
    let grid = book.sheet(sheet);
    grid.resize(90, Vec::new());
    for row in grid.iter_mut() {
        row.resize(25, Data::Empty);
    }
    let mut cut = Vec::new();
    for (row, column) in cells(block) {
        cut.push((row, column, std::mem::take(&mut grid[row][column])));
    }
    for (row, column, value) in cut {
        grid[row.strict_add_signed(rows)][column.strict_add_signed(columns)] = value;
    }
}

#[test]
fn a_block_that_is_cut_and_pasted_to_the_right_and_back_is_redrawn_where_it_is() {
    let start = with_only_five_rounds();
    for (sheet, last, bottom) in [("Game", b'J', 20), ("Stats", b'I', 47)] {
        for columns in [1, 2, 5] {
            let [plain, moved] = [(); 2].map(|()| Sandbox::new());
            plain.write(WORKBOOK, start.read(WORKBOOK));
            moved.write(WORKBOOK, start.read(WORKBOOK));
            let block =
                |by: u8| format!("{}2:{}{bottom}", (b'B' + by) as char, (last + by) as char);

            for (from, to) in [(0, columns), (columns, 0)] {
                let distance = isize::from(to) - isize::from(from);
                edit(&moved.workbook(), |book| {
                    cut_and_paste(book, sheet, &block(from), (0, distance))
                });
                plain.play("--secret 7", "50 25 12 6 7");
                moved.play("--secret 7", "50 25 12 6 7").stays_quiet();

                let mut expected = Book::open(&plain.workbook());
                cut_and_paste(&mut expected, sheet, &block(0), (0, to.into()));
                let (note, free) = (if sheet == "Game" { 4 } else { 3 }, (b'K' + to) as char);
                expected.set(
                    sheet,
                    &format!("{}{note}", (b'B' + to) as char),
                    format!(
                        "The game redraws these tables. You may write from column {free} onwards."
                    ),
                );
                let drawn = Book::open(&moved.workbook()).block(sheet, "A2:Y60");
                assert_eq!(
                    drawn,
                    expected.block(sheet, "A2:Y60"),
                    "{sheet}, moved by {distance}"
                );
            }
        }
    }
}
