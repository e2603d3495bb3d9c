//! Tests that one pupil has one row, that files are joined only on evidence, and which file counts.

use serde_json::json;

use super::pupil_names::assert_pupil_names;
use super::{guess_cells, named_worksheet, players, seeded_worksheet, worksheet};
use crate::support::book::{Book, zipped};
use crate::support::{Sandbox, WAITING, WORKBOOK};

const LOST: &str = "1 2 3 4 5";

fn played(name: &str, games: &[&str]) -> Vec<u8> {
    worksheet("", name, &guess_cells(games))
}

#[test]
fn the_file_that_counts_has_the_class_secrets_then_most_games_then_is_the_latest() {
    let sandbox = Sandbox::new();
    let old_lesson = seeded_worksheet(99, "", "", &guess_cells(&[LOST; 5]));
    for (file, bytes) in [
        ("Al/Guess/Version 1/a.xlsx", played("", &[LOST; 3])),
        ("Al/Guess/Version 2/a.xlsx", played("", &[LOST; 2])),
        ("Bo/Guess/Version 1/a.xlsx", played("", &[LOST; 2])),
        ("Bo/Guess/Version 2/a.xlsx", old_lesson),
        ("Cy/Guess/Version 10/a.xlsx", played("", &["6", LOST])),
        ("Cy/Guess/Version 9/a.xlsx", played("", &[LOST; 2])),
    ] {
        sandbox.write(&format!("first/{file}"), bytes);
    }
    let run = sandbox.run("rank first --out all.xlsx").succeeds();
    run.prints("The class won 1 of 7 games");
    let rows = Book::open(&sandbox.path("all.xlsx")).block("Teacher", "B6:D11");
    let mut rows = Vec::from_iter(rows.iter().map(|row| row.replace('\\', "/")));
    rows.sort();
    assert_eq!(
        rows,
        [
            "Al|Handed in twice.|first/Al/Guess/Version 1/a.xlsx",
            "Al|Not ranked: they have a file with more finished games.|first/Al/Guess/Version 2/a.xlsx",
            "Bo|Handed in twice.|first/Bo/Guess/Version 1/a.xlsx",
            "Bo|Not ranked: they have a file with the class's secrets.|first/Bo/Guess/Version 2/a.xlsx",
            "Cy|Handed in twice.|first/Cy/Guess/Version 10/a.xlsx",
            "Cy|Not ranked: they have a later file with as many finished games.|first/Cy/Guess/Version 9/a.xlsx",
        ]
    );
}

#[test]
fn teams_is_recognised_under_any_top_folders() {
    assert_pupil_names(
        &[
            "7a - Abgaben/Al/Guess/Version 1/a.xlsx",
            "7a - Abgaben/Al/Guess/Version 2/a.xlsx",
            "7a - Entwürfe/Al/Guess/a.xlsx",
            "7a - Entwürfe/Cy/Guess/a.xlsx",
        ],
        &["Al+", "Cy"],
    );
}

#[test]
fn a_teachers_version_folder_and_namesakes_in_two_classes_lose_no_pupil() {
    assert_pupil_names(
        &[
            "Year 7/Guess/Version 1/anna.xlsx",
            "Year 7/Guess/Version 1/ben.xlsx",
        ],
        &["anna", "ben"],
    );
    assert_pupil_names(
        &[
            "7a/In/Al/Guess/Version 1/a.xlsx",
            "7a/Drafts/Al/Guess/a.xlsx",
            "7b/In/Al/Guess/Version 1/a.xlsx",
        ],
        &["Al (7a/In)", "Al (7b/In)"],
    );
    assert_pupil_names(&["Al/Guess/Version 1/a.xlsx", "Al/Guess/a.xlsx"], &["Al"]);
    assert_pupil_names(
        &[
            "maths_7_1203_a.xlsx",
            "maths_7_1204_b.xlsx",
            "maths_8_1205_c.xlsx",
        ],
        &["maths_7_1203_a", "maths_7_1204_b", "maths_8_1205_c"],
    );
}

#[test]
fn two_rows_that_may_be_one_pupil_have_that_pupils_name_and_a_note() {
    assert_pupil_names(
        &[
            "al/number_guess.xlsx",
            "bo/number_guess.xlsx",
            "cy/number_guess.xlsx",
            "cy/number_guess (1).xlsx",
        ],
        &[
            "al",
            "bo",
            "cy (number_guess (1).xlsx)=",
            "cy (number_guess.xlsx)=",
        ],
    );
    assert_pupil_names(
        &["Al_1_assignsubmission_file/a.xlsx", "Al.xlsx"],
        &["Al (1)=", "Al="],
    );
    assert_pupil_names(&["guess.xlsx", "guess (1).xlsx"], &["guess (1)=", "guess="]);
    assert_pupil_names(
        &[
            "fay.xlsx",
            "fay - Copy.xlsx",
            "Di - number_guess.xlsx",
            "x.xlsx",
        ],
        &["Di", "fay+", "x"],
    );
}

#[test]
fn files_without_a_platform_are_joined_only_on_evidence() {
    let rank = |files: &[(&str, Vec<u8>)]| {
        let sandbox = Sandbox::new();
        for (file, bytes) in files {
            sandbox.write(&format!("{file}.xlsx"), bytes);
        }
        let ranking = sandbox.json("rank .");
        let rows = ranking.as_array().unwrap().iter();
        let mut rows = Vec::from_iter(
            rows.map(|row| format!("{} {}", row["player"].as_str().unwrap(), row["played"])),
        );
        rows.sort();
        rows
    };
    let (begun, continued, other) = (
        played("", &["6", "50"]),
        played("", &["6", "50 40", LOST]),
        played("", &[LOST]),
    );
    let class = |more: &[(&'static str, Vec<u8>)]| {
        let others = ["x", "y", "z"].map(|name| (name, other.clone()));
        let mut rows = rank(&[more, &others].concat());
        rows.truncate(rows.len() - others.len());
        rows
    };
    assert_eq!(
        class(&[("anna", begun.clone()), ("anna (1)", continued.clone())]),
        ["anna 3"]
    );
    assert_eq!(
        class(&[("anna", other.clone()), ("anna (1)", continued.clone())]),
        ["anna (1) 3", "anna 1"]
    );
    assert_eq!(
        class(&[
            ("a", played("Al", &[LOST; 2])),
            ("a (1)", played("Al", &["6"]))
        ]),
        ["Al 2"]
    );
    assert_eq!(
        class(&[("a", played("Al", &["6"])), ("a (1)", played("Bo", &["6"]))]),
        ["Al 1", "Bo 1"]
    );
    let maths = [
        ("maths", played("Anna", &["6"])),
        ("maths (1)", other.clone()),
        ("maths (2)", played("", &[])),
    ];
    assert_eq!(class(&maths), ["Anna 1", "maths (1) 1", "maths (2) 0"]);
    assert_eq!(rank(&maths), ["Anna 1", "maths (1) 1", "maths (2) 0"]);

    // With our own file name, both kinds of evidence are needed.
    let ours = |first: Vec<u8>, second: Vec<u8>| {
        class(&[
            ("number_guess_worksheet", first),
            ("number_guess_worksheet (1)", second),
        ])
        .len()
    };
    assert_eq!(ours(begun, continued), 2);
    assert_eq!(ours(played("Al", &["6"]), played("Al", &[LOST])), 2);
    assert_eq!(ours(played("Al", &["6"]), played("Al", &["6", LOST])), 1);
}

#[test]
fn names_that_only_resemble_a_platforms_keep_a_row_each() {
    for date in ["2026_0312", "2026_1112"] {
        let names = [
            "7a_{}_Anna",
            "7a_{}_Ben",
            "7b_{}_Cem",
            "maths_{}_Di",
            "maths_{}_Ed",
        ]
        .map(|name| name.replace("{}", date));
        let files = names.each_ref().map(|name| format!("{name}.xlsx"));
        assert_pupil_names(
            &files.each_ref().map(String::as_str),
            &names.each_ref().map(String::as_str),
        );
    }
    assert_pupil_names(
        &[
            "2026-27 - 7a - March 2027/anna.xlsx",
            "2026-27 - 7a - March 2027/ben.xlsx",
            "2026-27 - 7b - March 2027/cem.xlsx",
            "2026-27 - 7b - March 2027/di.xlsx",
        ],
        &["anna", "ben", "cem", "di"],
    );

    let sandbox = Sandbox::new();
    for name in ["anna", "ben"] {
        sandbox.write(
            &format!("Kim_1_assignsubmission_file/{name}.xlsx"),
            named_worksheet(""),
        );
    }
    assert_eq!(
        players(&sandbox.json("rank Kim_1_assignsubmission_file")),
        ["anna", "ben"]
    );
}

#[test]
fn our_file_name_is_removed_anywhere_and_folders_name_a_class_that_has_them() {
    assert_pupil_names(
        &[
            "number_guess_worksheet_Uma.xlsx",
            "number_guess_worksheet - Omar.xlsx",
            "late/Anna - number_guess_worksheet.xlsx",
        ],
        &["Anna", "Omar", "Uma"],
    );
    assert_pupil_names(
        &[
            "al/final.xlsx",
            "bo/Book1.xlsx",
            "cy/number_guess_worksheet - Copy.xlsx",
            "di/a.xlsx",
            "di/b.xlsx",
        ],
        &["al", "bo", "cy", "di (a.xlsx)=", "di (b.xlsx)="],
    );
}

#[test]
fn a_typed_name_comes_before_a_login_and_is_otherwise_shown_only_to_the_teacher() {
    assert_pupil_names(
        &[
            "boal_4711_8150_a.xlsx=Al",
            "LATE_anon_aB3xZ_8151_a.xlsx=Cy",
            "Participant_7_assignsubmission_file/a.xlsx=Di",
        ],
        &["Al", "Cy", "Di"],
    );

    let sandbox = Sandbox::new();
    sandbox.write(
        "class/Al Bo_1_assignsubmission_file/a.xlsx",
        named_worksheet("Stinky"),
    );
    let run = sandbox.run("rank class --out all.xlsx").succeeds();
    assert!(!run.stdout.contains("Stinky"));
    let mut book = Book::open(&sandbox.path("all.xlsx"));
    for sheet in ["Class", "Ranking", "Games", "Teacher"] {
        assert_eq!(
            book.block(sheet, "A1:Z30").concat().contains("Stinky"),
            sheet == "Teacher"
        );
    }
}

#[test]
fn a_zip_with_a_workbook_and_its_waiting_file_gives_all_the_games() {
    let sandbox = Sandbox::with_waiting_games();
    let files = [WORKBOOK, WAITING].map(|name| (name, sandbox.read(name)));
    sandbox.write(
        "class/anna.zip",
        zipped(&files.each_ref().map(|(name, bytes)| (*name, &bytes[..]))),
    );
    let ranking = super::standings(&sandbox.run("rank class --json").succeeds().stays_quiet());
    assert_eq!(
        (players(&ranking), &ranking[0]["played"]),
        (vec!["anna"], &json!(3))
    );
}

#[test]
fn a_pupil_who_handed_in_only_excels_marker_is_listed_for_the_teacher() {
    let sandbox = Sandbox::new();
    sandbox.write("class/Al_1_assignsubmission_file/~$w.xlsx", "marker");
    sandbox.write("class/Bo_2_assignsubmission_file/~$w.xlsx", "marker");
    sandbox.write(
        "class/Bo_2_assignsubmission_file/mine.xlsx",
        named_worksheet(""),
    );
    sandbox.run("rank class --out all.xlsx").succeeds();
    assert_eq!(
        Book::open(&sandbox.path("all.xlsx")).block("Teacher", "B6:C8"),
        [
            "Al|Not ranked: if it is their work, ask for an .xlsx.",
            "Bo|",
            "|"
        ]
    );
}
