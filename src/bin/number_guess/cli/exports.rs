//! The commands that produce something other than the workbook of games: `worksheet`, `xlsm` and
//! `completions`.

use std::path::Path;

use clap::CommandFactory;
use number_guess::text::{count, shown};
use number_guess::{Error, ErrorKind, MacroWorkbook, Overwrite, Rules, Worksheet, WorksheetError};

use super::arguments::{
    Arguments, WorksheetOptions, XlsmOptions, default_path, exit_with_usage_error,
};
use super::failure::Failure;
use crate::terminal::{print, print_line};

pub(super) fn worksheet(options: &WorksheetOptions) -> Result<(), Failure> {
    let rules = options.limits.apply(Rules::FIVE_ROUNDS);
    let worksheet = match options.seed {
        Some(seed) => Worksheet::new(rules, options.games, seed),
        None => Worksheet::for_lesson(rules, options.games),
    };
    let worksheet = worksheet.unwrap_or_else(|error| {
        let flag = match error {
            WorksheetError::Rounds => "--rounds",
            _ => "--games",
        };
        exit_with_usage_error(&format!("{error}. Change {flag}."))
    });
    let usual = || default_path("number_guess_worksheet.xlsx");
    let path = options.path.clone().unwrap_or_else(usual);
    worksheet
        .write(&path, overwrite(options.force))
        .map_err(|error| into_failure(error, "the name must end in .xlsx"))?;
    print_line(&format!("Wrote {}", shown(&path)))?;
    Ok(print_line(&format!(
        "It has {}. To get the same numbers again, add --seed {}",
        count(options.games as usize, "game", "games"),
        worksheet.seed()
    ))?)
}

pub(super) fn xlsm(options: &XlsmOptions, workbook: &Path) -> Result<(), Failure> {
    let mut macros = MacroWorkbook::new(options.limits.apply(Rules::FIVE_ROUNDS));
    if let Some(seed) = options.seed {
        macros = macros.with_seed(seed);
    }
    let usual = default_path("number_guess.xlsm");
    let mut path = options.path.as_deref().unwrap_or(workbook);
    let mut written = macros.write(path, overwrite(options.force));
    // The path from `--workbook` is used only if it is an .xlsm.
    if options.path.is_none() && written.as_ref().is_err_and(is_misnamed) {
        path = &usual;
        written = macros.write(path, overwrite(options.force));
    }
    let usage = "the name must end in .xlsm, or a spreadsheet program will not run its macros";
    written.map_err(|error| into_failure(error, usage))?;
    print_line(&format!("Wrote {}", shown(path)))?;
    for line in MacroWorkbook::ENABLING {
        print_line(line)?;
    }
    Ok(())
}

pub(super) fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The script goes through a buffer, because clap_complete panics on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(
        shell,
        &mut Arguments::command(),
        "number_guess",
        &mut script,
    );
    Ok(print(&String::from_utf8_lossy(&script))?)
}

pub(super) fn overwrite(force: bool) -> Overwrite {
    if force {
        Overwrite::Allowed
    } else {
        Overwrite::Never
    }
}

/// Returns whether an export failed because its name has the wrong extension. That is the only
/// cause of `Foreign` for a new file, and the library checks it before anything else.
fn is_misnamed(error: &Error) -> bool {
    error.kind() == ErrorKind::Foreign
}

/// Converts an export's error into a failure. If the file is misnamed, this exits with the message
/// `usage` instead.
fn into_failure(error: Error, usage: &str) -> Failure {
    if is_misnamed(&error) {
        exit_with_usage_error(usage);
    }
    error.into()
}
