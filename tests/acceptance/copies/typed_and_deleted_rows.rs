//! Tests that no game is doubled, revived or left behind after the owner's less usual edits.

use calamine::Data;

use crate::support::book::{Book, coloured_cells, edit};
use crate::support::{Sandbox, WORKBOOK};

/// Adds a row to `History` by copying its first game, with another number and secret.
pub(super) fn type_row(book: &mut Book, number: u32, secret: u32) {
    let mut row = book.history()[1].clone();
    row[0] = f64::from(number).into();
    (row[6], row[10], row[11]) = (
        f64::from(secret).into(),
        f64::from(secret).into(),
        Data::Empty,
    );
    book.history().push(row);
}

#[test]
fn a_typed_row_that_is_changed_while_games_wait_appears_once_or_not_at_all() {
    for (is_deleted, expected) in [(false, "1 21 3 4"), (true, "1 3 4")] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        edit(&sandbox.workbook(), |book| type_row(book, 2, 20));
        sandbox.mark_workbook_open();
        sandbox.win(3);
        edit(&sandbox.workbook(), |book| {
            book.history().pop();
            if !is_deleted {
                type_row(book, 2, 21);
            }
        });
        sandbox.mark_workbook_closed();
        // An older copy that was put back would look the same, so the typed row is kept in a backup.
        sandbox.win(4).warns("backup-1.xlsx still has 1 game");
        assert_eq!(sandbox.secrets(WORKBOOK), expected);
        assert_eq!(
            sandbox.secrets("output/number_guess.backup-1.xlsx"),
            "1 20 3"
        );
    }
}

#[test]
fn the_newest_game_stays_deleted_without_the_stamp_but_an_older_copy_gets_it_back() {
    for sheets in [&["Game"][..], &["Game", "Stats"]] {
        let sandbox = Sandbox::new();
        let delete_first_rows = |book: &mut Book| {
            for sheet in sheets {
                book.sheet(sheet).remove(0);
            }
        };
        sandbox.win(1);
        let older = sandbox.read(WORKBOOK);
        sandbox.win(2);
        edit(&sandbox.workbook(), |book| {
            book.history().pop();
            delete_first_rows(book);
        });
        sandbox.win(3);
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3");

        sandbox.write(WORKBOOK, older);
        edit(&sandbox.workbook(), delete_first_rows);
        sandbox.win(4);
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4");
    }
}

#[test]
fn a_game_that_was_corrected_and_renumbered_in_a_conflicted_copy_is_not_doubled() {
    let copy = "output/number_guess (conflicted copy).xlsx";
    let sandbox = Sandbox::new();
    sandbox.win(1);
    sandbox.win(2);
    sandbox.write(copy, sandbox.read(WORKBOOK));
    edit(&sandbox.path(copy), |book| {
        book.history().pop();
        type_row(book, 7, 22);
        book.history()[2][1] = Book::open(&sandbox.workbook()).history()[2][1].clone();
        type_row(book, 8, 33);
        book.history()[3][1] = 45000.0.into();
    });
    sandbox.run("recover").warns("Brought back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 33");
}

#[test]
fn replace_all_on_the_game_sheet_does_not_make_the_workbook_look_newer() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        for cell in book.sheet("Game").iter_mut().flatten() {
            if let Data::String(text) = cell {
                *text = text.replace('4', "5");
            }
        }
    });
    assert_eq!(sandbox.json("stats")[0]["played"], 2);
    sandbox.win(4);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
    assert!(Book::open(&sandbox.workbook()).block("Game", "A1")[0].contains("stamp 4 "));
}

#[test]
fn clearing_the_history_leaves_games_only_in_the_numbered_backups_that_it_names() {
    for is_edited_last in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        edit(&sandbox.workbook(), |book| book.set("Game", "C10", "mine"));
        sandbox.play("--secret 2", "1 2").warns("backup-1");
        edit(&sandbox.workbook(), |_| {});
        sandbox.win(3);
        assert_eq!(sandbox.secrets("output/number_guess.backup.xlsx"), "1 2");
        if is_edited_last {
            edit(&sandbox.workbook(), |_| {});
        }

        sandbox
            .run("reset_game --all --yes")
            .succeeds()
            .warns("still in output")
            .warns("backup-1.xlsx");
        assert_eq!(
            sandbox.files(),
            ["number_guess.backup-1.xlsx", "number_guess.xlsx"]
        );
        sandbox.write(
            "spare.xlsx",
            sandbox.read("output/.number_guess.xlsx.spare"),
        );
        assert_eq!(sandbox.secrets("spare.xlsx"), "");
    }
}

#[test]
fn a_corrected_game_gets_its_new_colours_although_it_ends_the_same() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 42").succeeds();
    edit(&sandbox.workbook(), |book| book.set("History", "L2", 45.0));
    sandbox.run("reset_game").succeeds();
    assert_eq!(
        coloured_cells(&sandbox.workbook(), "History"),
        ["L2 red", "M2 green"]
    );
}
