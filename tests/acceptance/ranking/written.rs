//! The ranking as a workbook.

use super::{PERFECT, POOR_WIN, class, entries, signed, worksheet};
use crate::support::Sandbox;
use crate::support::book::{Book, coloured, xml, zipped};

#[test]
fn the_ranking_is_written_with_a_chart_and_overwrites_nothing_unasked() {
    let sandbox = class(&[("=1+1.xlsx", &[PERFECT]), ("ben.xlsx", &[POOR_WIN])]);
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
    assert!(!xml(&written, "xl/worksheets/sheet1.xml").contains("<f>"));
    assert!(xml(&written, "xl/charts/chart1.xml").contains("Ranking!$D$6:$D$7"));
}

#[test]
fn the_first_sheet_accounts_for_every_file() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", worksheet("", "", &entries(&["6", "fifty"])));
    sandbox.write("ben.xlsx", "");
    sandbox.write("cem.pdf", "%PDF");
    sandbox
        .run("rank . --out all.xlsx")
        .exits(1)
        .warns("Wrote all.xlsx");
    let mut book = Book::open(&sandbox.path("all.xlsx"));
    let mut block = |cells: &str| book.block("Ranking", cells).join("\n").replace('\\', "/");
    assert_eq!(
        block("I5:J6"),
        "File|Notes\n./anna.xlsx|Game 2: \"fifty\" in cell C25 is text, not a number."
    );
    assert_eq!(block("B8:B10"), "Not ranked\n./ben.xlsx\n./cem.pdf");
    assert_eq!(
        block("J9:J10"),
        "Not read: the workbook is damaged (it is an empty file).\nNot a workbook that can be ranked."
    );
}

#[test]
fn the_second_sheet_has_each_game_with_its_colours_and_skill() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "w.xlsx",
        worksheet("", "=1+1", &entries(&["50 25 70 6", "_", "50"])),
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
    assert_eq!(book.block("Games", "H6:L7"), ["50|25|70|6|", "50||||"]);
    assert_eq!(coloured(&path, "Games"), ["I6 red", "J6 blue", "K6 green"]);
    assert!(!xml(&path, "xl/worksheets/sheet2.xml").contains("<f>"));
}

#[test]
fn a_name_from_a_zip_stays_text_however_long_or_odd() {
    let (sandbox, unsigned) = (Sandbox::new(), signed(""));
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
