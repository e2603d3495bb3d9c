//! Tests of saving despite crashes, full disks, unusual permissions, and drives that cannot sync or
//! lock.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::book::edit;
use crate::support::{
    BINARY, LOCK, Run, Sandbox, WORKBOOK, finish_with_input, run_with_input, start_game,
};

/// Wins a game under strace. `fault` is the value of strace's `-e inject=`, which makes a system
/// call fail or kills the process there.
fn win_with_injected_fault(sandbox: &Sandbox, fault: &str, secret: u32) -> Run {
    let arguments =
        format!("-f -o /dev/null -e inject={fault} {BINARY} --game hot-cold --secret {secret}");
    run_with_input(
        sandbox.program("strace").args(arguments.split(' ')),
        secret.to_string(),
    )
}

/// Wins a game in a user namespace with no privileges, where file permissions apply even to root.
fn win_unprivileged(sandbox: &Sandbox, secret: u32) -> Run {
    run_with_input(
        sandbox
            .program("unshare")
            .args(["-U", BINARY, "--secret", &secret.to_string()]),
        secret.to_string(),
    )
}

#[test]
#[ignore = "needs strace"]
fn a_kill_at_any_step_of_a_save_neither_loses_nor_duplicates_a_game() {
    let mut outcomes: Vec<String> = Vec::new();
    for (is_open, is_edited) in [(false, false), (false, true), (true, false)] {
        for call in ["fsync", "?rename,?renameat,?renameat2", "?unlink,?unlinkat"] {
            for nth in 1.. {
                let sandbox = Sandbox::with_waiting_games();
                if is_edited {
                    edit(&sandbox.workbook(), |book| {
                        book.set("History", "T2", "my note")
                    });
                }
                if is_open {
                    sandbox.mark_workbook_open();
                }
                if win_with_injected_fault(&sandbox, &format!("{call}:signal=KILL:when={nth}"), 9)
                    .status
                    == Some(0)
                {
                    assert!(nth > 1, "no {call} was made");
                    break;
                }
                if is_open {
                    sandbox.mark_workbook_closed();
                }
                sandbox.win(4);
                outcomes.push(sandbox.secrets(WORKBOOK));
                let left = sandbox.files();
                assert!(
                    left.iter()
                        .all(|name| ["number_guess.xlsx", "number_guess.backup.xlsx"]
                            .contains(&name.as_str())),
                    "{left:?}"
                );
            }
        }
    }
    outcomes.sort();
    outcomes.dedup();
    assert_eq!(outcomes, ["1 2 3 4", "1 2 3 9 4"]);
}

#[test]
fn a_kill_while_writing_the_temporary_file_leaves_the_workbook_intact() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| book.grow_history(300));
    let (before, draft) = (
        sandbox.read(WORKBOOK),
        sandbox.path("output/.number_guess.xlsx.new"),
    );
    let was_killed_inside = (0..200).any(|_| {
        sandbox.write(WORKBOOK, &before);
        let _ = fs::remove_file(sandbox.path("output/.number_guess.xlsx.spare"));
        let mut game = start_game(&mut sandbox.command("--secret 9"));
        std::io::Write::write_all(game.stdin.as_mut().unwrap(), b"9\n").unwrap();
        while !draft.exists() && game.try_wait().unwrap().is_none() {}
        let _ = game.kill();
        game.wait().unwrap();
        draft.exists()
    });
    assert!(was_killed_inside);
    sandbox.win(4);
    assert_eq!(
        sandbox.secrets(WORKBOOK).replacen(" 9 ", " ", 1),
        "42 99 700 ".repeat(100) + "4"
    );
    assert!(!draft.exists());
}

#[test]
#[ignore = "needs strace"]
fn a_drive_that_cannot_sync_lock_or_link_still_saves() {
    let sandbox = Sandbox::new();
    for (secret, fault) in (1..).zip([
        "fsync:error=EOPNOTSUPP",
        "fsync:error=EINVAL",
        "flock:error=ENOLCK",
    ]) {
        win_with_injected_fault(&sandbox, fault, secret)
            .succeeds()
            .stays_quiet();
    }
    sandbox.mark_workbook_open();
    win_with_injected_fault(&sandbox, "linkat:error=EPERM", 4)
        .succeeds()
        .stays_quiet();
    sandbox.mark_workbook_closed();
    sandbox.win(5);
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("1 2 3 4 5".into(), 1)
    );
}

#[test]
#[ignore = "needs strace"]
fn concurrent_games_are_all_saved_on_a_drive_that_cannot_lock() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| win_with_injected_fault(&sandbox, "flock:error=ENOLCK", 7).succeeds());
        }
    });
    assert_eq!(sandbox.json("stats")[0]["played"], 8);
}

#[test]
#[ignore = "needs Linux user namespaces"]
fn games_are_saved_despite_an_unlistable_folder_and_a_read_only_lock_file() {
    let sandbox = Sandbox::new();
    let chmod = |name: &str, mode: u32| {
        fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap()
    };
    sandbox.win(1);
    sandbox.mark_workbook_open();
    chmod("output", 0o333);
    chmod(LOCK, 0o444);
    for secret in 2..=4 {
        win_unprivileged(&sandbox, secret).succeeds().stays_quiet();
    }
    sandbox.mark_workbook_closed();
    win_unprivileged(&sandbox, 5).succeeds();
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 4 5");

    chmod(LOCK, 0);
    assert_eq!(
        win_unprivileged(&sandbox, 6)
            .exits(1)
            .warns("its lock file output/.number_guess.xlsx.lock")
            .stdout,
        ""
    );
    chmod("output", 0o755);
}

#[test]
fn a_pipe_or_symlink_as_lock_file_causes_no_hang_and_no_damage() {
    let sandbox = Sandbox::new();
    sandbox.write("output/notes.txt", "my notes");
    run_with_input(sandbox.program("mkfifo").arg(LOCK), "").succeeds();
    sandbox.win(1).stays_quiet();
    fs::remove_file(sandbox.path(LOCK)).unwrap();
    symlink("notes.txt", sandbox.path(LOCK)).unwrap();
    sandbox.win(2).stays_quiet();
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.read("output/notes.txt")),
        ("1 2".into(), b"my notes".into())
    );
}

#[test]
fn a_broken_link_a_long_name_or_a_size_limit_fails_before_the_first_prompt() {
    let sandbox = Sandbox::new();
    symlink("nowhere", sandbox.path("link")).unwrap();
    let long = "n".repeat(245);
    let cases = [
        ("link/games", "leads nowhere"),
        (&long, "too long"),
        (&format!("new/{long}"), "too long"),
    ];
    for (name, cause) in cases {
        assert_eq!(
            sandbox
                .play(&format!("-w {name}.xlsx --secret 1"), "1")
                .exits(1)
                .warns(cause)
                .stdout,
            ""
        );
    }
    for command in ["--secret 1", "reset_game", "xlsm"] {
        assert_eq!(
            run_with_input(&mut sandbox.command_with_ulimit("-f 4", command), "1")
                .exits(1)
                .warns("cannot write it")
                .stdout,
            ""
        );
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn a_game_goes_to_a_waiting_file_when_there_is_no_room_for_the_whole_history() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| book.grow_history(1500));
    run_with_input(&mut sandbox.command_with_ulimit("-f 60", "--secret 7"), "7")
        .succeeds()
        .warns("cannot write it")
        .warns("waits in");
    assert_eq!(
        sandbox.files(),
        ["number_guess.waiting-1.xlsx", "number_guess.xlsx"]
    );
    assert_eq!(sandbox.guesses_shown(), [7]);
}

#[test]
fn a_game_is_saved_in_the_temporary_folder_when_its_own_folder_becomes_unusable() {
    let sandbox = Sandbox::new();
    sandbox.write("spare room/file", "");
    let game = start_game(
        sandbox
            .command("--secret 7")
            .env("TMPDIR", sandbox.path("spare room")),
    );
    sandbox.write("output", "now a file");
    let run = finish_with_input(game, "7").exits(1).prints("│ Correct!");
    let (_, kept) = run
        .stderr
        .trim_end()
        .trim_end_matches('.')
        .split_once("The game is kept in ")
        .unwrap();
    assert_eq!(sandbox.secrets(kept), "7");
}

#[test]
#[ignore = "needs Linux mount namespaces"]
fn a_game_goes_to_a_waiting_file_when_the_workbook_cannot_be_replaced() {
    let sandbox = Sandbox::with_history();
    // Nothing can be renamed onto a mount point.
    let script = format!("mount --bind {WORKBOOK} {WORKBOOK} && exec \"$0\" --secret 7");
    let run = run_with_input(
        sandbox
            .program("unshare")
            .args(["-rm", "sh", "-c", &script, BINARY]),
        "7",
    );
    run.succeeds().warns("cannot be replaced").warns("waits in");
    sandbox.win(8);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 99 700 7 8");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes a minute without optimisation"]
fn a_history_of_very_long_games_is_saved_in_512_mb_with_no_temporary_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("--game hot-cold --secret 2", "1\n".repeat(1000))
        .succeeds();
    edit(&sandbox.workbook(), |book| book.grow_history(2500));
    // This covers both ways of saving: the waiting file is written from scratch, and the workbook
    // is then edited in place.
    sandbox.mark_workbook_open();
    run_with_input(
        sandbox
            .command_with_ulimit("-v 524288", "--secret 7")
            .env("TMPDIR", "/nowhere"),
        "7",
    )
    .succeeds()
    .stays_quiet();
    sandbox.mark_workbook_closed();
    let run = run_with_input(
        sandbox
            .command_with_ulimit("-v 524288", "--secret 8")
            .env("TMPDIR", "/nowhere"),
        "8",
    );
    run.succeeds()
        .prints("Saved to output/number_guess.xlsx")
        .warns("Moved 1 waiting game");
}

#[test]
fn permissions_and_symbolic_links_survive_a_save() {
    let sandbox = Sandbox::new();
    let mode = |name: &str| {
        fs::metadata(sandbox.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    sandbox.write("output/plain", "");
    symlink("../kept/games.xlsx", sandbox.workbook()).unwrap();
    sandbox.win(1);
    assert_eq!(mode("kept/games.xlsx"), mode("output/plain"));

    fs::set_permissions(sandbox.workbook(), Permissions::from_mode(0o640)).unwrap();
    edit(&sandbox.workbook(), |_| {});
    sandbox.win(2);
    assert!(sandbox.workbook().is_symlink());
    assert_eq!(sandbox.secrets("kept/games.xlsx"), "1 2");
    assert_eq!(
        [
            "kept/games.xlsx",
            "kept/games.backup.xlsx",
            "kept/.games.xlsx.spare"
        ]
        .map(mode),
        [0o640; 3]
    );

    sandbox.mark_workbook_open();
    sandbox.win(3);
    assert_eq!(sandbox.secrets("kept/games.waiting-1.xlsx"), "1 2 3");
}

#[test]
#[ignore = "needs strace"]
fn a_full_disk_is_reported_as_the_cause_even_while_the_workbook_is_open() {
    let sandbox = Sandbox::with_history();
    sandbox.mark_workbook_open();
    let arguments = format!("-f -o /dev/null -e inject=fsync:error=ENOSPC {BINARY} reset_game");
    let run = run_with_input(sandbox.program("strace").args(arguments.split(' ')), "").exits(1);
    assert!(
        !run.warns("No space left on device")
            .stderr
            .contains("Close it")
    );
}
