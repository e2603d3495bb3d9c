//! Tests of verdicts, explanations, skill and the daily game.

use number_guess::{Game, Review, Rules};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::book::{Book, parts};

fn review_of(options: &str, guesses: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.play(options, guesses);
    sandbox.run("review").succeeds().stdout
}

/// Plays a game, and returns the verdict on the sheet `Game`, without the skill that follows it.
fn verdict_on_the_sheet(options: &str, guesses: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.play(options, guesses).succeeds();
    let column = Book::open(&sandbox.workbook()).block("Game", "G1:G1020");
    let last = column.iter().rfind(|text| !text.is_empty()).unwrap();
    last.split(" Skill: ").next().unwrap().to_owned()
}

#[test]
fn each_kind_of_game_gets_its_verdict() {
    let cases = [
        (
            "--secret 42",
            "50 42",
            "A lucky win, as 42 was one of 49 possible numbers.",
        ),
        (
            "--game ten-tries --secret 60",
            "50 50 50 75 62 56 59 60",
            "2 guesses were wasted. In round 2, you guessed 50 again.",
        ),
        (
            "--secret 77",
            "25 90 10 60 80",
            "Not this time. One guess was wasted. In round 3, only 58 to 89 were left: Too Low had ruled out your guess of 10.",
        ),
        (
            "--secret 42",
            "50 25 37 43 42",
            "You found it. One guess was wasted. In round 3, only 38 to 49 were left: Colder had ruled out your guess of 37.",
        ),
        (
            "--secret 42",
            "50 50 60 70 42",
            "A lucky win, as 42 was one of 49 possible numbers. 3 guesses were wasted. In round 3, only 1 to 49 were left: Too High had ruled out your guess of 60.",
        ),
        (
            "--max 3 --rounds 1 --secret 3",
            "2",
            "Perfect play and bad luck, as no other guesses had a better chance.",
        ),
        (
            "--secret 42",
            "50 25 39 42",
            "A lucky win, as 42 was one of 10 possible numbers. In round 3, guessing 43 would have raised your chance from 50% to 75%.",
        ),
        (
            "--game hot-cold --max 8 --secret 7",
            "4 6 7",
            "A well-earned win.",
        ),
        ("--game ten-tries --secret 50", "50", "No guess was wasted."),
        ("--secret 48", "50 25 43 47 49", "Well played, and unlucky."),
        (
            "--game hot-cold --secret 3",
            "990 4 2 3",
            "You found it. In round 1, guessing 990 ruled out only 11 of 1000 numbers. The middle rules out half.",
        ),
    ];
    for (options, guesses, verdict) in cases {
        assert_eq!(verdict_on_the_sheet(options, guesses), verdict);
    }
}

#[test]
fn a_verdict_and_its_review_give_the_same_range() {
    let (options, guesses) = ("--game hot-cold --secret 640", "500 750 100 640");
    let verdict: String = verdict_on_the_sheet(options, guesses);
    assert!(
        verdict.contains("In round 3, only 626 to 749 were left"),
        "{verdict}"
    );
    assert!(review_of(options, guesses).contains("│ 3     │ 100   │ 626 to 749 "));
}

#[test]
fn the_statistics_mention_giving_up_only_if_that_has_lowered_the_skill() {
    let sandbox = Sandbox::new();
    sandbox.win(50);
    sandbox.play("--secret 42", "50").exits(1);
    assert!(!sandbox.run("stats").succeeds().stdout.contains("given up"));
    sandbox.win(50);
    sandbox
        .run("stats")
        .prints("A game that was given up has a skill of 0%.");
}

#[test]
fn an_unfinished_game_has_no_verdict_and_a_lost_game_is_not_called_a_certain_win() {
    assert!(review_of("--secret 42", "50 23").ends_with("so 37 to 49 are left.\n"));
    let (options, guesses) = ("--game hot-cold --secret 2", ["1"; 1000].join(" "));
    assert_eq!(
        verdict_on_the_sheet(options, &guesses),
        "Not this time. 999 guesses were wasted. In round 2, you guessed 1 again."
    );
    assert!(!review_of(options, &guesses).contains("certain"));
}

#[test]
fn the_review_of_ten_tries_shows_what_each_guess_ruled_out_instead_of_odds() {
    let review = review_of("--game ten-tries --secret 60", "50 50 60");
    assert!(
        review.contains("│ 2     │ 50    │ 51 to 100      │ 0 ") && !review.contains("Best guess"),
        "{review}"
    );
    assert!(review.contains("Round 2: The guess 50 was wasted, because it repeats round 1."));
}

#[test]
fn the_review_names_the_clue_that_ruled_out_a_wasted_guess() {
    let review = review_of("--secret 20", "50 25 12 18");
    let reason = "18 was wasted, because Colder in round 3 had ruled it out.";
    assert!(review.contains(reason), "{review}");
}

#[test]
fn explain_gives_a_reason_after_each_guess_and_the_review_gives_the_same() {
    let sandbox = Sandbox::new();
    let played = sandbox
        .play("--explain --rounds 3 --secret 42", "50 x 23 44")
        .succeeds()
        .stdout;
    let review = sandbox.run("review").succeeds().stdout;
    for reason in [
        "The number is below 50, so 1 to 49 are left.",
        "The number is no nearer to 23 than to 50 (halfway is 36.5), so 37 to 49 are left.",
        "The number is below 44, so 37 to 43 are left.",
    ] {
        assert_eq!(
            (
                played.matches(reason).count(),
                review.matches(reason).count()
            ),
            (1, 1),
            "{played}{review}"
        );
    }
    assert!(!played.contains("Best guess"));
    assert_eq!(
        played.matches("Colder").count(),
        2,
        "the clue and the table"
    );
    assert!(review.contains("Round 2: Too Low, Colder. The number is no nearer"));
}

#[test]
fn advice_is_not_repeated_after_an_invalid_entry() {
    let run = Sandbox::new()
        .pipe("--hints --max 1000", "x\n".repeat(1000))
        .exits(1);
    assert_eq!(run.stdout.matches("Still possible").count(), 1);
}

#[test]
fn skill_is_the_mean_over_the_last_twenty_finished_games_without_help() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 42", "50 25 37 43 42").succeeds();
    let first = 33.0 / 34.0 * (4.0 / 9.0);
    let is_near = |found: &serde_json::Value, expected: f64| {
        (found.as_f64().unwrap() - expected).abs() < 1e-12
    };
    assert!(is_near(&sandbox.json("review")["skill"], first));
    for help in ["--hints", "--explain"] {
        sandbox
            .play(&format!("{help} --secret 1"), "2 1")
            .succeeds();
    }
    sandbox.play("--secret 42 --hints", "1").exits(1);
    sandbox.win(50);
    sandbox
        .play("--game ten-tries --secret 42", "1 42")
        .succeeds();

    let stats = sandbox.json("stats");
    assert!(is_near(&stats[0]["skill"], (first + 1.0) / 2.0));
    assert_eq!(
        json!([
            stats[0]["helped"],
            stats[0]["average_guesses"],
            stats[1]["skill"]
        ]),
        json!([3, 2.5, null])
    );
    sandbox
        .run("stats")
        .succeeds()
        .prints("Skill 72% of perfect play, over 2 games: ▄█")
        .prints("Average guesses to win: 2.5.");

    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.column("Help"), ["", "Yes", "Yes", "Yes", "", ""]);
    let five_rounds = format!("Five Rounds|{}|2.5|3", stats[0]["skill"]);
    assert_eq!(
        book.block("Stats", "B9:E11"),
        [
            "Game|Skill|Average guesses to win|With help",
            &five_rounds,
            "Ten Tries|–|2|0"
        ]
    );
    let is_skill_chart = |bytes: &Vec<u8>| {
        String::from_utf8_lossy(bytes).contains(">Skill in recent games: Five Rounds<")
    };
    assert!(parts(&sandbox.workbook()).values().any(is_skill_chart));

    let mut workbook = number_guess::Workbook::at(sandbox.workbook());
    let perfect = crate::support::played_game(Rules::FIVE_ROUNDS, 50, [50]);
    for _ in 0..19 {
        workbook.save(&perfect).unwrap();
    }
    assert_eq!(sandbox.json("stats")[0]["skill"], 1.0);
}

#[test]
fn any_earlier_game_can_be_reviewed() {
    let sandbox = Sandbox::with_history();
    let second = sandbox.json("review 2");
    assert_eq!(
        json!([second["game"], second["rounds"][4]["guess"]]),
        json!([2, 5])
    );
    assert_eq!(
        json!([
            sandbox.json("review")["game"],
            sandbox.json("review")["skill"]
        ]),
        json!([3, null])
    );
    sandbox
        .run("review 9")
        .exits(1)
        .warns("no game 9. Its first is 1, and its last 3.");
}

#[test]
fn the_daily_game_is_seeded_by_the_date_and_its_share_line_hides_the_secret() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .play("--daily --max 1000000000 --rounds 3", "1 2 1")
        .succeeds();
    let line = run.stdout.lines().last().unwrap();
    let date = line.split(' ').nth(2).unwrap();
    assert_eq!(
        line,
        format!("Number Guess {date} five-rounds (1 to 1000000000, 3 rounds) X/3 ⬜🟥🟦")
    );
    let today = chrono::Local::now().date_naive();
    assert!([today, today.pred_opt().unwrap()].contains(&date.parse().unwrap()));

    sandbox.run("show").prints(&format!("┘\n{line}\n"));

    sandbox.play("--daily --rounds 1", "1").succeeds();
    let secret = sandbox.json("show")["secret"].clone();
    let seeded: String = format!("--seed {} --rounds 1", date.replace('-', ""));
    sandbox.play(&seeded, "1").succeeds();
    assert_eq!(sandbox.json("show")["secret"], secret);
    assert!(sandbox.run("show").stdout.ends_with("┘\n"));
    sandbox.run("--daily --seed 1").exits(2);
}

#[test]
fn todays_numbers_of_two_ranges_are_not_at_the_same_place_in_them() {
    let sandbox = Sandbox::new();
    // One seed would put all three secrets within a millionth of one place.
    let places: [f64; 3] = [1e9, 1e8, 1e7].map(|highest: f64| {
        sandbox.play(&format!("--daily --rounds 1 --max {highest}"), "1");
        sandbox.json("show")["secret"].as_f64().unwrap() / highest
    });
    assert!(places.iter().any(|place| (place - places[0]).abs() > 1e-6));
}

#[test]
fn a_daily_game_whose_secret_was_already_seen_is_marked_as_a_replay() {
    let sandbox = Sandbox::new();
    let is_replay = |options: &str| {
        let run = sandbox
            .play(&format!("--daily --rounds 1 {options}"), "1")
            .succeeds();
        run.stdout.ends_with(" (replay)\n")
    };
    sandbox
        .play("--max 1000000000 --rounds 1 --secret 1", "1")
        .succeeds();
    assert!(!is_replay("--max 1000000000"));
    assert!(is_replay("--max 1000000000"));
    assert!(is_replay("--max 1000000000 --game ten-tries"));
    assert!(!is_replay("--max 999999999"));
}

#[test]
fn an_ordinary_game_with_todays_secret_does_not_use_up_todays_number() {
    let sandbox = Sandbox::new();
    let seed = chrono::Local::now().format("%Y%m%d");
    sandbox.play(&format!("--seed {seed} --rounds 1"), "1");
    sandbox.play("--daily --rounds 1", "1").succeeds();
    assert_eq!(sandbox.json("stats")[0]["played"], 2);
}

#[test]
fn printed_averages_and_percentages_round_halves_up() {
    use number_guess::text::{one_decimal, percent};

    let sandbox = Sandbox::new();
    for guesses in ["1 2 3 9", "1 2 3 9", "1 2 3 9", "1 2 3 4 9"] {
        sandbox.play("--secret 9", guesses).succeeds();
    }
    sandbox.run("stats").prints("Average guesses to win: 4.3.");
    assert_eq!(
        [87.0 / 20.0, 4.24, 4.0].map(one_decimal),
        ["4.4", "4.2", "4.0"]
    );
    assert_eq!(percent(23.0 / 40.0), "58%");
}

#[test]
fn the_review_explains_why_a_correct_guess_had_less_than_a_full_chance() {
    let review = review_of("--secret 42", "50 25 42");
    assert!(review.contains("how likely you were to win, before you saw the answer."));
    assert_eq!(review.matches("one of 12 possible numbers").count(), 1);
}

/// Returns every way to finish `game` by the rule in `docs/strategy.md`: guess the middle of the
/// numbers that are still possible. An even count of numbers has two middles, and both are tried.
fn games_by_the_manuals_rule(game: Game) -> Vec<Game> {
    if game.is_over() {
        return vec![game];
    }
    let (lowest, highest) = game.turn().possible().into_inner();
    let mut games = Vec::new();
    for middle in (lowest + highest) / 2..=(lowest + highest).div_ceil(2) {
        let mut next = game.clone();
        next.enter(&middle.to_string()).unwrap();
        games.extend(games_by_the_manuals_rule(next));
    }
    games
}

/// The verdict must be exactly one of the sentences that find no fault, so a correction fails this
/// test however it is worded. The review must not call any of the guesses wasted either.
#[test]
fn the_manuals_own_rule_is_never_corrected() {
    for secret in 1..=100 {
        let start = Game::with_secret(Rules::FIVE_ROUNDS, secret).unwrap();
        for game in games_by_the_manuals_rule(start) {
            let review = Review::of(&game);
            let guesses = Vec::from_iter(game.rounds().map(|round| round.guess));
            assert!(
                !review.steps().iter().any(|step| step.is_wasted()),
                "secret {secret}, guesses {guesses:?}: a guess is called wasted"
            );

            let possible = review.steps().last().unwrap().possible().count();
            let lucky = format!("A lucky win, as {secret} was one of {possible} possible numbers.");
            let without_correction = [
                &lucky,
                "A well-earned win.",
                "Perfect play, and a win to show for it.",
                "Perfect play and bad luck, as no other guesses had a better chance.",
                "Well played, and unlucky.",
            ];
            let verdict = review.verdict().unwrap();
            assert!(
                without_correction.contains(&verdict.as_str()),
                "secret {secret}, guesses {guesses:?}: {verdict}"
            );
        }
    }
    // The review still shows the rule's small losses of chance.
    assert!(
        review_of("--secret 92", "50 75 88 94 92").contains("│ 66%         │ 68%         │ 77 ")
    );
}

#[test]
fn the_skill_chart_labels_games_with_their_history_numbers() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    sandbox.play("--game ten-tries --secret 1", "1").succeeds();
    sandbox.play("--hints --secret 1", "1").succeeds();
    sandbox.win(50);
    let numbers = |cells| Book::open(&sandbox.workbook()).block("Stats", cells);
    assert_eq!(numbers("H27:H29"), ["1", "4", ""]);

    let mut workbook = number_guess::Workbook::at(sandbox.workbook());
    let perfect = crate::support::played_game(Rules::FIVE_ROUNDS, 50, [50]);
    for _ in 5..=25 {
        workbook.save(&perfect).unwrap();
    }
    assert_eq!(
        numbers("H27:H46"),
        Vec::from_iter((6..=25).map(|game| game.to_string()))
    );
}
