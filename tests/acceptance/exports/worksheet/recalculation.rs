//! Tests of the worksheet's formulas and colours, as LibreOffice and Gnumeric calculate them.

use std::fs;

use number_guess::{Game, Hint, Outcome, Round, Rules, Status, Workbook};
use serde_json::{Value, json};

use super::printing::guess_colours;
use super::{FILE, NAME_CELL, exported_worksheet, guess_cell, row};
use crate::support::book::Book;
use crate::support::{Sandbox, played_game, python, run_with_input};

const RULES: Rules = Rules::FIVE_ROUNDS;

#[derive(Clone, Copy, Debug)]
enum Program {
    LibreOffice,
    Gnumeric,
}

const PROGRAMS: [Program; 2] = [Program::LibreOffice, Program::Gnumeric];

impl Program {
    /// Recalculates the worksheet, saves a copy in `format`, and returns the copy's path.
    fn export(self, sandbox: &Sandbox, format: &str) -> String {
        let copy = format!("converted/number_guess_worksheet.{format}");
        let _ = fs::remove_dir_all(sandbox.path("converted"));
        fs::create_dir(sandbox.path("converted")).unwrap();
        match self {
            Self::LibreOffice => sandbox.convert_with_libreoffice(FILE, format),
            Self::Gnumeric => {
                run_with_input(
                    sandbox.program("ssconvert").args(["--recalc", FILE, &copy]),
                    "",
                )
                .succeeds();
            }
        }
        copy
    }
}

/// Sets each board's secret and pastes its entries with openpyxl, which drops every cached result.
fn fill(sandbox: &Sandbox, boards: &[(u32, Value)]) {
    let mut cells = vec![json!(["Play", NAME_CELL, "Anna"])];
    for (board, (secret, entries)) in (1..).zip(boards) {
        cells.push(json!(["Secrets", format!("E{}", board + 2), secret]));
        for (round, entry) in (1..).zip(entries.as_array().unwrap()) {
            cells.push(json!(["Play", guess_cell(board, round), entry]));
        }
    }
    let script = format!(
        "import json, sys, openpyxl\nbook = openpyxl.load_workbook('{FILE}')\n\
         for tab, cell, value in json.load(sys.stdin): book[tab][cell] = value\n\
         book.save('{FILE}')"
    );
    let mut openpyxl = sandbox.program(&python());
    run_with_input(openpyxl.args(["-c", &script]), json!(cells).to_string()).succeeds();
}

fn assert_reads_as(sandbox: &Sandbox, file: &str, games: &[Game]) {
    let snapshot = Workbook::at(sandbox.path(file)).read().unwrap();
    let read = snapshot
        .records()
        .map(|record| (record.number, &record.game));
    let started = (1..).zip(games).filter(|(_, game)| game.is_started());
    assert_eq!(Vec::from_iter(read), Vec::from_iter(started), "{file}");
}

/// Returns what a board shows: the status and hint of each round, and then the game-over message.
fn formula_results(book: &mut Book, board: usize) -> Vec<String> {
    let mut lines = book.block("Play", &format!("D{}:E{}", row(board, 1), row(board, 5)));
    lines.extend(book.block("Play", &format!("B{}", row(board, 6))));
    lines
}

fn expected_results(game: &Game) -> Vec<String> {
    let mut lines = Vec::from_iter(game.rounds().map(|round| round.cells(RULES)[2..].join("|")));
    if !game.is_over() {
        let prompt = game.turn().prompt();
        lines.push(format!("{}|", prompt.split_once(", ").unwrap().1));
    }
    lines.resize(5, "|".into());
    lines.push(if game.is_over() {
        game.closing_line()
    } else {
        String::new()
    });
    lines
}

fn colour(round: Round) -> &'static str {
    match (round.status, round.hint) {
        (Status::Correct, _) => "green",
        (_, Some(Hint::Warmer)) => "red",
        (_, Some(Hint::Colder)) => "blue",
        _ => "",
    }
}

fn assert_colours(sandbox: &Sandbox, program: Program, games: &[Game]) {
    let board = |game: &Game| Vec::from_iter(game.rounds().map(colour).chain([""; 5]).take(5));
    assert_eq!(
        guess_colours(sandbox, &program.export(sandbox, "pdf")),
        Vec::from_iter(games.iter().flat_map(board)),
        "{program:?}"
    );
}

/// Returns a game that covers the edge cases of hints. Where the range allows, the second guess is
/// as far from the secret as the first, and the third repeats the second.
fn game_for(secret: u32) -> Game {
    let first = if secret.is_multiple_of(10) {
        secret
    } else {
        secret * 37 % 100 + 1
    };
    let mirror = (2 * secret).saturating_sub(first).clamp(1, 100);
    let last = if secret.is_multiple_of(3) { 1 } else { secret };
    let guesses = [first, mirror, mirror, secret * 11 % 100 + 1, last];
    let count = if secret.is_multiple_of(7) { 4 } else { 5 };
    played_game(RULES, secret, &guesses[..count])
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric, poppler and Python with openpyxl"]
fn formulas_and_colours_agree_with_the_library_on_every_secret() {
    let games = Vec::from_iter((1..=100).map(game_for));
    let guesses = |game: &Game| Value::from_iter(game.rounds().map(|round| round.guess));
    let sandbox = exported_worksheet("--games 100");
    fill(
        &sandbox,
        &Vec::from_iter(games.iter().map(|game| (game.secret(), guesses(game)))),
    );
    assert_reads_as(&sandbox, FILE, &games);

    let [won, lost, left] = [Outcome::Won, Outcome::Lost, Outcome::Unfinished].map(|outcome| {
        games
            .iter()
            .filter(|game| game.outcome() == outcome)
            .count()
    });
    for program in PROGRAMS {
        let copy = program.export(&sandbox, "xlsx");
        let mut book = Book::open(&sandbox.path(&copy));
        for (board, game) in (1..).zip(&games) {
            assert_eq!(
                formula_results(&mut book, board),
                expected_results(game),
                "{program:?}"
            );
        }
        let score = format!("Score: {won} won, {lost} lost, {left} to play");
        assert_eq!(book.block("Play", "B3"), [score]);
        assert_reads_as(&sandbox, &copy, &games);
        assert_eq!(sandbox.json(&format!("rank {copy}"))[0]["player"], "Anna");
        assert_colours(&sandbox, program, &games);
    }
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric, poppler and Python with openpyxl"]
fn a_pasted_invalid_value_blocks_its_board_in_both_the_formulas_and_the_library() {
    let (text, fraction) = (
        "That is text, not a whole number.",
        "That is not a whole number.",
    );
    let range = "That number is out of range.";
    let bad = [
        (json!("abc"), text),
        (json!("42"), text),
        (json!("Correct!"), text),
        (json!("Game 1"), text),
        (json!(42.5), fraction),
        (json!(true), fraction),
        (json!("#N/A"), fraction),
        (json!("=1/0"), fraction),
        (json!(0), range),
        (json!(-42), range),
        (json!(101), range),
        (json!(1e300), range),
        (json!(null), "4 guesses remaining"),
    ];
    let mut boards = Vec::from_iter(bad.iter().map(|(entry, _)| (42, json!([50, entry, 42]))));
    let mut games = vec![played_game(RULES, 42, [50]); bad.len()];
    boards.extend([(42, json!([42, 41, null, "x"])), (42, json!(["x", 42]))]);
    games.extend([played_game(RULES, 42, [42]), played_game(RULES, 42, [0; 0])]);
    let sandbox = exported_worksheet(&format!("--games {}", boards.len()));
    fill(&sandbox, &boards);
    assert_reads_as(&sandbox, FILE, &games);

    let (waits, over) = ("An earlier round needs a guess.|", "The game is over.|");
    for program in PROGRAMS {
        let copy = program.export(&sandbox, "xlsx");
        let mut book = Book::open(&sandbox.path(&copy));
        for (board, (entry, message)) in (1..).zip(&bad) {
            let expected = ["Too High|", &format!("{message}|"), waits, "|", "|", ""];
            assert_eq!(
                formula_results(&mut book, board),
                expected,
                "{entry} in {program:?}"
            );
        }
        assert_eq!(
            formula_results(&mut book, bad.len() + 1)[..4],
            ["Correct!|", over, "|", over]
        );
        assert_eq!(
            formula_results(&mut book, bad.len() + 2)[..2],
            [&format!("{text}|"), waits]
        );
        assert_reads_as(&sandbox, &copy, &games);
        assert_colours(&sandbox, program, &games);
    }
}

#[test]
#[ignore = "needs LibreOffice, Gnumeric and Python with openpyxl"]
fn every_cached_result_is_what_recalculation_gives() {
    let sandbox = exported_worksheet("");
    let shown = |file: &str| Book::open(&sandbox.path(file)).block("Play", "A1:F100");
    let cached = shown(FILE);
    assert!(cached[2].contains("Score: 0 won, 0 lost, 10 to play"));
    fill(&sandbox, &[]);
    for program in PROGRAMS {
        let recalculated = shown(&program.export(&sandbox, "xlsx"));
        assert_eq!(
            recalculated.join("\n").replace("Anna", ""),
            cached.join("\n")
        );
    }
}
