//! Writes out the commands that messages suggest, so that they are ready to type.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use number_guess::text::shown;

/// The workbook that the user chose in place of the default one, if any. Every suggested command
/// names it, so that the command acts on the same workbook.
static CHOSEN_WORKBOOK: Mutex<Option<PathBuf>> = Mutex::new(None);

pub fn remember_chosen_workbook(path: &Path) {
    if let Ok(mut chosen) = CHOSEN_WORKBOOK.lock() {
        *chosen = Some(path.to_owned());
    }
}

/// Returns the command line that runs `subcommand`, between backticks, such as `number_guess open`.
/// It includes `-w` and the path if the user chose a workbook.
pub fn command(subcommand: &str) -> String {
    match CHOSEN_WORKBOOK.lock().as_deref() {
        Ok(Some(path)) => format!("`number_guess {subcommand} -w {}`", argument(path)),
        _ => format!("`number_guess {subcommand}`"),
    }
}

/// Returns the command line that started this process, changed to act on the workbook `file`.
pub fn this_command_on(file: &Path) -> String {
    // The option may be joined to `-y` before it, and to its path after it.
    const SPELLINGS: [&str; 3] = ["-w", "-yw", "--workbook"];
    let mut words: Vec<String> = vec!["number_guess".to_owned()];
    let mut typed = env::args_os().skip(1).map(|word| shown(Path::new(&word)));
    while let Some(word) = typed.next() {
        if word.starts_with("-yw") {
            words.push("-y".to_owned());
        }
        if SPELLINGS.contains(&word.as_str()) {
            typed.next();
        } else if !SPELLINGS.iter().any(|option| word.starts_with(option)) {
            words.push(word);
        }
    }
    format!("`{} -w {}`", words.join(" "), argument(file))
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
