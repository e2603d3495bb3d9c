//! Tests that giving up, help and knowing the secrets do not lift a pupil or the class.

use number_guess::{Game, Rules, Worksheet};

use super::{guess_cells, players, worksheet};
use crate::support::Sandbox;
use crate::support::book::Book;

#[test]
fn leaving_out_a_hopeless_last_guess_counts_as_losing_the_game() {
    let sandbox = Sandbox::new();
    // The secrets are 6, 40, 60, 23 and 86.
    for (name, hopeless) in [("stays", "50 1 2 3 4"), ("leaves", "50 1 2 3")] {
        let games = ["50 25 6", hopeless, hopeless, hopeless, "50 75 86"];
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", "", &guess_cells(&games)),
        );
    }
    let ranking = sandbox.json("rank .");
    let skill = |name: &str| {
        ranking[players(&ranking)
            .iter()
            .position(|&other| other == name)
            .unwrap()]["skill"]
            .as_f64()
    };
    assert!(skill("leaves") <= skill("stays"));
    let run = sandbox.run("rank .").prints("The class won 4 of 10 games");
    assert!(!run.stdout.contains("Few games"));
}

#[test]
fn absent_pupils_do_not_lower_the_number_of_games_that_is_needed() {
    let sandbox = Sandbox::new();
    let ten = ["1 2 3 4 5"; 10];
    for (name, games) in [
        ("anna", &ten[..]),
        ("ben", &ten),
        ("cy", &["50 25 6"]),
        ("d", &[]),
        ("e", &[]),
        ("f", &[]),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", "", &guess_cells(games)),
        );
    }
    assert_eq!(players(&sandbox.json("rank ."))[..3], ["anna", "ben", "cy"]);
}

#[test]
fn games_with_help_decide_nothing_about_the_order() {
    let sandbox = Sandbox::new();
    for game in 0..4 {
        let help = if game == 0 { "" } else { "--explain" };
        sandbox
            .play(&format!("--secret 50 {help} -w helped.xlsx"), "50")
            .succeeds();
        for name in ["anna", "ben"] {
            sandbox
                .play(&format!("--secret 50 -w {name}.xlsx"), "1 2 3 4 5")
                .succeeds();
        }
        sandbox
            .play(
                &format!("--game ten-tries --secret 50 {help} -w helped.xlsx"),
                "1 2 3 4 5 6 7 50",
            )
            .succeeds();
    }
    let ranking = sandbox.json("rank .");
    assert_eq!(players(&ranking), ["anna", "ben", "helped"]);
    assert_eq!(ranking[2]["notes"][0], "Few games: only 1 counts.");

    for _ in 0..2 {
        sandbox
            .play(
                "--game ten-tries --secret 50 -w ben.xlsx",
                "1 2 3 4 5 6 7 50",
            )
            .succeeds();
    }
    assert_eq!(
        players(&sandbox.json("rank . --game ten-tries")),
        ["ben", "helped", "anna"]
    );
}

#[test]
fn a_pupil_who_is_too_lucky_comes_last_without_an_accusation_and_is_not_on_class() {
    let sandbox = Sandbox::new();
    for (name, games) in [
        ("told", &["6", "40", "60", "23", "86"][..]),
        ("anna", &["1 2 3 4 5"; 5]),
        ("few", &["50 6"]),
    ] {
        sandbox.write(
            &format!("{name}.xlsx"),
            worksheet("", "", &guess_cells(games)),
        );
    }
    sandbox
        .run("rank . --out all.xlsx")
        .prints("The class won 1 of 6 games");
    let mut book = Book::open(&sandbox.path("all.xlsx"));
    assert_eq!(book.block("Ranking", "C6:C8"), ["anna", "few", "told"]);
    assert_eq!(
        book.block("Ranking", "H6:H8"),
        ["", "Not compared", "Not compared"]
    );
    assert!(!book.block("Ranking", "A1:Z9").concat().contains("lucky"));
}

/// Returns whether halving finds `secret` in five rounds, with or without `Warmer` and `Colder`.
fn halving_wins(secret: u32, uses_hints: bool) -> bool {
    let mut possible = Vec::from_iter(1..=100_u32);
    let mut previous: Option<u32> = None;
    for _ in 0..5 {
        let guess = (possible[0] + possible[possible.len() - 1]) / 2;
        let clues = |number: u32| {
            let is_warmer =
                previous.map(|previous| number.abs_diff(guess) < number.abs_diff(previous));
            (number.cmp(&guess), is_warmer.filter(|_| uses_hints))
        };
        if guess == secret {
            return true;
        }
        possible.retain(|&number| clues(number) == clues(secret));
        previous = Some(guess);
    }
    false
}

#[test]
fn a_worksheet_without_a_seed_always_shows_the_lesson() {
    let gain = |seed: u64, games: u64| {
        let secrets =
            (seed..seed + games).map(|seed| Game::with_seed(Rules::FIVE_ROUNDS, seed).secret());
        secrets
            .map(|secret| {
                i32::from(halving_wins(secret, true)) - i32::from(halving_wins(secret, false))
            })
            .sum::<i32>()
    };
    for (games, least) in [(3, 2), (10, 2), (25, 5)] {
        for _ in 0..60 {
            let seed = Worksheet::for_lesson(Rules::FIVE_ROUNDS, games)
                .unwrap()
                .seed();
            assert!(gain(seed, games.into()) >= least, "seed {seed}");
        }
    }
    assert!(Worksheet::for_lesson(Rules::TEN_TRIES, 10).is_ok());

    let sandbox = Sandbox::new();
    sandbox.run("worksheet one.xlsx --games 1").succeeds();
    let printed = sandbox.run("worksheet").succeeds().stdout;
    assert!(
        gain(
            printed.split_whitespace().last().unwrap().parse().unwrap(),
            10
        ) >= 2
    );
}
