//! Finds the pupil's [`Account`] in the path that a learning platform, such as Moodle, gives to a
//! file.
//!
//! The files of one account are one pupil's, and only one of them is ranked. A false match would
//! drop a pupil, so each pattern matches only what its platform really writes.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDateTime;
use regex_lite::{Captures, Regex};

use super::account::{Account, NameKind};
use super::teams;

/// Moodle writes `Name_4711_assignsubmission_file`, as a folder or at the start of a file's name.
const MOODLE: &str = r"^(?<name>.+?)_(?<id>\d+)_assignsubmission_file";
/// Brightspace writes `4711-8150 - Name - Mar 3, 2026 205 PM`, as a folder or before ` -
/// work.xlsx`.
const BRIGHTSPACE: &str = r"^(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>[^-]+\d{4}) (?<hour>\d\d?)(?<minute>\d\d(\s[AP]M)?)( - |$)";
/// Blackboard writes `Assignment_username_attempt_2026-03-03-14-05-07`, before `_work.xlsx` or, for
/// the attempt's receipt, before `.txt`.
const BLACKBOARD: &str = r"^(?<name>.+?)_attempt_(?<time>\d{4}(-\d\d){5})(_|(?<receipt>\.txt$))";
/// Canvas writes `lastfirst_4711_8150_work.xlsx`, with `LATE_` after the name if it was late. With
/// anonymous marking it writes `anon_aB3xZ_8150_work.xlsx`, with `LATE_` in front.
const CANVAS: &str = r"^((LATE_)?(?<anonymous>anon_[0-9A-Za-z]{5})|(?<name>[^\d_ A-Z][^_ A-Z]*)_(LATE_)?(?<id>[1-9]\d*))_(?<file>[1-9]\d\d+)_.*";

#[expect(
    clippy::expect_used,
    reason = "the patterns are fixed, and tests use them"
)]
pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// Returns for each path the first match of `pattern` in one of its names. Every such name contains
/// `text`, and looking for that first is much faster than trying the pattern.
fn find<'a>(paths: &'a [Vec<String>], text: &str, pattern: &str) -> Vec<Option<Captures<'a>>> {
    let pattern = regex(pattern);
    let first_match = |path: &'a Vec<String>| {
        let mut candidates = path.iter().filter(|name| name.contains(text));
        candidates.find_map(|name| pattern.captures(name))
    };
    paths.iter().map(first_match).collect()
}

/// Returns the account of each file. A file is given as the names of its folders below the class's
/// folder, followed by its own name.
pub(super) fn accounts(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let mut accounts = vec![None; paths.len()];
    for platform in [moodle, brightspace, blackboard, teams::accounts, canvas] {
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
    let matches = find(paths, "_assignsubmission_file", MOODLE);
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
    Vec::from_iter(matches.iter().map(|found| found.as_ref().map(account)))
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
    let matches = find(paths, " - ", BRIGHTSPACE).into_iter();
    matches.map(|found| found.map(account)).collect()
}

/// Returns the Blackboard account in each path, or `None` for a path without one. The assignment's
/// title and the username may both contain underscores. So the title is taken to be the longest
/// prefix that ends in an underscore and that all the files share.
fn blackboard(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let matches = find(paths, "_attempt_", BLACKBOARD);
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
    Vec::from_iter(matches.iter().map(|found| found.as_ref().map(account)))
}

/// Returns the Canvas account in each path. A name such as `maths_2026_1112_anna.xlsx` only looks
/// like Canvas's, so a match counts only if no other name has the same file number. Returns an
/// empty list unless more than one pupil has an id of the usual three digits or more.
fn canvas(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let matches = find(paths, "_", CANVAS);
    // All the files in a pupil's zip have the one name that Canvas gave to the zip.
    let mut names_by_number: HashMap<&str, HashSet<&str>> = HashMap::new();
    for found in matches.iter().flatten() {
        names_by_number
            .entry(&found["file"])
            .or_default()
            .insert(&found[0]);
    }
    let account = |found: &Option<Captures>| {
        let found = found
            .as_ref()
            .filter(|found| names_by_number[&found["file"]].len() == 1)?;
        let (name, id, name_kind) = match found.name("anonymous") {
            Some(code) => (code.as_str(), code.as_str(), NameKind::Anonymous),
            None => (&found["name"], &found["id"], NameKind::Login),
        };
        Some(Account {
            name: name.to_owned(),
            name_kind,
            id: id.to_owned(),
            attempt: found["file"].parse().ok()?,
            is_extra: false,
        })
    };
    let accounts: Vec<Option<Account>> = matches.iter().map(account).collect();
    let ids = accounts.iter().flatten().map(|account| &account.id);
    let pupils: HashSet<&String> = ids.filter(|id| id.len() > 2).collect();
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
