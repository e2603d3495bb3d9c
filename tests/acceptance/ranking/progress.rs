//! Tests of `rank --before`, which compares a lesson with an earlier one.

use serde_json::Value;

use super::{guess_cells, players, seeded_worksheet, worksheet};
use crate::support::Sandbox;
use crate::support::book::Book;

/// These guesses at the secret 6 have one that a clue had ruled out.
const CARELESS: &str = "50 60 25 6";
/// These guesses at the secret 40, which is the first of the seed 8, have none.
const CAREFUL: &str = "50 25 43 40";

/// Writes a worksheet into the Moodle folder of each pupil, who is given as `Name_id`.
fn two_lessons(first: &[&str], second: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (lesson, seed, guesses, pupils) in [
        ("first", 7, CARELESS, first),
        ("second", 8, CAREFUL, second),
    ] {
        let bytes = seeded_worksheet(seed, "", "", &guess_cells(&[guesses]));
        for pupil in pupils {
            sandbox.write(
                &format!("{lesson}/{pupil}_assignsubmission_file/w.xlsx"),
                &bytes,
            );
        }
    }
    sandbox
}

#[test]
fn progress_compares_the_pupils_who_are_in_both_lessons_and_names_nobody() {
    let sandbox = two_lessons(
        &["Anna_1", "Ben_2", "Ben_3", "Gone_4"],
        &["Anna_11", "Ben_2", "Ben_13", "New_5"],
    );
    let headline = "Wasted guesses fell from 25% to 0%.";
    sandbox
        .run("rank second --before first --out all.xlsx")
        .succeeds()
        .prints(headline)
        .prints("3 of 4 pupils could be matched with the earlier lesson.")
        .prints("Skill before");

    let earlier = sandbox.json("rank first")[0]["skill"].clone();
    let ranking = sandbox.json("rank second --before first");
    let rows = ranking.as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(rows.map(|row| (row["player"].as_str().unwrap(), &row["skill_before"]))),
        [
            ("Anna", &earlier),
            ("Ben (13)", &earlier),
            ("Ben (2)", &earlier),
            ("New", &Value::Null)
        ]
    );

    let mut book = Book::open(&sandbox.path("all.xlsx"));
    assert_eq!(book.sheets[0].0, "Progress");
    assert_eq!(book.block("Progress", "B2"), [headline]);
    let everything = book.block("Progress", "A1:Z30").concat();
    assert!(
        everything.contains("3 of 4 pupils") && !everything.contains("Anna"),
        "{everything}"
    );
    assert_eq!(book.block("Progress", "D7:D8"), ["0.25", "0"]);
    assert_eq!(
        book.block("Progress", "I7:I8"),
        [earlier.to_string(), ranking[0]["skill"].to_string()]
    );
    assert_eq!(book.block("Progress", "N7:N8"), ["1"; 2]);
    assert_eq!(
        book.block("Ranking", "E5:E6"),
        ["Skill before".to_owned(), earlier.to_string()]
    );
    assert_eq!(book.block("Teacher", "B6:B7"), ["New", "Gone"]);
    for note in book.block("Teacher", "C6:C7") {
        assert!(note.starts_with("Not on Progress") && note.contains("first and last name"));
    }
}

#[test]
fn pupils_are_matched_by_names_that_agree_and_never_with_a_namesake() {
    let matched = |first: &[(&str, &str)], second: &[(&str, &str)]| {
        let sandbox = Sandbox::new();
        for (lesson, files) in [("first", first), ("second", second)] {
            for (file, typed) in files {
                sandbox.write(
                    &format!("{lesson}/{file}.xlsx"),
                    worksheet("", typed, &guess_cells(&[CARELESS])),
                );
            }
        }
        let ranking = sandbox.json("rank second --before first");
        ranking
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| !row["skill_before"].is_null())
            .count()
    };
    for (first, second, expected) in [
        (("fatima", "Fatima Khan"), ("fatima", "Fatima"), 1),
        (("fatima", "Fatima Khan"), ("fatima", ""), 1),
        (("a", "Chloé"), ("b", "Chloe"), 1),
        (("a", "Dee Oak"), ("b", "Oak, Dee"), 1),
        (("Dee Oak v1", "Dee Oak"), ("Dee Oak v2", "Dee Oak"), 1),
        (
            ("number_guess_worksheet (1) - Anna Adler", ""),
            ("Anna Adler", ""),
            1,
        ),
        (("Anna Weber", "Anna"), ("Anna Schulz", "Anna"), 0),
        (
            ("Al Bo_1_assignsubmission_file", ""),
            ("Al Bo Cy_2_assignsubmission_file", ""),
            0,
        ),
    ] {
        assert_eq!(matched(&[first], &[second]), expected, "{first:?}");
    }
    assert_eq!(
        matched(
            &[
                ("Al Bo - Lesson 1", ""),
                ("Cy - Lesson 1", ""),
                ("Di - Lesson 1", "Di")
            ],
            &[
                ("Al Bo - Stunde 2", ""),
                ("Cy - Stunde 2", "Cy"),
                ("Di - Stunde 2", "")
            ]
        ),
        3
    );
    assert_eq!(
        matched(
            &[("al/draft", ""), ("cy/work/maths", "")],
            &[("al/final", ""), ("cy/number_guess", "")]
        ),
        2
    );
    let bens = [
        ("Ben A - number_guess", "Ben"),
        ("Ben Z - number_guess", "Ben"),
    ];
    assert_eq!(matched(&bens, &bens), 2);
    assert_eq!(
        matched(
            &[("Cy Cole - number_guess", "Cy")],
            &[("Cy Cole - number_guess", "")]
        ),
        1
    );
    assert_eq!(matched(&[("anna", "")], &[("anna (1)", "")]), 1);
    assert_eq!(
        matched(
            &[("Participant_3_assignsubmission_file_w", "")],
            &[("Participant_12_assignsubmission_file_w", "")]
        ),
        0
    );
    assert_eq!(
        matched(
            &[("al_100_900_w", "Al"), ("smith_101_901_w", "")],
            &[("al_100_910_w", ""), ("smith_102_911_w", "")]
        ),
        1
    );
}

#[test]
fn files_that_name_nobody_are_not_matched() {
    let sandbox = Sandbox::new();
    for lesson in ["first", "second"] {
        sandbox.write(
            &format!("{lesson}/number_guess_worksheet.xlsx"),
            worksheet("", "", &guess_cells(&[CARELESS])),
        );
    }
    sandbox
        .run("rank second --before first --out all.xlsx")
        .succeeds()
        .prints("nothing to compare");
}

#[test]
fn an_earlier_lesson_that_is_missing_empty_or_different_is_refused_and_nothing_is_written() {
    let sandbox = two_lessons(&[], &["Anna_1"]);
    sandbox.write("empty/anna.xlsx", worksheet("", "", &[]));
    sandbox.write(
        "small/anna.xlsx",
        worksheet("--max 20", "", &guess_cells(&["1 1 1 1 1"])),
    );
    for (before, cause) in [
        ("first", "first: there is no file or folder of this name"),
        ("empty", "empty: the earlier lesson has no games"),
        (
            "small",
            "played Five Rounds (1 to 20, 5 rounds), and the later one Five Rounds",
        ),
    ] {
        let run = sandbox
            .run(&format!("rank second --before {before} --out all.xlsx"))
            .exits(1)
            .warns(cause);
        assert!(run.stdout.is_empty() && !sandbox.path("all.xlsx").exists());
    }
}

#[test]
fn a_file_of_the_earlier_lesson_is_never_replaced() {
    let sandbox = two_lessons(&["Anna_1"], &["Anna_1"]);
    sandbox
        .run("rank second --before first --force --out first/Anna_1_assignsubmission_file/w.xlsx")
        .exits(1)
        .warns("being ranked");
}

#[test]
fn ranking_both_lessons_together_suggests_the_option() {
    let sandbox = two_lessons(&["Anna_1", "Ben_2"], &["Anna_1", "Ben_2"]);
    sandbox
        .run("rank first second")
        .succeeds()
        .warns("--before");
    sandbox.run("rank second").succeeds().stays_quiet();
}

#[test]
fn namesakes_who_each_type_only_the_first_name_once_get_their_own_earlier_skill() {
    let sandbox = Sandbox::new();
    for (file, typed, guesses) in [
        ("first/ben_adler", "Ben", "50 25 12 6"),
        ("first/ben_koch", "Ben Koch", CARELESS),
        ("second/ben_adler", "Ben Adler", "6"),
        ("second/ben_koch", "Ben", CARELESS),
    ] {
        sandbox.write(
            &format!("{file}.xlsx"),
            worksheet("", typed, &guess_cells(&[guesses])),
        );
    }
    let (first, second) = (
        sandbox.json("rank first"),
        sandbox.json("rank second --before first"),
    );
    assert_eq!(players(&first), ["Ben", "Ben Koch"]);
    assert_eq!(players(&second), ["Ben Adler", "Ben"]);
    for row in 0..2 {
        assert_eq!(second[row]["skill_before"], first[row]["skill"]);
    }
}

#[test]
fn two_lessons_with_the_same_secrets_get_a_warning() {
    let sandbox = two_lessons(&["Anna_1"], &["Anna_1"]);
    let warning = "Both lessons have the same secrets";
    sandbox
        .run("rank first --before first")
        .succeeds()
        .prints(warning);
    assert!(
        !sandbox
            .run("rank second --before first")
            .stdout
            .contains(warning)
    );
    sandbox.win(1);
    sandbox.run("rank output --before output").prints(warning);
}

#[test]
fn the_teacher_sees_the_files_of_the_earlier_lesson_that_were_not_read() {
    let sandbox = two_lessons(&["Anna_1"], &["Anna_1", "Ben_2"]);
    sandbox.write("first/ben.pdf", "%PDF");
    sandbox
        .run("rank second --before first --out all.xlsx")
        .succeeds();
    let rows = Book::open(&sandbox.path("all.xlsx")).block("Teacher", "C6:D6");
    assert!(rows[0].contains("ask for an .xlsx") && rows[0].ends_with("ben.pdf"));
}
