//! Helpers that play the same entries in the macros and in the library, and compare the results.

use number_guess::{Game, Outcome, Player, Reply, Round, Rules, Status, Turn, play};
use serde_json::{Value, json};

use super::XLSM;
use crate::support::book::colour_name;
use crate::support::{Sandbox, project_path, python, run_with_input};

/// A player that gives the library a fixed list of entries, where "" means Cancel. It collects the
/// dialogue that `office.py` should report for the same entries.
struct ScriptedPlayer<'a> {
    entries: std::slice::Iter<'a, String>,
    dialogue: Vec<String>,
}

impl Player for ScriptedPlayer<'_> {
    fn ask(&mut self, turn: &Turn) -> Reply {
        let (range, round, left) = (
            turn.rules().range(),
            turn.number(),
            turn.rules().rounds().unwrap() + 1 - turn.number(),
        );
        let last = turn.rounds().last();
        let clue = last.map_or(String::new(), |last| {
            format!("{}: {} ", last.guess, last.clues())
        });
        self.dialogue.push(format!(
            "ask I have a number between {} and {} -- can you guess my number? {clue}Round {round} of {}, {left} {} remaining",
            range.start(), range.end(), round + left - 1, if left == 1 { "guess" } else { "guesses" },
        ));
        self.dialogue.push(format!("rows {}", round - 1));
        let entry = self.entries.next().unwrap();
        if entry.is_empty() {
            Reply::Cancel
        } else {
            Reply::Text(entry.clone())
        }
    }

    fn rejected(&mut self, message: &str) {
        self.dialogue.push(format!("tell {message}"));
    }
}

fn closing_line(game: &Game) -> String {
    let result = match game.outcome() {
        Outcome::Won => format!("you won in round {}!", game.rounds().len()),
        _ => "no guesses left.".to_owned(),
    };
    format!("Game over: {result} The number was {}.", game.secret())
}

pub fn assert_sheet_shows(sheet: &Value, game: &Game) {
    let row = |Round {
                   number,
                   guess,
                   status,
                   hint,
                   ..
               }: Round| {
        let hint = hint.map_or("", |hint| hint.as_str());
        let colour = match (status, hint) {
            (Status::Correct, _) => "green",
            (_, "Warmer") => "red",
            (_, "Colder") => "blue",
            _ => "",
        };
        format!("{number}|{guess}|{}|{hint}|{colour}", status.as_str())
    };
    let expected: Vec<_> = game
        .rounds()
        .map(row)
        .chain(std::iter::repeat("||||".into()))
        .take(5)
        .collect();
    let named = |index: usize| {
        let (cells, fill) = sheet[index].as_str().unwrap().rsplit_once('|').unwrap();
        format!(
            "{cells}|{}",
            u32::from_str_radix(fill, 16).map_or("", |rgb| colour_name(rgb).unwrap())
        )
    };
    assert_eq!(Vec::from_iter((0..5).map(named)), expected);
    assert_eq!(
        sheet[5],
        format!(
            "{}|{}|{}",
            game.secret(),
            game.outcome().as_str(),
            closing_line(game)
        )
    );
}

/// Plays each game in the macros and in the library, and asserts that every message is the same.
/// For each game, it returns the sheet that the macros left and the library's result.
pub fn play_and_compare(
    sandbox: &Sandbox,
    rules: Rules,
    games: &[(u32, Vec<String>)],
) -> Vec<(Value, Game)> {
    let (lowest, size) = (
        f64::from(*rules.range().start()),
        rules.range().count() as f64,
    );
    let draw = |secret: u32| (f64::from(secret) - lowest + 0.5) / size;
    play_and_compare_with_rnd(sandbox, rules, games, draw)
}

/// Works like [`play_and_compare`], but `draw` maps each game's secret to the value that VBA's
/// `Rnd` returns in that game.
pub fn play_and_compare_with_rnd(
    sandbox: &Sandbox,
    rules: Rules,
    games: &[(u32, Vec<String>)],
    draw: impl Fn(u32) -> f64,
) -> Vec<(Value, Game)> {
    let input = Value::from_iter(
        games
            .iter()
            .map(|(secret, entries)| json!({"draw": draw(*secret), "entries": entries})),
    );
    let mut office = sandbox.program(&python());
    let run = run_with_input(
        office
            .arg(project_path("tests/tools/office.py"))
            .args(["script", XLSM]),
        input.to_string(),
    );
    let results: Vec<Value> = serde_json::from_str(&run.succeeds().stdout).unwrap();
    assert_eq!(results.len(), games.len());

    let compare = |(result, (secret, entries)): (Value, &(u32, Vec<String>))| {
        let mut script = ScriptedPlayer {
            entries: entries.iter(),
            dialogue: Vec::new(),
        };
        let game = play(Game::with_secret(rules, *secret).unwrap(), &mut script);
        script
            .dialogue
            .push(format!("tell {}", closing_line(&game)));
        assert_eq!(result["dialogue"], json!(script.dialogue), "{entries:?}");
        (result["sheet"].clone(), game)
    };
    results.into_iter().zip(games).map(compare).collect()
}
