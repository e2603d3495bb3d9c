//! Tests of how the other commands treat a worksheet that a pupil has filled in.

use std::fs;

use number_guess::{ErrorKind, Rules, Workbook};
use serde_json::json;

use super::{FILE, NAME_CELL, exported_worksheet, guess_cell, row};
use crate::support::book::edit;
use crate::support::{Sandbox, played_game, project_path};

/// Returns a sandbox with a worksheet whose secrets are 6, 40 and 60. Game 1 is lost, game 2 is not
/// started and game 3 is won. The formulas are not recalculated, one status is overwritten with a
/// false "Correct!", and the document properties are missing.
fn filled_worksheet(name: &str) -> Sandbox {
    let sandbox = exported_worksheet("--seed 7 --games 3");
    edit(&sandbox.path(FILE), |book| {
        book.version = None;
        book.set("Play", NAME_CELL, name);
        for round in 1..=5 {
            book.set("Play", &guess_cell(1, round), round as f64);
        }
        book.set("Play", &format!("D{}", row(1, 1)), "Correct!");
        book.set("Play", &guess_cell(3, 1), 50.0);
        book.set("Play", &guess_cell(3, 2), 60.0);
    });
    sandbox
}

#[test]
fn show_stats_and_review_replay_the_guesses_and_ignore_formula_results() {
    let sandbox = filled_worksheet("");
    let json = |command: &str| sandbox.json(&format!("{command} -w {FILE}"));
    let (table, stats) = (json("show"), &json("stats")[0]);
    assert_eq!([&table["secret"], &table["rounds"][1]["guess"]], [60, 60]);
    assert_eq!([&stats["played"], &stats["won"], &stats["lost"]], [2, 1, 1]);
    assert_eq!(json("review")["game"], 3);
    assert_eq!(json("review 1")["rounds"][4]["guess"], 5);
    sandbox
        .run(&format!("review 2 -w {FILE}"))
        .exits(1)
        .warns("no game 2");
}

#[test]
fn no_command_gives_away_the_secret_of_an_unfinished_board() {
    let sandbox = exported_worksheet("--seed 7 --games 1 --max 1000000");
    let secret = super::secrets(&sandbox)[0].to_string();
    edit(&sandbox.path(FILE), |book| {
        book.set("Play", &guess_cell(1, 1), 1.0)
    });
    for command in ["show", "show --json", "review", "review --json"] {
        let run = sandbox.run(&format!("{command} -w {FILE}")).succeeds();
        assert!(
            !run.stdout.contains(&secret) && !run.stdout.contains("Game over"),
            "{run:?}"
        );
    }
}

#[test]
fn an_empty_worksheet_has_no_games() {
    let sandbox = exported_worksheet("");
    assert_eq!(
        sandbox.json(&format!("show -w {FILE}"))["secret"],
        json!(null)
    );
    assert_eq!(sandbox.json(&format!("stats -w {FILE}")), json!([]));
}

#[test]
fn rank_uses_the_typed_name_or_the_file_name_and_distinguishes_equal_names() {
    let class = Sandbox::new();
    for (file, name) in [
        ("a/1", " Zoë\n"),
        ("a/2", "Ben"),
        ("b/3", "Ben"),
        ("b/4", " "),
    ] {
        class.write(&format!("{file}.xlsx"), filled_worksheet(name).read(FILE));
    }
    let ranking = class.json("rank a b");
    let players = ranking.as_array().unwrap().iter();
    let players = players.map(|one| one["player"].as_str().unwrap().replace('\\', "/"));
    assert_eq!(
        Vec::from_iter(players),
        ["4", "Ben (a/2.xlsx)", "Ben (b/3.xlsx)", "Zoë"]
    );
}

#[test]
fn a_worksheet_reads_the_same_with_a_renamed_sheet_and_inserted_rows_and_columns() {
    let sandbox = filled_worksheet("Anna");
    let before = sandbox.json("rank output");
    edit(&sandbox.path(FILE), |book| {
        book.sheet("Play").insert(row(1, 2), Vec::new());
        for cells in book.sheet("Play") {
            cells.insert(0, calamine::Data::Empty);
        }
        book.sheets[0].0 = "Mine".into();
    });
    assert_eq!(sandbox.json("rank output"), before);
}

#[test]
fn a_worksheet_reads_the_same_without_the_text_cells_of_the_secrets_sheet() {
    let sandbox = filled_worksheet("Anna");
    let before = sandbox.json("rank output");
    edit(&sandbox.path(FILE), |book| {
        for cell in book.sheet("Secrets")[1..].iter_mut().flatten() {
            if matches!(cell, calamine::Data::String(_)) {
                *cell = calamine::Data::Empty;
            }
        }
    });
    assert_eq!(sandbox.json("rank output"), before);
}

#[test]
fn an_out_of_range_secret_is_an_error_that_names_its_cell() {
    let sandbox = filled_worksheet("");
    edit(&sandbox.path(FILE), |book| book.set("Secrets", "E3", 500.0));
    sandbox
        .run(&format!("stats -w {FILE}"))
        .exits(1)
        .warns("Secrets!E3");
}

#[test]
fn a_copy_of_the_play_sheet_gets_a_note_only_if_it_has_other_guesses() {
    let sandbox = filled_worksheet("Anna");
    edit(&sandbox.path(FILE), |book| {
        let copy = book.sheet("Play").clone();
        book.sheets.push(("Play (2)".into(), copy));
    });
    assert_eq!(sandbox.json("rank output")[0]["notes"], json!([]));
    edit(&sandbox.path(FILE), |book| {
        book.set("Play (2)", &guess_cell(2, 1), 40.0)
    });
    let anna = &sandbox.json("rank output")[0];
    assert_eq!(anna["played"], 2);
    assert_eq!(
        anna["notes"],
        json!(["The guesses on the tab \"Play (2)\" count only if you copy them to Play."])
    );
}

#[test]
fn a_worksheet_without_its_secrets_sheet_is_an_error_that_says_so() {
    let sandbox = filled_worksheet("Anna");
    edit(&sandbox.path(FILE), |book| {
        book.sheets.retain(|(name, _)| name != "Secrets")
    });
    for command in ["rank", "stats -w"] {
        let run = sandbox.run(&format!("{command} {FILE}"));
        run.exits(1).warns("has lost its hidden sheet Secrets");
    }
}

#[test]
fn an_ordinary_workbook_may_have_sheets_called_secrets_and_play() {
    let sandbox = Sandbox::with_history();
    edit(&sandbox.workbook(), |book| {
        book.sheets
            .push(("Secrets".into(), vec![vec!["mine".into()]]));
        book.sheets
            .push(("Play".into(), vec![vec!["Game 1".into()]]));
    });
    assert_eq!(sandbox.json("review")["game"], 3);
}

#[test]
fn saving_to_a_worksheet_is_refused_and_creates_no_waiting_file() {
    let sandbox = filled_worksheet("Anna");
    let before = sandbox.read(FILE);
    for command in ["play", "reset_game", "reset_game --all --yes"] {
        sandbox
            .play(&format!("{command} -w {FILE}"), "1")
            .exits(1)
            .warns("is a worksheet");
    }
    sandbox.run(&format!("recover -w {FILE}")).succeeds();

    let save = || Workbook::at(sandbox.path(FILE)).save(&played_game(Rules::FIVE_ROUNDS, 1, [1]));
    assert_eq!(save().unwrap_err().kind(), ErrorKind::Playable);
    let marker = "output/~$number_guess_worksheet.xlsx";
    sandbox.write(marker, "open");
    assert_eq!(save().unwrap_err().kind(), ErrorKind::Playable);
    fs::remove_file(sandbox.path(marker)).unwrap();

    assert!(sandbox.read(FILE) == before);
    assert_eq!(sandbox.files(), ["number_guess_worksheet.xlsx"]);
}

#[test]
fn recover_does_not_turn_a_damaged_worksheet_into_a_history() {
    let sandbox = filled_worksheet("Anna");
    let mut bytes = sandbox.read(FILE);
    let theme = bytes.windows(10).position(|name| name == b"theme1.xml");
    bytes[theme.unwrap() + 200] ^= 0xFF;
    sandbox.write(FILE, &bytes);
    sandbox
        .run(&format!("show -w {FILE}"))
        .exits(1)
        .warns("damaged");
    sandbox.run(&format!("recover -w {FILE}")).exits(1);
    assert!(sandbox.read(FILE) == bytes);
}

#[test]
fn a_worksheet_forced_over_a_workbook_shows_none_of_its_games() {
    let sandbox = Sandbox::with_history();
    sandbox
        .run("worksheet output/number_guess.xlsx --force")
        .succeeds();
    assert_eq!(sandbox.json("stats"), json!([]));
}

#[test]
fn a_worksheet_that_release_2_0_0_handed_out_is_ranked() {
    let sandbox = Sandbox::new();
    let handed_out = fs::read(project_path("tests/formats/3-worksheet.xlsx")).unwrap();
    sandbox.write("w.xlsx", handed_out);
    edit(&sandbox.path("w.xlsx"), |book| {
        book.set("Play", NAME_CELL, "Anna");
        book.set("Play", &guess_cell(2, 1), 40.0);
    });
    let anna = &sandbox.json("rank w.xlsx")[0];
    assert_eq!(
        json!([anna["player"], anna["played"], anna["won"]]),
        json!(["Anna", 1, 1])
    );
}
