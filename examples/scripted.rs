//! Generates the three files that are committed in `output`: a sample workbook with one scripted
//! game, the macro workbook, and the worksheet.
//!
//! `cargo run --example scripted` replaces the files that are out of date, and `cargo test` fails
//! if any of them is.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use number_guess::{Game, MacroWorkbook, Overwrite, Reply, Rules, Turn, Worksheet, number_guess};
use tempfile::TempDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAMPLE: &str = "sample.xlsx";
const WITH_BUTTONS: &str = "play_with_buttons.xlsm";
const WITHOUT_MACROS: &str = "play_without_macros.xlsx";
/// The seed for the secrets that are stored in the worksheet. The macro workbook needs no seed,
/// because its macros draw random secrets.
const WORKSHEET_SEED: u64 = 1001;

fn main() -> Result<()> {
    let fresh = make_files()?;
    let outdated = outdated_files(&fresh)?;
    for name in &outdated {
        fs::copy(fresh.path().join(name), committed_path(name))?;
        writeln!(io::stdout(), "Wrote output/{name}")?;
    }
    if outdated.is_empty() {
        writeln!(io::stdout(), "The files in output are up to date.")?;
    }
    Ok(())
}

fn make_files() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    let rules = Rules::FIVE_ROUNDS;

    let mut entries = ["50", "twenty-five", "25", "", "37", "43", "42"].into_iter();
    let mut player = |_: &Turn| {
        entries
            .next()
            .map_or(Reply::Quit, |entry| Reply::Text(entry.to_owned()))
    };
    number_guess(Game::with_secret(rules, 42)?, &mut player, path(SAMPLE))?;
    MacroWorkbook::new(rules).write(path(WITH_BUTTONS), Overwrite::Never)?;
    Worksheet::new(rules, 10, WORKSHEET_SEED)?.write(path(WITHOUT_MACROS), Overwrite::Never)?;
    Ok(folder)
}

fn committed_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("output")
        .join(name)
}

/// Returns the names of the committed files that differ from freshly generated ones.
///
/// Timestamps and random IDs are ignored. To find those, the files are generated again a second
/// later, and any token that differs between the two fresh versions is skipped.
fn outdated_files(fresh: &TempDir) -> Result<Vec<&'static str>> {
    thread::sleep(Duration::from_secs(1));
    let later = make_files()?;
    let mut outdated: Vec<&str> = Vec::new();
    for name in [SAMPLE, WITH_BUTTONS, WITHOUT_MACROS] {
        let first = tokens(&fresh.path().join(name))?;
        let second = tokens(&later.path().join(name))?;
        let old = tokens(&committed_path(name)).unwrap_or_default();
        let mut side_by_side = first.iter().zip(&second).zip(&old);
        if old.len() != first.len()
            || side_by_side.any(|((first, second), old)| first == second && first != old)
        {
            outdated.push(name);
        }
    }
    Ok(outdated)
}

/// Returns the names and contents of the files in a workbook, which is a zip of XML files. The text
/// is split into tokens at spaces and angle brackets.
fn tokens(workbook: &Path) -> Result<Vec<Vec<u8>>> {
    let mut zip = zip::ZipArchive::new(File::open(workbook)?)?;
    let mut parts: BTreeMap<Vec<u8>, Vec<u8>> = BTreeMap::new();
    for index in 0..zip.len() {
        let mut part = zip.by_index(index)?;
        let contents = parts.entry(part.name_raw().to_vec()).or_default();
        part.read_to_end(contents)?;
    }
    let mut tokens: Vec<Vec<u8>> = Vec::new();
    for (name, contents) in &parts {
        for text in [name, contents] {
            for token in text.split_inclusive(|byte| b" <>".contains(byte)) {
                tokens.push(token.to_vec());
            }
        }
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_files_are_up_to_date() {
        let outdated = outdated_files(&make_files().unwrap()).unwrap();
        assert!(
            outdated.is_empty(),
            "{outdated:?} must be made anew: run `cargo run --example scripted`"
        );
    }
}
