//! Tests that the exercise's Rust and VBA examples play as the library does, and that
//! `docs/exercise.md` quotes them correctly.

#[cfg(unix)]
mod rust;
mod vba;

use std::fs;

use number_guess::{Game, Rejection, Rules};

use crate::support::project_path;

/// Both examples must reject these entries, for these reasons.
const REFUSED: [(&str, Rejection); 12] = [
    (" ", Rejection::Empty),
    ("fifty", Rejection::NotWhole),
    ("1e99", Rejection::NotWhole),
    ("42.5", Rejection::NotWhole),
    ("4 2", Rejection::NotWhole),
    ("&H10", Rejection::NotWhole),
    ("²", Rejection::NotWhole),
    ("[*é", Rejection::NotWhole),
    ("0", Rejection::OutOfRange),
    ("101", Rejection::OutOfRange),
    ("2147483648", Rejection::OutOfRange),
    ("99999999999999999999", Rejection::OutOfRange),
];

fn example(name: &str) -> String {
    fs::read_to_string(project_path("examples").join(name)).unwrap()
}

/// Changes two constants in an example's source, as a reader of the exercise would. Returns the new
/// source and the rules that it should follow.
fn with_seven_rounds_to_200(page: &str) -> (String, Rules) {
    let edit = |line: &str| match line.split_once(" = ") {
        Some((name, _)) if name.contains("onst ROUNDS") => line.replace("= 5", "= 7"),
        Some((name, _)) if name.contains("onst HIGHEST") => line.replace("= 100", "= 200"),
        _ => line.to_owned(),
    };
    let rules = Rules::FIVE_ROUNDS.with_range(1, 200).unwrap();
    (
        page.split_inclusive('\n').map(edit).collect(),
        rules.with_rounds(7).unwrap(),
    )
}

/// Returns guesses that include two at the same distance from the secret, a repeat, and both ends
/// of the range. The round that wins depends on the secret, and some secrets are never found.
fn guesses_for(rules: Rules, secret: u32) -> Vec<u32> {
    let (highest, rounds) = (*rules.range().end(), rules.rounds().unwrap());
    let first = secret * 37 % highest + 1;
    let mirror = (2 * secret).saturating_sub(first).clamp(1, highest);
    let other = secret * 11 % highest + 1;
    let mut guesses = vec![first, mirror, other, other, highest, 1, first];
    guesses.truncate(rounds as usize);
    if let Some(guess) = guesses.get_mut((secret % (rounds + 2)) as usize) {
        *guess = secret;
    }
    guesses
}

/// Returns the guess table that the library gives for `game`, with the headings first. A coloured
/// guess is followed by its fill colour and its text colour.
fn guess_table_of(game: &Game) -> Vec<String> {
    let rules = game.rules();
    let mut table = vec![rules.headings().join("|")];
    for round in game.rounds() {
        let mut cells = round.cells(rules);
        if let Some(colour) = round.colour(rules) {
            cells[1] += &format!(" {:06X} {:06X}", colour.fill(), colour.text());
        }
        table.push(cells.join("|"));
    }
    table
}

/// Returns `code` without indentation and blank lines.
fn without_indentation(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n")
}

fn exercise_doc() -> String {
    fs::read_to_string(project_path("docs/exercise.md")).unwrap()
}

fn linked_file(link: &str) -> String {
    let (path, _) = link.split_once(')').unwrap();
    fs::read_to_string(project_path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn each_code_block_in_the_exercise_matches_the_file_linked_before_it() {
    let page = exercise_doc();
    let pieces = Vec::from_iter(page.split("```"));
    assert!(pieces.len() > 4, "the page quotes the Rust and the VBA");
    for [prose, block] in pieces.as_chunks().0 {
        let (_, link) = prose.rsplit_once("](../").unwrap();
        let (_language, code) = block.split_once('\n').unwrap();
        assert!(
            without_indentation(&linked_file(link)).contains(&without_indentation(code)),
            "docs/exercise.md is out of date at:\n{code}"
        );
    }
}

/// A link such as [`play`](../src/runner.rs) must name a function in the linked file.
#[test]
fn each_function_that_the_exercise_names_is_in_its_file() {
    let page = exercise_doc();
    let links = page
        .split("[`")
        .filter_map(|link| link.split_once("`](../"));
    let functions = Vec::from_iter(links.filter(|(name, _)| !name.contains('.')));
    assert!(functions.len() > 10);
    for (name, link) in functions {
        let (file, function) = (linked_file(link), name.rsplit("::").next().unwrap());
        let is_defined = |keyword| file.contains(&format!("{keyword} {function}("));
        assert!(
            ["fn", "Sub", "Function"].into_iter().any(is_defined),
            "{name}"
        );
    }
}
