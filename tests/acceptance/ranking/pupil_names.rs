//! Tests of how a ranking names each pupil, and how it notices two submissions from one pupil.

use std::collections::HashMap;

use super::{named_worksheet, worksheet};
use crate::support::Sandbox;
use crate::support::book::zipped;

/// Ranks `files` both as a folder and as a zip, and asserts that the sorted names are `expected`.
///
/// Each file is a path, followed by `=Name` if the pupil typed a name into it. `=damaged` and
/// `=unplayed` make a damaged and an unplayed file instead. In `expected`, a `+` after a name means
/// that the pupil has the note "Handed in twice."
#[track_caller]
fn assert_pupil_names(files: &[&str], expected: &[&str]) {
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
            let mark = if standing["notes"][0] == "Handed in twice." {
                "+"
            } else {
                ""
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
        &["anna", "ben", "cem_number_guess", "dora_number_guess"],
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
        &["Cem", "anna", "mine"],
    );
}

#[test]
fn pupils_are_named_as_in_the_manuals_examples() {
    assert_pupil_names(
        &[
            "anna.xlsx",
            "ben/homework.xlsx",
            "cem/homework (1).xlsx",
            "dora/output/number_guess.xlsx",
            "1.xlsx=Finn",
            "2.xlsx=Finn",
        ],
        &[
            "Finn (1.xlsx)+",
            "Finn (2.xlsx)+",
            "anna",
            "ben",
            "cem",
            "dora",
        ],
    );
}

#[test]
fn pupil_names_and_resubmissions_are_read_from_each_learning_platforms_paths() {
    let expected = ["Al Bo (1)+", "Al Bo (2)+", "Cy"];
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
    ] {
        assert_pupil_names(&files, &expected);
    }
    assert_pupil_names(
        &[
            "boal_4711_8150_a.xlsx",
            "boal_LATE_4711_8151_a-1.xlsx",
            "cy_4712_8152_a.xlsx",
        ],
        &["boal (1)+", "boal (2)+", "cy"],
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
fn a_typed_name_is_displayed_but_the_learning_platforms_id_identifies_the_pupil() {
    assert_pupil_names(
        &[
            "Ben Adler_1_assignsubmission_file/a.xlsx=Ben",
            "Benjamin Roth_2_assignsubmission_file/a.xlsx=Ben",
            "Cy_3_assignsubmission_file/a.xlsx=Cyrus",
            "Cy_3_assignsubmission_file/b.xlsx=Me",
            "Di_4_assignsubmission_file/a.xlsx",
            "Di_5_assignsubmission_file/a.xlsx",
        ],
        &[
            "Ben (Benjamin Roth)",
            "Ben Adler",
            "Cyrus+",
            "Di (1)",
            "Di (2)",
            "Me+",
        ],
    );
}

#[test]
fn files_that_match_a_learning_platforms_pattern_by_chance_are_not_one_pupil() {
    let names = ["a", "b", "c", "d", "e"].map(|name| format!("maths_2026_0312_{name}"));
    let files = names.each_ref().map(|name| format!("{name}.xlsx"));
    assert_pupil_names(
        &files.each_ref().map(String::as_str),
        &names.each_ref().map(String::as_str),
    );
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
        &[
            "7b/anna/number_guess.xlsx",
            "7b/ben/number_guess.xlsx=damaged",
            "7b/anna/old.xlsx=damaged",
        ],
        &["anna"],
    );
    assert_pupil_names(&["output/number_guess.xlsx"], &["number_guess"]);
    assert_pupil_names(
        &[
            "all/number_guess_worksheet.xlsx",
            "all/number_guess_worksheet (1).xlsx",
        ],
        &["number_guess_worksheet", "number_guess_worksheet (1)"],
    );
}

#[test]
fn a_pupil_with_two_submissions_is_marked_on_both_rows() {
    assert_pupil_names(
        &["x/1.xlsx=Ben", "y/2.xlsx=BEN", "z.xlsx=Benno"],
        &["BEN (y/2.xlsx)+", "Ben (x/1.xlsx)+", "Benno"],
    );
    assert_pupil_names(&["anna.xlsx", "anna (1).xlsx"], &["anna (1)+", "anna+"]);
    assert_pupil_names(
        &["a.xlsx=Zo\u{EB}", "b.xlsx=Zoe\u{308}"],
        &["Zoe\u{308} (b.xlsx)+", "Zo\u{EB} (a.xlsx)+"],
    );
    assert_pupil_names(
        &[
            "anna/number_guess.xlsx",
            "anna/number_guess (1).xlsx",
            "ben/number_guess.xlsx",
        ],
        &[
            "anna (number_guess (1).xlsx)+",
            "anna (number_guess.xlsx)+",
            "ben",
        ],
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
