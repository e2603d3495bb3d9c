//! Tests that workbooks of every released format can still be opened. The samples in
//! `tests/formats/` were written by those releases, and must never be regenerated.

use std::fs;
use std::path::Path;

use crate::support::book::{Book, edit, parts};
use crate::support::{LOCK, Sandbox, WAITING, WORKBOOK, project_path};

const SPARE: &str = "output/.number_guess.xlsx.spare";

fn count_charts(path: &Path) -> usize {
    parts(path)
        .into_keys()
        .filter(|name| name.starts_with("xl/charts/chart"))
        .count()
}

fn with_samples(samples: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (sample, name) in samples {
        sandbox.write(name, fs::read(project_path(sample)).unwrap());
    }
    sandbox
}

fn format_1_with_waiting_games() -> Sandbox {
    with_samples(&[
        ("tests/formats/1-waiting/games.xlsx", WORKBOOK),
        ("tests/formats/1-waiting/games.waiting-1.xlsx", WAITING),
        ("tests/formats/1-waiting/lock.json", LOCK),
    ])
}

#[test]
fn a_format_1_workbook_is_read_completely_and_upgraded_in_place() {
    let sandbox = with_samples(&[("tests/formats/1.xlsx", WORKBOOK)]);
    assert_eq!(sandbox.guesses_shown(), [50, 25, 37, 43, 42]);
    let before = Book::open(&sandbox.workbook()).block("History", "A1:O7");
    sandbox.win(1).stays_quiet();

    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        (book.block("History", "A1:O7"), book.version),
        (before, Some(4))
    );
    assert_eq!(sandbox.secrets(WORKBOOK), "99 7 700 0 13 42 1");
    assert_eq!(
        book.column("Outcome"),
        ["Lost", "Won", "Won", "Won", "Unfinished", "Won", "Won"]
    );
    assert_eq!(book.column("Guesses")[5..], ["5", "1"]);
    assert_eq!(book.column("Help"), [""; 7]);

    // A waiting file is always written from scratch, so comparing with one shows that nothing of
    // the old layout is left on the redrawn sheets.
    let whole = with_samples(&[("tests/formats/1.xlsx", WORKBOOK)]);
    whole.mark_workbook_open();
    whole.win(1);
    let mut fresh = Book::open(&whole.path(WAITING));
    for sheet in ["Game", "Stats"] {
        assert_eq!(book.block(sheet, "B2:L99"), fresh.block(sheet, "B2:L99"));
    }
    assert_eq!(
        count_charts(&sandbox.workbook()),
        count_charts(&whole.path(WAITING))
    );
}

#[test]
fn format_1_waiting_games_are_merged_and_unedited_files_get_no_backup() {
    let sandbox = format_1_with_waiting_games();
    assert_eq!(sandbox.guesses_shown(), [500, 700]);
    sandbox.win(1).warns("Moved 2 waiting games");
    assert_eq!(sandbox.secrets(WORKBOOK), "42 60 700 1");
    assert_eq!(
        Book::open(&sandbox.workbook()).block("History", "H1:K1"),
        ["Outcome|Guesses|Help|Guess 1"]
    );
    assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
}

#[test]
fn a_format_1_waiting_file_that_stays_open_is_merged_only_once() {
    let sandbox = format_1_with_waiting_games();
    sandbox.write("output/.~lock.number_guess.waiting-1.xlsx#", "");
    sandbox.win(1);
    edit(&sandbox.workbook(), |book| drop(book.history().remove(2)));
    sandbox.win(2);
    assert_eq!(sandbox.secrets(WORKBOOK), "42 700 1 2");
}

#[test]
fn a_stale_save_in_format_1_loses_nothing() {
    let sandbox = with_samples(&[("tests/formats/1.xlsx", WORKBOOK)]);
    let stale = sandbox.read(WORKBOOK);
    sandbox.win(1);
    sandbox.write(WORKBOOK, stale);
    sandbox.win(2).warns("Put back 1 game");
    assert_eq!(sandbox.secrets(WORKBOOK), "99 7 700 0 13 42 1 2");
}

#[test]
fn a_format_2_workbook_and_its_waiting_file_are_read_completely() {
    let sandbox = with_samples(&[
        ("tests/formats/2.xlsx", WORKBOOK),
        ("tests/formats/2.waiting-1.xlsx", WAITING),
    ]);
    assert_eq!(sandbox.guesses_shown(), [50, 25, 37, 43, 42]);
    let before = Book::open(&sandbox.path(WAITING)).history().clone();
    sandbox.win(1).warns("Moved 1 waiting game");

    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.history()[..before.len()], before);
    assert_eq!(sandbox.secrets(WORKBOOK), "99 7 700 0 13 60 42 1");
    assert_eq!(book.column("Help"), ["", "", "", "", "", "Yes", "", ""]);
    assert_eq!(sandbox.files(), ["number_guess.xlsx"]);
}

#[test]
fn cells_drawn_by_format_2_are_not_mistaken_for_owner_edits() {
    let sandbox = with_samples(&[("tests/formats/2.xlsx", WORKBOOK)]);
    edit(&sandbox.workbook(), |_| {});
    sandbox
        .play("--game ten-tries --secret 3", "1 2 3")
        .succeeds()
        .stays_quiet();
}

/// Returns a sandbox with an edited workbook of format 2. It had games 1 to 60, each with its
/// number as its secret, and the owner deleted games 3 and 30. The owner also wrote on every sheet,
/// and added a fourth sheet with formulas.
fn edited_format_2() -> Sandbox {
    with_samples(&[
        ("tests/formats/2-edited/games.xlsx", WORKBOOK),
        ("tests/formats/2-edited/spare.xlsx", SPARE),
    ])
}

fn undeleted_secrets_up_to(last: u32) -> String {
    let secrets = (1..=last).filter(|secret| ![3, 30].contains(secret));
    Vec::from_iter(secrets.map(|secret| secret.to_string())).join(" ")
}

fn add_format_2_sample(sandbox: &Sandbox, sample: &str, name: &str) {
    sandbox.write(
        name,
        fs::read(project_path("tests/formats/2-edited").join(sample)).unwrap(),
    );
}

#[test]
fn upgrading_format_2_keeps_the_owners_cells_and_removes_the_old_layout() {
    let sandbox = edited_format_2();
    add_format_2_sample(
        &sandbox,
        "games.backup.xlsx",
        "output/number_guess.backup.xlsx",
    );
    let backup = sandbox.read("output/number_guess.backup.xlsx");
    let whole = edited_format_2();
    whole.mark_workbook_open();
    whole.win(61);
    let run = sandbox.win(61).warns("figures have moved").warns("Mine!A2");
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");

    let (mut book, mut fresh) = (
        Book::open(&sandbox.workbook()),
        Book::open(&whole.path(WAITING)),
    );
    for sheet in ["Game", "Stats"] {
        assert_eq!(book.block(sheet, "B2:J99"), fresh.block(sheet, "B2:J99"));
    }
    let notes = [("Game", "L9"), ("Stats", "K5:L5"), ("History", "P3")]
        .map(|(sheet, cells)| book.block(sheet, cells).concat());
    assert_eq!(notes, ["beat this", "my target|12", "my second"]);
    assert_eq!(
        count_charts(&sandbox.workbook()),
        count_charts(&whole.path(WAITING))
    );

    edit(&sandbox.workbook(), |_| {});
    sandbox.win(62).stays_quiet();
    assert!(sandbox.read("output/number_guess.backup.xlsx") == backup);
}

#[test]
fn untagged_format_2_games_are_merged_once_and_deleted_ones_stay_deleted() {
    let sandbox = edited_format_2();
    add_format_2_sample(&sandbox, "games.waiting-1.xlsx", WAITING);
    add_format_2_sample(
        &sandbox,
        "early.xlsx",
        "output/number_guess (conflicted copy).xlsx",
    );
    sandbox.write("output/.~lock.number_guess.waiting-1.xlsx#", "");
    sandbox
        .run("recover")
        .succeeds()
        .warns("Moved 60 waiting games");
    assert_eq!(sandbox.secrets(WORKBOOK), undeleted_secrets_up_to(120));

    edit(&sandbox.workbook(), |book| {
        book.history().retain(|row| row[6] != 62.0);
        book.set("History", "G2", 1000.0);
    });
    sandbox.run("reset_game").succeeds().stays_quiet();
    assert_eq!(
        sandbox.secrets(WORKBOOK),
        undeleted_secrets_up_to(120)
            .replace(" 62 ", " ")
            .replacen('1', "1000", 1)
    );
}

#[test]
fn untagged_format_2_games_are_not_duplicated_after_renumbering() {
    let sandbox = edited_format_2();
    add_format_2_sample(&sandbox, "games.waiting-1.xlsx", WAITING);
    edit(&sandbox.workbook(), |book| {
        crate::owner_edits::hidden_cells::delete_and_renumber(book, 2)
    });
    sandbox.win(100).warns("Moved 60 waiting games");
    assert_eq!(
        sandbox.secrets(WORKBOOK),
        undeleted_secrets_up_to(120).replacen(" 2 ", " ", 1) + " 100"
    );
}

#[test]
fn a_format_2_spare_restores_games_lost_to_a_stale_save() {
    let sandbox = edited_format_2();
    add_format_2_sample(&sandbox, "early.xlsx", WORKBOOK);
    sandbox.win(61).warns("Put back 54 games");
    // Game 3 is back because the older copy has it, and a merge never deletes a record.
    assert_eq!(
        sandbox.secrets(WORKBOOK),
        undeleted_secrets_up_to(61).replacen(" 4 ", " 3 4 ", 1)
    );
}

#[test]
fn recover_turns_the_hidden_former_file_of_format_2_into_a_backup() {
    let sandbox = edited_format_2();
    add_format_2_sample(&sandbox, "former.xlsx", "output/.number_guess.xlsx.former");
    sandbox
        .run("recover")
        .succeeds()
        .prints("backup-1.xlsx has 2 games");
    assert_eq!(
        sandbox.secrets("output/number_guess.backup-1.xlsx"),
        "901 902"
    );
}

#[test]
fn upgrading_format_2_keeps_owner_cells_that_repeat_the_programs_labels() {
    let sandbox = with_samples(&[("tests/formats/2.xlsx", WORKBOOK)]);
    let notes = [
        ("L5", "Best streak"),
        ("L8", "Best guess"),
        ("D60", "Correct!"),
    ];
    edit(&sandbox.workbook(), |book| {
        for (cell, note) in &notes {
            book.set("Game", cell, *note);
        }
    });
    assert!(!sandbox.guesses_shown().is_empty());
    sandbox.win(1).stays_quiet();
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(
        notes.map(|(cell, _)| book.block("Game", cell).concat()),
        notes.map(|(_, note)| note)
    );
}

#[test]
fn a_worksheet_that_format_2_handed_out_is_ranked() {
    let sandbox = with_samples(&[("tests/formats/2-worksheet.xlsx", "anna.xlsx")]);
    edit(&sandbox.path("anna.xlsx"), |book| {
        book.set("Play", "C17", 6.0)
    });
    let anna = &sandbox.json("rank anna.xlsx")[0];
    assert_eq!([&anna["played"], &anna["won"]], [1, 1]);
}

/// In this sample the owner deleted game 2 and inserted a row on `Game`. The backup is the version
/// that the owner last saved.
#[test]
fn a_format_3_workbook_and_the_files_beside_it_are_read_completely() {
    let sandbox = with_samples(&[
        ("tests/formats/3/games.xlsx", WORKBOOK),
        ("tests/formats/3/games.waiting-1.xlsx", WAITING),
        (
            "tests/formats/3/games.backup.xlsx",
            "output/number_guess.backup.xlsx",
        ),
        ("tests/formats/3/spare.xlsx", SPARE),
        (
            "tests/formats/3/untouched.xlsx",
            "output/number_guess (conflicted copy).xlsx",
        ),
    ]);
    assert_eq!(sandbox.guesses_shown(), [50, 25, 37, 43, 42]);
    edit(&sandbox.workbook(), |_| {});
    assert_eq!(
        sandbox.win(1).stderr,
        "note: Moved 1 waiting game into the workbook.\n"
    );
    assert_eq!(
        (sandbox.secrets(WORKBOOK), sandbox.files().len()),
        ("99 0 700 60 42 1".into(), 3)
    );
    let mut book = Book::open(&sandbox.workbook());
    let cells = [
        ("Game", "B4"),
        ("Game", "L5"),
        ("Game", "B10:C11"),
        ("History", "Q2"),
    ];
    assert_eq!(
        cells.map(|(sheet, cells)| book.block(sheet, cells).concat()),
        ["inserted", "Best streak", "1|1|", "my first"]
    );

    let untouched = with_samples(&[("tests/formats/3/untouched.xlsx", WORKBOOK)]);
    untouched.win(1).stays_quiet();
    assert_eq!(
        (untouched.secrets(WORKBOOK), untouched.files().len()),
        ("99 7 0 700 1".into(), 1)
    );
}

/// Release 2.0.0 wrote this folder. Game 1 was lost, and then the clock went back three hours. Game 2
/// was that day's number, won in round 3, and game 3 waits. On the laptop, the same day's number
/// was won later, with one guess.
#[test]
fn the_daily_game_and_the_clock_of_release_2_0_keep_their_marks() {
    let sandbox = with_samples(&[
        ("tests/formats/3-marks/games.xlsx", WORKBOOK),
        ("tests/formats/3-marks/games.waiting-1.xlsx", WAITING),
        ("tests/formats/3-marks/spare.xlsx", SPARE),
        ("tests/formats/3-marks/laptop.xlsx", "laptop.xlsx"),
    ]);
    assert_eq!(sandbox.json("stats")[0]["current_streak"], 2);
    sandbox.run("reset_game").warns("Moved 1 waiting game");
    assert_eq!(sandbox.json("stats")[0]["current_streak"], 2);
    sandbox
        .run("recover laptop.xlsx")
        .prints("Game 4 is not the first try");
    assert_eq!(sandbox.secrets(WORKBOOK), "99 3 7 3");
    let stats = &sandbox.json("stats")[0];
    assert_eq!(stats["wins_by_round"], serde_json::json!({"1": 1, "3": 1}));
}

/// Release 2.1.0 wrote this folder. Game 1 was lost, game 2 was that day's number, and the owner
/// deleted game 3 and added a total. The clock then went back before game 4, and game 5 waits.
/// `early.xlsx` is a copy from before the owner's edit. The laptop played the day's number later.
#[test]
fn a_format_4_workbook_keeps_its_marks_and_its_deleted_game() {
    let sandbox = with_samples(&[
        ("tests/formats/4/games.xlsx", WORKBOOK),
        ("tests/formats/4/games.waiting-1.xlsx", WAITING),
        ("tests/formats/4/spare.xlsx", SPARE),
        ("tests/formats/4/early.xlsx", "early.xlsx"),
        ("tests/formats/4/laptop.xlsx", "laptop.xlsx"),
    ]);
    sandbox.run("reset_game").warns("Moved 1 waiting game");
    assert_eq!(sandbox.json("stats")[0]["current_streak"], 3);
    let mut book = Book::open(&sandbox.workbook());
    assert_eq!(book.column("Game")[..5], ["1", "2", "4", "5", "Total"]);

    sandbox
        .run("recover early.xlsx")
        .prints("1 game that was deleted");
    sandbox.run("recover early.xlsx --deleted").succeeds();
    sandbox
        .run("recover laptop.xlsx")
        .prints("Game 7 is not the first try");
    assert_eq!(sandbox.json("stats")[0]["played"], 5);
}

#[test]
fn the_committed_sample_workbook_can_be_read() {
    assert_eq!(
        with_samples(&[("output/sample.xlsx", WORKBOOK)]).guesses_shown(),
        [50, 25, 37, 43, 42]
    );
}
