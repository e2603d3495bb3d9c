//! Unit tests for the coach's odds, explanations and verdicts.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::game::tests::played;
use crate::game::{Game, Outcome, Stats};

#[test]
fn a_second_guess_splits_the_possible_numbers_into_three_ranges() {
    let left = |secret: u32| {
        played(Rules::FIVE_ROUNDS, secret, &[50, 23])
            .turn()
            .possible()
    };
    assert_eq!([10, 30, 40].map(left), [1..=22, 24..=36, 37..=49]);
}

#[test]
fn an_explanation_gives_the_meaning_of_each_clue_that_narrowed_the_range() {
    let reason = |secret: u32, guesses: &[u32]| {
        played(Rules::FIVE_ROUNDS, secret, guesses)
            .turn()
            .explanation()
            .unwrap()
    };
    assert_eq!(
        reason(10, &[50, 23]),
        "The number is below 23, so 1 to 22 are left."
    );
    assert_eq!(
        reason(30, &[50, 23]),
        "The number is above 23 and nearer to 23 than to 50 (halfway is 36.5), so 24 to 36 are left."
    );
    assert_eq!(
        reason(1, &[2, 2]),
        "That tells nothing new, so only 1 is still left."
    );
}

#[test]
fn perfect_play_opens_with_50_and_wins_69_in_100() {
    let best = Coach::default().search(Rules::FIVE_ROUNDS).opening.unwrap();
    assert_eq!((best.guess, best.wins), (50, 69));
    assert_eq!(
        played(Rules::FIVE_ROUNDS, 9, &[1, 2, 3, 4, 5])
            .turn()
            .best_guess(),
        None
    );
}

#[test]
fn a_game_has_no_skill_if_it_is_unfinished_or_perfect_play_always_wins() {
    let skill = |rules: Rules, guesses: &[u32]| Review::of(&played(rules, 50, guesses)).skill();
    assert_eq!(skill(Rules::FIVE_ROUNDS, &[50]), Some(1.0));
    assert_eq!(skill(Rules::FIVE_ROUNDS, &[49]), None);
    assert_eq!(skill(Rules::TEN_TRIES, &[50]), None);
    assert_eq!(skill(Rules::HOT_COLD, &[50]), None);
}

#[test]
fn following_the_best_guess_has_full_skill_won_or_lost() {
    let rules = Rules::FIVE_ROUNDS
        .with_range(1, 30)
        .unwrap()
        .with_rounds(4)
        .unwrap();
    let follow = |secret: u32| {
        let mut game = played(rules, secret, &[]);
        while !game.is_over() {
            game.guess(game.turn().best_guess().unwrap()).unwrap();
        }
        game
    };
    let stats = &Stats::of(&Vec::from_iter(rules.range().map(follow)))[0];
    assert_eq!((stats.won, stats.skill), (25, Some(1.0)));
}

/// Generates random games. The guesses are near the secret, so that wins, repeats and good play all
/// occur.
fn games() -> impl Strategy<Value = Game> {
    let offsets = prop::collection::vec(-20..=20i32, 1..8);
    (
        prop::sample::select(Rules::STANDARD.to_vec()),
        1..40u32,
        1..7u32,
        any::<u64>(),
        offsets,
    )
        .prop_map(|(rules, highest, rounds, seed, offsets)| {
            let rules = rules.with_range(1, highest).unwrap();
            let limited = if rounds < 6 {
                rules.with_rounds(rounds).unwrap()
            } else {
                rules
            };
            let mut game = Game::with_seed(limited, seed);
            for (round, offset) in (1..).zip(offsets) {
                let _ = game.guess(
                    game.secret()
                        .saturating_add_signed(offset / round)
                        .clamp(1, highest),
                );
            }
            game
        })
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_verdict_contradicts_its_own_game(game in games()) {
        let review = Review::of(&game);
        prop_assert_eq!(review.verdict().is_some(), game.is_over());
        let verdict = review.verdict().unwrap_or_default();
        let says = |words: &[&str]| words.iter().any(|word| verdict.contains(word));
        let guesses = Vec::from_iter(game.rounds().map(|round| round.guess));
        let (last, earlier) = review.steps().split_last().unwrap();
        let is_won = game.outcome() == Outcome::Won;
        let wasted = review.steps().iter().filter(|step| step.is_wasted()).count();

        // A rating has already judged the result, so the verdict must not judge it again.
        let is_judged = game.rating().is_none();
        prop_assert_eq!(says(&[" win", "found it"]), is_judged && is_won);
        prop_assert_eq!(says(&["unlucky", "bad luck", "Not this time"]), is_judged && game.outcome() == Outcome::Lost);
        prop_assert_eq!(says(&["One guess was wasted", "were wasted"]), game.is_over() && wasted > 0);
        prop_assert!(!says(&["No guess was wasted"]) || wasted == 0);
        prop_assert_eq!(says(&["A lucky win"]), is_judged && is_won && last.possible().count() >= 5);
        let winning_round = format!("round {}", guesses.len());
        prop_assert!(!(is_won && says(&[&winning_round])));
        prop_assert!(!says(&["Perfect", "Well played", "well-earned"]) || wasted == 0);
        prop_assert!(!says(&["Perfect"]) || review.skill() == Some(1.0));
        prop_assert!(!says(&["again"]) || (1..guesses.len()).any(|index| guesses[..index].contains(&guesses[index])));
        for step in earlier.iter().chain([last]) {
            let start = format!("round {}, only ", step.round.number);
            let range = review.cells(step)[0].replace("only ", "");
            prop_assert_eq!(says(&[&start]), says(&[&format!("{start}{range} w")]));
            prop_assert!(step.possible().contains(&game.secret()));
            prop_assert!(!(step.is_wasted() && step.possible().contains(&step.round.guess)));
        }
    }
}
