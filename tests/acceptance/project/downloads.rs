//! Tests of the Windows and Linux downloads, which are unpacked outside the checkout and run with
//! no Rust on the path.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::book::Book;
use crate::support::pty::Session;
use crate::support::{Run, Sandbox, WORKBOOK, project_path, run_with_input};

const PATH: &str = "/usr/bin:/bin";
const EXE: &str = "number_guess.exe";
/// These DLLs are all part of Windows 10. Wine 8 lacks bcryptprimitives, so `.ci/wine` has a
/// replacement.
const SYSTEM_DLLS: &str = "advapi32 api-ms-win-core-path-l1-1-0 api-ms-win-core-synch-l1-2-0 \
    api-ms-win-core-winrt-error-l1-1-0 bcryptprimitives combase dwmapi gdi32 imm32 kernel32 msvcrt \
    ntdll ole32 oleaut32 opengl32 propsys rpcrt4 shell32 uiautomationcore user32 userenv uxtheme \
    ws2_32";

fn unpacked(extension: &str, unpack: &[&str]) -> Sandbox {
    let folder = env::var_os("DOWNLOADS").expect("run .ci/downloads");
    let mut archives = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let archive = archives.find(|path| path.extension().unwrap() == extension);
    let sandbox = Sandbox::new();
    let mut command = sandbox.program(unpack[0]);
    run_with_input(command.args(&unpack[1..]).arg(archive.unwrap()), "").succeeds();
    sandbox
}

fn windows_download() -> Sandbox {
    unpacked("zip", &["unzip", "-q"])
}

fn linux_download() -> Sandbox {
    unpacked("gz", &["tar", "--strip-components=1", "-xf"])
}

fn shell(sandbox: &Sandbox, line: &str) -> Run {
    let mut shell = sandbox.program("sh");
    run_with_input(shell.env("PATH", PATH).args(["-c", line]), "")
}

/// Starts the program under Wine, which gives it a console of its own, as Explorer does.
fn on_a_console(sandbox: &Sandbox, program: &Path, arguments: &[&str]) -> Session {
    let command = pty_process::blocking::Command::new("wine")
        .arg(program)
        .args(arguments)
        .env("PATH", PATH)
        .env_remove("NUMBER_GUESS_WORKBOOK");
    Session::spawn(sandbox, command, 200)
}

fn double_click(sandbox: &Sandbox, program: &Path) -> Session {
    let mut session = on_a_console(sandbox, program, &[]);
    session.becomes_raw();
    session
}

/// Copies the program to the temporary folder, as Explorer does when it is started inside its zip.
fn copy_to_wine_temp(sandbox: &Sandbox) -> (tempfile::TempDir, PathBuf) {
    let asked = r#"winepath "$(wine cmd /c echo %TEMP% | tr -d '\r')""#;
    let folder = tempfile::tempdir_in(shell(sandbox, asked).succeeds().stdout.trim()).unwrap();
    let program = folder.path().join(EXE);
    fs::copy(sandbox.path(EXE), &program).unwrap();
    (folder, program)
}

/// Starts the program with no terminal and no input, as a file manager does, and runs `steps` once
/// a window with this title shows.
fn from_a_file_manager(sandbox: &Sandbox, title: &str, steps: &str) -> Command {
    let script = format!(
        r#"
        set -eu
        setsid ./number_guess </dev/null >session.log 2>&1 &
        game=$!
        trap 'kill -- -$game 2>/dev/null || true' EXIT
        window=$(timeout 60 xdotool search --sync --onlyvisible --name '^{title}$')
        timeout 60 xdotool windowfocus --sync "$window"
        {steps}
        "#
    );
    let mut command = sandbox.command_under_xvfb("bash");
    command.env("PATH", PATH).args(["-c", &script]);
    command
}

#[test]
#[ignore = "run by .ci/downloads"]
fn each_download_has_the_playable_files_a_start_page_and_the_licences() {
    for sandbox in [windows_download(), linux_download()] {
        for name in ["play_with_buttons.xlsm", "play_without_macros.xlsx"] {
            assert!(sandbox.read(name) == fs::read(project_path("output").join(name)).unwrap());
            shell(&sandbox, &format!("grep -F {name} 'Start here.txt'")).succeeds();
        }
        assert!(
            sandbox
                .read("licences/number-guess.txt")
                .starts_with(b"MIT License")
        );
        assert!(sandbox.path("licences/rust-standard-library.html").exists());
        let notices = String::from_utf8(sandbox.read("licences/libraries-and-fonts.txt")).unwrap();
        for text in [
            "rust_xlsxwriter ",
            "eframe ",
            "SIL OPEN FONT",
            "UBUNTU FONT",
            "BITSTREAM",
        ] {
            assert!(notices.contains(text), "{text}");
        }
        assert!(!notices.contains("proptest"));
    }
}

#[test]
#[ignore = "run by .ci/downloads"]
fn each_download_plays_saves_and_resets() {
    for (sandbox, program) in [
        (windows_download(), "wine number_guess.exe"),
        (linux_download(), "./number_guess"),
    ] {
        let table = || Book::open(&sandbox.workbook()).block("Game", "C9:D10");
        shell(
            &sandbox,
            &format!(r"printf '50\n42\n' | {program} --secret 42"),
        )
        .succeeds()
        .prints("you won in round 2");
        assert_eq!(table(), ["50|Too High", "42|Correct!"]);
        shell(&sandbox, &format!("{program} reset_game")).succeeds();
        assert_eq!(table(), ["|", "|"]);
        assert_eq!(sandbox.secrets(WORKBOOK), "42");
    }
}

#[test]
#[ignore = "run by .ci/downloads"]
fn the_program_needs_no_dll_that_windows_lacks() {
    let list = "x86_64-w64-mingw32-objdump -p number_guess.exe | sed -n 's/.*DLL Name: //p'";
    let needed = shell(&windows_download(), list).stdout.to_lowercase();
    assert!(needed.contains("kernel32.dll") && needed.contains("opengl32.dll"));
    for dll in needed.lines() {
        let is_known = |known| dll.strip_suffix(".dll") == Some(known);
        assert!(SYSTEM_DLLS.split(' ').any(is_known), "{dll} in:\n{needed}");
    }
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_double_click_plays_and_says_where_the_games_are_kept() {
    let sandbox = windows_download();
    let mut session = double_click(&sandbox, &sandbox.path(EXE));
    session.sees(r"Your games are kept in Z:\").sees("Round 1");
    // The next prompt is round 2 or, after a lucky guess, the menu. `q` leaves either.
    session.send("50\r").sees_times("›", 2);
    session.send("q\r").exits(0);
    assert_eq!(sandbox.guesses_shown(), [50]);
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_double_click_saves_beside_the_program_unless_the_working_folder_has_a_workbook() {
    let (download, elsewhere) = (windows_download(), Sandbox::new());
    let guess = |entry: &str| {
        let mut session = double_click(&elsewhere, &download.path(EXE));
        session.sees("Round 1").send(entry).sees_times("›", 2);
        session.send("q\r").exits(0);
    };
    guess("50\r");
    assert_eq!(download.guesses_shown(), [50]);
    assert!(!elsewhere.path("output").exists());

    elsewhere.win(1);
    guess("60\r");
    assert_eq!(elsewhere.guesses_shown(), [60]);
    assert_eq!(download.guesses_shown(), [50]);
}

#[test]
#[ignore = "run by .ci/downloads"]
fn after_a_double_click_an_error_stays_until_a_key_is_pressed() {
    let sandbox = windows_download();
    sandbox.write(WORKBOOK, "a shopping list");
    let mut session = double_click(&sandbox, &sandbox.path(EXE));
    session.sees("error: ").sees("Press any key");
    assert!(session.is_running());
    session.send("x").exits(1);
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_double_click_inside_the_zip_says_to_unpack_first() {
    let sandbox = windows_download();
    let (folder, program) = copy_to_wine_temp(&sandbox);
    for arguments in [&[][..], &["window"]] {
        let mut session = on_a_console(&sandbox, &program, arguments);
        session.sees("Unpack the download first").sees("any key");
        session.becomes_raw().send("x").exits(1);
    }
    assert!(!sandbox.path("output").exists() && !folder.path().join("output").exists());
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_start_from_a_shell_accepts_a_temporary_folder_and_does_not_pause_on_an_error() {
    let sandbox = windows_download();
    sandbox.write(WORKBOOK, "a shopping list");
    let (_folder, program) = copy_to_wine_temp(&sandbox);
    let program = format!("Z:{}", program.display()).replace('/', r"\");
    let mut session = on_a_console(&sandbox, Path::new("cmd"), &["/c", &program]);
    let screen = session.exits(1).screen().contents();
    assert!(screen.contains("number_guess.xlsx"), "{screen}");
    assert!(!screen.contains("games are kept") && !screen.contains("any key"));
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_start_from_a_linux_file_manager_opens_the_window() {
    let sandbox = linux_download();
    let steps = r#"
        xdotool type --delay 1 "$(printf '%s\r' 1 2 3 4 5)"
        timeout 60 sh -c 'until ./number_guess show 2>&1 | grep -q "Game over"; do sleep 0.1; done'
    "#;
    // The program refuses to play in the temporary folder, where the sandbox is, so `TMPDIR` must
    // point somewhere else.
    let elsewhere = tempfile::tempdir().unwrap();
    let mut command = from_a_file_manager(&sandbox, "Number Guess", steps);
    run_with_input(command.env("TMPDIR", elsewhere.path()), "").succeeds();
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "K2"),
        ["1"]
    );
}

#[test]
#[ignore = "run by .ci/downloads"]
fn with_no_terminal_an_error_stays_in_a_window_until_a_key_is_pressed() {
    let steps =
        "xdotool key x; timeout 60 tail --pid $game -f /dev/null; cat session.log; wait $game";
    let (sandbox, elsewhere) = (linux_download(), tempfile::tempdir().unwrap());
    let start = || from_a_file_manager(&sandbox, "Number Guess: error", steps);
    run_with_input(&mut start(), "")
        .exits(1)
        .prints("Unpack the download first");
    assert!(!sandbox.path("output").exists());

    sandbox.write(WORKBOOK, "a shopping list");
    run_with_input(start().env("TMPDIR", elsewhere.path()), "")
        .exits(1)
        .prints(WORKBOOK);
}

#[test]
#[ignore = "run by .ci/downloads"]
fn a_start_from_a_script_on_a_linux_desktop_opens_no_window() {
    let sandbox = linux_download();
    for line in [
        "./number_guess </dev/null",
        ": | ./number_guess >game.log",
        "env -u DISPLAY ./number_guess </dev/null >game.log",
    ] {
        shell(
            &sandbox,
            &format!("export DISPLAY=none; setsid -w sh -c '{line}'"),
        )
        .exits(1)
        .warns("the input ended before the game did");
    }
}
