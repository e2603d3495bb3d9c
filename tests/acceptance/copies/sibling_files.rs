//! Tests of the files beside the workbook: waiting files, spares, backups and conflicted copies.
//! They check which games each one contributes, and that no game is lost. The merge rule itself has
//! a model test among the library's unit tests.

use std::fs;

use number_guess::{Rules, Workbook};

use crate::support::book::{Book, edit};
use crate::support::{Sandbox, WAITING, WORKBOOK, played_game};

const SPARE: &str = "output/.number_guess.xlsx.spare";

fn win_all(sandbox: &Sandbox, secrets: impl IntoIterator<Item = u32>) {
    let mut workbook = Workbook::at(sandbox.workbook());
    for secret in secrets {
        workbook
            .save(&played_game(Rules::HOT_COLD, secret, [secret]))
            .unwrap();
    }
}

fn space_separated(secrets: impl IntoIterator<Item = u32>) -> String {
    Vec::from_iter(secrets.into_iter().map(|secret| secret.to_string())).join(" ")
}

fn remove(sandbox: &Sandbox, file: &str) {
    fs::remove_file(sandbox.path(file)).unwrap();
}

/// Returns a second sandbox that has a copy of the workbook as it is now, and no other file.
fn on_another_computer(sandbox: &Sandbox) -> Sandbox {
    let other = Sandbox::new();
    other.write(WORKBOOK, sandbox.read(WORKBOOK));
    other
}

#[test]
fn sixty_games_saved_while_the_waiting_file_is_open_are_each_merged_once() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    sandbox.mark_workbook_open();
    win_all(&sandbox, 2..=4);
    sandbox.write("output/.~lock.number_guess.waiting-1.xlsx#", "");
    win_all(&sandbox, 5..=64);
    sandbox.mark_workbook_closed();
    sandbox.win(65).warns("Moved 63 waiting games");
    sandbox.win(66).stays_quiet();
    assert_eq!(sandbox.secrets(WORKBOOK), space_separated(1..=66));
}

#[test]
fn no_game_is_lost_when_another_computers_copy_or_an_older_one_replaces_the_workbook() {
    let here = Sandbox::new();
    here.win(1);
    let (there, oldest) = (on_another_computer(&here), here.read(WORKBOOK));
    win_all(&here, 2..=31);
    win_all(&there, 32..=61);
    here.write(WORKBOOK, there.read(WORKBOOK));
    here.win(62).warns("Put back 30 games");
    here.write(WORKBOOK, oldest);
    here.win(63).warns("Put back 61 games");
    assert_eq!(
        here.secrets(WORKBOOK),
        space_separated([1].into_iter().chain(32..=61).chain(2..=31).chain(62..=63))
    );
}

#[test]
fn a_waiting_file_with_the_only_full_history_is_recovered_or_kept_as_a_backup() {
    for is_recovered in [true, false] {
        let sandbox = on_another_computer(&Sandbox::with_history());
        sandbox.mark_workbook_open();
        sandbox.win(4);
        sandbox.mark_workbook_closed();
        remove(&sandbox, WORKBOOK);
        sandbox
            .run("stats")
            .exits(1)
            .warns("moved or deleted")
            .warns("number_guess recover");
        if is_recovered {
            sandbox
                .run("recover")
                .succeeds()
                .warns("Brought back 4 games from")
                .warns("waiting-1.xlsx");
            sandbox.win(5).stays_quiet();
            assert_eq!(
                (sandbox.secrets(WORKBOOK), sandbox.files().len()),
                ("42 99 700 4 5".into(), 1)
            );
        } else {
            sandbox
                .win(5)
                .warns("number_guess recover")
                .warns("backup-1.xlsx");
            assert_eq!(
                sandbox.secrets("output/number_guess.backup-1.xlsx"),
                "42 99 700 4"
            );
        }
    }
}

#[test]
fn reading_a_deleted_workbook_with_waiting_games_fails_and_suggests_recover() {
    let sandbox = Sandbox::with_waiting_games();
    remove(&sandbox, WORKBOOK);
    for command in ["stats", "show", "review"] {
        sandbox.run(command).exits(1).warns("number_guess recover");
    }
}

#[test]
fn each_deleted_workbook_is_kept_as_a_numbered_backup_that_recover_lists() {
    let sandbox = Sandbox::with_history();
    for (secret, backup) in [(4, "backup-1.xlsx"), (5, "backup-2.xlsx")] {
        remove(&sandbox, WORKBOOK);
        sandbox
            .win(secret)
            .warns("The workbook that was here before is now")
            .warns(backup);
    }
    let run = sandbox
        .run("recover")
        .succeeds()
        .prints("backup-1.xlsx")
        .prints("backup-2.xlsx");
    assert!(
        !run.stdout.contains("nothing") && !run.stdout.contains("Recovered"),
        "{run:?}"
    );
    let files = [
        WORKBOOK,
        "output/number_guess.backup-1.xlsx",
        "output/number_guess.backup-2.xlsx",
    ];
    assert_eq!(
        files.map(|file| sandbox.secrets(file)),
        ["5", "42 99 700", "4"]
    );
}

#[test]
fn recover_restores_games_lost_to_a_stale_save_once_the_workbook_is_closed() {
    let sandbox = Sandbox::with_history();
    let stale = sandbox.read(WORKBOOK);
    sandbox.win(4);
    sandbox.write(WORKBOOK, stale);
    sandbox.mark_workbook_open();
    sandbox.run("recover").exits(1).warns("Close it first");
    sandbox.mark_workbook_closed();
    sandbox
        .run("recover")
        .succeeds()
        .prints("Recovered")
        .warns("Put back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 4");
    sandbox
        .run("recover")
        .succeeds()
        .prints("nothing to recover");
}

#[test]
fn owner_edits_lost_to_a_stale_save_are_kept_in_a_backup() {
    let sandbox = Sandbox::with_history();
    let stale = sandbox.read(WORKBOOK);
    edit(&sandbox.workbook(), |book| {
        book.set("Game", "L2", "my work")
    });
    sandbox.win(4);
    sandbox.write(WORKBOOK, stale);
    sandbox
        .win(5)
        .warns("lacks something that its last save had");
    assert_eq!(
        Book::open(&sandbox.path("output/number_guess.backup-1.xlsx")).block("Game", "L2"),
        ["my work"]
    );
}

#[test]
fn waiting_games_of_another_copy_are_reported_but_not_merged() {
    let sandbox = Sandbox::with_waiting_games();
    sandbox.write("output/new.xlsx", sandbox.read(WORKBOOK));
    let waiting = sandbox.read(WAITING);
    sandbox
        .play("-w output/new.xlsx --secret 4", "4")
        .succeeds()
        .warns("waiting-1.xlsx has 2 games")
        .warns("-w output/new.xlsx`");
    sandbox
        .run("recover -w output/new.xlsx")
        .succeeds()
        .prints("waiting-1.xlsx has 2 games");
    assert!(sandbox.secrets("output/new.xlsx") == "1 4" && sandbox.read(WAITING) == waiting);
}

#[test]
fn a_conflicted_copy_is_reported_once_and_recover_merges_it_without_changing_it() {
    for suffix in [
        " (laptop's conflicted copy 2026-03-31)",
        " (In Konflikt stehende Kopie von Anna)",
        ".sync-conflict-20260331-140500-ABCDEFG",
        "-DESKTOP-4F7K2QX",
    ] {
        let here = Sandbox::with_history();
        let there = on_another_computer(&here);
        win_all(&there, [4, 5]);
        edit(&here.workbook(), |book| {
            book.history().remove(2);
            book.set("History", "G2", 43.0);
        });
        let copy = format!("output/number_guess{suffix}.xlsx");
        here.write(&copy, there.read(WORKBOOK));
        here.win(6)
            .warns(&format!("{suffix}.xlsx has 2 games"))
            .warns("number_guess recover");
        here.win(7).stays_quiet();
        here.run("recover")
            .succeeds()
            .warns("Brought back 2 games from")
            .warns(suffix);
        here.run("recover").succeeds().prints("nothing to recover");
        assert_eq!(here.secrets(WORKBOOK), "43 700 6 7 4 5");
        assert!(here.read(&copy) == there.read(WORKBOOK));
    }
}

#[test]
fn recover_lists_an_unrecognised_copy_without_merging_it() {
    let here = Sandbox::with_history();
    let there = on_another_computer(&here);
    there.win(4);
    for name in [
        "anna",
        "number_guess (1)",
        "number_guess-anna (conflicted copy)",
    ] {
        here.write(&format!("output/{name}.xlsx"), there.read(WORKBOOK));
    }
    here.write(
        "output/stranger.xlsx",
        Sandbox::with_history().read(WORKBOOK),
    );
    let run = here.win(5).warns("number_guess (1).xlsx has 1 game");
    assert!(!run.stderr.contains("anna.xlsx") && !run.stderr.contains("stranger"));
    let run = here
        .run("recover")
        .succeeds()
        .prints("anna.xlsx has 1 game");
    assert_eq!(run.stdout.lines().count(), 1, "{run:?}");
    assert_eq!(here.secrets(WORKBOOK), "42 99 700 5");

    here.write(
        "output/number_guess (conflicted copy).xlsx",
        b"PK, and cut short",
    );
    here.run("recover")
        .succeeds()
        .prints("(conflicted copy).xlsx: the workbook is damaged");
}

#[test]
fn the_owners_files_named_like_backups_or_waiting_files_are_not_overwritten() {
    let sandbox = Sandbox::with_history();
    let theirs = [
        ("output/number_guess.backup.xlsx", sandbox.read(WORKBOOK)),
        (WAITING, Sandbox::with_history().read(WORKBOOK)),
        (
            "output/number_guess.waiting-2.xlsx",
            b"a shopping list".to_vec(),
        ),
    ];
    for (name, bytes) in &theirs {
        sandbox.write(name, bytes);
    }
    for secret in [4, 5] {
        edit(&sandbox.workbook(), |book| {
            book.set("Game", "L2", f64::from(secret))
        });
        let owners = sandbox.read(WORKBOOK);
        sandbox.win(secret).stays_quiet();
        assert!(sandbox.read("output/number_guess.backup-a.xlsx") == owners);
    }
    sandbox.mark_workbook_open();
    sandbox.win(6);
    sandbox.mark_workbook_closed();
    sandbox.run("recover").succeeds();
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("42 99 700 4 5 6".into(), 5)
    );
    assert!(
        theirs
            .iter()
            .all(|(name, bytes)| sandbox.read(name) == *bytes)
    );
}

#[test]
fn a_backup_that_the_owner_has_edited_is_not_overwritten() {
    let sandbox = Sandbox::with_history();
    let backup = sandbox.path("output/number_guess.backup.xlsx");
    edit(&sandbox.workbook(), |_| {});
    sandbox.win(4);
    edit(&backup, |book| {
        book.set("Game", "L2", "written in the wrong file")
    });
    edit(&sandbox.workbook(), |_| {});
    sandbox.win(5);
    assert_eq!(
        Book::open(&backup).block("Game", "L2"),
        ["written in the wrong file"]
    );
}

#[test]
fn a_save_succeeds_with_a_notice_when_the_spare_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    remove(&sandbox, SPARE);
    sandbox.write(&format!("{SPARE}/in the way"), "");
    sandbox
        .win(2)
        .prints("Saved to")
        .warns("spare copy could not be written");
}

#[test]
fn a_ledger_that_spans_several_cells_still_remembers_deleted_games() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    edit(&sandbox.workbook(), |book| book.grow_history(2_100));
    let stale = sandbox.read(WORKBOOK);
    sandbox.win(2).stays_quiet();
    assert!(
        Book::open(&sandbox.workbook()).block("Game", "A2")[0]
            .starts_with("Number Guess stamp 4 2/2 ")
    );
    edit(&sandbox.workbook(), |book| book.history().truncate(3));
    sandbox.write("output/number_guess (conflicted copy).xlsx", stale);
    sandbox.win(3).stays_quiet();
    sandbox
        .run("recover")
        .succeeds()
        .prints("nothing to recover");
}

#[test]
fn recover_does_not_duplicate_renumbered_or_pasted_records() {
    let renumber = |book: &mut Book| {
        for (number, row) in (1..).zip(&mut book.history()[1..]) {
            row[0] = f64::from(number).into();
        }
    };
    let here = Sandbox::with_history();
    let there = on_another_computer(&here);
    win_all(&there, [4, 5]);
    edit(&there.workbook(), |book| {
        book.history().remove(2);
        renumber(book);
    });
    here.win(6);
    let pasted = Book::open(&there.workbook()).history().pop().unwrap();
    edit(&here.workbook(), |book| {
        book.history().insert(1, pasted);
        renumber(book);
    });
    here.write(
        "output/number_guess (conflicted copy).xlsx",
        there.read(WORKBOOK),
    );
    here.run("recover").succeeds().warns("Brought back 1 game");
    assert_eq!(here.secrets(WORKBOOK), "5 42 99 700 6 4");
}

#[test]
fn recover_works_from_a_conflicted_copy_alone_or_a_backup_renamed_as_one() {
    let sandbox = Sandbox::new();
    let copy = "output/number_guess (conflicted copy).xlsx";
    sandbox.write(copy, Sandbox::with_history().read(WORKBOOK));
    sandbox
        .run("recover")
        .succeeds()
        .warns("Brought back 3 games from");

    remove(&sandbox, WORKBOOK);
    remove(&sandbox, copy);
    sandbox.win(4);
    sandbox
        .run("recover")
        .succeeds()
        .prints("backup-1.xlsx has 3 games");
    fs::rename(
        sandbox.path("output/number_guess.backup-1.xlsx"),
        sandbox.path(copy),
    )
    .unwrap();
    sandbox.run("recover").succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "4 42 99 700");
}

#[test]
fn recover_leaves_the_waiting_file_of_a_copy_with_an_upper_case_extension_alone() {
    let sandbox = Sandbox::new();
    sandbox.play("-w anna.xlsx --secret 1", "1").succeeds();
    sandbox.write("ben.XLSX", sandbox.read("anna.xlsx"));
    sandbox.write(".~lock.ben.XLSX#", "");
    sandbox.play("-w ben.XLSX --secret 2", "2").succeeds();
    remove(&sandbox, ".~lock.ben.XLSX#");
    let waiting = sandbox.read("ben.waiting-1.XLSX");

    sandbox.run("recover -w anna.xlsx").succeeds();
    assert_eq!(sandbox.secrets("anna.xlsx"), "1");
    assert!(sandbox.read("ben.waiting-1.XLSX") == waiting);
    assert_eq!(sandbox.json("stats -w ben.XLSX")[0]["played"], 2);
}
