//! Tests that worksheets without a seed are equally hard.

use number_guess::{Game, Rules, Worksheet};

use super::{guess_cells, play_by, seeded_worksheet};
use crate::support::Sandbox;
use crate::support::book::Book;

fn secrets(seed: u64, games: u32) -> impl Iterator<Item = u32> {
    let seeds = seed..seed + u64::from(games);
    seeds.map(|seed| Game::with_seed(Rules::FIVE_ROUNDS, seed).secret())
}

#[test]
fn the_rule_and_plain_halving_win_as_often_as_on_average() {
    // Over all 100 secrets, the rule wins 66 games and plain halving 31.
    for (games, expected) in [(1, [1, 0]), (3, [2, 1]), (10, [7, 3])] {
        let worksheet = Worksheet::for_lesson(Rules::FIVE_ROUNDS, games).unwrap();
        let wins = [true, false].map(|uses_hints| {
            let is_won = |&secret: &u32| play_by(secret, uses_hints, || 0).contains(&secret);
            secrets(worksheet.seed(), games).filter(is_won).count()
        });
        assert_eq!(wins, expected, "{worksheet:?}");
    }
}

#[test]
fn any_rules_give_a_worksheet_even_if_no_draw_is_typical() {
    let widest = Rules::FIVE_ROUNDS.with_range(0, 1_000_000_000).unwrap();
    let one_number = Rules::FIVE_ROUNDS.with_range(5, 5).unwrap();
    for rules in [Rules::TEN_TRIES, Rules::FIVE_ROUNDS, widest, one_number] {
        assert!(Worksheet::for_lesson(rules, 100).is_ok());
    }
}

#[test]
fn a_pupil_who_halves_wastes_six_guesses_on_each_of_two_new_worksheets() {
    let sandbox = Sandbox::new();
    for lesson in ["first", "second"] {
        let printed = sandbox.run("worksheet --force").succeeds().stdout;
        let seed: u64 = printed.split_whitespace().last().unwrap().parse().unwrap();
        let halve = |secret: u32| {
            Vec::from_iter(play_by(secret, false, || 0).iter().map(u32::to_string)).join(" ")
        };
        let games = Vec::from_iter(secrets(seed, 10).map(halve));
        let cells = guess_cells(&Vec::from_iter(games.iter().map(String::as_str)));
        sandbox.write(
            &format!("{lesson}/anna.xlsx"),
            seeded_worksheet(seed, "", "", &cells),
        );
    }
    sandbox
        .run("rank second --before first --out all.xlsx")
        .succeeds();
    let sentence = Book::open(&sandbox.path("all.xlsx"))
        .block("Progress", "B6")
        .concat();
    assert_eq!(sentence.matches("we wasted 6 of").count(), 2, "{sentence}");
}
