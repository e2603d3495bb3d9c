//! Tests of how the game works with PowerShell, Git Bash, the Windows console and Explorer.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use tokio::net::windows::named_pipe::ServerOptions;

use crate::support::{BINARY, LOCK, Run, Sandbox, WAITING, WORKBOOK, run_with_input};

/// Returns the path of a helper program that `.ci/wine/start` has built.
fn stand_in(name: &str) -> PathBuf {
    Path::new(&env::var_os("STAND_INS").expect("run .ci/windows")).join(name)
}

#[test]
fn input_is_read_as_each_powershell_pipes_it() {
    let utf16 = "\u{FEFF}50\r\n42\r\n".encode_utf16();
    let inputs = [
        // PowerShell sends these three by default, with `$OutputEncoding` set to UTF-8, and from a
        // file that version 5.1 wrote with `>`.
        b"50\r\n42\r\n".to_vec(),
        "\u{FEFF}50\r\n42\r\n".into(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        // If the console's encoding is UTF-8 too, there are two byte order marks.
        "\u{FEFF}\u{FEFF}50\r\n42\r\n".into(),
    ];
    for input in inputs {
        let sandbox = Sandbox::new();
        sandbox.pipe("--secret 42", input).succeeds().stays_quiet();
        assert_eq!(sandbox.guesses_shown(), [50, 42]);
    }
}

/// Git Bash's terminal is a pair of named pipes, which programs recognise by their names.
#[test]
fn git_bash_gets_the_line_prompt() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()
        .unwrap();
    let _context = runtime.enter();
    let [(keys, stdin), (_screen, stderr)] = ["from", "to"].map(|way| {
        let name = format!(r"\\.\pipe\msys-{:016x}-pty0-{way}-master", process::id());
        let ours = ServerOptions::new().create(&name).unwrap();
        let theirs = File::options().read(true).write(true).open(name).unwrap();
        runtime.block_on(ours.connect()).unwrap();
        assert!(theirs.is_terminal());
        (ours, theirs)
    });
    runtime.block_on(keys.writable()).unwrap();
    keys.try_write(b"50\n42\n").unwrap();

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--secret 42");
    command.env("TERM", "xterm").stdin(stdin).stderr(stderr);
    let output = command.output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("4 guesses remaining: "));
    assert_eq!(sandbox.guesses_shown(), [50, 42]);
}

/// Windows terminates a process as soon as its handler for a closed console returns, so the handler
/// must not return before the save has finished.
#[test]
#[ignore = "run by .ci/windows"]
fn closing_the_console_waits_for_the_game_to_be_saved_under_wine() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let mut game = sandbox.command("--secret 42").spawn().unwrap();
    game.stdin.as_ref().unwrap().write_all(b"50\n").unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Too High")));

    // The game cannot save while this test holds the lock.
    let lock = File::open(sandbox.path(LOCK)).unwrap();
    lock.lock().unwrap();
    let before = sandbox.read(WORKBOOK);
    let mut closer = process::Command::new(stand_in("close_console.exe"))
        .arg(game.id().to_string())
        .spawn()
        .unwrap();

    // The game's input is still open, so only the close event can make it print this. Waiting for
    // it ensures that the event arrives while the lock is held, however slowly the closer starts.
    assert!(
        lines.any(|line| line.unwrap().contains("left unfinished")),
        "the game was terminated before it could end"
    );
    // If the handler returns without waiting, the closer terminates the game during this pause.
    thread::sleep(Duration::from_secs(1));
    assert!(
        game.try_wait().unwrap().is_none() && closer.try_wait().unwrap().is_none(),
        "the console's handler did not wait for the save"
    );
    assert!(
        sandbox.read(WORKBOOK) == before && !sandbox.path(WAITING).exists(),
        "the lock did not delay the save, so the handler had nothing to wait for"
    );

    drop(lock);
    assert!(closer.wait().unwrap().success());
    game.wait().unwrap();
    assert_eq!(sandbox.secrets(WORKBOOK), "1 42");
    assert_eq!(sandbox.guesses_shown(), [50]);
    assert_eq!(sandbox.json("show")["outcome"], "Unfinished");
}

/// Windows looks for a program in the binary's own folder first, so empty files there block
/// PowerShell and the other launchers, as a school does. `.ci/wine/start` has registered the
/// program that opens a workbook.
#[test]
#[ignore = "run by .ci/windows"]
fn open_needs_neither_powershell_nor_explorer_under_wine() {
    let sandbox = Sandbox::new();
    for launcher in ["winebrowser.exe", "powershell.exe", "explorer.exe"] {
        sandbox.write(launcher, "");
    }
    let file = r"Zoë & José\100% $x; 'игры' [1].xlsx";
    run_with_input(sandbox.command("reset_game -w").arg(file), "").succeeds();
    let binary: PathBuf = sandbox.path("number_guess.exe");
    fs::copy(BINARY, &binary).unwrap();
    let mut command = sandbox.program(binary.to_str().unwrap());
    let run: Run = run_with_input(command.args(["open", "-w", file]), "");
    run.succeeds().prints("Opening").stays_quiet();

    let (opened, start) = (sandbox.path(&format!("{file}.opened")), Instant::now());
    while !opened.exists() {
        assert!(
            start.elapsed().as_secs() < 30,
            "the workbook was not opened"
        );
        thread::sleep(Duration::from_millis(10));
    }
}
