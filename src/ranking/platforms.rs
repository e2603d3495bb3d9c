//! Extracts the pupil's name from the path that a learning platform, such as Moodle, gives to a
//! submitted file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::paths::folder_of;

/// The path layouts of the platforms. The first match is used. Each is a piece of text that the path
/// must contain, which is quick to check, and a regular expression with some of these groups:
///
/// | Group | Meaning |
/// |---|---|
/// | `name` | The pupil's name |
/// | `id` | The platform's number for the pupil, which tells namesakes apart |
/// | `pupil` | The part of `name` that all the pupil's files share, if that is not all of it |
/// | `prefixed` | The same as `name`, if that starts with the title of the assignment |
/// | `extra` | The platform made this file, and the pupil did not hand it in |
/// | `folder`, `zip` | The folder of a Canvas file, and whether that file is a zip |
const PATTERNS: [(&str, &str); 7] = [
    // Moodle: `Name_4711_assignsubmission_file`, as a folder or at the start of a file's name.
    (
        "_assignsubmission_file",
        r"/(?<name>[^/]+?)_(?<id>\d+)_assignsubmission_file",
    ),
    // Teams: `Submitted files/Name/Assignment/Version 2/`.
    (
        "Submitted files",
        r"/Submitted files/(?<name>[^/]+)/[^/]+/Version \d+/",
    ),
    // Teams, for the pupil's working copy: `Working files/Name/Assignment/work.xlsx`.
    (
        "Working files",
        r"/(?<extra>Working files)/(?<name>[^/]+)/[^/]+/[^/]+(\.zip/|$)",
    ),
    // Brightspace: `4711-8150 - Name - Mar 3, 2026 205 PM`, as a folder or before ` - work.xlsx`.
    (
        " - ",
        r"/(?<id>\d+)-\d+ - (?<name>[^/]+?) - [^/]*\d{4}[^/]*(/| - )",
    ),
    // Blackboard: `Assignment_username_attempt_2026-03-03-14-05-07`, before `_work.xlsx` or, for
    // the attempt's receipt, before `.txt`.
    (
        "_attempt_",
        r"/(?<name>(?<prefixed>[^/]+?))_attempt_\d{4}(-\d\d){5}(_|(?<extra>\.txt$))",
    ),
    // Canvas with anonymous marking: `anon_aB3xZ_8150_work.xlsx`.
    ("anon_", r"/(?<name>(?<pupil>anon_[0-9A-Za-z]{5})_\d{3,})_"),
    // Canvas: `lastfirst_4711_8150_work.xlsx`, with `LATE_` after the name if it was late. Other
    // files have names like that too, so the last one in the path counts.
    (
        "_",
        r"^(?<folder>.*)/(?<name>[^/_ ]+)_(LATE_)?(?<id>\d{3,})_\d{3,}_[^/]*?((?<zip>\.zip(/|$))|$)",
    ),
];

#[expect(clippy::expect_used, reason = "every ranking compiles these")]
static PLATFORMS: LazyLock<[(&str, Regex); 7]> = LazyLock::new(|| {
    PATTERNS.map(|(text, pattern)| (text, Regex::new(pattern).expect("a valid pattern")))
});

/// The name and number of the pupil who submitted a file, as the learning platform wrote them in
/// the file's path.
#[derive(Clone)]
pub(super) struct Account {
    /// The pupil's name, as it is shown.
    pub name: String,
    /// The text by which one pupil's files are grouped. It equals `name`, unless `name` also
    /// contains a number that differs for each file.
    pub pupil: String,
    /// The platform's number for the pupil. It is empty if the platform does not put one in the
    /// path.
    pub id: String,
    /// Whether the platform made this file by itself, as a copy of the pupil's draft or as a
    /// receipt. The pupil did not hand such a file in.
    pub is_extra: bool,
}

/// A file whose path fits one platform's pattern. The match may still be dropped, or its name
/// shortened, once all the paths have been compared.
struct Candidate<'a> {
    file: &'a Path,
    account: Account,
    starts_with_assignment: bool,
    canvas_folder: Option<String>,
    is_canvas_zip: bool,
}

/// Returns the pupil's name and number for each of `files` whose path has the layout of a known
/// learning platform.
pub(super) fn accounts<'a>(files: impl Iterator<Item = &'a Path>) -> HashMap<PathBuf, Account> {
    let mut candidates: Vec<Candidate> = files.filter_map(Candidate::of).collect();
    remove_class_zips(&mut candidates);
    remove_assignment_title(&mut candidates);
    candidates
        .into_iter()
        .map(|candidate| (candidate.file.to_owned(), candidate.account))
        .collect()
}

impl<'a> Candidate<'a> {
    fn of(file: &'a Path) -> Option<Self> {
        let mut path = String::new();
        for part in folder_of(file).iter().chain(file.file_name()) {
            path += "/";
            path += &part.to_string_lossy();
        }
        let found = PLATFORMS
            .iter()
            .filter(|(text, _)| path.contains(text))
            .find_map(|(_, pattern)| pattern.captures(&path))?;
        let group = |name: &str| Some(found.name(name)?.as_str().to_owned());
        Some(Self {
            file,
            account: Account {
                name: group("name")?,
                pupil: group("pupil").or(group("name"))?,
                id: group("id").unwrap_or_default(),
                is_extra: group("extra").is_some(),
            },
            starts_with_assignment: group("prefixed").is_some(),
            canvas_folder: group("folder"),
            is_canvas_zip: group("zip").is_some(),
        })
    }
}

/// Removes the matches that come from a class's own zip. A name such as `7c_2026_2027_maths.zip`
/// has exactly the shape of a Canvas submission, so a zip counts as one only if a file beside it
/// fits that pattern with another pupil's number.
fn remove_class_zips(candidates: &mut Vec<Candidate>) {
    let mut ids_by_folder: HashMap<Option<String>, HashSet<String>> = HashMap::new();
    for candidate in candidates.iter() {
        let ids = ids_by_folder.entry(candidate.canvas_folder.clone());
        ids.or_default().insert(candidate.account.id.clone());
    }
    candidates.retain(|candidate| {
        !candidate.is_canvas_zip || ids_by_folder[&candidate.canvas_folder].len() > 1
    });
}

/// Shortens each `Assignment_username` to the username. Both parts may contain underscores, so the
/// title is taken to be the longest start that ends in an underscore and that all the files share.
fn remove_assignment_title(candidates: &mut [Candidate]) {
    let mut names: Vec<&mut String> = Vec::new();
    for candidate in candidates {
        if candidate.starts_with_assignment {
            names.push(&mut candidate.account.name);
        }
    }
    let first = names
        .first()
        .map(|name| name.to_string())
        .unwrap_or_default();
    let title = first
        .rmatch_indices('_')
        .map(|(index, _)| &first[..=index])
        .find(|title| names.iter().all(|name| name.starts_with(title)));
    for name in names {
        name.replace_range(..title.map_or(0, str::len), "");
    }
}
