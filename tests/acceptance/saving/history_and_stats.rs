//! Tests of the sheets `History` and `Stats`, and of the `stats` command.

use calamine::DataType;
use serde_json::json;

use crate::support::book::{Book, coloured_cells, edit, parts, xml};
use crate::support::{Sandbox, WAITING};

#[test]
fn every_game_gets_a_row_with_its_guesses_in_colour() {
    let sandbox = Sandbox::with_history();
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.block("History", "A1:L1"),
        ["Game|Played|Rules|Lowest|Highest|Rounds|Secret|Outcome|Guesses|Help|Guess 1|Guess 2"]
    );
    assert_eq!(book.column("Game"), ["1", "2", "3"]);
    assert_eq!(
        book.block("History", "C2:Q4"),
        [
            "five-rounds|1|100|5|42|Won|3||50|25|42||||",
            "five-rounds|1|100|5|99|Lost|5||1|2|3|4|5||",
            "hot-cold|1|1000||700|Won|7||500|750|600|650|720|690|700",
        ]
    );
    assert_eq!(
        coloured_cells(&sandbox.workbook(), "History")[..3],
        ["L2 blue", "M2 green", "L3 red"]
    );
    let sheet = xml(&sandbox.workbook(), "xl/worksheets/sheet2.xml");
    assert!(sheet.contains("state=\"frozen\"") && !sheet.contains("autoFilter"));
}

#[test]
fn the_played_column_holds_a_date_value_in_local_time() {
    let sandbox = Sandbox::new();
    sandbox.win(1);
    let local = chrono::Local::now().naive_local().and_utc().timestamp() as f64;
    let days = Book::open(&sandbox.workbook()).history()[1][1]
        .get_datetime()
        .unwrap()
        .as_f64();
    assert!((days - 25_569.0 - local / 86_400.0).abs() < 0.01, "{days}");
}

/// This test is for Unix only, because Windows does not take its time zone from `TZ`.
#[cfg(unix)]
#[test]
fn the_played_column_follows_the_time_zone() {
    let sandbox = Sandbox::new();
    for zone in ["UTC0", "EAST-12"] {
        crate::support::run_with_input(sandbox.command("--secret 1").env("TZ", zone), "1")
            .succeeds();
    }
    let mut book = Book::open(&sandbox.workbook());
    let days = [1, 2].map(|row| book.history()[row][1].get_datetime().unwrap().as_f64());
    assert!((days[1] - days[0] - 0.5).abs() < 0.01, "{days:?}");
}

#[test]
fn statistics_count_outcomes_streaks_and_rounds_separately_for_custom_rules() {
    let sandbox = Sandbox::new();
    for guesses in ["1 2 42", "42", "1 2 3 4 5", "42", "1", "1 2 42"] {
        sandbox.play("--secret 42", guesses);
        sandbox.play("--max 50 --secret 42", "42");
    }
    let mut stats = sandbox.json("stats");
    assert!(stats[0]["skill"].take().is_f64());
    assert_eq!(
        stats,
        json!([
            {"game": "five-rounds", "played": 6, "won": 4, "lost": 1, "unfinished": 1,
             "current_streak": 1, "best_streak": 2, "wins_by_round": {"1": 2, "3": 2},
             "helped": 0, "average_guesses": 2.0, "skill": null},
            {"game": "five-rounds (1 to 50, 5 rounds)", "played": 6, "won": 6, "lost": 0, "unfinished": 0,
             "current_streak": 6, "best_streak": 6, "wins_by_round": {"1": 6},
             "helped": 0, "average_guesses": 1.0, "skill": null},
        ])
    );
    sandbox
        .run("stats")
        .succeeds()
        .prints("Win rate 67%")
        .prints("█ 2");

    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        book.block("Stats", "B5:I5"),
        [format!("Five Rounds|6|4|1|1|{}|1|2", 4.0 / 6.0)]
    );
    assert_eq!(
        book.block("Stats", "B27:C31"),
        ["1|2", "2|0", "3|2", "4|0", "5|0"]
    );
    let chart = xml(&sandbox.workbook(), "xl/charts/chart1.xml");
    assert!(chart.contains("<c:barChart>") && chart.contains("<c:numCache>"));
}

#[test]
fn the_outcome_is_derived_again_from_the_secret_and_the_guesses() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.set("History", "G2", 43.0);
        book.set("History", "H3", "Won");
    });
    sandbox.run("reset_game").succeeds();
    assert_eq!(
        Book::open(&sandbox.workbook()).column("Outcome"),
        ["Unfinished", "Lost", "Won"]
    );
}

#[test]
fn reset_clears_the_history_only_with_the_all_option() {
    let sandbox = Sandbox::with_history();
    let before = sandbox.json("stats");
    sandbox.run("reset_game").succeeds();
    assert_eq!(sandbox.json("stats"), before);
    sandbox.run("reset_game --all --yes").succeeds();
    assert_eq!(sandbox.json("stats"), json!([]));
}

#[test]
fn a_long_history_keeps_its_values_and_colours_when_written_to_a_new_file() {
    let sandbox = Sandbox::with_history();
    let colours = coloured_cells(&sandbox.workbook(), "History");
    edit(&sandbox.workbook(), |book| book.grow_history(1200));
    let before = Book::open(&sandbox.workbook()).history().clone();
    // A waiting file is always written from scratch, even if the owner has edited the workbook.
    sandbox.mark_workbook_open();
    sandbox.win(1);
    let whole = sandbox.path(WAITING);
    assert_eq!(Book::open(&whole).history()[..1201], before);
    assert_eq!(coloured_cells(&whole, "History")[..colours.len()], colours);
    assert!(xml(&whole, "xl/worksheets/sheet2.xml").contains("<dimension ref=\"A1:Q1202\"/>"));
}

#[test]
fn a_workbook_with_no_win_or_skill_to_plot_has_no_chart() {
    let sandbox = Sandbox::new();
    sandbox
        .play("--game ten-tries --secret 99", "1 2 3 4 5 6 7 8 9 10")
        .succeeds();
    assert!(
        !parts(&sandbox.workbook())
            .keys()
            .any(|name| name.contains("chart"))
    );
    assert_eq!(
        Book::open(&sandbox.workbook()).block("Stats", "B14"),
        ["Charts appear here once you have won a game."]
    );
}
