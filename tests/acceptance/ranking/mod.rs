//! The `rank` command, which ranks the files that the pupils of a class handed in.

mod class_sheet;
mod folders;
mod made_up_classes;
mod notes;
mod ods_and_xls;
mod one_row;
mod order;
mod output_workbook;
mod progress;
mod pupil_names;
mod typical_worksheets;
mod zips;

use number_guess::{Ranking, Rules};
use serde_json::{Value, json};

use crate::support::book::edit;
use crate::support::{Run, Sandbox, project_path, run_with_input};

/// For the secret 50, these guesses are perfect play, a poorly played win and a poorly played loss.
const PERFECT: &str = "50";
const POOR_WIN: &str = "1 50";
const POOR_LOSS: &str = "1 2 3 4 5";

fn class_folder(players: &[(&str, &[&str])]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, games) in players {
        for guesses in *games {
            sandbox
                .play(&format!("--secret 50 -w class/{file}"), guesses)
                .succeeds();
        }
    }
    sandbox
}

/// Returns a worksheet that was exported with `options`, and has the pupil's name and `entries`
/// filled in. An entry that looks like a number is stored as a number. The seed is 7, so the
/// default rules give the secrets 6, 40, 60, 23, 86, 58, 2, 85, 7 and 41.
fn worksheet(options: &str, name: &str, entries: &[(String, String)]) -> Vec<u8> {
    seeded_worksheet(7, options, name, entries)
}

/// Returns a worksheet as `worksheet` does, but with another seed.
fn seeded_worksheet(seed: u64, options: &str, name: &str, entries: &[(String, String)]) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("worksheet w.xlsx --seed {seed} {options}"))
        .succeeds();
    edit(&sandbox.path("w.xlsx"), |book| {
        book.set("Play", "C5", name);
        for (cell, entry) in entries {
            match entry.parse::<f64>() {
                Ok(number) => book.set("Play", cell, number),
                Err(_) => book.set("Play", cell, entry.as_str()),
            }
        }
    });
    sandbox.read("w.xlsx")
}

/// Returns the cell and the entry of each guess in `games`, for a worksheet with five rounds a
/// game. The entry `_` leaves a round empty.
fn guess_cells(games: &[&str]) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for (board, guesses) in games.iter().enumerate() {
        for (round, guess) in guesses
            .split(' ')
            .enumerate()
            .filter(|(_, guess)| *guess != "_")
        {
            entries.push((format!("C{}", 17 + 8 * board + round), guess.to_owned()));
        }
    }
    entries
}

/// Returns the guesses of a game of Five Rounds by a pupil who halves, with or without `Warmer` and
/// `Colder`. `stray` says how far above the middle each guess is.
fn play_by(secret: u32, uses_hints: bool, mut stray: impl FnMut() -> u32) -> Vec<u32> {
    let mut possible = Vec::from_iter(1..=100_u32);
    let mut guesses: Vec<u32> = Vec::new();
    while guesses.len() < 5 && guesses.last() != Some(&secret) {
        let (lowest, highest) = (possible[0], possible[possible.len() - 1]);
        let guess = highest.min((lowest + highest) / 2 + stray());
        let previous = guesses.last().copied().filter(|_| uses_hints);
        let clues = |number: u32| {
            let is_warmer =
                previous.map(|previous| number.abs_diff(guess) < number.abs_diff(previous));
            (number.cmp(&guess), is_warmer)
        };
        possible.retain(|&number| clues(number) == clues(secret));
        guesses.push(guess);
    }
    guesses
}

/// Returns a worksheet with one game won, and with `name` typed in. The name may be empty.
fn named_worksheet(name: &str) -> Vec<u8> {
    worksheet("--games 1", name, &guess_cells(&["50 6"]))
}

/// Returns one of the sample submissions that LibreOffice saved.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(project_path("tests/hand-ins").join(name)).unwrap()
}

/// Runs the binary with less than 1 GB of memory on Linux, and without a limit elsewhere.
fn run_with_memory_limit(sandbox: &Sandbox, arguments: &str) -> Run {
    #[cfg(target_os = "linux")]
    let mut command = sandbox.command_with_ulimit("-v 1000000", arguments);
    #[cfg(not(target_os = "linux"))]
    let mut command = sandbox.command(arguments);
    run_with_input(&mut command, "")
}

fn standings(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap()
}

fn players(ranking: &Value) -> Vec<&str> {
    ranking
        .as_array()
        .unwrap()
        .iter()
        .map(|standing| standing["player"].as_str().unwrap())
        .collect()
}

#[test]
fn players_are_ordered_by_skill_and_then_by_wins() {
    let sandbox = class_folder(&[
        ("anna.xlsx", &[POOR_WIN, POOR_LOSS]),
        ("ben.xlsx", &[PERFECT]),
        ("cem.xlsx", &[PERFECT, PERFECT]),
    ]);
    sandbox
        .play("--hints --secret 50 -w class/dora.xlsx", PERFECT)
        .succeeds();
    let ranking = sandbox.json("rank class");
    assert_eq!(players(&ranking), ["cem", "ben", "anna", "dora"]);
    let file = std::path::Path::new("class").join("dora.xlsx");
    assert_eq!(
        ranking[3],
        json!({"player": "dora", "file": file, "played": 1, "won": 1, "helped": 1, "average_guesses": 1.0, "skill": null, "skill_before": null, "notes": ["Few games: none counts."]})
    );
    assert_eq!(
        ranking[2]["skill"],
        sandbox.json("stats -w class/anna.xlsx")[0]["skill"]
    );
    sandbox
        .run("rank class")
        .succeeds()
        .prints("│ 1     │ cem    │ 100%  │ 2");
    assert_eq!(sandbox.json("rank class --max 60")[0]["played"], 0);
}

#[test]
fn files_of_the_same_name_are_named_after_their_folders_and_backups_are_skipped() {
    let sandbox = class_folder(&[
        ("anna/output/games.xlsx", &[PERFECT]),
        ("ben/output/games.xlsx", &[POOR_WIN]),
    ]);
    let copy = sandbox.read("class/ben/output/games.xlsx");
    for name in [
        "old.backup.xlsx",
        "old.backup-2.xlsx",
        "old.waiting-1.xlsx",
        "~$old.xlsx",
        "notes.txt",
    ] {
        sandbox.write(&format!("class/{name}"), &copy);
    }
    sandbox.write("class/ben/output/~$games.xlsx", "");
    sandbox
        .play("--secret 50 -w class/ben/output/games.xlsx", POOR_WIN)
        .succeeds();
    let ranking = sandbox.json("rank class class/anna/output/games.xlsx");
    assert_eq!(
        (players(&ranking), &ranking[1]["played"]),
        (vec!["anna", "ben"], &json!(2))
    );
}

#[test]
fn an_unreadable_file_is_reported_and_the_rest_are_ranked() {
    let sandbox = class_folder(&[("anna.xlsx", &[PERFECT])]);
    sandbox.write("class/ben.xlsx", "Round,Guess");
    let run = sandbox
        .run("rank class nobody.xlsx --json")
        .exits(1)
        .warns("ben.xlsx: this is a CSV")
        .warns("nobody.xlsx: there is no file or folder of this name.");
    assert_eq!(
        players(&serde_json::from_str(&run.stdout).unwrap()),
        ["anna"]
    );
    sandbox.write("empty/notes.txt", "");
    sandbox.run("rank empty").exits(1).warns("no workbooks");
}

#[test]
fn a_missing_path_prints_one_error_and_nothing_else() {
    for name in ["clas.zip", "clas", "ana.xlsx"] {
        let run = Sandbox::new().run(&format!("rank {name}")).exits(1);
        assert_eq!(
            run.stderr,
            format!("error: {name}: there is no file or folder of this name. Check its name.\n")
        );
    }
}

#[test]
fn pupils_with_under_half_the_median_of_finished_games_are_ranked_last() {
    let sandbox = Sandbox::new();
    let poor = "1 2 3 4 5";
    for (name, games) in [
        ("one", &["50 25 6"][..]),
        ("unfinished", &["50 25 6", "50"]),
        ("half", &["50 25 6", poor]),
        ("four", &[poor; 4]),
        ("five", &[poor; 5]),
        ("six", &[poor; 6]),
        ("another", &[poor; 4]),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", "", &guess_cells(games)),
        );
    }
    let ranking = sandbox.json("rank .");
    assert_eq!(players(&ranking)[0], "half");
    assert_eq!(players(&ranking)[5..], ["one", "unfinished"]);
    assert!(ranking[5]["skill"].as_f64() > ranking[0]["skill"].as_f64());
    assert_eq!(ranking[6]["notes"], json!(["Few games: only 1 counts."]));
    assert_eq!(ranking[0]["notes"], json!([]));
}

#[test]
fn rank_defaults_to_the_most_common_worksheet_rules_and_reports_games_left_out() {
    let sandbox = Sandbox::new();
    let small = worksheet("--max 20 --rounds 3", "", &guess_cells(&["10 11 12"]));
    sandbox.write("anna.xlsx", &small);
    sandbox.write("ben.xlsx", &small);
    sandbox.write("cem.xlsx", named_worksheet(""));
    let played =
        |ranking: &Value| Vec::from_iter((0..3).map(|index| ranking[index]["played"].clone()));

    let run = sandbox
        .run("rank . --json")
        .succeeds()
        .warns("leaves out 1 game of Five Rounds.");
    assert_eq!(played(&standings(&run)), [1, 1, 0]);
    assert_eq!(
        standings(&run)[2]["notes"][1],
        "Left out: 1 game by other rules."
    );

    let run = sandbox.run("rank . --json --game five-rounds").succeeds();
    assert_eq!(played(&standings(&run)), [1, 0, 0]);
    run.warns("leaves out 2 games of Five Rounds (1 to 20, 3 rounds)");

    let mut reports = Vec::new();
    let ranking = Ranking::of(&[sandbox.path("")], Rules::FIVE_ROUNDS, |done, all| {
        reports.push((done, all))
    });
    assert_eq!(
        (ranking.rules, &*ranking.standings[0].player),
        (Rules::FIVE_ROUNDS, "cem")
    );
    assert_eq!(reports, [(0, 3), (1, 3), (2, 3)]);
}

#[test]
fn json_output_escapes_control_characters() {
    let (sandbox, name) = (Sandbox::new(), "a\u{9B}2J\u{202E}b");
    sandbox.write(&format!("{name}.xlsx"), named_worksheet(""));
    let run = sandbox
        .run("rank . --json")
        .succeeds()
        .prints(r"a\u009b2J\u202eb");
    assert!(run.stdout.is_ascii());
    assert_eq!(players(&standings(&run)), [name]);
}

#[cfg(unix)]
#[test]
fn an_escape_sequence_in_a_pupils_name_is_shown_as_text() {
    let sandbox = class_folder(&[("a\x1B[2Jb.xlsx", &[PERFECT])]);
    sandbox.run("rank class").succeeds().prints("a\u{FFFD}[2Jb");
}
