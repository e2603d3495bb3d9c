//! Tests that a save restores games that were lost by accident, but not games that the owner
//! deleted. In a *stale save*, a spreadsheet program writes its outdated copy over the workbook.

use std::fs;

use number_guess::{Rules, Workbook};

use crate::support::book::{Book, edit};
use crate::support::{LIBREOFFICE_MARKER, Sandbox, WORKBOOK, played_game};

#[test]
fn games_lost_to_a_stale_save_are_restored_with_a_notice() {
    for games in [3, 80] {
        let sandbox = Sandbox::with_history();
        edit(&sandbox.workbook(), |book| book.grow_history(games));
        let (stale, before) = (sandbox.read(WORKBOOK), sandbox.secrets(WORKBOOK));
        sandbox.win(4);
        sandbox.win(5);
        sandbox.write(WORKBOOK, stale);
        edit(&sandbox.workbook(), |book| {
            book.set("History", "T2", "my note")
        });
        assert_eq!(sandbox.guesses_shown(), [5]);
        sandbox.win(6).warns("Put back 2 games");
        assert_eq!(sandbox.secrets(WORKBOOK), before + " 4 5 6");
        assert_eq!(
            Book::open(&sandbox.workbook()).block("History", "T2"),
            ["my note"]
        );
    }
}

#[test]
fn many_identical_games_are_all_merged_from_a_waiting_file_or_the_spare() {
    for is_open in [true, false] {
        let sandbox = Sandbox::new();
        let mut workbook = Workbook::at(sandbox.workbook());
        let game = played_game(Rules::HOT_COLD, 7, [7]);
        workbook.save(&game).unwrap();
        let stale = sandbox.read(WORKBOOK);
        if is_open {
            sandbox.mark_workbook_open();
        }
        for _ in 0..55 {
            workbook.save(&game).unwrap();
        }
        sandbox.write(WORKBOOK, stale);
        let _ = fs::remove_file(sandbox.path(LIBREOFFICE_MARKER));
        workbook.catch_up().unwrap();
        assert_eq!(Book::open(&sandbox.workbook()).column("Game").len(), 56);
    }
}

#[test]
fn a_deleted_record_is_not_restored_and_its_number_is_not_reused() {
    for (row, numbers) in [(2, "1 3 4"), (3, "1 2 4")] {
        let sandbox = Sandbox::with_history();
        edit(&sandbox.workbook(), |book| drop(book.history().remove(row)));
        sandbox.win(1).stays_quiet();
        assert_eq!(
            Book::open(&sandbox.workbook()).column("Game").join(" "),
            numbers
        );
    }
}

#[test]
fn a_save_does_not_restore_a_cleared_history_or_a_deleted_workbook() {
    let sandbox = Sandbox::with_history();
    sandbox.run("reset_game --all --yes").succeeds();
    sandbox.win(1).stays_quiet();
    assert_eq!(Book::open(&sandbox.workbook()).column("Game"), ["1"]);

    fs::remove_file(sandbox.workbook()).unwrap();
    sandbox
        .win(2)
        .prints("Started a new workbook")
        .warns("number_guess recover");
    assert_eq!(sandbox.secrets(WORKBOOK), "2");
}

#[test]
fn another_workbook_at_the_same_path_gets_only_the_games_that_were_still_waiting() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.write(WORKBOOK, Sandbox::with_history().read(WORKBOOK));
    sandbox.win(4);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 2 3 4");
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Game").join(" "),
        "1 2 3 4 5 6"
    );
}

#[test]
fn a_waiting_game_is_renumbered_if_the_owner_has_used_its_number() {
    let sandbox = Sandbox::with_waiting_games();
    edit(&sandbox.workbook(), |book| {
        book.grow_history(2);
        book.set("History", "G3", 77.0);
    });
    sandbox.win(4);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 77 2 3 4");
}

#[test]
fn a_history_without_a_stamp_is_matched_to_the_spare_by_its_games() {
    let sandbox = Sandbox::with_history();
    let mut stale = Book::open(&sandbox.workbook());
    sandbox.win(4);
    stale.sheets.retain(|(name, _)| name == "History");
    stale.history().remove(2);
    stale.version = None;
    stale.save(&sandbox.workbook());
    sandbox.win(5).warns("Put back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 700 4 5");
}
