//! Tests of the `window` command. The window's forms have unit tests in the binary.

#[cfg(not(feature = "window"))]
#[test]
fn a_build_without_the_window_says_how_to_get_it() {
    crate::support::Sandbox::new()
        .run("window --game hot-cold")
        .exits(1)
        .warns("cargo install --locked --path . --features window");
}

#[cfg(all(feature = "window", target_os = "linux"))]
mod on_linux {
    use crate::support::book::Book;
    use crate::support::{BINARY, Run, Sandbox, WORKBOOK, run_with_input};

    #[test]
    fn with_no_display_the_error_suggests_the_play_command() {
        let sandbox = Sandbox::new();
        let run = run_with_input(
            sandbox
                .command("window")
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY"),
            "",
        );
        run.exits(1)
            .warns("there is no display")
            .warns("number_guess play");
    }

    #[test]
    fn a_file_that_is_not_a_workbook_is_refused_before_the_window_opens() {
        let sandbox = Sandbox::new();
        sandbox.write(WORKBOOK, "a shopping list");
        let mut command = sandbox.command("window");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let run = run_with_input(&mut command, "")
            .exits(1)
            .warns("number_guess.xlsx");
        assert!(!run.stderr.contains("display"), "{run:#?}");
    }

    /// Starts the window, runs the shell commands in `steps`, and then ends the program with
    /// SIGTERM, so the status is 143. If a step fails, the script exits with that step's status
    /// instead.
    fn run_in_window(sandbox: &Sandbox, arguments: &str, title: &str, steps: &str) -> Run {
        let script = format!(
            r#"
            set -eu
            "$0" window {arguments} &
            game=$!
            trap 'kill -KILL $game' EXIT
            saved() {{
                timeout 60 sh -c 'until "$0" show 2>&1 | grep -q "$1"; do sleep 0.1; done' "$0" "$1"
            }}
            window=$(timeout 60 xdotool search --sync --onlyvisible --name '^{title}$')
            timeout 60 xdotool windowfocus --sync "$window"
            {steps}
            kill $game
            trap - EXIT
            wait $game
            "#
        );
        run_with_input(
            sandbox
                .command_under_xvfb("sh")
                .args(["-c", &script, BINARY]),
            "",
        )
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn typing_into_the_real_window_fills_the_workbook() {
        let sandbox = Sandbox::new();
        let arguments = "--game ten-tries --max 1000000000 --secret 42";
        // Enter dismisses the message box and starts the next game, which ten guesses lose.
        let steps = r#"
            xdotool type --delay 1 "$(printf '50\rx\r25\r42\r')"
            saved 'you won'
            xdotool type --delay 1 "$(printf '\r\r'; printf '%s\r' 1 2 3 4 5 6 7 8 9 10)"
            saved 'no guesses left'
        "#;
        run_in_window(&sandbox, arguments, "Ten Tries", steps)
            .exits(143)
            .prints("Saved to");
        let rows = Book::open(&sandbox.workbook()).block("History", "H2:M3");
        assert_eq!(rows, ["Won|3||50|25|42", "Lost|10||1|2|3"]);
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn closing_the_window_with_a_waiting_game_prints_how_to_merge_it() {
        let sandbox = Sandbox::new();
        sandbox.mark_workbook_open();
        let steps = "xdotool key 7 Return; saved 'you won'";
        run_in_window(&sandbox, "--secret 7", "Number Guess", steps)
            .exits(143)
            .prints("close the workbook's window and run `number_guess open`.");
    }

    #[test]
    #[ignore = "needs Xvfb and xdotool"]
    fn a_daily_game_in_the_real_window_prints_its_share_line_on_the_terminal() {
        let sandbox = Sandbox::new();
        let steps = "xdotool key 7 Return; saved 'you won'";
        run_in_window(
            &sandbox,
            "--daily --hints --min 7 --max 7",
            "Number Guess",
            steps,
        )
        .exits(143)
        .prints("1/5 🟩 with help");
        let rows = Book::open(&sandbox.workbook()).block("History", "H2:K2");
        assert_eq!(rows, ["Won|1|Yes|7"]);
    }
}
