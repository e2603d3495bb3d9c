//! Tests of playing, reading and resetting while another program has the workbook open or locked,
//! and of which file a save goes to.

use std::{fs, thread};

use serde_json::json;

use crate::support::book::{Book, edit};
use crate::support::{
    LIBREOFFICE_MARKER, LOCK, OTHER_MARKER, Sandbox, WAITING, WORKBOOK, finish_with_input,
    run_with_input, start_game,
};

#[test]
fn games_go_to_one_waiting_file_and_leave_an_open_workbook_unchanged() {
    for marker in [
        LIBREOFFICE_MARKER,
        OTHER_MARKER,
        "output/.~number_guess.xlsx",
    ] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        let open = sandbox.read(WORKBOOK);
        sandbox.write(marker, "");
        for secret in [2, 3] {
            let run = sandbox.win(secret).stays_quiet();
            assert!(run.stdout.ends_with(
                "┘\nSaved. To see it, close the workbook's window and run `number_guess open`.\n"
            ));
        }
        assert!(sandbox.read(WORKBOOK) == open);
        assert_eq!(sandbox.secrets(WAITING), "1 2 3");
        assert_eq!(
            Book::open(&sandbox.path(WAITING)).block("Stats", "C4:C5"),
            ["Played", "3"]
        );
        assert_eq!(sandbox.guesses_shown(), [3]);
        assert_eq!(sandbox.json("stats")[0]["played"], 3);
        assert_eq!(sandbox.json("review")["game"], 3);
        assert_eq!(sandbox.files().len(), 3);
    }
}

#[test]
fn with_the_workbook_open_a_reset_goes_to_a_waiting_file_and_a_full_reset_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let open = sandbox.read(WORKBOOK);
    sandbox.mark_workbook_open();
    sandbox
        .run("reset_game")
        .succeeds()
        .stays_quiet()
        .prints("close the workbook's window");
    assert!(sandbox.guesses_shown().is_empty());
    sandbox
        .run("reset_game --all --yes")
        .exits(1)
        .warns("Close it first")
        .warns(".~lock.number_guess.xlsx#");
    assert!(sandbox.read(WORKBOOK) == open);

    sandbox.mark_workbook_closed();
    number_guess::Workbook::at(sandbox.workbook())
        .catch_up()
        .unwrap()
        .unwrap();
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "B9:E9"),
        ["|||"]
    );
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files()),
        ("1".into(), vec!["number_guess.xlsx".into()])
    );
}

#[test]
fn a_game_or_a_reset_merges_the_waiting_file_and_removes_it() {
    for (command, secrets) in [
        ("--secret 4", "1 2 3 4"),
        ("reset_game", "1 2 3"),
        ("reset_game --all --yes", ""),
    ] {
        let sandbox = Sandbox::with_waiting_games();
        sandbox.play(command, "4").succeeds();
        assert_eq!(sandbox.secrets(WORKBOOK), secrets);
        assert_eq!(
            Book::open(&sandbox.workbook()).column("Game").join(" "),
            secrets
        );
        assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
    }
}

#[test]
fn read_only_commands_do_not_merge_the_waiting_file() {
    let sandbox = Sandbox::with_waiting_games();
    let before = [WORKBOOK, WAITING].map(|file| sandbox.read(file));
    for command in ["show", "stats", "review", "rank output"] {
        sandbox.run(command).succeeds();
    }
    assert!([WORKBOOK, WAITING].map(|file| sandbox.read(file)) == before);
}

#[test]
fn an_open_and_edited_waiting_file_is_merged_once_and_kept_as_a_backup() {
    let sandbox = Sandbox::with_waiting_games();
    let waiting_marker = "output/.~lock.number_guess.waiting-1.xlsx#";
    edit(&sandbox.path(WAITING), |book| {
        book.set("Game", "Z1", "note")
    });
    let scribbled = sandbox.read(WAITING);
    sandbox.mark_workbook_open();
    sandbox.write(waiting_marker, "");
    sandbox.win(4);
    assert_eq!(
        sandbox.secrets("output/number_guess.waiting-2.xlsx"),
        "1 2 3 4"
    );

    sandbox.mark_workbook_closed();
    sandbox.win(5).warns("Moved 3 waiting games");
    sandbox
        .run("reset_game --all --yes")
        .exits(1)
        .warns("waiting-1.xlsx: the workbook is open");
    edit(&sandbox.workbook(), |book| drop(book.history().remove(2)));
    assert!(sandbox.read(WAITING) == scribbled);

    fs::remove_file(sandbox.path(waiting_marker)).unwrap();
    sandbox.win(6).warns("backup-1.xlsx");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 3 4 5 6");
    assert!(
        !sandbox.path(WAITING).exists()
            && sandbox.read("output/number_guess.backup-1.xlsx") == scribbled
    );
}

#[test]
fn a_game_identical_to_the_last_is_not_lost_when_the_workbook_becomes_unreadable() {
    let sandbox = Sandbox::with_history();
    let game = start_game(&mut sandbox.command("--secret 7"));
    sandbox.win(7);
    edit(&sandbox.workbook(), |book| {
        book.set("History", "G2", "oops")
    });
    finish_with_input(game, "7")
        .succeeds()
        .warns("History!G2")
        .warns("waits in");

    edit(&sandbox.workbook(), |book| book.set("History", "G2", 42.0));
    sandbox.win(8);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 7 7 8");
}

#[test]
fn twenty_identical_concurrent_games_give_twenty_records() {
    for is_open in [false, true] {
        let sandbox = Sandbox::new();
        if is_open {
            sandbox.mark_workbook_open();
        }
        let start = |_| start_game(&mut sandbox.command("--game hot-cold --secret 7"));
        let games: Vec<_> = (0..20).map(start).collect();
        let games: Vec<_> = games
            .into_iter()
            .map(|game| thread::spawn(|| finish_with_input(game, "7")))
            .collect();
        for game in games {
            game.join().unwrap().succeeds();
        }
        let _ = fs::remove_file(sandbox.path(LIBREOFFICE_MARKER));
        sandbox.run("reset_game").succeeds();
        assert_eq!(
            Book::open(&sandbox.workbook()).column("Game"),
            Vec::from_iter((1..=20).map(|n| n.to_string()))
        );
        assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
    }
}

#[test]
fn a_lock_that_is_never_released_is_reported_and_the_game_goes_to_a_waiting_file() {
    let sandbox = Sandbox::with_waiting_games();
    let lock = fs::File::open(sandbox.path(LOCK)).unwrap();
    lock.lock().unwrap();
    sandbox
        .win(4)
        .warns("another program is busy")
        .warns("waits in");
    assert_eq!(sandbox.guesses_shown(), [4]);
    drop(lock);
    sandbox.win(5);
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 2 3 4 5".into(), 1)
    );
}

#[test]
fn a_new_workbook_is_announced_with_its_full_path() {
    let sandbox = Sandbox::new();
    let announced = |run: &crate::support::Run| {
        let line = run
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix("Started a new workbook at "))?;
        if std::path::Path::new(line).is_absolute() {
            Some(fs::canonicalize(line).unwrap())
        } else {
            None
        }
    };
    assert_eq!(
        announced(&sandbox.win(1)),
        fs::canonicalize(sandbox.workbook()).ok()
    );
    assert_eq!(announced(&sandbox.win(2)), None);

    fs::create_dir(sandbox.path("other")).unwrap();
    let run = run_with_input(
        sandbox
            .command("reset_game")
            .current_dir(sandbox.path("other")),
        "",
    )
    .succeeds();
    assert_eq!(
        announced(&run),
        fs::canonicalize(sandbox.path("other").join(WORKBOOK)).ok()
    );
    assert!(!run.stdout.contains("Cleared"));
}

#[test]
fn an_unedited_copy_in_another_folder_is_saved_without_a_backup() {
    let sandbox = Sandbox::new();
    sandbox.write(WORKBOOK, Sandbox::with_history().read(WORKBOOK));
    sandbox.win(1).stays_quiet();
    assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
}

#[test]
fn workbook_names_follow_the_case_sensitivity_of_the_file_system() {
    let sandbox = Sandbox::with_waiting_games();
    for other in ["output/number_guess.XLSX", "output/NUMBER_GUESS.xlsx"] {
        let is_the_same = sandbox.path(other).exists();
        let before = sandbox.json("stats")[0]["played"].as_u64().unwrap();
        sandbox
            .play(&format!("-w {other} --secret 9"), "9")
            .succeeds();
        let played = ["stats".to_owned(), format!("stats -w {other}")]
            .map(|stats| sandbox.json(&stats)[0]["played"].clone());
        assert_eq!(
            played,
            if is_the_same {
                [before + 1; 2]
            } else {
                [before, 1]
            }
            .map(|count| json!(count))
        );
    }
    assert!(sandbox.files().contains(&"number_guess.xlsx".to_owned()));
}
