//! Helpers that the tests share: a sandbox to run the binary in, and checks on what it did.

pub mod book;
#[cfg(unix)]
pub mod pty;
pub mod repairs;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, thread};

use number_guess::{Game, Reply, Rules, Turn, play};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_number_guess");
pub const WORKBOOK: &str = "output/number_guess.xlsx";
pub const WAITING: &str = "output/number_guess.waiting-1.xlsx";
pub const LIBREOFFICE_MARKER: &str = "output/.~lock.number_guess.xlsx#";
/// This is Excel's marker for an open workbook. On Windows that marker counts only while a program
/// holds it, so WPS Office's marker is used there.
pub const OTHER_MARKER: &str = if cfg!(windows) {
    "output/.~number_guess.xlsx"
} else {
    "output/~$number_guess.xlsx"
};
pub const LOCK: &str = "output/.number_guess.xlsx.lock";

/// A temporary folder to run the binary in.
pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Returns a sandbox with three games: one won in round 3, one lost, and a `hot-cold` game won
    /// in round 7. Their secrets are 42, 99 and 700.
    pub fn with_history() -> Self {
        let sandbox = Self::new();
        sandbox.play("--secret 42", "50 25 42").succeeds();
        sandbox.play("--secret 99", "1 2 3 4 5").succeeds();
        sandbox
            .play(
                "--game hot-cold --secret 700",
                "500 750 600 650 720 690 700",
            )
            .succeeds();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn workbook(&self) -> PathBuf {
        self.path(WORKBOOK)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Returns the sorted file names in `output`, except for lock files, spares and `.former`
    /// files.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("output")).into_iter().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.retain(|name| {
            ![".xlsx.lock", ".xlsx.spare", ".xlsx.former"]
                .iter()
                .any(|end| name.ends_with(end))
        });
        names.sort();
        names
    }

    /// Returns a command that runs any program in the sandbox, with its three streams piped.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("NUMBER_GUESS_WORKBOOK")
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    /// Returns a command that runs the binary after `ulimit` has been called with `limit`.
    #[cfg(unix)]
    pub fn command_with_ulimit(&self, limit: &str, arguments: &str) -> Command {
        let mut command = self.program("sh");
        command.args([
            "-c",
            &format!("ulimit {limit} && exec \"$0\" {arguments}"),
            BINARY,
        ]);
        command
    }

    /// Runs the binary with `input` on its standard input. It also asserts that no saved workbook
    /// needs a repair in Excel that it did not need before.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let before = workbooks_in(self.0.path());
        let run = run_with_input(&mut self.command(arguments), input);
        for (path, after) in workbooks_in(self.0.path()) {
            // A file with the same bytes as an earlier one is unchanged or a backup.
            if !before.values().any(|old| *old == after) {
                repairs::assert_no_new_repairs(
                    before.get(&path).map_or(&[], Vec::as_slice),
                    &after,
                );
            }
        }
        run
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Plays guesses that are separated by spaces.
    pub fn play(&self, arguments: &str, guesses: &str) -> Run {
        self.pipe(arguments, guesses.replace(' ', "\n"))
    }

    /// Wins a game with the first guess. Tests use the secret to identify the game later.
    pub fn win(&self, secret: u32) -> Run {
        self.play(&format!("--secret {secret}"), &secret.to_string())
            .succeeds()
    }

    /// Returns the secrets in a file's history, from top to bottom, separated by spaces.
    pub fn secrets(&self, file: &str) -> String {
        let secrets = book::Book::open(&self.path(file)).column("Secret");
        Vec::from_iter(secrets.into_iter().filter(|secret| !secret.is_empty())).join(" ")
    }

    /// Writes the marker that LibreOffice leaves beside a workbook that it has open.
    pub fn mark_workbook_open(&self) {
        self.write(LIBREOFFICE_MARKER, "");
    }

    pub fn mark_workbook_closed(&self) {
        fs::remove_file(self.path(LIBREOFFICE_MARKER)).unwrap();
    }

    /// Returns a sandbox with game 1 in the workbook and games 2 and 3 in a waiting file. The
    /// workbook has been closed again.
    pub fn with_waiting_games() -> Self {
        let sandbox = Self::new();
        sandbox.win(1);
        sandbox.mark_workbook_open();
        sandbox.win(2);
        sandbox.win(3);
        sandbox.mark_workbook_closed();
        sandbox
    }

    pub fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{command} --json")).succeeds().stdout).unwrap()
    }

    /// Returns the guesses in the guess table, as the `show` command reports them.
    pub fn guesses_shown(&self) -> Vec<u64> {
        let table = self.json("show");
        table["rounds"]
            .as_array()
            .unwrap()
            .iter()
            .map(|round| round["guess"].as_u64().unwrap())
            .collect()
    }

    /// Converts `file` to `format` in the folder `converted`. LibreOffice gets its own profile, so
    /// that tests can run in parallel.
    pub fn convert_with_libreoffice(&self, file: &str, format: &str) {
        let profile = format!(
            "-env:UserInstallation=file://{}",
            self.path("profile").display()
        );
        let arguments = [
            &profile,
            "--headless",
            "--convert-to",
            format,
            "--outdir",
            "converted",
            file,
        ];
        run_with_input(self.program("soffice").args(arguments), "").succeeds();
    }

    /// Returns a command that runs a program under Xvfb. Each call asks for a different display, so
    /// that parallel tests do not compete for one.
    pub fn command_under_xvfb(&self, program: &str) -> Command {
        static NEXT: AtomicU32 = AtomicU32::new(100);
        let number = NEXT.fetch_add(10, Ordering::Relaxed).to_string();
        let mut command = self.program("xvfb-run");
        command
            .args(["-n", &number, "-a", "-s", "-screen 0 1280x900x24", program])
            .env_remove("WAYLAND_DISPLAY");
        command
    }
}

fn workbooks_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut workbooks = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            workbooks.extend(workbooks_in(&path));
        } else if path.is_file()
            && path
                .extension()
                .is_some_and(|end| end == "xlsx" || end == "xlsm")
            && let Ok(bytes) = fs::read(&path)
        {
            workbooks.insert(path, bytes);
        }
    }
    workbooks
}

/// Returns the Python to run, which must have openpyxl, oletools and uno.
pub fn python() -> String {
    env::var("PYTHON").unwrap_or("python3".into())
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn run_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    finish_with_input(
        command
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")),
        input,
    )
}

pub fn finish_with_input(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A failed write is ignored, since a game may end before it has read all its input.
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Starts a game and waits until it prints its question. By then it has checked the workbook.
pub fn start_game(command: &mut Command) -> Child {
    let mut child = command.spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 6]).unwrap();
    child
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert!(
            self.status == Some(status) && !self.stderr.contains("panicked"),
            "wanted {status}: {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}",
            self.stdout
        );
        self
    }

    /// Asserts that nothing was written to standard error.
    #[track_caller]
    pub fn stays_quiet(self) -> Self {
        assert_eq!(self.stderr, "");
        self
    }

    /// Asserts that standard error contains `text`.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }
}

/// Plays `entries` through the library's game loop. The game is left unfinished if they run out.
pub fn played_game(
    rules: Rules,
    secret: u32,
    entries: impl IntoIterator<Item = impl ToString>,
) -> Game {
    let mut entries = entries.into_iter();
    let mut player = |_: &Turn| {
        entries
            .next()
            .map_or(Reply::Quit, |entry| Reply::Text(entry.to_string()))
    };
    play(Game::with_secret(rules, secret).unwrap(), &mut player)
}

pub fn tsv_rows(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect()
}

pub fn seeded_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
