//! What each player is called, and who has handed in twice.

use std::collections::HashMap;

use super::signed;
use crate::support::Sandbox;
use crate::support::book::zipped;

/// Each file is a path, with `=Name` if a name is typed in it. A `+` after a player means that they
/// are marked as having handed in twice. A zip of the files must give the same as a folder.
#[track_caller]
fn are_called(files: &[&str], expected: &[&str]) {
    let sandbox = Sandbox::new();
    let mut worksheets: HashMap<&str, Vec<u8>> = HashMap::from([("damaged", b"PK".to_vec())]);
    let files = Vec::from_iter(
        files
            .iter()
            .map(|file| file.split_once('=').unwrap_or((file, ""))),
    );
    for &(path, name) in &files {
        sandbox.write(
            &format!("class/{path}"),
            worksheets.entry(name).or_insert_with(|| signed(name)),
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
fn a_file_name_of_ours_gives_way_to_the_folder() {
    let moodle = "Pupil One_4711_assignsubmission_file_";
    are_called(
        &[&format!("{moodle}/number_guess_worksheet.xlsx")],
        &[moodle],
    );
    are_called(
        &["a/output/number_guess.xlsx", "b/number_guess.xlsx"],
        &["a", "b"],
    );
    are_called(
        &[
            "7b/anna/work/number_guess_worksheet (1).xlsx",
            "7b/ben/mine.xlsx",
            "7b/c/number_guess.xlsx=Cem",
        ],
        &["Cem", "anna", "mine"],
    );
}

#[test]
fn file_names_that_clash_give_way_to_the_folder() {
    are_called(
        &["anna/homework.xlsx", "ben/Homework (1).xlsx"],
        &["anna", "ben"],
    );
    are_called(
        &["a/homework.xlsx=Anna", "ben/homework.xlsx"],
        &["Anna", "ben"],
    );
}

#[test]
fn a_folder_that_holds_the_work_of_others_names_nobody() {
    are_called(
        &[
            "7b/anna/number_guess.xlsx",
            "7b/ben/number_guess.xlsx=damaged",
            "7b/anna/old.xlsx=damaged",
        ],
        &["anna"],
    );
    are_called(&["output/number_guess.xlsx"], &["number_guess"]);
    are_called(
        &[
            "all/number_guess_worksheet.xlsx",
            "all/number_guess_worksheet (1).xlsx",
        ],
        &["number_guess_worksheet", "number_guess_worksheet (1)"],
    );
}

#[test]
fn whoever_hands_in_twice_is_marked_on_both_rows() {
    are_called(
        &["x/1.xlsx=Ben", "y/2.xlsx=BEN", "z.xlsx=Benno"],
        &["BEN (y/2.xlsx)+", "Ben (x/1.xlsx)+", "Benno"],
    );
    are_called(&["anna.xlsx", "anna (1).xlsx"], &["anna (1)+", "anna+"]);
    are_called(&["a_17.xlsx=Anna", "a_17-1.xlsx"], &["Anna+", "a_17-1+"]);
    are_called(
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
fn different_pupils_with_like_files_are_not_marked() {
    let downloads = ["w (1)", "w (2)", "w (3)", "w (4)", "w (5)"];
    let files = downloads.map(|name| format!("{name}.xlsx"));
    are_called(&files.each_ref().map(String::as_str), &downloads);
    are_called(&["pupil-1.xlsx", "pupil-2.xlsx"], &["pupil-1", "pupil-2"]);
    are_called(
        &["homework.xlsx=Anna", "homework (1).xlsx=Ben"],
        &["Anna", "Ben"],
    );
}
