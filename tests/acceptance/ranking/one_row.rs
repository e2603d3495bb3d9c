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
    for version in ["Versión 1/", "Wersja 1/", ""] {
        let files = [
            format!("Enviados/Al/Lección 1/{version}a.xlsx"),
            format!("Enviados/Bo/Lección 1/{version}a.xlsx=Robert"),
            "De trabajo/Al/Lección 1/a.xlsx".to_owned(),
            "De trabajo/Bo/Lección 1/a.xlsx=Robert".to_owned(),
            "De trabajo/Cy/Lección 1/a.xlsx".to_owned(),
        ];
        assert_pupil_names(&files.each_ref().map(String::as_str), &["Al", "Bo", "Cy"]);
    }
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
    assert_pupil_names(&["Al/Guess/Version 1/a.xlsx", "Al/Guess/a.xlsx"], &["Al+"]);
    assert_pupil_names(
        &[
            "7a/Guess/Lesson 1/a.xlsx=Al",
            "7a/Guess/Lesson 1/b.xlsx=Bo",
            "7b/Guess/Lesson 1/a.xlsx=Cy",
            "7b/Guess/Lesson 1/b.xlsx=Di",
        ],
        &["Al", "Bo", "Cy", "Di"],
    );
    assert_pupil_names(
        &[
            "maths_7_1203_a.xlsx",
            "maths_7_1204_b.xlsx",
            "maths_8_1205_c.xlsx",
        ],
        &["7_1203_a", "7_1204_b", "8_1205_c"],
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
        ["anna (anna (1).xlsx) 3", "anna (anna.xlsx) 1"]
    );
    let by_the_rule = |name: &str| played(name, &["50 25 12 6"]);
    for (first, second, rows) in [
        (
            ("a", played("Al Bo", &[LOST])),
            ("b", played("bo, al", &["6"])),
            1,
        ),
        (
            ("a", played("Al Bo", &["6"])),
            ("late/a", played("Al Bo", &["6"])),
            2,
        ),
        (
            ("a", played("Al", &["6"])),
            ("a (1)", played("Bo", &["6"])),
            2,
        ),
        (
            ("ben", played("Ben", &["6"])),
            ("ben (1)", played("Ben", &[LOST])),
            2,
        ),
        (
            ("ben", by_the_rule("Ben")),
            ("ben (1)", by_the_rule("Ben")),
            2,
        ),
        (("fay", other.clone()), ("fay - Copy", other.clone()), 1),
        (
            ("maths", by_the_rule("Anna")),
            ("maths (1)", by_the_rule("")),
            2,
        ),
        (
            ("Viktor", played("Viktor", &["50 25"])),
            ("Viktor final", by_the_rule("Viktor")),
            1,
        ),
        (("number_guess", begun), ("number_guess (1)", continued), 2),
    ] {
        let name = first.0;
        assert_eq!(class(&[first, second]).len(), rows, "{name}");
    }
}

#[test]
fn names_that_only_resemble_a_platforms_keep_a_row_each() {
    for date in ["2026_0312", "2026_1112"] {
        let files = ["7a_{}_Anna", "7a_{}_Ben", "maths_{}_Di", "maths_{}_Ed"]
            .map(|name| name.replace("{}", date) + ".xlsx");
        assert_pupil_names(
            &files.each_ref().map(String::as_str),
            &["7a_Anna", "7a_Ben", "maths_Di", "maths_Ed"],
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
            "number_guess_worksheet (1) - Pia Adler.xlsx",
        ],
        &["Anna", "Omar", "Pia Adler", "Uma"],
    );
    assert_pupil_names(
        &[
            "al/final.xlsx",
            "bo/Book1.xlsx",
            "cy/number_guess_worksheet - Copy.xlsx",
            "di/a.xlsx",
            "di/b.xlsx",
        ],
        &["al", "bo", "cy", "di/a", "di/b"],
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
    sandbox.write(
        "class/Cy Do_2_assignsubmission_file/a.xlsx",
        named_worksheet("cy"),
    );
    let run = sandbox.run("rank class --out all.xlsx").succeeds();
    assert!(!run.stdout.contains("Stinky"));
    let mut book = Book::open(&sandbox.path("all.xlsx"));
    assert_eq!(book.block("Teacher", "B7:C7"), ["Cy Do|"]);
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

#[test]
fn the_marker_of_each_spreadsheet_program_is_listed_if_its_workbook_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", named_worksheet(""));
    for marker in ["~$NAME", ".~lock.NAME#", ".~NAME"] {
        let [anna, dora] = ["anna.xlsx", "dora.xlsx"].map(|name| marker.replace("NAME", name));
        sandbox.write(&anna, "marker");
        sandbox.write(&dora, "marker");
        assert!(!sandbox.run("rank .").warns(&dora).stderr.contains("anna"));
    }
}
