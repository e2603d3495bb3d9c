//! Tests that play `examples/exercise.rs` on a real pseudo-terminal.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use calamine::{Reader, Xlsx, open_workbook};
use number_guess::{Colour, Game, Rejection, Rules};
use serde_json::Value;

use super::{REFUSED, example, guess_table_of, guesses_for, with_seven_rounds_to_200};
use crate::support::pty::Session;
use crate::support::{Sandbox, WORKBOOK, played_game, project_path, run_with_input};

const FILE: &str = "output/exercise.xlsx";
const RULES: Rules = Rules::FIVE_ROUNDS;

/// This module is appended to the example's source. It shadows the crate `rand`, so that a test can
/// choose the secret.
const FAKE_RAND: &str = r#"
mod rand {
    pub fn random_range(range: std::ops::RangeInclusive<i64>) -> i64 {
        assert_eq!(range, super::LOWEST..=super::HIGHEST);
        std::env::var("SECRET").unwrap().parse().unwrap()
    }
}
"#;

/// The artifacts that Cargo reports for the example. The tests build it themselves, because
/// `cargo test --test acceptance` would leave it outdated or missing.
static ARTIFACTS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--frozen", "--example", "exercise"])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(project_path(""))
        .output()
        .unwrap();
    let complaints = String::from_utf8_lossy(&build.stderr);
    assert!(build.status.success(), "{complaints}");
    serde_json::Deserializer::from_slice(&build.stdout)
        .into_iter::<Value>()
        .map(Result::unwrap)
        .filter(|message| message["reason"] == "compiler-artifact")
        .collect()
});

fn file_of(artifact: &Value) -> &str {
    artifact["filenames"][0].as_str().unwrap()
}

fn artifact_path(name: &str) -> &'static str {
    let is_named = |artifact: &&Value| artifact["target"]["name"] == name;
    file_of(ARTIFACTS.iter().find(is_named).unwrap())
}

/// Compiles a copy of the example with [`FAKE_RAND`], and returns the program's path. It is linked
/// with the example's other three crates, but not with this project's library.
fn compile_with_fake_rand(sandbox: &Sandbox, page: &str) -> PathBuf {
    sandbox.write("page.rs", format!("{page}{FAKE_RAND}"));
    let mut rustc = sandbox.program(&env::var("RUSTC").unwrap_or("rustc".into()));
    // In the project's folder, rustup picks the toolchain that built the crates.
    rustc.current_dir(project_path("")).arg("--edition=2024");
    rustc.arg(sandbox.path("page.rs"));
    rustc.arg("--out-dir").arg(sandbox.path(""));
    for name in ["calamine", "dialoguer", "rust_xlsxwriter"] {
        rustc.arg(format!("--extern={name}={}", artifact_path(name)));
    }
    let folder_of = |artifact| Path::new(file_of(artifact)).parent().unwrap();
    for folder in BTreeSet::from_iter(ARTIFACTS.iter().map(folder_of)) {
        rustc.arg(format!("-Ldependency={}", folder.display()));
    }
    run_with_input(&mut rustc, "").succeeds();
    sandbox.path("page")
}

fn on_a_terminal(program: impl AsRef<Path>) -> pty_process::blocking::Command {
    pty_process::blocking::Command::new(program.as_ref()).env_clear()
}

fn start(sandbox: &Sandbox, program: &Path, secret: u32) -> Session {
    let command = on_a_terminal(program).env("SECRET", secret.to_string());
    Session::spawn(sandbox, command, 80)
}

/// Waits for the prompt that the library would show next, and answers it.
fn answer(session: &mut Session, game: &Game, entry: &str) {
    let prompt = format!("{}\n{}", game.rules().question(), game.turn().prompt());
    session.sees(&prompt).becomes_raw();
    session.send(&format!("{entry}\r"));
}

/// Returns the saved guess table, in the same form as [`guess_table_of`].
fn saved_table(sandbox: &Sandbox) -> Vec<String> {
    let mut file: Xlsx<_> = open_workbook(sandbox.path(FILE)).unwrap();
    let values = file.worksheet_range("Game").unwrap();
    let styles = file.worksheet_style("Game").unwrap();
    assert_eq!((values.start(), values.width()), (Some((1, 1)), 4));
    let colours = |cell| {
        let style = styles.get(cell)?;
        let (fill, ink) = (
            style.fill.as_ref()?.get_color()?,
            style.font.as_ref()?.color?,
        );
        let [fill, ink] = [fill, ink].map(|colour| colour.to_argb() & 0xFF_FFFF);
        Some(format!(" {fill:06X} {ink:06X}"))
    };
    let text =
        |cell| values.get_value(cell).unwrap().to_string() + &colours(cell).unwrap_or_default();
    (1..=values.height() as u32)
        .map(|row| [1, 2, 3, 4].map(|column| text((row, column))).join("|"))
        .collect()
}

/// Asserts that the guess table on the screen, the game-over message and the saved guess table all
/// match `game`.
fn assert_ends_as(session: &mut Session, sandbox: &Sandbox, game: &Game) {
    let screen = session.exits(0).screen().contents();
    let mut expected = vec![format!("A new table is in {FILE}.")];
    expected.push(game.rules().headings().join(" "));
    expected.extend(
        game.rounds()
            .map(|round| round.cells(game.rules()).join(" ")),
    );
    expected.push(game.closing_line());
    assert_eq!(
        Vec::from_iter(screen.split_whitespace()),
        Vec::from_iter(expected.join(" ").split_whitespace())
    );
    assert_eq!(saved_table(sandbox), guess_table_of(game));
}

fn assert_agrees(page: &str, rules: Rules, secrets: impl IntoIterator<Item = u32>) {
    let sandbox = Sandbox::new();
    let program = compile_with_fake_rand(&sandbox, page);
    for secret in secrets {
        let mut session = start(&sandbox, &program, secret);
        let mut game = Game::with_secret(rules, secret).unwrap();
        for guess in guesses_for(rules, secret) {
            if !game.is_over() {
                answer(&mut session, &game, &guess.to_string());
                game.enter(&guess.to_string()).unwrap();
            }
        }
        assert_ends_as(&mut session, &sandbox, &game);
    }
}

#[test]
fn the_rust_example_agrees_with_the_library_on_every_secret() {
    assert_agrees(&example("exercise.rs"), RULES, RULES.range());
}

#[test]
fn changing_two_constants_gives_the_rust_example_seven_rounds_up_to_200() {
    let (page, rules) = with_seven_rounds_to_200(&example("exercise.rs"));
    assert_agrees(&page, rules, (192..=200).chain([1]));
}

#[test]
fn invalid_entries_and_esc_use_up_no_round_in_the_rust_example() {
    let sandbox = Sandbox::new();
    let program = compile_with_fake_rand(&sandbox, &example("exercise.rs"));
    let mut session = start(&sandbox, &program, 42);
    answer(&mut session, &played_game(RULES, 42, [""; 0]), " 050 ");

    let game = played_game(RULES, 42, [50]);
    for (entry, rejection) in REFUSED {
        answer(&mut session, &game, entry);
        session.sees(&rejection.message(RULES));
        // Each message replaces the previous one. A different message must come in between, or the
        // test could not tell a repeated message from the old one.
        let (entry, rejection) = match rejection {
            Rejection::Empty => ("-5", Rejection::OutOfRange),
            _ => ("", Rejection::Empty),
        };
        answer(&mut session, &game, entry);
        session.sees(&rejection.message(RULES));
    }
    // A key that directly follows Esc is read as part of an escape sequence, so a harmless Ctrl-G
    // goes there.
    answer(&mut session, &game, "4\x1b\x070");
    answer(&mut session, &played_game(RULES, 42, [50, 40]), "42");
    assert_ends_as(
        &mut session,
        &sandbox,
        &played_game(RULES, 42, [50, 40, 42]),
    );

    let [_, red, green, blue] = Colour::Red.fill().to_be_bytes();
    let red = vt100::Color::Rgb(red, green, blue);
    assert_eq!(session.background_of("40"), red);
    assert_eq!(session.background_of("50"), vt100::Color::Default);
}

#[test]
fn the_rust_example_plays_random_secrets_and_resets_without_touching_the_workbook() {
    let sandbox = Sandbox::new();
    sandbox.win(7);
    let workbook = sandbox.read(WORKBOOK);

    let mut secrets = BTreeSet::new();
    for _ in 0..6 {
        let mut session = Session::spawn(&sandbox, on_a_terminal(artifact_path("exercise")), 80);
        let guesses = [10, 30, 50, 70, 90];
        for (round, guess) in (1..).zip(guesses) {
            // Either a question or the game-over message comes next, and both contain this word.
            session.sees(" number ");
            if session.screen().contents().contains("Game over") {
                break;
            }
            session.sees(&format!("Round {round} of 5")).becomes_raw();
            session.send(&format!("{guess}\r"));
            session.sees(&format!("\n{round:^10}{guess:^10}"));
        }
        let screen = session.exits(0).screen().contents();
        let (_, secret) = screen.split_once("The number was ").unwrap();
        let secret = secret.trim().trim_end_matches('.').parse().unwrap();
        assert_ends_as(&mut session, &sandbox, &played_game(RULES, secret, guesses));
        secrets.insert(secret);
    }
    assert!(secrets.len() > 1, "{secrets:?}");

    let played = sandbox.read(FILE);
    for word in ["reset_game", "reset"] {
        sandbox.write(FILE, &played);
        let reset = run_with_input(sandbox.program(artifact_path("exercise")).arg(word), "");
        reset.succeeds().prints(FILE).stays_quiet();
        assert_eq!(saved_table(&sandbox), guess_table_of(&Game::new(RULES)));
    }
    assert_eq!(sandbox.files(), ["exercise.xlsx", "number_guess.xlsx"]);
    assert!(sandbox.read(WORKBOOK) == workbook);
}

#[test]
fn the_rust_example_says_why_it_cannot_play_and_keeps_its_last_file() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, "the last table");
    let program = || sandbox.program(artifact_path("exercise"));
    run_with_input(&mut program(), "50\n")
        .exits(1)
        .warns("in a terminal");
    run_with_input(program().arg("clear"), "")
        .exits(1)
        .warns("`reset_game`");
    assert_eq!(sandbox.read(FILE), b"the last table");

    // First a file blocks the output folder, and then a folder blocks the output file.
    for obstacle in ["output", "output/exercise.xlsx/notes.txt"] {
        let sandbox = Sandbox::new();
        sandbox.write(obstacle, "");
        let mut session = Session::spawn(&sandbox, on_a_terminal(artifact_path("exercise")), 80);
        // Ctrl-D ends the input, so the example stops trying.
        session.sees("press Enter").send("\x04");
        let screen = session.exits(1).screen().contents();
        assert!(
            screen.starts_with(&format!("Cannot write {FILE}: ")),
            "{screen}"
        );
    }
}

#[test]
fn the_rust_example_goes_on_after_a_file_that_could_not_be_written_is_closed() {
    let sandbox = Sandbox::new();
    let program = compile_with_fake_rand(&sandbox, &example("exercise.rs"));
    let mut session = start(&sandbox, &program, 42);
    let after = |guesses: &[u32]| played_game(RULES, 42, guesses);
    answer(&mut session, &after(&[]), "50");
    answer(&mut session, &after(&[50]), "25");
    session.sees("Round 3 of 5");

    // A folder in the file's place stands in for Excel's lock, and also stops the root user.
    std::fs::remove_file(sandbox.path(FILE)).unwrap();
    std::fs::create_dir(sandbox.path(FILE)).unwrap();
    session.becomes_raw().send("37\r");
    session.sees("If it is open, close it. Then press Enter.");
    std::fs::remove_dir(sandbox.path(FILE)).unwrap();
    session.send("\r");

    answer(&mut session, &after(&[50, 25, 37]), "42");
    session.sees("The number was 42.").exits(0);
    assert_eq!(
        saved_table(&sandbox),
        guess_table_of(&after(&[50, 25, 37, 42]))
    );
}

#[test]
fn the_rust_examples_reset_game_clears_a_workbook_that_already_has_a_game() {
    let reset_twice = "None => number_guess(&mut workbook)\
        .and_then(|()| reset_game(&mut workbook))\
        .and_then(|()| reset_game(&mut workbook)),";
    let source =
        example("exercise.rs").replace("None => number_guess(&mut workbook),", reset_twice);
    let sandbox = Sandbox::new();
    let mut session = start(&sandbox, &compile_with_fake_rand(&sandbox, &source), 42);
    answer(&mut session, &played_game(RULES, 42, [""; 0]), "42");
    session.exits(0);
    assert_eq!(saved_table(&sandbox), guess_table_of(&Game::new(RULES)));
}
