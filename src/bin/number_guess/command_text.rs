//! Writes out the commands that messages suggest, so that they are ready to type.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use number_guess::text::shown;

/// The path that was given with `--workbook`, if any. Every suggested command repeats that option,
/// so that it acts on the same workbook.
static CHOSEN_WORKBOOK: OnceLock<PathBuf> = OnceLock::new();

pub fn remember_chosen_workbook(path: &Path) {
    CHOSEN_WORKBOOK.get_or_init(|| path.to_owned());
}

/// Returns the command line that runs `subcommand`, between backticks, such as `number_guess open`.
/// It includes `-w` and the path if the user chose a workbook.
pub fn command(subcommand: &str) -> String {
    match CHOSEN_WORKBOOK.get() {
        Some(path) => format!("`number_guess {subcommand} -w {}`", argument(path)),
        None => format!("`number_guess {subcommand}`"),
    }
}

/// Returns `path` as it has to be typed in this system's shells.
pub fn argument(path: &Path) -> String {
    let mut text = shown(path);
    // A name that starts with a dash would be taken for an option.
    if text.starts_with('-') {
        text = shown(&Path::new(".").join(path));
    }
    if !cfg!(windows) {
        shell_words::quote(&text).into_owned()
    } else if text.contains(['$', '`']) {
        // PowerShell acts on these two characters even between double quotes.
        format!("'{}'", text.replace('\'', "''"))
    } else if text
        .chars()
        .all(|c| c.is_alphanumeric() || r"\/:._-".contains(c))
    {
        text
    } else {
        format!("\"{text}\"")
    }
}
