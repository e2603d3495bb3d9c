//! Tests of arguments, exit statuses, and small commands such as `open` and `completions`.

use crate::support::{Sandbox, run_with_input};

#[test]
fn invalid_options_exit_with_a_usage_error_and_write_nothing() {
    let cases = [
        ("--min 50 --max 10", "--min"),
        ("play --min 101", "above the highest"),
        ("--min -1", "--min"),
        ("--max 1000000001", "1000000000"),
        ("--rounds 0", "--rounds"),
        ("--rounds 1001", "1000 rounds"),
        ("--secret 101", "--secret"),
        ("--secret 1 --seed 1", "--seed"),
        ("--game chess", "hot-cold"),
        ("--max 10 show", "after its command"),
        ("reset_game --all", "--yes"),
    ];
    let sandbox = Sandbox::new();
    for (arguments, cause) in cases {
        assert_eq!(
            sandbox
                .play(arguments, "1 2 3 4 5")
                .exits(2)
                .warns(cause)
                .stdout,
            ""
        );
    }
    assert!(!sandbox.path("output").exists());
}

#[test]
fn the_workbook_path_can_come_before_or_after_the_command_or_from_the_environment() {
    let sandbox = Sandbox::new();
    sandbox
        .play("-w deep/er/spiel-ü.xlsx play --secret 7", "7")
        .succeeds();
    sandbox
        .run("show --workbook deep/er/spiel-ü.xlsx")
        .succeeds()
        .prints("was 7");
    run_with_input(
        sandbox
            .command("show")
            .env("NUMBER_GUESS_WORKBOOK", "deep/er/spiel-ü.xlsx"),
        "",
    )
    .prints("was 7");
    assert!(!sandbox.path("output").exists());
}

#[test]
fn commands_that_only_read_write_nothing() {
    let sandbox = Sandbox::new();
    for command in ["show", "stats", "review", "open"] {
        sandbox
            .run(command)
            .exits(1)
            .warns("output/number_guess.xlsx: there is no workbook")
            .warns("number_guess play");
    }
    assert!(!sandbox.path("output").exists());

    sandbox.write(
        "copy/games.xlsx",
        Sandbox::with_history().read("output/number_guess.xlsx"),
    );
    for command in ["show", "stats", "review"] {
        sandbox
            .run(&format!("{command} -w copy/games.xlsx"))
            .succeeds();
    }
    assert_eq!(sandbox.path("copy").read_dir().unwrap().count(), 1);
}

#[test]
fn help_version_and_completions_are_printed() {
    let sandbox = Sandbox::new();
    sandbox
        .run("--help")
        .succeeds()
        .prints("Examples:")
        .prints("reset_game");
    sandbox
        .run("--version")
        .succeeds()
        .prints(env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        sandbox
            .run(&format!("completions {shell}"))
            .succeeds()
            .prints("reset_game");
    }
}

#[cfg(unix)]
#[test]
fn help_wraps_between_words_on_a_terminal_of_80_columns() {
    for command in ["", "play", "rank", "recover", "worksheet", "xlsm"] {
        let line: String = format!("exec \"$0\" {command} --help");
        let sandbox = Sandbox::new();
        let mut session = crate::support::pty::Session::shell(&sandbox, &line, 80);
        let screen = session.exits(0).sees("Usage:").screen();
        assert!(
            (0..80).all(|row| !screen.row_wrapped(row)),
            "{}",
            screen.contents()
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn open_launches_the_file_with_the_latest_game_or_says_why_it_cannot() {
    let sandbox = Sandbox::with_history();
    let open_with = |script: &str| {
        // A child process writes the script. If this process did, another test's fork could still
        // hold the file open, and running it would fail with "Text file busy".
        let make = format!(
            "mkdir -p bin && printf '#!/bin/sh\\n%s\\n' '{script}' > bin/xdg-open && chmod +x bin/*"
        );
        run_with_input(sandbox.program("sh").args(["-c", &make]), "").succeeds();
        run_with_input(
            sandbox
                .command("open")
                .env("PATH", sandbox.path("bin"))
                .env("DISPLAY", ":0"),
            "",
        )
    };
    open_with("exit 3")
        .exits(1)
        .warns("no spreadsheet program would open output/number_guess.xlsx");
    open_with("echo \"$1\" > opened").succeeds();
    assert_eq!(
        sandbox.read("opened"),
        format!("{}\n", sandbox.workbook().display()).as_bytes()
    );

    sandbox.mark_workbook_open();
    sandbox.play("--secret 1", "1").succeeds();
    open_with("exit 0")
        .succeeds()
        .prints("number_guess.waiting-1.xlsx");

    sandbox.mark_workbook_closed();
    open_with("exit 0")
        .succeeds()
        .prints("Opening output/number_guess.xlsx");
    assert_eq!(
        (
            sandbox.secrets(crate::support::WORKBOOK),
            sandbox.files().len()
        ),
        ("42 99 700 1".into(), 1)
    );
}

#[test]
fn an_escape_sequence_in_an_argument_is_shown_as_text() {
    let sandbox = Sandbox::new();
    for (arguments, status) in [
        ("--game a\x1B]0;b", 2),
        ("a\x1B]0;b", 2),
        ("--a\x1B]0;b", 2),
        ("--help", 0),
    ] {
        let mut command = sandbox.command(arguments);
        let run = run_with_input(
            command
                .env("CLICOLOR_FORCE", "1")
                .env("NUMBER_GUESS_WORKBOOK", "a\x1B]0;b"),
            "",
        )
        .exits(status);
        assert!(
            !(run.stdout + &run.stderr).contains("\x1B]"),
            "{arguments:?}"
        );
    }
}
