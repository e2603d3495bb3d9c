//! Tests of `recover FILE`, and of the messages that suggest it.

use std::fs;

use crate::support::book::edit;
use crate::support::{Sandbox, WORKBOOK};

/// Returns a sandbox whose workbook has game 1, and whose `file` is a copy with games 1 and 2.
fn with_copy(file: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    sandbox.write("elsewhere/copy.xlsx", sandbox.read(WORKBOOK));
    sandbox
        .play("--secret 2 -w elsewhere/copy.xlsx", "2")
        .succeeds();
    sandbox.write(file, sandbox.read("elsewhere/copy.xlsx"));
    sandbox
}

#[test]
fn the_games_of_a_named_file_are_added_once_and_the_file_is_unchanged() {
    let sandbox = with_copy("laptop.xlsx");
    edit(&sandbox.path("laptop.xlsx"), |_| {});
    let before = sandbox.read("laptop.xlsx");
    let run = sandbox.run("recover laptop.xlsx").succeeds();
    assert_eq!(run.stdout, "Brought back 1 game from laptop.xlsx.\n");
    sandbox
        .run("recover laptop.xlsx")
        .succeeds()
        .prints("nothing was added");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2");
    assert!(sandbox.read("laptop.xlsx") == before);
}

#[test]
fn the_owners_cells_are_said_to_stay_in_the_file() {
    for (sheet, cell) in [("History", "P2"), ("Stats", "L2"), ("Game", "L2")] {
        let sandbox = with_copy("laptop.xlsx");
        edit(&sandbox.path("laptop.xlsx"), |book| {
            book.set(sheet, cell, "mine")
        });
        sandbox
            .run("recover laptop.xlsx")
            .prints("your own cells and sheets stay in laptop.xlsx");
    }
}

#[test]
fn a_missing_damaged_or_foreign_file_is_refused_and_nothing_is_written() {
    let sandbox = with_copy("cut.xlsx");
    sandbox.write("cut.xlsx", &sandbox.read("cut.xlsx")[..3000]);
    sandbox.write("list.xlsx", "a,b\n1,2\n");
    sandbox.run("worksheet sheet.xlsx").succeeds();
    // The workbook is deleted, so even restoring it would be a change.
    fs::remove_file(sandbox.workbook()).unwrap();
    for (file, cause) in [
        ("none.xlsx", "no such file"),
        ("cut.xlsx", "damaged"),
        ("list.xlsx", "not a Number Guess workbook"),
        ("sheet.xlsx", "a pupil's worksheet"),
    ] {
        let run = sandbox
            .run(&format!("recover {file}"))
            .exits(1)
            .warns(file)
            .warns(cause);
        assert!(!run.stderr.contains("number_guess "), "{run:?}");
        assert!(sandbox.files().is_empty());
    }
}

#[test]
fn a_file_of_another_workbook_can_start_a_workbook_or_be_added_to_one() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 1 -w a.xlsx", "1").succeeds();
    sandbox.play("--secret 2 -w b.xlsx", "2").succeeds();
    sandbox
        .run("recover a.xlsx")
        .succeeds()
        .prints("Started a new workbook");
    sandbox.run("recover b.xlsx").succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2");
}

#[cfg(unix)]
#[test]
fn a_save_names_a_similarly_named_copy_once_with_a_command_that_works() {
    for name in [
        "number_guess-LAB-PC07",
        "number_guess 2",
        "number_guess (PC の競合コピー 2026-03-03)",
        "number_guess's $HOME; copy",
    ] {
        let file = format!("output/{name}.xlsx");
        let sandbox = with_copy(&file);
        let message = sandbox.win(3).warns(&format!("{file} has 1 game")).stderr;
        edit(&sandbox.path(&file), |_| {});
        sandbox.win(4).stays_quiet();
        sandbox.run("recover").prints(&file);
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4");

        let arguments = message
            .split('`')
            .nth(1)
            .unwrap()
            .strip_prefix("number_guess")
            .unwrap();
        let line = format!("\"$0\" {arguments}");
        crate::support::run_with_input(
            sandbox
                .program("sh")
                .args(["-c", &line, crate::support::BINARY]),
            "",
        )
        .succeeds();
        assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4 2");
    }
}

#[test]
fn a_suggested_command_names_the_workbook_that_was_chosen() {
    let sandbox = with_copy("mine-2.xlsx");
    sandbox.write("mine.xlsx", sandbox.read(WORKBOOK));
    sandbox
        .play("--secret 3 -w mine.xlsx", "3")
        .warns("`number_guess recover mine-2.xlsx -w mine.xlsx`");
    fs::remove_file(sandbox.path("mine.xlsx")).unwrap();
    sandbox
        .run("stats -w mine.xlsx")
        .exits(1)
        .warns("`number_guess recover -w mine.xlsx`");
}

#[test]
fn after_a_script_has_replaced_a_deleted_workbook_one_file_is_named() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    edit(&sandbox.workbook(), |book| {
        book.set("History", "P1", "Notes")
    });
    sandbox.win(2);
    fs::remove_file(sandbox.workbook()).unwrap();
    let command = "recover output/number_guess.backup-1.xlsx";
    sandbox.win(3).warns("has 2 games").warns("backup-1.xlsx`");

    let listed = sandbox
        .run("recover")
        .succeeds()
        .prints("backup-1.xlsx has 2 games")
        .stdout;
    assert_eq!(listed.lines().count(), 1, "{listed}");
    sandbox.run(command).succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "3 1 2");
    sandbox.run("recover").prints("nothing to recover");
}

#[test]
fn a_deleted_workbook_with_waiting_games_leaves_one_backup() {
    let sandbox = Sandbox::with_waiting_games();
    fs::remove_file(sandbox.workbook()).unwrap();
    assert_eq!(sandbox.win(4).stderr.matches("here before").count(), 1);
    assert_eq!(
        sandbox.files(),
        ["number_guess.backup-1.xlsx", "number_guess.xlsx"]
    );
    sandbox
        .run("recover output/number_guess.backup-1.xlsx")
        .succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "2 3 4 1");
}
