//! Tests of ranking a folder that holds other files besides workbooks.

use super::{PERFECT, class_folder, named_worksheet, players, standings};
use crate::support::Sandbox;

#[test]
fn other_files_are_listed_in_one_message_and_system_files_are_ignored() {
    let (sandbox, workbook) = (Sandbox::new(), named_worksheet(""));
    for file in [
        "anna.xlsx",
        "anna.backup.xlsx",
        "anna.backup-2.xlsx",
        "Ben M. Smith",
        "cem.ZIP",
    ] {
        sandbox.write(&format!("class/{file}"), &workbook);
    }
    for file in [
        ".DS_Store",
        "Thumbs.db",
        "~$anna.xlsx",
        "__MACOSX/a.xlsx",
        ".git/HEAD",
    ] {
        sandbox.write(&format!("class/{file}"), "litter");
    }
    assert_eq!(
        players(&standings(
            &sandbox.run("rank class --json").succeeds().stays_quiet()
        )),
        ["Ben M. Smith", "anna", "cem"]
    );

    let others = ["README", "dora.csv", "emil.numbers", "finn.waiting-1.xlsx"];
    for file in others {
        sandbox.write(&format!("class/{file}"), "Round,Guess");
    }
    let run = sandbox
        .run("rank class")
        .succeeds()
        .warns("note: 4 other files")
        .warns("saved as .xlsx");
    let listed = run
        .stderr
        .lines()
        .skip(1)
        .map(|line| &line["  class/".len()..]);
    assert_eq!(Vec::from_iter(listed), others);
    sandbox.run("rank class/dora.csv").exits(1).warns("CSV");
}

#[test]
fn an_icloud_placeholder_is_reported_as_not_downloaded() {
    let sandbox = class_folder(&[("anna.xlsx", &[PERFECT])]);
    sandbox.write("class/.ben.xlsx.icloud", "bplist00");
    sandbox
        .run("rank class")
        .exits(1)
        .warns("ben.xlsx")
        .warns("Download it first");
}
