//! Extracts the pupil's name from the path that a learning platform, such as Moodle, gives to a
//! submitted file.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::paths::folder_of;

/// The path layout of each platform, as a regular expression. The first match is used. The `id`
/// group tells apart two pupils who have the same name.
const PATTERNS: [&str; 4] = [
    // Moodle: `Name_4711_assignsubmission_file`, as a folder or at the start of a file's name.
    r"/(?<name>[^/]+?)_(?<id>\d+)_assignsubmission_file",
    // Teams: `Submitted files/Name/Assignment/Version 2/`.
    r"/Submitted files/(?<name>[^/]+)/[^/]+/Version \d+/",
    // Brightspace: `4711-8150 - Name - Mar 3, 2026 205 PM/`.
    r"/(?<id>\d+)-\d+ - (?<name>[^/]+) - [^/]*\d{4}[^/]*/",
    // Canvas: `lastfirst_4711_8150_work.xlsx`, with `LATE_` after the name if it was late. Other
    // files have names like that too, so the last one in the path counts.
    r"^.*/(?<name>[^/_ ]+)_(LATE_)?(?<id>\d{3,})_\d{3,}_[^/]*(\.zip/|$)",
];

#[expect(clippy::expect_used, reason = "every ranking compiles these")]
static PLATFORMS: LazyLock<[Regex; 4]> =
    LazyLock::new(|| PATTERNS.map(|pattern| Regex::new(pattern).expect("a valid pattern")));

/// A pupil's name and number on a learning platform.
#[derive(Clone)]
pub(super) struct Account {
    pub name: String,
    /// The platform's number for the pupil. It is empty if the platform does not put one in the
    /// path.
    pub id: String,
}

/// Returns the pupil that a file belongs to, if its path has the layout of a known learning
/// platform.
pub(super) fn account(file: &Path) -> Option<Account> {
    let mut path = String::new();
    for part in folder_of(file).iter().chain(file.file_name()) {
        path += "/";
        path += &part.to_string_lossy();
    }
    let found = PLATFORMS
        .iter()
        .find_map(|pattern| pattern.captures(&path))?;
    Some(Account {
        name: found.name("name")?.as_str().to_owned(),
        id: found.name("id").map_or("", |id| id.as_str()).to_owned(),
    })
}
