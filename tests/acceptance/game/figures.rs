//! Tests that a player's skill and streaks are true after giving up, replays and merges.

use number_guess::{Game, Rules, Stats, Workbook};

use crate::support::book::{Book, edit, shift_time};
use crate::support::{Sandbox, WORKBOOK, played_game};

const COPY: &str = "output/number_guess (conflicted copy).xlsx";

#[test]
fn an_unfinished_game_scores_zero_unless_it_was_started_last() {
    let perfect = played_game(Rules::FIVE_ROUNDS, 50, [50]);
    let left = played_game(Rules::FIVE_ROUNDS, 99, [50]);
    let other = played_game(Rules::HOT_COLD, 1, [1]);
    let skills = |games: &[&Game]| Stats::of(games.iter().copied())[0].recent_skills.clone();
    assert_eq!(skills(&[&perfect, &left]), [1.0]);
    assert_eq!(skills(&[&left, &perfect]), [0.0, 1.0]);
    assert_eq!(skills(&[&perfect, &left, &left]), [1.0, 0.0]);
    assert_eq!(skills(&[&perfect, &left, &other]), [1.0, 0.0]);
}

#[test]
fn leaving_lost_games_never_raises_the_skill_and_stats_explains_the_figure() {
    let skill = |bad_game: &str| {
        let sandbox = Sandbox::new();
        for _ in 0..3 {
            sandbox.play("--secret 99", bad_game);
            sandbox.win(50);
        }
        let is_mentioned: bool = sandbox.run("stats").stdout.contains("given up");
        assert_eq!(is_mentioned, sandbox.json("stats")[0]["unfinished"] == 3);
        let mut book = Book::open(&sandbox.workbook());
        assert!(book.block("Stats", "B13")[0].starts_with("Skill is"));
        sandbox.json("stats")[0]["skill"].as_f64().unwrap()
    };
    assert_eq!(skill("50 60 70 80"), 0.5);
    assert!(skill("50 60 70 80 90") >= 0.5);
}

#[test]
fn replays_of_the_daily_game_change_nothing_whether_or_not_the_workbook_is_open() {
    for is_open in [false, true] {
        let sandbox = Sandbox::new();
        // This game has today's secret by chance, which must not make the first try a replay.
        sandbox.play("--min 7 --max 7", "7").succeeds();
        if is_open {
            sandbox.mark_workbook_open();
        }
        let first = sandbox.play("--daily --min 7 --max 7", "7").stays_quiet();
        assert!(!first.stdout.contains("replay"));
        let before = sandbox.json("stats");
        for options in ["", "--rounds 3", "--game ten-tries"] {
            sandbox
                .play(&format!("--daily --min 7 --max 7 {options}"), "7")
                .succeeds()
                .warns("practice")
                .prints("(replay)");
        }
        assert_eq!(sandbox.json("stats"), before);
        assert_eq!(before[0]["played"], 2);
        sandbox
            .play("--daily --min 8 --max 8", "8")
            .stays_quiet()
            .prints("Saved");
        sandbox
            .play("--secret 7 --min 7 --max 7", "7")
            .prints("Saved");
    }
}

#[test]
fn an_older_game_from_a_copy_takes_its_place_in_time() {
    let sandbox = Sandbox::new();
    sandbox.run("reset_game").succeeds();
    sandbox.write("other.xlsx", sandbox.read(WORKBOOK));
    sandbox
        .play("--secret 99 -w other.xlsx", "1 2 3 4 5")
        .succeeds();
    shift_time(&sandbox.path("other.xlsx"), 1, -1.0);
    sandbox.write(COPY, sandbox.read("other.xlsx"));
    for secret in 1..=3 {
        sandbox.win(secret);
    }

    sandbox.run("recover").warns("Brought back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "1 2 3 99");
    assert_eq!(sandbox.json("stats")[0]["current_streak"], 3);
    assert_eq!(sandbox.guesses_shown(), [3]);
    assert_eq!(sandbox.json("review")["game"], 3);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.block("Game", "C9"), ["3"]);
    assert_eq!(book.block("Stats", "H5"), ["3"]);
    assert_eq!(book.block("Stats", "H27:H30"), ["4", "1", "2", "3"]);
}

#[test]
fn games_keep_their_order_after_the_clock_has_gone_back() {
    let sandbox = Sandbox::new();
    sandbox.play("--secret 99", "1 2 3 4 5").succeeds();
    shift_time(&sandbox.workbook(), 1, 1.0 / 24.0);
    sandbox.win(1);
    sandbox.win(2);
    assert_eq!(sandbox.guesses_shown(), [2]);
    assert_eq!(sandbox.json("review")["game"], 3);
    assert_eq!(sandbox.json("stats")[0]["current_streak"], 2);
}

#[test]
fn open_corrects_the_statistics_after_a_row_was_deleted() {
    let sandbox = Sandbox::new();
    for secret in 1..=3 {
        sandbox.win(secret);
    }
    edit(&sandbox.workbook(), |book| drop(book.history().remove(2)));
    // The command `open` does this before it starts the spreadsheet program.
    let open = || Workbook::at(sandbox.workbook()).catch_up().unwrap();
    open();
    assert_eq!(Book::open(&sandbox.workbook()).block("Stats", "C5"), ["2"]);

    edit(&sandbox.workbook(), |book| book.set("Stats", "L2", "mine"));
    let before = sandbox.read(WORKBOOK);
    open();
    assert!(sandbox.read(WORKBOOK) == before);
}
