//! Tests that a redraw leaves no old figure behind after the owner has sorted or dragged a table on
//! `Game` or `Stats`.

use calamine::Data;
use number_guess::{Notice, Rules, Workbook};
use proptest::prelude::*;

use super::inserted_rows_and_columns::{cells, cut_and_paste};
use super::moved_figures::{formulas, save_with_formulas};
use crate::support::book::{Book, edit};
use crate::support::{Sandbox, WORKBOOK, played_game, seeded_config};

/// The tables that [`with_all_tables`] has, each with its sheet, its cells and those under its headings.
const TABLES: [(&str, &str, &str); 6] = [
    ("Game", "B8:E13", "B9:E13"),
    ("Game", "G8:J13", "G9:J13"),
    ("Stats", "B4:I7", "B5:I7"),
    ("Stats", "B9:E12", "B10:E12"),
    ("Stats", "B26:E47", "B27:E47"),
    ("Stats", "H26:I46", "H27:I46"),
];

/// Returns a sandbox with games of each kind, whose latest game has five guesses.
fn with_all_tables() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut workbook = Workbook::at(sandbox.workbook());
    for game in [
        played_game(Rules::HOT_COLD, 3, [1, 2, 3]),
        played_game(Rules::FIVE_ROUNDS, 99, 1..=5),
        played_game(Rules::FIVE_ROUNDS, 9, [9]),
        played_game(Rules::FIVE_ROUNDS, 42, [50, 25, 90, 43, 42]),
    ] {
        workbook.save(&game).unwrap();
    }
    sandbox
}

/// Sorts the rows of a block such as `B5:I7` by its column `key`, with empty cells last.
fn sort(book: &mut Book, sheet: &str, block: &str, key: usize, is_descending: bool) {
    let (grid, cells) = (book.sheet(sheet), cells(block));
    let places = Vec::from_iter(cells.chunk_by(|a, b| a.0 == b.0));
    let read = |row: &&[(usize, usize)]| {
        Vec::from_iter(row.iter().map(|&(row, column)| grid[row][column].clone()))
    };
    let mut rows = Vec::from_iter(places.iter().map(read));
    let key = key % rows[0].len();
    rows.sort_by_key(|row| format!("{:>30}", row[key].to_string()));
    if is_descending {
        rows.reverse();
    }
    rows.sort_by_key(|row| row[key] == Data::Empty);
    for (&(row, column), value) in cells.iter().zip(rows.concat()) {
        grid[row][column] = value;
    }
}

/// Plays the same game in `sandbox` and in a copy of the unedited workbook `original`. Returns the
/// filled rows of `sheet` in both, and the notices of the first save.
fn play_both(sandbox: &Sandbox, original: Vec<u8>, sheet: &str) -> ([Vec<String>; 2], Vec<Notice>) {
    sandbox.write("plain.xlsx", original);
    let paths = [sandbox.workbook(), sandbox.path("plain.xlsx")];
    let game = played_game(Rules::FIVE_ROUNDS, 7, [50, 7]);
    let [saved, _] = paths
        .each_ref()
        .map(|path| Workbook::at(path).save(&game).unwrap());
    (
        paths.map(|path| Book::open(&path).block(sheet, "A2:P70")),
        saved.notices,
    )
}

#[test]
fn a_sorted_or_dragged_table_is_drawn_once_and_truly_without_a_message() {
    type Edit = fn(&mut Book);
    let edits: [(&str, Edit); 8] = [
        ("Stats", |book| sort(book, "Stats", "B10:E12", 0, false)),
        ("Stats", |book| {
            cut_and_paste(book, "Stats", "B4:I7", (2, 1))
        }),
        ("Stats", |book| sort(book, "Stats", "B5:I7", 1, false)),
        ("Stats", |book| sort(book, "Stats", "B5:I7", 0, true)),
        ("Game", |book| sort(book, "Game", "B9:E13", 1, false)),
        ("Game", |book| cut_and_paste(book, "Game", "B8:E13", (2, 0))),
        ("Stats", |book| {
            cut_and_paste(book, "Stats", "B4:I7", (0, 1))
        }),
        ("Stats", |book| {
            cut_and_paste(book, "Stats", "B4:I7", (0, 4))
        }),
    ];
    let original = with_all_tables().read(WORKBOOK);
    for (index, (sheet, change)) in edits.into_iter().enumerate() {
        let sandbox = Sandbox::new();
        sandbox.write(WORKBOOK, &original);
        edit(&sandbox.workbook(), change);
        assert_eq!(sandbox.guesses_shown(), [50, 25, 90, 43, 42]);
        let ([edited, plain], notices) = play_both(&sandbox, original.clone(), sheet);
        assert_eq!((edited, notices), (plain, Vec::new()), "edit {index}");
    }
}

#[test]
fn a_formula_follows_a_dragged_figure_back_and_one_on_a_sorted_row_is_named() {
    let sandbox = with_all_tables();
    let mut book = Book::open(&sandbox.workbook());
    cut_and_paste(&mut book, "Stats", "B4:I7", (0, 1));
    save_with_formulas(
        &sandbox,
        &book,
        &["Stats!D5", "SUM(Stats!$F$5:$F$7)", "Stats!C10"],
    );
    sandbox.win(1).stays_quiet();
    assert_eq!(
        formulas(&sandbox),
        ["Stats!C5", "SUM(Stats!$E$5:$E$7)", "Stats!C10"]
    );

    let sandbox = with_all_tables();
    let mut book = Book::open(&sandbox.workbook());
    sort(&mut book, "Stats", "B5:I7", 1, false);
    save_with_formulas(&sandbox, &book, &["Stats!C7", "SUM(Stats!C5:C7)"]);
    sandbox
        .win(1)
        .warns("check your formulas")
        .warns("see Mine!A1.");
}

#[test]
fn a_table_that_was_moved_to_column_j_is_cleared_and_one_in_column_k_is_the_owners() {
    for (columns, cell, text) in [(2, "J27", ""), (3, "K27", "Recent game")] {
        let sandbox = with_all_tables();
        edit(&sandbox.workbook(), |book| {
            cut_and_paste(book, "Stats", "H26:I46", (1, columns))
        });
        sandbox.win(1);
        assert_eq!(Book::open(&sandbox.workbook()).block("Stats", cell), [text]);
    }
}

#[test]
fn a_table_that_was_moved_far_down_is_cleared_after_a_backup() {
    let sandbox = with_all_tables();
    edit(&sandbox.workbook(), |book| {
        cut_and_paste(book, "Game", "B8:E13", (40, 0))
    });
    let owners = sandbox.read(WORKBOOK);
    sandbox.win(1).warns("The game cleared Game!B48");
    assert!(sandbox.read("output/number_guess.backup-1.xlsx") == owners);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "B49:E49"),
        ["|||"]
    );
}

proptest! {
    #![proptest_config(seeded_config(std::env::var("OWNERS").map_or(32, |count| count.parse().unwrap())))]

    #[test]
    fn no_old_figure_stays_after_a_random_sort_or_drag(
        (sheet, table, body) in prop::sample::select(&TABLES[..]),
        order in prop::option::of((0..8usize, any::<bool>())),
        distance in (-2..5isize, -1..3isize),
    ) {
        let sandbox = with_all_tables();
        let original = sandbox.read(WORKBOOK);
        edit(&sandbox.workbook(), |book| match order {
            Some((key, is_descending)) => sort(book, sheet, body, key, is_descending),
            None => cut_and_paste(book, sheet, table, distance),
        });
        // A drag of whole rows or columns is kept as an insertion, so empty cells are not compared.
        let values = |rows: Vec<String>| {
            let cells = rows.iter().flat_map(|row| row.split('|'));
            Vec::from_iter(cells.filter(|cell| !cell.is_empty() && !cell.ends_with("onwards.")).map(String::from))
        };
        let [edited, plain] = play_both(&sandbox, original, sheet).0.map(values);
        prop_assert_eq!(edited, plain);
    }
}
