//! Tests of a workbook that is renamed, deleted, or moved away and put back.

use std::fs;

use crate::support::book::edit;
use crate::support::{Sandbox, WAITING, WORKBOOK, run_with_input};

#[test]
fn a_workbook_that_is_put_back_gets_the_games_played_in_the_meantime() {
    let sandbox = Sandbox::with_history();
    fs::rename(sandbox.workbook(), sandbox.path("away.xlsx")).unwrap();
    sandbox.win(4);
    sandbox.win(5);
    assert_eq!(sandbox.secrets(WORKBOOK), "4 5");
    fs::rename(sandbox.path("away.xlsx"), sandbox.workbook()).unwrap();
    sandbox.win(6).warns("Put back 2 games");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4 5 6");
    sandbox.run("recover").prints("nothing to recover");
}

#[test]
fn waiting_games_follow_a_renamed_workbook_but_not_a_copy() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.write("output/copy.xlsx", sandbox.read(WORKBOOK));
    assert_eq!(sandbox.json("stats -w output/copy.xlsx")[0]["played"], 1);
    fs::remove_file(sandbox.path("output/copy.xlsx")).unwrap();

    fs::rename(sandbox.workbook(), sandbox.path("output/mine.xlsx")).unwrap();
    assert_eq!(sandbox.json("stats -w output/mine.xlsx")[0]["played"], 3);
    sandbox
        .play("--secret 4 -w output/mine.xlsx", "4")
        .warns("Moved 2 waiting games");
    assert_eq!(sandbox.secrets("output/mine.xlsx"), "1 2 3 4");
    assert!(!sandbox.path(WAITING).exists());
}

#[test]
fn waiting_games_follow_a_renamed_workbook_that_has_lost_its_stamp() {
    let sandbox = Sandbox::with_waiting_games();
    edit(&sandbox.workbook(), |book| {
        drop(book.sheet("Game").remove(0))
    });
    fs::rename(sandbox.workbook(), sandbox.path("output/mine.xlsx")).unwrap();
    sandbox
        .play("--secret 4 -w output/mine.xlsx", "4")
        .succeeds();
    assert_eq!(sandbox.secrets("output/mine.xlsx"), "1 2 3 4");
}

#[test]
fn commands_in_the_output_folder_use_the_workbook_that_is_there() {
    let sandbox = Sandbox::with_history();
    let run_in_output = |command: &str| {
        run_with_input(
            sandbox.command(command).current_dir(sandbox.path("output")),
            "",
        )
        .succeeds()
    };
    run_in_output("reset_game");
    assert!(sandbox.guesses_shown().is_empty());
    fs::remove_file(sandbox.workbook()).unwrap();
    run_in_output("recover");
    run_in_output("worksheet");
    assert_eq!(
        sandbox.files(),
        ["number_guess.xlsx", "number_guess_worksheet.xlsx"]
    );

    sandbox
        .play("--secret 1 -w number_guess.xlsx", "1")
        .succeeds();
    sandbox.win(2);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 2");
}
