//! Tests of submissions inside zips, and of the limits on zips.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{named_worksheet, players, run_with_memory_limit, sample, standings};
use crate::support::Sandbox;
use crate::support::book::zipped;

// These are the offsets of fields in a file header of a zip's central directory.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const SIZE: usize = 24;

/// Overwrites one field in the central directory, for every file but the first.
fn with_patched_directory(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let directory = u32::from_le_bytes(zip[zip.len() - 6..][..4].try_into().unwrap()) as usize;
    let entries =
        Vec::from_iter((directory..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")));
    for entry in &entries[1..] {
        zip[entry + field..][..value.len()].copy_from_slice(value);
    }
    zip
}

#[test]
fn every_submission_in_a_folder_of_mixed_formats_is_ranked_or_reported() {
    let (sandbox, unsigned) = (Sandbox::new(), named_worksheet(""));
    for pupil in 1..=20 {
        sandbox.write(&format!("class/pupil-{pupil}.xlsx"), &unsigned);
    }
    sandbox.write("class/anna.ods", sample("history.ods"));
    sandbox.write("class/ben.xls", sample("history.xls"));
    sandbox.write("class/cem.csv", "Round,Guess");
    let own_zip = zipped(&[("output/number_guess.xlsx", &unsigned)]);
    sandbox.write(
        "class/late.zip",
        zipped(&[
            ("late/", b""),
            ("late/Zoë.xlsx", &unsigned),
            ("late/Zoë.backup.xlsx", &unsigned),
            ("late\\emil", &unsigned),
            ("late/finn.zip", &own_zip),
            ("../../gus.xlsm", &unsigned),
            ("__MACOSX/late/._Zoë.xlsx", b"litter"),
        ]),
    );
    let run = sandbox
        .run("rank class --json")
        .succeeds()
        .warns("1 other file")
        .warns("cem.csv");
    let ranking = standings(&run);
    let mut others = players(&ranking);
    assert_eq!(others.len(), 26);
    others.retain(|player| !player.starts_with("pupil-"));
    others.sort();
    assert_eq!(others, ["Zoë", "anna", "ben", "emil", "finn", "gus"]);
    let mut all = ranking.as_array().unwrap().iter();
    let finn = all.find(|standing| standing["player"] == "finn").unwrap();
    assert_eq!(
        finn["file"].as_str().unwrap().replace('\\', "/"),
        "class/late.zip/late/finn.zip/output/number_guess.xlsx"
    );
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.path("class").read_dir().unwrap().count(), 24);
}

/// Returns a zip whose file names are exactly these bytes, with no flag that gives their encoding.
fn with_raw_names(names: &[&[u8]], contents: &[u8]) -> Vec<u8> {
    let stand_ins = Vec::from_iter(
        ('A'..)
            .zip(names)
            .map(|(letter, name)| letter.to_string().repeat(name.len())),
    );
    let mut zip = zipped(&Vec::from_iter(
        stand_ins.iter().map(|name| (name.as_str(), contents)),
    ));
    for (stand_in, name) in stand_ins.iter().zip(names) {
        while let Some(at) = zip
            .windows(name.len())
            .position(|bytes| bytes == stand_in.as_bytes())
        {
            zip[at..][..name.len()].copy_from_slice(name);
        }
    }
    zip
}

#[test]
fn zip_names_in_any_encoding_are_ranked_and_uncertain_ones_get_a_note() {
    let (sandbox, unsigned) = (Sandbox::new(), named_worksheet(""));
    let unpack_first = json!(["For the right name, unpack the zip first."]);
    for (name, notes) in [
        // These names are in Shift-JIS, in Big5, and in Big5 that is also valid UTF-8.
        (&b"\x8E\x52\x94\x5C.xlsx"[..], &unpack_first),
        (b"\xB3\x5C\xA5\x5C/number_guess.xlsx", &unpack_first),
        (b"\xE4\xB8\xB3\x5C.xlsx", &json!([])),
        // These names are in code page 850, and in UTF-8 without the flag, as macOS writes it.
        (b"S\xC6o.xlsx", &unpack_first),
        ("São.xlsx".as_bytes(), &json!([])),
    ] {
        sandbox.write("class.zip", with_raw_names(&[name, b"1st.xlsx"], &unsigned));
        let ranking = sandbox.json("rank class.zip");
        assert_eq!(players(&ranking).len(), 2, "{name:?}");
        assert_eq!(
            [&ranking[0]["notes"], &ranking[1]["notes"]],
            [&json!([]), notes]
        );
    }
}

#[test]
fn other_files_in_a_zip_are_listed() {
    let (sandbox, unsigned) = (Sandbox::new(), named_worksheet(""));
    let document = zipped(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]);
    let zip = zipped(&[
        ("anna.xlsx", &unsigned),
        ("anna.waiting-1.xlsx", &unsigned),
        ("ben.pdf", b"%PDF"),
        ("empty.zip", &zipped(&[])),
        ("essay", &document),
    ]);
    sandbox.write("download", zip);
    let run = sandbox.run("rank download").succeeds().prints("anna");
    let listed = run
        .stderr
        .lines()
        .skip(1)
        .map(|line| &line["  download/".len()..]);
    assert_eq!(Vec::from_iter(listed), ["ben.pdf", "empty.zip", "essay"]);
}

#[test]
fn a_file_that_cannot_be_extracted_is_reported_and_the_rest_are_ranked() {
    let unsigned = named_worksheet("");
    let with = |name: &str, bytes: &[u8]| zipped(&[("anna.xlsx", &unsigned), (name, bytes)]);
    let sound = with("bert.xlsx", &unsigned);
    let mut twins = sound.clone();
    while let Some(at) = twins.windows(9).position(|name| name == b"bert.xlsx") {
        twins[at..at + 4].copy_from_slice(b"anna");
    }
    for (zip, cause) in [
        (
            with("bert.zip", &sound[..500]),
            "bert.zip: this zip is damaged or incomplete. Download it again",
        ),
        (
            with("bert.xlsx", &unsigned[..500]),
            "bert.xlsx: the workbook is damaged",
        ),
        (
            with_patched_directory(sound.clone(), CHECKSUM, &[0; 4]),
            "bert.xlsx: this file is damaged in its zip",
        ),
        (
            with_patched_directory(sound.clone(), SIZE, &[9, 0, 0, 0]),
            "bert.xlsx: this file is damaged in its zip",
        ),
        (
            with_patched_directory(sound.clone(), FLAGS, &[1]),
            "has a password. Ask for a copy without one.",
        ),
        (
            with_patched_directory(sound.clone(), METHOD, &[14]),
            "must be unpacked first",
        ),
        (twins, "files of the very same name"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("class.zip", zip);
        let run = sandbox.run("rank . --json").exits(1).warns(cause);
        assert_eq!(players(&standings(&run)), ["anna"]);
    }
}

#[test]
fn a_zip_past_a_limit_is_refused_and_the_rest_are_ranked() {
    let unsigned = named_worksheet("");
    let nested = |depth: usize| {
        let innermost = zipped(&[("ben.xlsx", &unsigned)]);
        (1..depth).fold(innermost, |zip, _| zipped(&[("in.zip", &zip)]))
    };
    let claiming = |files: usize, mebibytes: u32| {
        let names = Vec::from_iter((0..=files).map(|number| format!("{number}.xlsx")));
        let zip = zipped(&Vec::from_iter(
            names.iter().map(|name| (name.as_str(), &b"PK"[..])),
        ));
        with_patched_directory(zip, SIZE, &(mebibytes << 20).to_le_bytes())
    };
    let mut crowd = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for number in 0..=100_000 {
        crowd.start_file(number.to_string(), stored).unwrap();
    }
    crowd.write_all(b"last").unwrap();

    let sandbox = Sandbox::new();
    sandbox.write("anna.xlsx", &unsigned);
    for (zip, limit) in [
        (nested(5), "the limit is 4 zips"),
        (claiming(1, 101), "the limit is 100 MiB"),
        (claiming(11, 100), "the limit is 1 GiB"),
        (crowd.finish().unwrap().into_inner(), "the limit is 100,000"),
    ] {
        sandbox.write("big.zip", zip);
        let run = run_with_memory_limit(&sandbox, "rank . --json")
            .exits(1)
            .warns(limit);
        assert_eq!(players(&standings(&run)), ["anna"]);
    }
    sandbox.write("big.zip", nested(4));
    assert_eq!(players(&sandbox.json("rank .")), ["anna", "ben"]);
}
