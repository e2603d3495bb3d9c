//! Tests of `recover` with a conflicted copy that has lost its stamp, or whose last change was a
//! reset.

use crate::support::book::{edit, shift_time};
use crate::support::{Sandbox, WORKBOOK};

const CONFLICT: &str = "output/number_guess (conflicted copy).xlsx";

/// Returns two computers whose workbooks both have the games with the secrets 1, 2 and 3.
fn two_computers() -> (Sandbox, Sandbox) {
    let (here, there) = (Sandbox::new(), Sandbox::new());
    for secret in 1..=3 {
        here.win(secret);
    }
    there.write(WORKBOOK, here.read(WORKBOOK));
    (here, there)
}

fn delete_row_1(sandbox: &Sandbox) {
    edit(&sandbox.workbook(), |book| {
        book.sheet("Game").remove(0);
    });
}

/// Copies the workbook of `from` beside that of `to`, and runs `recover` there twice.
fn recover_from(from: &Sandbox, to: &Sandbox) {
    to.write(CONFLICT, from.read(WORKBOOK));
    to.run("recover").succeeds().warns("Brought back");
    to.run("recover").succeeds().prints("nothing to recover");
    std::fs::remove_file(to.path(CONFLICT)).unwrap();
}

#[test]
fn shared_games_are_not_doubled_when_either_side_has_lost_its_stamp_and_played() {
    for merges_here in [true, false] {
        let (here, there) = two_computers();
        here.win(4);
        delete_row_1(&there);
        there.win(44);
        if merges_here {
            recover_from(&there, &here);
            assert_eq!(here.secrets(WORKBOOK), "1 2 3 4 44");
        } else {
            recover_from(&here, &there);
            assert_eq!(there.secrets(WORKBOOK), "1 2 3 44 4");
        }
    }
}

#[test]
fn a_game_before_a_shared_one_is_merged_from_a_copy_without_a_stamp() {
    for plays_afterwards in [false, true] {
        let (here, there) = two_computers();
        there.win(44);
        here.win(5);
        recover_from(&here, &there);
        delete_row_1(&there);
        let mut expected = "1 2 3 5 44".to_owned();
        if plays_afterwards {
            std::fs::remove_file(there.path("output/.number_guess.xlsx.spare")).unwrap();
            there.win(66);
            expected += " 66";
        }
        recover_from(&there, &here);
        assert_eq!(here.secrets(WORKBOOK), expected);
    }
}

#[test]
fn a_game_from_a_copy_without_a_stamp_is_not_merged_again_from_an_intact_copy() {
    let (here, there) = two_computers();
    let third = Sandbox::new();
    third.write(WORKBOOK, here.read(WORKBOOK));
    third.win(77);
    there.win(44);
    // The game has the number 4 there, and gets the number 5 in the third copy.
    recover_from(&there, &third);
    delete_row_1(&there);
    recover_from(&there, &here);
    recover_from(&third, &here);
    assert_eq!(here.secrets(WORKBOOK), "1 2 3 44 77");
}

#[test]
fn a_deleted_game_does_not_come_back_from_a_copy_without_a_stamp() {
    for (row, expected) in [(2, "1 3 44"), (3, "1 2 44")] {
        for plays_afterwards in [false, true] {
            let (here, there) = two_computers();
            edit(&here.workbook(), |book| drop(book.history().remove(row)));
            if plays_afterwards {
                delete_row_1(&there);
                there.win(44);
            } else {
                there.win(44);
                delete_row_1(&there);
            }
            recover_from(&there, &here);
            assert_eq!(here.secrets(WORKBOOK), expected);
        }
    }
}

#[test]
fn a_reset_in_a_conflicted_copy_does_not_clear_the_guess_table() {
    let (here, there) = two_computers();
    there.win(44);
    shift_time(&there.workbook(), 4, -1.0);
    there.run("reset_game").succeeds();
    here.play("--secret 5", "50 5");
    recover_from(&there, &here);
    assert_eq!(here.secrets(WORKBOOK), "1 2 3 5 44");
    assert_eq!(here.guesses_shown(), [50, 5]);
}
