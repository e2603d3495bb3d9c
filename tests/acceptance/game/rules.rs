//! Tests of the rules of the game, and of how an entry is parsed into a guess.

use number_guess::{Game, Hint, Outcome, Player, Reply, Rules, Status, Turn, play};
use proptest::prelude::*;

use crate::support::{Sandbox, played_game, seeded_config, tsv_rows};

/// Returns the guess that the library reads from `entry`, or the message that rejects it.
pub fn parse_entry(entry: &str, rules: Rules) -> Result<u32, String> {
    struct SingleEntryPlayer(Option<String>, String);
    impl Player for SingleEntryPlayer {
        fn ask(&mut self, _: &Turn) -> Reply {
            self.0.take().map_or(Reply::Quit, Reply::Text)
        }
        fn rejected(&mut self, message: &str) {
            self.1 = message.to_owned();
        }
    }
    let mut player = SingleEntryPlayer(Some(entry.to_owned()), String::new());
    let game = play(Game::with_seed(rules, 0), &mut player);
    game.rounds()
        .next()
        .map(|round| round.guess)
        .ok_or(player.1)
}

pub fn widest_rules() -> Rules {
    Rules::FIVE_ROUNDS.with_range(0, 1_000_000_000).unwrap()
}

/// These entries add to those in `guesses.tsv`. Their results assume [`widest_rules`].
pub const MORE_ENTRIES: [(&str, Result<u32, &str>); 26] = [
    ("\u{A0}42\u{3000}\t", Ok(42)),
    ("\u{200E}42\u{200B}", Ok(42)),
    ("＋４２．０", Ok(42)),
    ("٤٢", Ok(42)),
    ("๔๒", Ok(42)),
    ("৪২", Ok(42)),
    ("42.", Ok(42)),
    ("-0", Ok(0)),
    ("0.000", Ok(0)),
    ("00000000000000000000007", Ok(7)),
    ("1\u{202F}000", Ok(1000)),
    ("1’000", Ok(1000)),
    ("1,000.00", Ok(1000)),
    ("1.000,00", Ok(1000)),
    ("1000.000", Ok(1000)),
    ("1.000.000", Ok(1_000_000)),
    ("1.500", Err("could be 1.5 or 1500")),
    ("42.000", Err("could be 42 or 42000")),
    ("−5", Err("out of range")),
    ("4294967338", Err("out of range")),
    ("1,000 000", Err("not a whole number")),
    ("1,000,00", Err("not a whole number")),
    ("10,00,000", Err("not a whole number")),
    ("+-1", Err("not a whole number")),
    ("&H10", Err("not a whole number")),
    (".", Err("not a whole number")),
];

#[test]
fn entries_are_parsed_as_in_guesses_tsv() {
    let cases = tsv_rows(include_str!("../../cases/guesses.tsv"));
    assert_eq!(cases.len(), 23);
    for case in cases {
        let sandbox = Sandbox::new();
        let run = sandbox.pipe(
            &format!("--game {} --secret 7", case[1]),
            format!("{}\n7\n", case[0].trim_matches('|')),
        );
        match case[2].strip_prefix("refused: ") {
            Some(cause) => {
                run.succeeds().warns(cause).warns("from 1 to 100");
                assert_eq!(sandbox.guesses_shown(), [7], "{case:?}");
            }
            None => assert_eq!(
                sandbox.guesses_shown(),
                [case[2].parse().unwrap(), 7],
                "{case:?}"
            ),
        }
    }
}

#[test]
fn unicode_digits_signs_and_separators_are_parsed_or_rejected() {
    for (entry, expected) in MORE_ENTRIES {
        match (parse_entry(entry, widest_rules()), expected) {
            (Err(message), Err(cause)) => assert!(message.contains(cause), "{entry}: {message}"),
            (found, _) => assert_eq!(found, expected.map_err(String::from), "{entry}"),
        }
    }
}

#[test]
fn an_equal_distance_and_a_repeat_are_colder_and_invalid_entries_are_ignored() {
    let game = played_game(
        Rules::FIVE_ROUNDS,
        50,
        ["40", "x", "60", "60", "500", "", "59", "50"],
    );
    let hints: Vec<_> = game.rounds().map(|round| round.hint).collect();
    assert_eq!(
        hints,
        [
            None,
            Some(Hint::Colder),
            Some(Hint::Colder),
            Some(Hint::Warmer),
            None
        ]
    );
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn hot_cold_is_lost_after_a_thousand_rounds() {
    let game = played_game(Rules::HOT_COLD, 2, std::iter::repeat(1));
    assert_eq!((game.rounds().len(), game.outcome()), (1000, Outcome::Lost));
}

#[test]
fn a_seed_draws_the_same_secret_for_ever() {
    let draw = |rules| [0, 1, 42, u64::MAX].map(|seed| Game::with_seed(rules, seed).secret());
    assert_eq!(draw(Rules::FIVE_ROUNDS), [33, 82, 82, 34]);
    assert_eq!(
        draw(widest_rules()),
        [324_575_268, 811_612_159, 814_305_145, 339_065_123]
    );
    Sandbox::new()
        .play("--seed 42", "82")
        .succeeds()
        .prints("you won");
}

#[test]
fn secrets_are_spread_evenly_over_the_whole_range() {
    let mut counts = [0; 101];
    for seed in 0..100_000 {
        counts[Game::with_seed(Rules::FIVE_ROUNDS, seed).secret() as usize] += 1;
    }
    assert!(
        counts[0] == 0 && counts[1..].iter().all(|count| (860..1140).contains(count)),
        "{counts:?}"
    );
    assert_ne!(
        [(); 4].map(|()| Game::new(widest_rules())),
        [(); 4].map(|()| Game::new(widest_rules()))
    );
}

proptest! {
    #![proptest_config(seeded_config(500))]

    #[test]
    fn spaces_a_plus_sign_and_thousands_separators_do_not_change_a_number(
        number in prop_oneof![0..2000u32, 0..=1_000_000_000u32],
        mark in "[, ']?",
        lead in "[ \t\u{A0}]{0,2}\\+?",
        tail in "(\\.00?)?[ \t]{0,2}",
    ) {
        let digits: Vec<char> = number.to_string().chars().collect();
        let groups: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
        prop_assert_eq!(parse_entry(&format!("{lead}{}{tail}", groups.join(&mark)), widest_rules()), Ok(number));
    }

    #[test]
    fn any_text_is_a_guess_in_range_or_gets_a_message_with_the_range(entry in "[0-9.,+ -]{0,6}|\\PC{0,8}") {
        match parse_entry(&entry, Rules::FIVE_ROUNDS) {
            Ok(guess) => prop_assert!((1..=100).contains(&guess) && entry.chars().any(char::is_numeric)),
            Err(message) => prop_assert!(message.ends_with("from 1 to 100.")),
        }
    }

    #[test]
    fn clues_and_outcome_follow_from_the_secret_and_the_guesses(
        rules in prop::sample::select(vec![Rules::FIVE_ROUNDS, Rules::TEN_TRIES, Rules::HOT_COLD]),
        limit in 1..8usize,
        secret in 1..=12i32,
        guesses in prop::collection::vec(1..=12i32, 0..10),
    ) {
        let game = played_game(rules.with_rounds(limit as u32).unwrap(), secret as u32, &guesses);
        let found = guesses.iter().take(limit).position(|&guess| guess == secret);
        let (length, outcome) = match found {
            Some(index) => (index + 1, Outcome::Won),
            None if guesses.len() >= limit => (limit, Outcome::Lost),
            None => (guesses.len(), Outcome::Unfinished),
        };
        prop_assert_eq!((game.rounds().len(), game.outcome()), (length, outcome));
        for (index, round) in game.rounds().enumerate() {
            let miss = guesses[index] - secret;
            let status = match miss {
                ..0 => Status::TooLow,
                0 => Status::Correct,
                1.. => Status::TooHigh,
            };
            prop_assert_eq!(round.status, status);
            let is_warmer = if index > 0 && miss != 0 && rules != Rules::TEN_TRIES {
                Some(miss.abs() < (guesses[index - 1] - secret).abs())
            } else {
                None
            };
            prop_assert_eq!(round.hint.map(|hint| hint == Hint::Warmer), is_warmer);
        }
    }
}
