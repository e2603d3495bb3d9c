//! Finds the pupil's [`Account`] in the path that a learning platform, such as Moodle, gives to a
//! file.
//!
//! The files of one account are one pupil's, and only one of them is ranked. A false match would
//! drop a pupil, so each pattern matches only what its platform really writes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use chrono::NaiveDateTime;
use regex_lite::{Captures, Regex};

/// A pupil, as a learning platform knows them.
#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    pub name: String,
    pub name_kind: NameKind,
    /// Text that distinguishes pupils who have the same name. It is usually the platform's number
    /// for the pupil, and may be empty.
    pub id: String,
    /// A number that is higher for a later hand-in by the same pupil, or 0 if the path does not
    /// say.
    pub attempt: i64,
    /// Whether the platform made the file by itself, as a receipt or as a copy of the pupil's
    /// draft.
    pub is_extra: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum NameKind {
    /// The pupil's name in the register.
    #[default]
    Full,
    Login,
    /// A word or a code that hides who the pupil is.
    Anonymous,
}

/// A pattern for the name of one file or folder, and a piece of text that every such name contains.
/// Looking for the text first is much faster than trying the pattern.
struct Pattern(&'static str, Regex);

/// Moodle writes `Name_4711_assignsubmission_file`, as a folder or at the start of a file's name.
static MOODLE: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(
        "_assignsubmission_file",
        r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_file",
    )
});
/// Brightspace writes `4711-8150 - Name - Mar 3, 2026 205 PM`, as a folder or before ` -
/// work.xlsx`.
static BRIGHTSPACE: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(
        " - ",
        r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>[^-]+\d{4}) (?<hour>\d\d?)(?<minute>\d\d(\s[AP]M)?)( - |$)",
    )
});
/// Blackboard writes `Assignment_username_attempt_2026-03-03-14-05-07`, before `_work.xlsx` or, for
/// the attempt's receipt, before `.txt`.
static BLACKBOARD: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(
        "_attempt_",
        r"^(?<name>.+?)_attempt_(?<time>\d{4}(-\d\d){5})(_|(?<receipt>\.txt$))",
    )
});
/// Canvas writes `lastfirst_4711_8150_work.xlsx`, with `LATE_` after the name if it was late. With
/// anonymous marking it writes `anon_aB3xZ_8150_work.xlsx`, with `LATE_` in front.
static CANVAS: LazyLock<Pattern> = LazyLock::new(|| {
    let anonymous = "(LATE_)?(?<anonymous>anon_[0-9A-Za-z]{5})";
    let named = r"(?<name>[^\d_ A-Z][^_ A-Z]*)_(LATE_)?(?<id>[1-9]\d\d+)";
    Pattern::new(
        "_",
        &format!(r"^({anonymous}|{named})_(?<file>[1-9]\d\d+)_"),
    )
});

impl Pattern {
    #[expect(
        clippy::expect_used,
        reason = "the patterns are fixed, and tests use them"
    )]
    fn new(text: &'static str, pattern: &str) -> Self {
        Self(text, Regex::new(pattern).expect("a valid pattern"))
    }

    /// Returns the match in the first of the names in `path` that has one.
    fn find<'a>(&self, path: &'a [String]) -> Option<Captures<'a>> {
        let candidates = path.iter().filter(|name| name.contains(self.0));
        candidates.filter_map(|name| self.1.captures(name)).next()
    }
}

/// Returns the account of each file. A file is given as the names of its folders below the class's
/// folder, followed by its own name.
pub(super) fn accounts(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let mut accounts = vec![None; paths.len()];
    for platform in [moodle, brightspace, blackboard, teams, canvas] {
        for (account, found) in accounts.iter_mut().zip(platform(paths)) {
            *account = account.take().or(found);
        }
    }
    accounts
}

/// Returns the Moodle account in each path, or `None` for a path without one. With anonymous
/// marking, Moodle names every pupil `Participant` in the school's language, so a name that all the
/// pupils share counts as anonymous.
fn moodle(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let matches = Vec::from_iter(paths.iter().map(|path| MOODLE.find(path)));
    let distinct = |group: &str| {
        HashSet::<&str>::from_iter(matches.iter().flatten().map(|found| &found[group])).len()
    };
    let has_one_name_for_all = distinct("name") == 1 && distinct("id") > 1;
    let account = |found: &Captures| Account {
        name: found["name"].to_owned(),
        name_kind: if has_one_name_for_all || &found["name"] == "Participant" {
            NameKind::Anonymous
        } else {
            NameKind::Full
        },
        id: found["id"].to_owned(),
        ..Account::default()
    };
    matches
        .iter()
        .map(|found| found.as_ref().map(account))
        .collect()
}

fn brightspace(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let account = |found: Captures| {
        let time = format!("{} {}:{}", &found["date"], &found["hour"], &found["minute"]);
        Account {
            name: found["name"].to_owned(),
            id: found["id"].to_owned(),
            attempt: seconds(&time, "%b %d, %Y %I:%M %p"),
            ..Account::default()
        }
    };
    paths
        .iter()
        .map(|path| BRIGHTSPACE.find(path).map(account))
        .collect()
}

/// Returns the Blackboard account in each path, or `None` for a path without one. The assignment's
/// title and the username may both contain underscores. So the title is taken to be the longest
/// prefix that ends in an underscore and that all the files share.
fn blackboard(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let matches = Vec::from_iter(paths.iter().map(|path| BLACKBOARD.find(path)));
    let names = Vec::from_iter(matches.iter().flatten().map(|found| &found["name"]));
    let first = names.first().copied().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(index, _)| &first[..=index]);
    let title = starts.find(|title| names.iter().all(|name| name.starts_with(title)));
    let account = |found: &Captures| Account {
        name: found["name"][title.map_or(0, str::len)..].to_owned(),
        name_kind: NameKind::Login,
        attempt: seconds(&found["time"], "%Y-%m-%d-%H-%M-%S"),
        is_extra: found.name("receipt").is_some(),
        ..Account::default()
    };
    matches
        .iter()
        .map(|found| found.as_ref().map(account))
        .collect()
}

/// Returns the Teams account in each path, or an empty list if the paths look like a teacher's own
/// folders. Teams writes `Name/Assignment/Version 2/work.xlsx`, below folders that may have any
/// names. It keeps the pupil's draft, called the working copy, as `Working
/// files/Name/Assignment/work.xlsx`. Under another top folder, a draft is recognised by having an
/// assignment's folder but no version.
fn teams(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let is_version = |folder: &String| folder.strip_prefix("Version ")?.parse::<i64>().ok();
    // A file's position is the index of the pupil's name in its path, and its version's number.
    let position = |path: &Vec<String>| {
        let mut folders = path.iter().skip(2).enumerate();
        folders.find_map(|(index, folder)| Some((index, is_version(folder)?)))
    };
    let mut tops: BTreeMap<&String, BTreeSet<&[String]>> = BTreeMap::new();
    let (mut assignments, mut versions, mut files) = (HashSet::new(), HashSet::new(), 0);
    for (path, (index, _)) in paths
        .iter()
        .filter_map(|path| Some((path, position(path)?)))
    {
        tops.entry(&path[index]).or_default().insert(&path[..index]);
        assignments.insert(&path[index + 1]);
        versions.insert(&path[..=index + 2]);
        files += 1;
    }
    // One name with many files in a version is a teacher's own folder, as in `7a/Guess/Version 1/`.
    if tops.len() == 1 && files > versions.len() {
        return Vec::new();
    }

    let draft_position = |path: &Vec<String>| {
        let is_draft = |&index: &usize| {
            assignments.contains(&path[index + 1])
                || (index > 0 && path[index - 1].ends_with("Working files"))
        };
        (0..path.len().saturating_sub(2)).find(is_draft)
    };
    let account = |path: &Vec<String>| {
        let version = position(path);
        let index = version
            .map(|(index, _)| index)
            .or_else(|| draft_position(path))?;
        // Pupils of the same name in two classes are told apart by the folders above them. A draft
        // goes with the class whose folders start most like its own.
        let likeness = |top: &&&[String]| {
            top.join("/")
                .chars()
                .zip(path.join("/").chars())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let classes = tops.get(&path[index]).filter(|tops| tops.len() > 1);
        let class = classes.and_then(|tops| tops.iter().max_by_key(likeness));
        Some(Account {
            name: path[index].clone(),
            id: class.map(|top| top.join("/")).unwrap_or_default(),
            attempt: version.map_or(0, |(_, number)| number),
            is_extra: version.is_none(),
            ..Account::default()
        })
    };
    paths.iter().map(account).collect()
}

/// Returns the Canvas account in each path. A name such as `maths_2026_1112_anna.xlsx` only looks
/// like Canvas's, so a match counts only if no other name has the same file number. Returns an
/// empty list unless the matches show more than one pupil.
fn canvas(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let account = |found: Captures| {
        let text = |group: &str| found.name(group).map(|text| text.as_str().to_owned());
        Some(Account {
            name: text("name").or(text("anonymous"))?,
            name_kind: if text("name").is_some() {
                NameKind::Login
            } else {
                NameKind::Anonymous
            },
            id: text("id").or(text("anonymous"))?,
            attempt: found["file"].parse().ok()?,
            is_extra: false,
        })
    };
    // All the files in a pupil's zip have the one name that Canvas gave to the zip.
    let canvas_name = |path: &Vec<String>| {
        path.iter().find_map(|name| {
            Some((
                name.clone(),
                account(CANVAS.find(std::slice::from_ref(name))?)?,
            ))
        })
    };
    let found = Vec::from_iter(paths.iter().map(canvas_name));
    let mut names_by_number: HashMap<i64, HashSet<&String>> = HashMap::new();
    for (name, account) in found.iter().flatten() {
        names_by_number
            .entry(account.attempt)
            .or_default()
            .insert(name);
    }
    let with_own_number = |found: &Option<(String, Account)>| {
        let (_, account) = found.as_ref()?;
        (names_by_number[&account.attempt].len() == 1).then(|| account.clone())
    };
    let accounts = Vec::from_iter(found.iter().map(with_own_number));
    let pupils: HashSet<&String> = accounts
        .iter()
        .flatten()
        .map(|account| &account.id)
        .collect();
    if pupils.len() > 1 {
        accounts
    } else {
        Vec::new()
    }
}

/// Returns a time as a number of seconds, or 0 if it does not have the given format.
fn seconds(time: &str, format: &str) -> i64 {
    NaiveDateTime::parse_from_str(time, format).map_or(0, |time| time.and_utc().timestamp())
}
