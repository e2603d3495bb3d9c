//! Tests of files on Windows: files that other programs hold open, file names, and the hidden
//! attribute.

use std::fs::{self, File};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::book::edit;
use crate::support::{
    LOCK, Sandbox, WAITING, WORKBOOK, finish_with_input, run_with_input, start_game,
};

const EXCELS_MARKER: &str = "output/~$number_guess.xlsx";
const SPARE: &str = "output/.number_guess.xlsx.spare";
const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;
const A_MOMENT: Duration = Duration::from_millis(300);

fn hold_open(sandbox: &Sandbox, file: &str, sharing: u32) -> File {
    let mut options = File::options();
    options.read(true).write(true).share_mode(sharing);
    options.open(sandbox.path(file)).unwrap()
}

fn is_hidden(sandbox: &Sandbox, file: &str) -> bool {
    const HIDDEN: u32 = 2;
    fs::metadata(sandbox.path(file)).unwrap().file_attributes() & HIDDEN != 0
}

#[test]
fn saves_go_to_a_waiting_file_while_excel_holds_the_workbook_with_or_without_a_marker() {
    for has_marker in [true, false] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        let before = sandbox.read(WORKBOOK);
        let excel = hold_open(&sandbox, WORKBOOK, SHARE_READING);
        if has_marker {
            sandbox.write(EXCELS_MARKER, "");
        }
        assert_eq!(sandbox.guesses_shown(), [1]);
        sandbox
            .win(2)
            .stays_quiet()
            .prints("close the workbook's window");
        assert_eq!(sandbox.guesses_shown(), [2]);
        let reset = sandbox.run("reset_game").succeeds();
        reset.stays_quiet().prints("close the workbook's window");
        assert!(sandbox.guesses_shown().is_empty());
        let refusal = sandbox.run("reset_game --all --yes").exits(1);
        let refusal = refusal.warns("Close it first");
        assert_eq!(refusal.stderr.contains("~$number_guess.xlsx"), has_marker);
        assert!(sandbox.read(WORKBOOK) == before);
        assert_eq!(sandbox.secrets(WAITING), "1 2");

        drop(excel);
        if has_marker {
            fs::remove_file(sandbox.path(EXCELS_MARKER)).unwrap();
        }
        sandbox.win(3).warns("Moved 1 waiting game");
        assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3");
        assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
    }
}

#[test]
fn a_waiting_file_that_excel_holds_is_kept_and_merged_only_once() {
    let sandbox = Sandbox::with_waiting_games();
    let excel = hold_open(&sandbox, WAITING, SHARE_READING);
    sandbox.win(4).warns("Moved 2 waiting games");
    assert!(sandbox.path(WAITING).exists());
    drop(excel);
    sandbox.win(5);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 4 5");
    assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
}

#[test]
fn the_spare_is_read_while_another_program_holds_the_workbook_exclusively() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let holder = hold_open(&sandbox, WORKBOOK, SHARE_NOTHING);
    assert!(fs::read(sandbox.workbook()).is_err());
    assert_eq!(sandbox.guesses_shown(), [1]);
    sandbox
        .win(2)
        .stays_quiet()
        .prints("close the workbook's window");
    assert_eq!(sandbox.secrets(WAITING), "1 2");
    drop(holder);
    sandbox.win(3).warns("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3");
}

#[test]
fn no_game_is_lost_when_the_workbook_is_held_exclusively_and_has_no_spare() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    fs::remove_file(sandbox.path(SPARE)).unwrap();
    let holder = hold_open(&sandbox, WORKBOOK, SHARE_NOTHING);
    sandbox.run("show").exits(1).warns("Close it first");
    sandbox.win(2).prints("close the workbook's window");
    drop(holder);
    sandbox.win(3);
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3");
}

#[test]
fn a_save_retries_while_a_virus_scanner_briefly_holds_the_workbook() {
    for sharing in [SHARE_READING, SHARE_NOTHING] {
        let sandbox = Sandbox::new();
        sandbox.win(1);
        let game = start_game(&mut sandbox.command("--secret 2"));
        let scanner = hold_open(&sandbox, WORKBOOK, sharing);
        let game = thread::spawn(|| finish_with_input(game, "2"));
        thread::sleep(A_MOMENT);
        drop(scanner);
        game.join().unwrap().succeeds().stays_quiet();
        assert_eq!(sandbox.secrets(WORKBOOK), "1 2");
        assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
    }
}

/// This test holds the spare open, because that is the only file that a save replaces without first
/// checking whether another program holds it.
#[test]
fn a_rename_that_fails_briefly_is_tried_again() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let size = || fs::metadata(sandbox.workbook()).map(|file| file.len()).ok();
    let (before, start) = (size(), Instant::now());
    let scanner = hold_open(&sandbox, SPARE, SHARE_READING);
    thread::scope(|scope| {
        scope.spawn(|| sandbox.win(2).stays_quiet());
        while size() == before {
            assert!(start.elapsed() < Duration::from_secs(30), "no save came");
            thread::sleep(Duration::from_millis(10));
        }
        thread::sleep(A_MOMENT);
        drop(scanner);
    });
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2");
    assert!(sandbox.read(SPARE) == sandbox.read(WORKBOOK));
}

#[test]
fn waiting_games_are_found_when_the_workbook_name_differs_in_case() {
    let sandbox = Sandbox::new();
    let win = |name: &str, secret: &str| {
        let arguments = format!("-w output/{name} --secret {secret}");
        sandbox.play(&arguments, secret).succeeds()
    };
    win("g.xlsx", "1");
    let excel = hold_open(&sandbox, "output/g.xlsx", SHARE_READING);
    win("g.xlsx", "2");
    win("g.xlsx", "3");
    assert_eq!(sandbox.json("stats -w output/G.xlsx")[0]["played"], 3);
    drop(excel);
    win("G.xlsx", "4").warns("Moved 2 waiting games");
    assert_eq!(sandbox.secrets("output/g.xlsx"), "1 2 3 4");
    assert_eq!(sandbox.files(), ["g.xlsx"]);
}

#[test]
fn a_path_may_have_spaces_and_letters_of_any_script() {
    let sandbox = Sandbox::new();
    let file = r"Zoë & José\Мои игры\数 当て.xlsx";
    let win = |path: &str, secret: &str| {
        let mut command = sandbox.command("--secret");
        run_with_input(command.args([secret, "-w", path]), secret).succeeds()
    };
    win(file, "1").prints(file);
    let excel = hold_open(&sandbox, file, SHARE_READING);
    win(sandbox.path(file).to_str().unwrap(), "2").prints("close the workbook's window");
    drop(excel);
    let verbatim = fs::canonicalize(sandbox.path(file)).unwrap();
    win(verbatim.to_str().unwrap(), "3").warns("Moved 1 waiting game");
    assert_eq!(sandbox.secrets(file), "1 2 3");
}

#[test]
fn a_name_that_windows_forbids_is_refused_before_the_game() {
    for name in ["what?.xlsx", "a|b/games.xlsx", "12:30.xlsx"] {
        let sandbox = Sandbox::new();
        let run = sandbox.play(&format!("--secret 1 -w {name}"), "1").exits(1);
        assert_eq!(run.warns("Check its name").stdout, "");
    }
}

#[test]
fn only_the_lock_file_and_the_spare_are_hidden() {
    let sandbox = Sandbox::new();
    sandbox.write(".dot", "");
    assert!(!is_hidden(&sandbox, ".dot"), "Wine needs ShowDotFiles");
    let check = |visible: &[&str]| {
        assert!(is_hidden(&sandbox, LOCK) && is_hidden(&sandbox, SPARE));
        assert_eq!(sandbox.files().len(), visible.len());
        for file in visible {
            assert!(!is_hidden(&sandbox, file), "{file}");
        }
    };
    for secret in [1, 2] {
        sandbox.win(secret);
        check(&[WORKBOOK]);
    }
    let excel = hold_open(&sandbox, WORKBOOK, SHARE_READING);
    for secret in [3, 4] {
        sandbox.win(secret);
        check(&[WORKBOOK, WAITING]);
    }
    drop(excel);

    let backup = "output/number_guess.backup.xlsx";
    for secret in [5, 6] {
        edit(&sandbox.workbook(), |book| book.set("Game", "Z1", "note"));
        sandbox.win(secret);
        check(&[WORKBOOK, backup]);
    }
    sandbox.write(WORKBOOK, "spoilt");
    sandbox.run("recover").succeeds();
    check(&[WORKBOOK, backup, "output/number_guess.backup-1.xlsx"]);
}

#[test]
fn excels_marker_counts_only_while_something_holds_it() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    sandbox.write(EXCELS_MARKER, "");
    let excel = hold_open(&sandbox, EXCELS_MARKER, SHARE_READING);
    sandbox.win(2).prints("close the workbook's window");
    drop(excel);
    sandbox
        .win(3)
        .prints("Saved to")
        .warns("Moved 1 waiting game");
}
