//! Tests that giving up, help and knowing the secrets do not lift a pupil or the class.

use number_guess::{Game, Rules};

use super::{guess_cells, play_by, players, worksheet};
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

#[test]
fn without_a_skill_the_share_of_wins_decides_and_then_the_fewer_guesses() {
    let sandbox = Sandbox::new();
    let counting = Vec::from_iter((1..=38).map(|guess: u32| guess.to_string())).join(" ");
    let (halving, shorter) = ("500 250 125 62 31 46 38", "500 250 125 62 31 38");
    for (name, games) in [
        ("counts", &[counting.as_str(); 4][..]),
        ("halves", &[halving; 3]),
        ("leaves", &["500", shorter, shorter]),
    ] {
        for guesses in games {
            let options = format!("--game hot-cold --secret 38 -w {name}.xlsx");
            sandbox.play(&options, guesses).prints("Game over");
        }
    }
    let ranking = sandbox.json("rank . --game hot-cold");
    assert_eq!(players(&ranking), ["halves", "counts", "leaves"]);
}

#[test]
fn every_game_of_a_long_worksheet_counts() {
    let sandbox = Sandbox::new();
    let by_the_rule = |board: u64| {
        let secret = Game::with_seed(Rules::FIVE_ROUNDS, 7 + board).secret();
        Vec::from_iter(play_by(secret, true, || 0).iter().map(u32::to_string)).join(" ")
    };
    let played = Vec::from_iter((10..30).map(by_the_rule));
    for (name, first_ten) in [("gives up", "100"), ("skips", "_")] {
        let games = [first_ten; 10]
            .into_iter()
            .chain(played.iter().map(String::as_str));
        let cells = guess_cells(&Vec::from_iter(games));
        sandbox.write(&format!("{name}.xlsx"), worksheet("--games 30", "", &cells));
    }
    let ranking = sandbox.json("rank .");
    assert_eq!(players(&ranking), ["skips", "gives up"]);
    let [skips, gives_up] = [0, 1].map(|row| ranking[row]["skill"].as_f64().unwrap());
    assert!((gives_up - skips * 20.0 / 30.0).abs() < 1e-9);
}

#[test]
fn the_sheet_of_games_shows_a_skill_for_just_the_games_that_count() {
    let sandbox = Sandbox::new();
    for (options, guesses) in [
        ("", "50"),
        ("--hints", "50"),
        ("", "1"),
        ("--game ten-tries", "1"),
    ] {
        sandbox
            .play(&format!("--secret 50 {options}"), guesses)
            .prints("Game over");
    }
    sandbox.run("rank output --out all.xlsx").succeeds();
    let skills = Book::open(&sandbox.path("all.xlsx")).block("Games", "F6:F8");
    assert_eq!([&skills[0], &skills[2]], ["1", "0"]);
    assert!(skills[1].parse::<f64>().is_err());
    assert_eq!(sandbox.json("rank output")[0]["skill"], 0.5);
    assert_eq!(sandbox.json("stats")[0]["skill"], 0.5);
}
