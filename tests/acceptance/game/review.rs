//! Tests of the review, which compares a game with perfect play, and of the advice from `--hints`.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::book::{Book, xml};
use crate::support::{Sandbox, seeded_config, tsv_rows};

fn play_and_review(options: &str, guesses: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    let run = sandbox.play(options, guesses);
    let is_unfinished = sandbox.json("show")["outcome"] == "Unfinished";
    run.exits(i32::from(is_unfinished));
    let rounds = sandbox.json("review")["rounds"].clone();
    (sandbox, rounds)
}

#[test]
fn reviews_match_the_cases_in_reviews_tsv() {
    let cases = tsv_rows(include_str!("../../cases/reviews.tsv"));
    assert_eq!(cases.len(), 17);
    for game in cases.chunk_by(|a, b| a[..3] == b[..3]) {
        let options = format!(
            "--max {} --rounds {} --secret {}",
            game[0][0], game[0][1], game[0][2]
        );
        let (_, rounds) = play_and_review(
            &options,
            &Vec::from_iter(game.iter().map(|case| case[4])).join(" "),
        );
        for (index, case) in game.iter().enumerate() {
            let found = ["round", "guess", "possible", "wins", "best_wins"]
                .map(|key| rounds[index][key].to_string());
            assert_eq!(found, case[3..]);
        }
    }
}

#[test]
fn the_review_gives_the_chances_and_names_the_wasted_guesses() {
    let (sandbox, rounds) = play_and_review("--secret 77", "25 90 10 60 80");
    assert_eq!(
        rounds[0],
        json!({"round": 1, "guess": 25, "possible": 100, "wins": 59, "best_wins": 69, "best_guess": 50})
    );
    let run = sandbox
        .run("review")
        .succeeds()
        .prints("58 to 89")
        .prints("│ 59%         │ 69%         │ 50");
    assert_eq!(
        run.prints(
            "Round 3: The guess 10 was wasted, because Too Low in round 1 had ruled it out."
        )
        .stdout
        .lines()
        .filter(|line| line.starts_with("Round") && line.contains("was wasted,"))
        .count(),
        1
    );

    // The guess 60 was already ruled out, but it is not wasted: its hint splits 26 to 49 in two.
    let (sandbox, _) = play_and_review("--secret 30", "50 1 60");
    assert!(!sandbox.run("review").succeeds().stdout.contains("wasted"));
    play_and_review("--secret 51", "51")
        .0
        .run("review")
        .succeeds()
        .prints("Skill: 100%");
}

#[test]
fn the_review_names_a_wasted_guess_once_and_says_what_skill_is() {
    let (sandbox, _) = play_and_review("--secret 42", "50 25 37 43 42");
    let run = sandbox
        .run("review")
        .succeeds()
        .prints("Round 3: The guess 37 was wasted, because Colder in round 2 had ruled it out.")
        .prints("Skill: 43% of perfect play.\n");
    assert_eq!(run.stdout.matches("wasted").count(), 1);
    let verdict = Book::open(&sandbox.workbook()).block("Game", "G15:G15");
    assert!(verdict[0].ends_with(" Skill: 43% of perfect play."));

    let (sandbox, _) = play_and_review("--secret 42", "50 25 42");
    sandbox
        .run("review")
        .prints("A lucky win, as 42 was one of 12");
}

#[test]
fn review_and_stats_name_the_game_as_the_menu_does_and_json_keeps_the_id() {
    let (sandbox, _) = play_and_review("--game hot-cold --max 20 --secret 7", "7");
    sandbox.play("--secret 42", "42").succeeds();
    sandbox.run("review").prints("Game 2, Five Rounds: won.");
    let stats = sandbox
        .run("stats")
        .prints("Five Rounds\n")
        .prints("Hot and Cold (1 to 20, no limit)\n");
    assert!(!stats.stdout.contains("five-rounds"));
    assert_eq!(sandbox.json("stats")[0]["game"], "five-rounds");
}

#[test]
fn the_last_game_is_reviewed_after_a_reset_and_while_it_waits() {
    let (sandbox, rounds) = play_and_review("--secret 42", "50 42");
    sandbox.run("reset_game").succeeds();
    assert_eq!(sandbox.json("review")["rounds"], rounds);
    sandbox.run("reset_game --all --yes").succeeds();
    assert_eq!(
        sandbox.json("review"),
        json!({"rounds": [], "game": null, "skill": null})
    );
    sandbox.run("review").succeeds().prints("no game to review");
    sandbox.mark_workbook_open();
    sandbox.play("--secret 42", "50 42").succeeds();
    assert_eq!(sandbox.json("review")["rounds"], rounds);
}

#[test]
fn the_review_shows_no_odds_for_a_certain_win_or_a_search_past_its_budget() {
    let no_odds = |guess, possible| json!({"round": 1, "guess": guess, "possible": possible, "wins": null, "best_wins": null, "best_guess": null});
    let (sandbox, rounds) = play_and_review("--game hot-cold --secret 700", "500 700");
    assert_eq!(rounds[0], no_odds(500, 1000));
    sandbox
        .run("review")
        .prints("501 to 1000")
        .succeeds()
        .prints("Ruled out");

    let (sandbox, rounds) = play_and_review("--max 1000000000 --rounds 20 --secret 2", "3 2");
    assert_eq!(
        (&rounds[0], &rounds[1]["wins"]),
        (&no_odds(3, 1_000_000_000), &json!(2))
    );
    assert!(
        !sandbox
            .run("review")
            .succeeds()
            .prints("Ruled out")
            .stdout
            .contains("Perfect")
    );
}

#[test]
fn advice_gives_the_possible_range_and_the_best_guess_at_each_prompt() {
    let sandbox = Sandbox::new();
    let run = sandbox.play("--hints --secret 42", "50 42").succeeds();
    run.prints("Still possible: 1 to 100. Best guess: 50 (chance of winning: 69%).")
        .prints("Still possible: 1 to 49.");
    sandbox
        .play("--hints --game hot-cold --secret 9", "10 9")
        .prints("Still possible: 1 to 9. Try the middle, 5.");
    assert!(
        !sandbox
            .play("--secret 42", "42")
            .stdout
            .contains("Still possible")
    );
}

#[test]
fn the_review_shows_the_same_best_guesses_as_the_advice() {
    let sandbox = Sandbox::new();
    let played = sandbox.play("--hints --secret 77", "10 20 30 40 50").stdout;
    let hinted = played.split("Best guess: ").skip(1);
    let hinted = Vec::from_iter(hinted.map(|rest| rest.split(' ').next().unwrap()));
    assert_eq!(hinted[2..], ["60", "65", "70"]);

    let review = sandbox.run("review").stdout;
    let rows = review.lines().filter(|line| line.contains("% "));
    let named = Vec::from_iter(rows.filter_map(|row| Some(row.split('│').nth(6)?.trim())));
    assert_eq!(named, hinted);
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Game", "J9:J13"),
        hinted
    );
}

#[test]
fn the_game_sheet_has_the_review_and_a_chart_beside_the_guess_table() {
    let (sandbox, _) = play_and_review("--secret 77", "25 90 10 60 80");
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.block("Game", "F8:J9"),
        [
            "|Still possible|Your chance|Best chance|Best guess",
            "|1 to 100|0.59|0.69|50"
        ]
    );
    assert!(book.block("Game", "G15")[0].starts_with("Not this time"));
    assert!(book.block("Game", "G7")[0].starts_with("Your chance is how likely"));
    let chart = xml(&sandbox.workbook(), "xl/charts/chart1.xml");
    assert!(
        chart.contains("<c:lineChart>")
            && chart.contains("Game!$H$9:$H$13")
            && chart.contains("<c:v>0.59</c:v>")
    );
}

#[test]
fn a_chance_under_one_percent_is_not_shown_as_zero() {
    let (sandbox, rounds) = play_and_review("--max 1000 --rounds 1 --secret 1", "2");
    assert_eq!(rounds[0]["wins"], 1);
    sandbox.run("review").prints("<1%");
    assert!(xml(&sandbox.workbook(), "xl/styles.xml").contains("&lt;1%"));
}

/// A reference solver that tries every guess against every secret. It uses none of the real
/// solver's shortcuts.
struct BruteForce {
    range: RangeInclusive<u32>,
    tells_warmth: bool,
    known: HashMap<(Vec<u32>, Option<u32>, u32), u32>,
}

impl BruteForce {
    fn clues(&self, secret: u32, previous: Option<u32>, guess: u32) -> (std::cmp::Ordering, bool) {
        let is_warmer =
            previous.is_some_and(|previous| secret.abs_diff(guess) < secret.abs_diff(previous));
        (guess.cmp(&secret), self.tells_warmth && is_warmer)
    }

    fn wins(&mut self, secrets: &[u32], previous: Option<u32>, rounds: u32, guess: u32) -> u32 {
        let mut groups: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            groups
                .entry(self.clues(secret, previous, guess))
                .or_default()
                .push(secret);
        }
        let later: u32 = groups
            .into_values()
            .map(|group| self.best(group, Some(guess), rounds - 1))
            .sum();
        later + u32::from(secrets.contains(&guess))
    }

    fn best(&mut self, secrets: Vec<u32>, previous: Option<u32>, rounds: u32) -> u32 {
        let key = (secrets, previous, rounds);
        if rounds > 0 && !self.known.contains_key(&key) {
            let best = self
                .range
                .clone()
                .map(|guess| self.wins(&key.0, previous, rounds, guess))
                .max();
            self.known.insert(key.clone(), best.unwrap());
        }
        self.known.get(&key).copied().unwrap_or(0)
    }
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn the_review_agrees_with_a_brute_force_search(
        tells_warmth in prop::bool::weighted(0.85),
        (lowest, size, rounds) in (0..4u32, 1..26u32, 1..=4u32),
        picks in prop::array::uniform5(0..1000u32),
    ) {
        let [secret, guesses @ ..] = picks.map(|pick| lowest + pick % size);
        let (game, highest) = (if tells_warmth { "five-rounds" } else { "ten-tries" }, lowest + size - 1);
        let options = format!("--game {game} --min {lowest} --max {highest} --rounds {rounds} --secret {secret}");
        let (_, review) = play_and_review(&options, &guesses.map(|guess| guess.to_string()).join(" "));

        let mut brute = BruteForce { range: lowest..=highest, tells_warmth, known: HashMap::new() };
        let (mut secrets, mut previous) = (Vec::from_iter(lowest..=highest), None);
        let length = guesses.iter().position(|&guess| guess == secret).map_or(4, |index| index + 1).min(rounds as usize);
        prop_assert_eq!(review.as_array().unwrap().len(), length);
        for ((step, guess), left) in review.as_array().unwrap().iter().zip(guesses).zip((1..=rounds).rev()) {
            let all = BTreeMap::from_iter((lowest..=highest).map(|other| (other, brute.wins(&secrets, previous, left, other))));
            let preference = |other: u32| (all[&other], other == guess, secrets.contains(&other));
            let best = all.keys().map(|&other| preference(other)).max().unwrap();
            prop_assert_eq!(json!([step["possible"], step["wins"], step["best_wins"]]), json!([secrets.len(), all[&guess], best.0]));
            prop_assert_eq!(preference(step["best_guess"].as_u64().unwrap() as u32), best);

            secrets.retain(|&other| other != guess && brute.clues(other, previous, guess) == brute.clues(secret, previous, guess));
            previous = Some(guess);
        }
    }
}
