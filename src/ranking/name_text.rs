//! Compares and shortens the names of pupils, files and folders.

use unicode_normalization::UnicodeNormalization;

pub(super) const OUR_FILE: &str = "number_guess";
const OUR_WORKSHEET: &str = "number_guess_worksheet";
pub(super) const OUR_FOLDER: &str = "output";
pub(super) const READY_MADE_FILES: [&str; 2] = ["play_with_buttons", "play_without_macros"];

/// Returns whether a file or folder name is one of this program's default names, and so does not
/// identify a pupil.
pub(super) fn is_our_name(file_name: &str) -> bool {
    [OUR_FILE, OUR_WORKSHEET, OUR_FOLDER].contains(&file_name)
        || READY_MADE_FILES.contains(&file_name)
}

/// Returns whether a file name contains one of this program's default names, as a copy's name does:
/// `Copy of X`, `X - Copy` or `X 2`, in any language.
pub(super) fn contains_our_name(file_name: &str) -> bool {
    let mut ours = READY_MADE_FILES.iter().chain(&[OUR_FILE]);
    is_our_name(file_name) || ours.any(|name| file_name.contains(name))
}

/// Returns a file's name without this program's own name at its end, or `None` if it does not end
/// with that. For example, `Anna Adler - number_guess_worksheet (1)` gives `Anna Adler (1)`.
pub(super) fn without_our_name(file_name: &str) -> Option<String> {
    let lower_case = file_name.to_ascii_lowercase();
    let ours = [OUR_WORKSHEET, OUR_FILE]
        .into_iter()
        .chain(READY_MADE_FILES);
    for our_name in ours {
        let Some(start) = lower_case.rfind(our_name) else {
            continue;
        };
        let (before, after) = (&file_name[..start], &file_name[start + our_name.len()..]);
        if let Some(name) = before.strip_suffix(" - ").or(before.strip_suffix('_'))
            && !name.trim().is_empty()
            && without_copy_number(after).is_empty()
        {
            return Some(format!("{name}{after}"));
        }
    }
    None
}

/// Returns a name in [`normalized`] form, without the ` (1)` that a browser adds to a repeated
/// download.
pub(super) fn without_copy_number(name: &str) -> String {
    let mut name = name;
    // A number above 255 is unlikely to count copies, and may be a pupil's id, so it is kept.
    while let Some((rest, number)) = name
        .trim_end()
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('))
        && number.parse::<u8>().is_ok()
    {
        name = rest;
    }
    normalized(name)
}

/// Returns a name in a form for comparison: in lower case, with single spaces, and in Unicode form
/// NFC, because macOS stores an accent separately from its letter.
pub(super) fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}
