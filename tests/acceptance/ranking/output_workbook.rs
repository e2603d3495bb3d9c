//! Tests of the workbook that `rank --out` writes.

use super::{PERFECT, POOR_WIN, class_folder, guess_cells, named_worksheet, worksheet};
use crate::support::book::{Book, coloured_cells, xml, zipped};
use crate::support::{Sandbox, run_with_input};

#[test]
fn the_ranking_is_written_with_data_bars_and_overwrites_a_file_only_with_force() {
    let sandbox = class_folder(&[("=1+1.xlsx", &[PERFECT]), ("ben.xlsx", &[POOR_WIN])]);
    let ben = sandbox.read("class/ben.xlsx");
    sandbox.run("rank class --out class/all.xlsx").succeeds();
    sandbox
        .run("rank class --out class/all.xlsx")
        .exits(1)
        .warns("--force");
    sandbox
        .run("rank class --out class/all.xlsx --force")
        .succeeds();
    sandbox
        .run("rank class --out class/ben.xlsx --force")
        .exits(1)
        .warns("being ranked");
    sandbox.run("rank class --out all.csv").exits(2);
    assert!(sandbox.read("class/ben.xlsx") == ben);

    let written = sandbox.path("class/all.xlsx");
    assert_eq!(
        Book::open(&written).block("Ranking", "B5:F6"),
        ["Place|Player|Skill|Played|Won", "1|=1+1|1|1|1"]
    );
    let sheet = xml(&written, "xl/worksheets/sheet2.xml");
    assert!(!sheet.contains("<f>") && !sheet.contains("<drawing"));
    assert!(sheet.contains(r#"sqref="D6:D7"><cfRule type="dataBar""#));
}

#[test]
fn the_ranking_says_what_skill_is_only_if_it_shows_skill() {
    let sandbox = class_folder(&[("anna.xlsx", &[PERFECT])]);
    sandbox
        .play("--game ten-tries --secret 50 -w class/anna.xlsx", PERFECT)
        .succeeds();
    let rank = |options: &str| {
        sandbox
            .run(&format!("rank class --out all.xlsx --force {options}"))
            .succeeds();
        Book::open(&sandbox.path("all.xlsx")).block("Ranking", "B4:E5")
    };
    assert!(rank("")[0].starts_with("Skill is how close the guesses were"));
    assert_eq!(rank("--game ten-tries"), ["|||", "Place|Player|Played|Won"]);
}

#[test]
fn only_the_teachers_sheet_has_notes_and_it_accounts_for_every_file() {
    let sandbox = Sandbox::new();
    let unplayed = worksheet("", "", &[]);
    sandbox.write(
        "anna.xlsx",
        worksheet("", "", &guess_cells(&["6", "fifty"])),
    );
    sandbox.write("anna (1).xlsx", &unplayed);
    sandbox.write("ben.xlsx", "");
    sandbox.write("Cem_1_assignsubmission_file_a.pdf", "%PDF");
    sandbox.write("dora.xlsx", named_worksheet(""));
    sandbox
        .run("rank . --out all.xlsx")
        .exits(1)
        .warns("Wrote all.xlsx");
    let mut book = Book::open(&sandbox.path("all.xlsx"));
    assert_eq!(
        book.block("Teacher", "B5:D10")
            .join("\n")
            .replace('\\', "/"),
        "Player|Notes|File\n\
         anna|Game 2: \"fifty\" in cell C25 is text, not a number.|./anna.xlsx\n\
         |Not ranked: the workbook is damaged (it is an empty file). Download it again, or ask for a new copy.|./ben.xlsx\n\
         Cem|Not ranked: if it is their work, ask for an .xlsx.|./Cem_1_assignsubmission_file_a.pdf\n\
         anna|Not ranked: it is unplayed, and they have another.|./anna (1).xlsx\n\
         dora||./dora.xlsx"
    );
    let shown = book.block("Ranking", "A1:Z30").concat();
    assert!(!shown.contains("fifty") && !shown.contains(".xlsx"));

    let mut over_a_submission = sandbox.command("rank . --force --out");
    run_with_input(over_a_submission.arg("anna (1).xlsx"), "").warns("being ranked");
    assert!(sandbox.read("anna (1).xlsx") == unplayed);
}

#[test]
fn a_column_that_is_zero_for_everyone_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ben.xlsx", worksheet("", "", &guess_cells(&["1"])));
    let headings = || {
        sandbox.run("rank class --out all.xlsx --force").succeeds();
        Book::open(&sandbox.path("all.xlsx"))
            .block("Ranking", "B5:G5")
            .concat()
    };
    assert_eq!(headings(), "Place|Player|Played|||");
    sandbox
        .play("--hints --secret 50 -w class/anna.xlsx", PERFECT)
        .succeeds();
    assert_eq!(
        headings(),
        "Place|Player|Played|Won|Average guesses to win|With help"
    );
}

#[test]
#[ignore = "needs LibreOffice and poppler"]
fn the_printed_page_of_the_ranking_has_every_pupil_even_with_long_names() {
    let sandbox = Sandbox::new();
    let names = Vec::from_iter(
        ('A'..='Y').map(|letter| format!("Maximiliane von Hohenberg-Ott {letter}{letter}")),
    );
    for name in &names {
        sandbox.write(&format!("class/{name}.xlsx"), named_worksheet(name));
    }
    sandbox.run("rank class --out all.xlsx").succeeds();
    sandbox.convert_with_libreoffice("all.xlsx", "pdf");
    let second_page = ["-f", "2", "-l", "2", "converted/all.pdf", "-"];
    let text = run_with_input(sandbox.program("pdftotext").args(second_page), "")
        .succeeds()
        .stdout;
    for name in &names {
        assert_eq!(text.matches(name).count(), 1, "{name} in {text}");
    }
}

#[test]
fn the_sheet_of_games_has_each_game_with_its_colours_and_skill() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "w.xlsx",
        worksheet("", "=1+1", &guess_cells(&["50 25 70 6", "_", "50"])),
    );
    sandbox.run("rank w.xlsx --out all.xlsx").succeeds();
    let (path, skill) = (
        sandbox.path("all.xlsx"),
        &sandbox.json("review 1 -w w.xlsx")["skill"],
    );
    let mut book = Book::open(&path);
    assert_eq!(
        book.block("Games", "B5:E7"),
        [
            "Player|Game|Secret|Outcome",
            "=1+1|1|6|Won",
            "=1+1|3|60|Unfinished"
        ]
    );
    let written: f64 = book.block("Games", "F6")[0].parse().unwrap();
    assert!((written - skill.as_f64().unwrap()).abs() < 1e-12);
    assert_eq!(book.block("Games", "G6:K7"), ["50|25|70|6|", "50||||"]);
    assert_eq!(
        coloured_cells(&path, "Games"),
        ["H6 red", "I6 blue", "J6 green"]
    );
    assert!(!xml(&path, "xl/worksheets/sheet3.xml").contains("<f>"));
}

#[test]
fn a_very_long_or_formula_like_name_from_a_zip_is_written_as_plain_text() {
    let (sandbox, unsigned) = (Sandbox::new(), named_worksheet(""));
    let long = "x".repeat(40_000) + ".xlsx";
    sandbox.write(
        "c.zip",
        zipped(&[
            (&long, &unsigned),
            ("=A1\x1B[2J.xlsx", &unsigned),
            ("\x1B[2J.pdf", b""),
        ]),
    );
    let run = sandbox.run("rank c.zip --out all.xlsx").succeeds();
    assert!(!(run.stdout + &run.stderr).contains('\x1B'));
    assert_eq!(
        Book::open(&sandbox.path("all.xlsx")).block("Ranking", "C6"),
        ["=A1\u{FFFD}[2J"]
    );
}
