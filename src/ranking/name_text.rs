//! Compares the names of pupils, files and folders, and finds the part that can be a person's name.

use unicode_normalization::UnicodeNormalization;

pub(super) const OUR_FOLDER: &str = "output";
/// The ready-made files that come with the program, without their extensions.
pub(super) const READY_MADE_FILES: [&str; 2] = ["play_with_buttons", "play_without_macros"];
/// The names that this program gives to files. A longer name comes before one that it contains.
pub(super) const OUR_FILES: [&str; 4] = [
    "number_guess_worksheet",
    "number_guess",
    READY_MADE_FILES[0],
    READY_MADE_FILES[1],
];
/// The start of the name of the program's download, and of the folder that it unpacks to.
const OUR_DOWNLOAD: &str = "number-guess";
/// The words that a system puts in the name of a copy, as in `X - Kopie`.
const COPY_WORDS: [&str; 6] = ["copy", "kopie", "copie", "copia", "cópia", "kopia"];

/// Returns the part of a file's or a folder's name that can be a pupil's name, or `None` if there
/// is none. For example, `Anna - number_guess` gives `Anna`, and `Copy of number_guess` gives
/// `None`.
pub(super) fn personal_part(name: &str) -> Option<String> {
    let lower_case = name.to_ascii_lowercase();
    let Some((start, ours)) = OUR_FILES
        .iter()
        .find_map(|ours| Some((lower_case.find(ours)?, ours)))
    else {
        let is_ours = lower_case == OUR_FOLDER || lower_case.starts_with(OUR_DOWNLOAD);
        return (!is_ours).then(|| name.to_owned());
    };
    let sides = [&name[..start], &name[start + ours.len()..]];
    let rest = sides
        .map(|side| side.trim_matches([' ', '_', '-', '.']))
        .join(" ");
    // What is left may only mark a copy, as `Copy of` and `2` do.
    let words = comparable(&rest);
    let first_word = words.split(' ').next().unwrap_or_default();
    let marks_a_copy = words.is_empty()
        || words.parse::<u8>().is_ok()
        || (COPY_WORDS.contains(&first_word) && words.split(' ').count() <= 2);
    (!marks_a_copy).then(|| rest.trim().to_owned())
}

pub(super) fn contains_our_name(name: &str) -> bool {
    let lower_case = name.to_ascii_lowercase();
    OUR_FILES.iter().any(|ours| lower_case.contains(ours))
}

/// Returns a name in [`normalized`] form, without a copy number such as ` (1)`.
pub(super) fn comparable(name: &str) -> String {
    normalized(split_copy_number(name).0)
}

/// Splits off the ` (1)` that a browser adds to a repeated download, or the ` - Copy` that Windows
/// adds to a first copy. The number is 0 if there is neither.
pub(super) fn split_copy_number(name: &str) -> (&str, u8) {
    let split = name
        .trim_end()
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('));
    // A number above 255 is unlikely to count copies, and may be a pupil's id, so it is kept.
    match split.map(|(rest, number)| (rest, number.parse())) {
        Some((rest, Ok(number))) => (rest.trim_end(), number),
        _ => match name.rsplit_once(" - ") {
            Some((rest, word)) if COPY_WORDS.contains(&normalized(word).as_str()) => (rest, 1),
            _ => (name, 0),
        },
    }
}

/// Returns a name in a form for comparison: in lower case, with single spaces, and in Unicode form
/// NFC, because macOS stores an accent separately from its letter.
pub(super) fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}
