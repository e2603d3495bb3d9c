//! The commands that make something other than the workbook of results.

use std::path::Path;

use clap::CommandFactory;
use number_guess::text::{count, shown};
use number_guess::{
    Error, ErrorKind, MacroWorkbook, Overwrite, Ranking, Rules, Worksheet, WorksheetError,
};

use super::arguments::{Arguments, RankOptions, WorksheetOptions, XlsmOptions, wrong_usage};
use super::failure::Failure;
use super::reports::print_json;
use crate::terminal::{Spinner, print, print_line, tables, tell_line};

pub(super) fn rank(options: &RankOptions) -> Result<(), Failure> {
    // Before the reading, which may be long.
    if let Some(path) = &options.out
        && !path
            .extension()
            .unwrap_or_default()
            .eq_ignore_ascii_case("xlsx")
    {
        wrong_usage("the name after --out must end in .xlsx");
    }
    let spinner = Spinner::start("Looking for workbooks");
    let ranking = Ranking::of(&options.paths, options.rules.rules(), |done, all| {
        spinner.say(format!("Reading workbook {} of {all}", done + 1));
    });
    drop(spinner);

    if options.output.json {
        print_json(&ranking.standings)?;
    } else if !ranking.standings.is_empty() {
        print(&tables::ranking(&ranking))?;
    }
    ranking
        .failures
        .iter()
        .for_each(|failure| tell_line(&format!("error: {failure}")));
    if let Some(path) = options
        .out
        .as_ref()
        .filter(|_| !ranking.standings.is_empty())
    {
        ranking
            .write(path, overwrite(options.force))
            .map_err(refusal)?;
        // Not on standard output, which may be JSON.
        tell_line(&format!("Wrote {}", shown(path)));
    }
    match (ranking.failures.len(), ranking.standings.len()) {
        (0, 0) => Err("there are no workbooks to rank there.".to_owned().into()),
        (0, _) => Ok(()),
        (failed, _) => Err(format!("{} left out.", count(failed, "file was", "files were")).into()),
    }
}

pub(super) fn worksheet(options: &WorksheetOptions) -> Result<(), Failure> {
    let rules = options.limits.apply(Rules::FIVE_ROUNDS);
    // Short enough to copy from a blackboard.
    let seed = options
        .seed
        .unwrap_or_else(|| rand::random_range(0..1_000_000_000));
    let worksheet = Worksheet::new(rules, options.games, seed).unwrap_or_else(|error| {
        let flag = match error {
            WorksheetError::Rounds => "--rounds",
            _ => "--games",
        };
        wrong_usage(&format!("{error}. Change {flag}."))
    });
    worksheet
        .write(&options.path, overwrite(options.force))
        .map_err(|error| unless_misnamed(error, "the name must end in .xlsx"))?;
    print_line(&format!("Wrote {}", shown(&options.path)))?;
    Ok(print_line(&format!(
        "It has {}. To get the same numbers again, add --seed {seed}",
        count(options.games as usize, "game", "games")
    ))?)
}

pub(super) fn xlsm(options: &XlsmOptions, workbook: &Path) -> Result<(), Failure> {
    let unseeded = MacroWorkbook::new(options.limits.apply(Rules::FIVE_ROUNDS));
    let macros = options
        .seed
        .map_or(unseeded, |seed| unseeded.with_seed(seed));
    let mut path = options.path.as_deref().unwrap_or(workbook);
    let mut written = macros.write(path, overwrite(options.force));
    // `--workbook` serves only if it is an .xlsm.
    if options.path.is_none() && written.as_ref().is_err_and(is_misnamed) {
        path = Path::new("output/number_guess.xlsm");
        written = macros.write(path, overwrite(options.force));
    }
    let usage = "the name must end in .xlsm, or a spreadsheet program will not run its macros";
    written.map_err(|error| unless_misnamed(error, usage))?;
    print_line(&format!("Wrote {}", shown(path)))?;
    Ok(MacroWorkbook::ENABLING
        .iter()
        .try_for_each(|line| print_line(line))?)
}

pub(super) fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // Through a buffer, because clap_complete panics on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(
        shell,
        &mut Arguments::command(),
        "number_guess",
        &mut script,
    );
    Ok(print(&String::from_utf8_lossy(&script))?)
}

fn overwrite(force: bool) -> Overwrite {
    if force {
        Overwrite::Allowed
    } else {
        Overwrite::Never
    }
}

/// The usual advice for a wrong file would name `--workbook`, which is not where this one came
/// from.
fn refusal(error: Error) -> Failure {
    match error.kind() {
        ErrorKind::Foreign => format!("{error} Give another name.").into(),
        _ => error.into(),
    }
}

/// A new file is foreign only by its name, which the library checks before all else.
fn is_misnamed(error: &Error) -> bool {
    error.kind() == ErrorKind::Foreign
}

fn unless_misnamed(error: Error, usage: &str) -> Failure {
    if is_misnamed(&error) {
        wrong_usage(usage);
    }
    error.into()
}
