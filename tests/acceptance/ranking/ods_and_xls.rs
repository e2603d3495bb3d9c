//! Tests of submissions that were saved as .ods or .xls.
//!
//! LibreOffice 7.4 saved the samples. `history` has one game won and one lost. `worksheet` was
//! exported with `--seed 7 --games 3`. Its game 1 is lost, game 2 has the entry `fifty`, and game 3
//! is won.

use number_guess::{ErrorKind, Rules, Workbook};
use serde_json::json;

use super::{guess_cells, players, run_with_memory_limit, sample, standings, worksheet};
use crate::support::book::zipped;
use crate::support::{Sandbox, played_game};

const FORMATS: [&str; 2] = ["ods", "xls"];

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"A\">{rows}</table:table></office:document-content>"
    );
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

/// Returns the .ods XML for a block of repeated cells that hold `inside`, or are empty for `None`.
fn repeated_cells(rows: u64, columns: u64, inside: Option<&str>) -> String {
    let kind = inside.map_or("", |_| "office:value-type=\"string\"");
    format!(
        "<table:table-row table:number-rows-repeated=\"{rows}\">\
         <table:table-cell table:number-columns-repeated=\"{columns}\" {kind}>{}</table:table-cell>\
         </table:table-row>",
        inside.unwrap_or_default()
    )
}

#[test]
fn a_worksheet_reads_the_same_in_every_format() {
    let sandbox = Sandbox::new();
    let games = guess_cells(&["1 2 3 4 5", "fifty", "50 60"]);
    sandbox.write("w.xlsx", worksheet("--games 3", "Zoë & <Co>", &games));
    for format in FORMATS {
        sandbox.write(
            &format!("w.{format}"),
            sample(&format!("worksheet.{format}")),
        );
        for command in ["show", "stats", "review 1"] {
            let json = |format: &str| sandbox.json(&format!("{command} -w w.{format}"));
            assert_eq!(json(format), json("xlsx"));
        }
        let mut ranking = sandbox.json(&format!("rank w.{format}"));
        ranking[0]["file"] = json!("w.xlsx");
        assert_eq!(ranking, sandbox.json("rank w.xlsx"));
        assert_eq!(players(&ranking), ["Zoë & <Co>"]);
    }
}

#[test]
fn a_history_in_ods_or_xls_keeps_its_games_and_their_dates() {
    let sandbox = Sandbox::new();
    let records = FORMATS.map(|format| {
        sandbox.write(format, sample(&format!("history.{format}")));
        let snapshot = Workbook::at(sandbox.path(format)).read().unwrap();
        assert_eq!(snapshot.table().unwrap().unwrap().secret(), 99);
        Vec::from_iter(snapshot.records().cloned())
    });
    assert_eq!(records[0], records[1]);
    assert_eq!(
        records[0][0].game,
        played_game(Rules::FIVE_ROUNDS, 42, [50, 25, 42])
    );
    assert_eq!(records[0][1].played.unwrap().date(), "2026-12-25");
}

#[test]
fn saving_to_an_ods_or_xls_is_refused_whatever_its_extension() {
    for sample_name in [
        "history.ods",
        "history.xls",
        "worksheet.ods",
        "worksheet.xls",
    ] {
        let (format, bytes) = (&sample_name[sample_name.len() - 4..], sample(sample_name));
        for name in [sample_name, "games.xlsx"] {
            let (sandbox, file) = (Sandbox::new(), format!("output/{name}"));
            sandbox.write(&file, &bytes);
            for command in ["play", "reset_game", "reset_game --all --yes"] {
                sandbox
                    .play(&format!("{command} -w {file}"), "1")
                    .exits(1)
                    .warns(&format!("({format})"));
            }
            sandbox.run(&format!("recover -w {file}"));
            let saved =
                Workbook::at(sandbox.path(&file)).save(&played_game(Rules::FIVE_ROUNDS, 1, [1]));
            assert_eq!(saved.unwrap_err().kind(), ErrorKind::Foreign);
            assert!(sandbox.read(&file) == bytes);
            assert_eq!(sandbox.files(), [name]);
        }
    }
}

#[test]
fn a_damaged_ods_or_xls_is_reported_and_the_rest_are_ranked() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.ods", sample("worksheet.ods"));
    sandbox.write("ben.ods", &sample("worksheet.ods")[..9_000]);
    sandbox.write("cem.xls", &sample("worksheet.xls")[..9_000]);
    let locked = zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:encryption-data/>"),
        ("content.xml", b"\xFF"),
    ]);
    sandbox.write("dora.ods", locked);
    let run = sandbox
        .run("rank . --json")
        .exits(1)
        .warns("dora.ods: the workbook is encrypted")
        .warns("ben.ods: ")
        .warns("cem.xls: ");
    assert_eq!(players(&standings(&run)), ["Zoë & <Co>"]);
    assert!(!run.stderr.contains("recover"));
}

#[test]
fn no_flipped_bit_in_an_xls_causes_a_panic() {
    let (sandbox, clean) = (Sandbox::new(), sample("history.xls"));
    let mut refused = 0;
    for position in (0..clean.len()).step_by(41) {
        let mut bytes = clean.clone();
        bytes[position] ^= 1 << (position % 8);
        sandbox.write("w.xls", bytes);
        if Workbook::at(sandbox.path("w.xls")).read().is_err() {
            refused += 1;
        }
    }
    assert!(refused > 0);
}

/// LibreOffice saved `repeated.xls`. It has three strings of other kinds, and then one string of
/// 60,000 bytes that 1,200 cells share.
#[test]
fn an_xls_whose_shared_strings_expand_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("anna.xls", sample("worksheet.xls"));
    sandbox.write("big.xls", sample("repeated.xls"));
    let run = run_with_memory_limit(&sandbox, "rank . --json")
        .exits(1)
        .warns("big.xls: the workbook is too large: the limit is 64 MiB");
    assert_eq!(players(&standings(&run)), ["Zoë & <Co>"]);
}

#[test]
fn an_ods_whose_repeated_cells_expand_past_the_limits_is_refused() {
    let long = format!("<text:p>{}</text:p>", "x".repeat(30_000));
    let spaces = "<text:p><text:s text:c=\"30000\"/></text:p>";
    let (x, cells) = (Some("x"), "the limit is 1,000,000 cells");
    let another_sheet = "</table:table><table:table table:name=\"B\">";
    for (rows, cause) in [
        (repeated_cells(1_048_576, 16_384, x), cells),
        (repeated_cells(u64::MAX, u64::MAX, x), cells),
        (
            repeated_cells(1, 5_000, x)
                + &repeated_cells(1_000_000, 1, None)
                + &repeated_cells(1, 1, x),
            cells,
        ),
        (
            repeated_cells(600, 1_000, x) + another_sheet + &repeated_cells(600, 1_000, x),
            cells,
        ),
        (
            repeated_cells(100_000, 1, Some(&long)),
            "the limit is 64 MiB",
        ),
        (
            repeated_cells(100_000, 1, Some(spaces)),
            "the limit is 64 MiB",
        ),
        // LibreOffice ends a sheet like this when its rows have a style. The empty cells must not
        // count towards the limit.
        (
            repeated_cells(2, 2, x) + &repeated_cells(1_048_574, 16_384, None),
            "some other spreadsheet",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("big.ods", ods(&rows));
        run_with_memory_limit(&sandbox, "rank .")
            .exits(1)
            .warns("big.ods")
            .warns(cause);
    }
}
