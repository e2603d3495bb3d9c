//! Tests of how a ranking names each pupil, and how it notices two submissions from one pupil.

use std::collections::HashMap;

use serde_json::json;

use super::{named_worksheet, players, worksheet};
use crate::support::Sandbox;
use crate::support::book::{Book, zipped};

/// Ranks `files` both as a folder and as a zip, and asserts that the sorted names are `expected`.
///
/// Each file is a path, followed by `=Name` if the pupil typed a name into it. `=damaged` and
/// `=unplayed` make a damaged and an unplayed file instead. In `expected`, a `+` after a name means
/// that the pupil has the note "Handed in twice.", and a `=` that the note is about a name that
/// another row has too.
#[track_caller]
pub(super) fn assert_pupil_names(files: &[&str], expected: &[&str]) {
    let sandbox = Sandbox::new();
    let mut worksheets: HashMap<&str, Vec<u8>> = HashMap::from([
        ("damaged", b"PK".to_vec()),
        ("unplayed", worksheet("--games 1", "", &[])),
    ]);
    let files = Vec::from_iter(
        files
            .iter()
            .map(|file| file.split_once('=').unwrap_or((file, ""))),
    );
    for &(path, name) in &files {
        sandbox.write(
            &format!("class/{path}"),
            worksheets
                .entry(name)
                .or_insert_with(|| named_worksheet(name)),
        );
    }
    let members = files
        .iter()
        .map(|(path, name)| (*path, &worksheets[name][..]));
    sandbox.write("class.zip", zipped(&Vec::from_iter(members)));

    for path in ["class", "class.zip"] {
        let ranking = super::standings(&sandbox.run(&format!("rank {path} --json")));
        let mut players = Vec::from_iter(ranking.as_array().unwrap().iter().map(|standing| {
            let mark = match standing["notes"][0].as_str() {
                Some("Handed in twice.") => "+",
                Some(note) if note.contains("has this name too") => "=",
                _ => "",
            };
            standing["player"].as_str().unwrap().replace('\\', "/") + mark
        }));
        players.sort();
        assert_eq!(players, expected, "in {path}");
    }
}

#[test]
fn a_pupil_with_a_default_file_name_is_named_after_the_folder() {
    assert_pupil_names(
        &[
            "anna/Copy of number_guess.xlsx",
            "ben/number_guess 2.xlsx",
            "late/cem_number_guess.xlsx",
            "late/dora_number_guess.xlsx",
        ],
        &["anna", "ben", "late/cem", "late/dora"],
    );
    assert_pupil_names(
        &["a/output/number_guess.xlsx", "b/number_guess.xlsx"],
        &["a", "b"],
    );
    assert_pupil_names(
        &[
            "7b/anna/work/number_guess_worksheet (1).xlsx",
            "7b/ben/mine.xlsx",
            "7b/c/number_guess.xlsx=Cem",
        ],
        &["Cem", "anna", "ben"],
    );
}

#[test]
fn each_pupil_is_named_in_a_class_with_folders_and_loose_files() {
    assert_pupil_names(
        &[
            "anna.xlsx",
            "ben/homework.xlsx",
            "cem/homework (1).xlsx",
            "dora/output/number_guess.xlsx",
            "gita - number_guess_worksheet.xlsx",
            "1.xlsx=Finn",
        ],
        &["Finn", "anna", "ben", "cem", "dora", "gita"],
    );
}

#[test]
fn pupil_names_and_resubmissions_are_read_from_each_learning_platforms_paths() {
    let expected = ["Al Bo+", "Cy"];
    for files in [
        [
            "Al Bo_47_assignsubmission_file/Copy of number_guess_worksheet.xlsx",
            "Al Bo_47_assignsubmission_file/mine.xlsx",
            "Cy_48_assignsubmission_file_/number_guess_worksheet.xlsx",
        ],
        [
            "Al Bo_47_assignsubmission_file_a.xlsx",
            "Al Bo_47_assignsubmission_file_b.xlsx",
            "Cy_48_assignsubmission_file_a.xlsx",
        ],
        [
            "Submitted files/Al Bo/Guess/Version 1/a.xlsx",
            "Submitted files/Al Bo/Guess/Version 2/a.xlsx",
            "Submitted files/Cy/Guess/Version 1/b.xlsx",
        ],
        [
            "47-8150 - Al Bo - Mar 3, 2026 205 PM/a.xlsx",
            "47-8150 - Al Bo - Mar 4, 2026 915 AM/b.xlsx",
            "48-8150 - Cy - Mar 3, 2026 206 PM/c.xlsx",
        ],
        [
            "47-8150 - Al Bo - Mar 3, 2026 205 PM - a.xlsx",
            "47-8150 - Al Bo - Mar 4, 2026 915 AM - my work - final.xlsx",
            "48-8150 - Cy - Mar 3, 2026 206 PM - c.xlsx",
        ],
    ] {
        assert_pupil_names(&files, &expected);
    }
    assert_pupil_names(
        &[
            "boal_4711_8150_a.xlsx",
            "boal_LATE_4711_8151_a-1.xlsx",
            "cy_4712_8152_a.xlsx",
            "di_47_8153_a.xlsx",
        ],
        &["boal+", "cy", "di"],
    );
    assert_pupil_names(
        &[
            "Number_Guess_a_bo_attempt_2026-03-03-14-05-07_work.xlsx",
            "Number_Guess_a_bo_attempt_2026-03-04-09-15-00_my_work.xlsx",
            "Number_Guess_cy_attempt_2026-03-03-14-06-07_work.xlsx",
        ],
        &["a_bo+", "cy"],
    );
    assert_pupil_names(
        &[
            "anon_aB3xZ_8150_number_guess_worksheet.xlsx",
            "anon_Qr7tU_8151_mine.xlsx",
        ],
        &["anon_Qr7tU", "anon_aB3xZ"],
    );
    assert_pupil_names(
        &[
            "Submitted files/Al/Guess/Version 1/number_guess.xlsx",
            "Submitted files/Al/Sums/Version 1/sums.xlsx=damaged",
            "Submitted files/Cy/Guess/Version 1/number_guess.xlsx",
            "Submitted files/Cy/Sums/Version 1/sums.xlsx=damaged",
        ],
        &["Al", "Cy"],
    );
}

#[test]
fn a_platforms_full_name_comes_before_a_typed_name_and_its_id_identifies_the_pupil() {
    assert_pupil_names(
        &[
            "Ben Adler_1_assignsubmission_file/a.xlsx=Ben",
            "Benjamin Roth_2_assignsubmission_file/a.xlsx=Ben",
            "Cy_3_assignsubmission_file/a.xlsx=Cyrus",
            "Cy_3_assignsubmission_file/b.xlsx=Me",
            "Di_4_assignsubmission_file/a.xlsx",
            "Di_5_assignsubmission_file/a.xlsx",
        ],
        &["Ben Adler", "Benjamin Roth", "Cy+", "Di (4)", "Di (5)"],
    );
}

#[test]
fn anonymous_pupils_are_told_apart_by_the_platforms_number() {
    assert_pupil_names(
        &[
            "Participant_4711_assignsubmission_file/a.xlsx",
            "Participant_4712_assignsubmission_file/a.xlsx",
        ],
        &["Participant (4711)", "Participant (4712)"],
    );
}

#[test]
fn a_working_copy_in_teams_is_ranked_only_if_nothing_was_handed_in() {
    let files = [
        "Submitted files/Al/Guess/Version 1/a.xlsx",
        "Working files/Al/Guess/a.xlsx",
        "Working files/Cy/Guess/a.xlsx",
    ];
    assert_pupil_names(&files, &["Al", "Cy"]);

    let sandbox = Sandbox::new();
    for file in files {
        sandbox.write(&format!("class/{file}"), named_worksheet(""));
    }
    sandbox
        .run("rank class --out all.xlsx")
        .succeeds()
        .prints("The class won 2 of 2 games");
    assert_eq!(
        Book::open(&sandbox.path("all.xlsx")).block("Teacher", "B6:C8"),
        [
            "Cy|This is a working copy, which was not handed in.",
            "Al|Not ranked: it is a working copy, and they handed in a file.",
            "Al|"
        ]
    );
}

#[test]
fn a_blackboard_receipt_is_reported_only_if_it_is_all_that_a_pupil_has() {
    let sandbox = Sandbox::new();
    let attempt = |user: &str| format!("class/Guess_{user}_attempt_2026-03-03-14-05-07");
    sandbox.write(&(attempt("al") + "_work.xlsx"), named_worksheet(""));
    for user in ["al", "cy"] {
        sandbox.write(&(attempt(user) + ".txt"), "Receipt");
    }
    let run = sandbox.run("rank class").succeeds();
    assert!(!run.warns("Guess_cy_attempt").stderr.contains("Guess_al_"));
}

#[test]
fn our_file_name_is_dropped_from_the_end_of_a_pupils_name() {
    assert_pupil_names(
        &[
            "Anna Adler - number_guess_worksheet.xlsx",
            "Ben Adams - number_guess_worksheet.xlsx=Ben",
            "Ben Khan - Number_Guess_Worksheet.xlsx=Ben",
            "cem_play_without_macros.xlsx",
            "dora/Mum - number_guess_worksheet.xlsx",
            "emil_number_guess.xlsx",
            "emil_number_guess (1).xlsx",
        ],
        &["Anna Adler", "Ben Adams", "Ben Khan", "Mum", "cem", "emil+"],
    );
}

#[test]
fn a_class_zip_that_is_named_like_a_canvas_file_is_not_one_pupil() {
    let (played, unplayed) = (named_worksheet(""), worksheet("--games 1", "", &[]));
    let sandbox = Sandbox::new();
    let files = [
        ("anna.xlsx", &played[..]),
        ("ben.xlsx", &played),
        ("zoe.xlsx", &unplayed),
    ];
    sandbox.write("class/7c_2026_2027_maths.zip", zipped(&files));
    let ranking = sandbox.json("rank class/7c_2026_2027_maths.zip");
    assert_eq!(players(&ranking), ["anna", "ben", "zoe"]);
    assert_eq!(ranking[2]["notes"], json!(["No games played."]));

    let names = ["a", "b", "c", "d", "e", "f"].map(|name| format!("{name}.xlsx"));
    let files = names.each_ref().map(|name| (name.as_str(), &played[..]));
    sandbox.write("class/7c_2026_2027_maths.zip", zipped(&files));
    sandbox.write("class/late.xlsx", &played);
    assert_eq!(
        players(&sandbox.json("rank class")),
        ["a", "b", "c", "d", "e", "f", "late"]
    );
}

#[test]
fn a_pupils_zip_in_a_canvas_download_gives_the_pupils_name() {
    let (sandbox, played) = (Sandbox::new(), named_worksheet(""));
    sandbox.write(
        "class/boal_4711_8150_work.zip",
        zipped(&[("mine.xlsx", &played)]),
    );
    sandbox.write("class/cy_4712_8151_work.xlsx", &played);
    assert_eq!(players(&sandbox.json("rank class")), ["boal", "cy"]);
}

#[test]
fn a_submission_of_the_whole_download_folder_is_ranked_once() {
    for (folder, last) in [
        ("anna", ""),
        ("anna", "=unplayed"),
        ("anna_7_assignsubmission_file", ""),
    ] {
        let files = [
            format!("{folder}/number-guess-1.2.0/play_with_buttons.xlsm=unplayed"),
            format!("{folder}/number-guess-1.2.0/play_without_macros.xlsx=unplayed"),
            format!("{folder}/number-guess-1.2.0/output/number_guess.xlsx{last}"),
        ];
        let [a, b, c] = files.each_ref().map(String::as_str);
        assert_pupil_names(&[a, b, c], &["anna"]);
        assert_pupil_names(&[a, b, c, "ben.xlsx=unplayed"], &["anna", "ben"]);
    }
}

#[test]
fn pupils_with_the_same_file_name_are_named_after_their_folders() {
    assert_pupil_names(
        &["anna/homework.xlsx", "ben/Homework (1).xlsx"],
        &["anna", "ben"],
    );
    assert_pupil_names(
        &["a/homework.xlsx=Anna", "ben/homework.xlsx"],
        &["Anna", "ben"],
    );
}

#[test]
fn a_folder_shared_by_several_pupils_is_not_used_as_a_name() {
    assert_pupil_names(
        &["7b/anna/number_guess.xlsx", "7b/ben/number_guess.xlsx"],
        &["anna", "ben"],
    );
    assert_pupil_names(&["output/number_guess.xlsx"], &["number_guess"]);
    let names = [1, 2, 3, 4, 5].map(|copy| format!("number_guess ({copy})"));
    let files = names.each_ref().map(|name| format!("all/{name}.xlsx"));
    assert_pupil_names(
        &files.each_ref().map(String::as_str),
        &names.each_ref().map(String::as_str),
    );
}

#[test]
fn the_same_typed_name_alone_is_not_called_handing_in_twice() {
    assert_pupil_names(
        &["ben_adams.xlsx=Ben", "ben_khan.xlsx=Ben"],
        &["ben_adams", "ben_khan"],
    );
    assert_pupil_names(
        &["x/1.xlsx=Ben", "y/2.xlsx=BEN", "z.xlsx=Benno"],
        &["BEN (y/2.xlsx)=", "Ben (x/1.xlsx)=", "Benno"],
    );
    assert_pupil_names(
        &["a/1.xlsx=Zo\u{EB}", "b/2.xlsx=Zoe\u{308}"],
        &["Zoe\u{308} (b/2.xlsx)=", "Zo\u{EB} (a/1.xlsx)="],
    );
}

#[test]
fn different_pupils_with_similar_file_names_are_not_marked_as_handing_in_twice() {
    let downloads = ["w (1)", "w (2)", "w (3)", "w (4)", "w (5)"];
    let files = downloads.map(|name| format!("{name}.xlsx"));
    assert_pupil_names(&files.each_ref().map(String::as_str), &downloads);
    assert_pupil_names(&["pupil-1.xlsx", "pupil-2.xlsx"], &["pupil-1", "pupil-2"]);
    assert_pupil_names(
        &["homework.xlsx=Anna", "homework (1).xlsx=Ben"],
        &["Anna", "Ben"],
    );
}
