//! Recognises a download from Microsoft Teams, whose folders have names in the school's language.
//!
//! A hand-in is `Submitted files/Name/Assignment/Version 2/work.xlsx`, where the version may be
//! missing. The pupil's draft, which Teams calls the working copy, is `Working
//! files/Name/Assignment/work.xlsx`.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::account::Account;

/// The folders above a pupil's name.
type Top<'a> = &'a [String];

/// Returns the Teams account in each path, or an empty list if the paths look like a teacher's own
/// folders.
pub(super) fn accounts(paths: &[Vec<String>]) -> Vec<Option<Account>> {
    let (mut assignments, fuller_tops) = find_by_shape(paths);
    // A folder such as `Version 2` or `Versión 2`, or the English top, shows an assignment too.
    for path in paths {
        for at in 0..path.len().saturating_sub(2) {
            let has_version = version(path, at).is_some() && path[at + 2].starts_with("Vers");
            if has_version || is_working_files(&path[..at]) {
                assignments.insert(&path[at + 1]);
            }
        }
    }
    let name_at = |path: &[String]| {
        (0..path.len().saturating_sub(2)).find(|&at| assignments.contains(&path[at + 1]))
    };
    let found = || paths.iter().filter_map(|path| Some((path, name_at(path)?)));

    // One name with many files in a folder is a teacher's own, as in `7a/Guess/Version 1/`.
    let names: HashSet<&String> = found().map(|(path, at)| &path[at]).collect();
    let folders: HashSet<Top> = found().map(|(path, _)| &path[..path.len() - 1]).collect();
    if names.len() == 1 && found().count() > folders.len() {
        return Vec::new();
    }

    let versioned = found().filter(|&(path, at)| version(path, at).is_some());
    let versioned: HashSet<Top> = versioned.map(|(path, at)| &path[..at]).collect();
    let has_drafts = |top: Top| {
        if versioned.is_empty() {
            is_working_files(top) || fuller_tops.contains(top)
        } else {
            !versioned.contains(top)
        }
    };
    let mut classes: HashMap<&String, BTreeSet<String>> = HashMap::new();
    for (path, at) in found().filter(|&(path, at)| !has_drafts(&path[..at])) {
        let top = path[..at].join("/");
        classes.entry(&path[at]).or_default().insert(top);
    }
    let account = |path: &Vec<String>| {
        let (at, whole) = (name_at(path)?, path.join("/"));
        // Namesakes in two classes are told apart by the top that starts most like their path.
        let likeness = |top: &&String| {
            let pairs = top.chars().zip(whole.chars());
            pairs.take_while(|(a, b)| a == b).count()
        };
        let tops = classes.get(&path[at]).filter(|tops| tops.len() > 1);
        let class = tops.and_then(|tops| tops.iter().max_by_key(likeness));
        Some(Account {
            name: path[at].clone(),
            id: class.cloned().unwrap_or_default(),
            attempt: version(path, at).unwrap_or(0),
            is_extra: has_drafts(&path[..at]),
            ..Account::default()
        })
    };
    paths.iter().map(account).collect()
}

/// Finds pairs of tops that have mostly the same `Name/Assignment` and file below them. Returns the
/// assignments, and the top of each pair that has more files, since every pupil has a draft.
fn find_by_shape(paths: &[Vec<String>]) -> (HashSet<&String>, HashSet<Top<'_>>) {
    let mut tops_with: HashMap<(&[String], &String), BTreeSet<Top>> = HashMap::new();
    let mut files_in: HashMap<Top, usize> = HashMap::new();
    for path in paths {
        for at in 1..path.len().saturating_sub(2) {
            *files_in.entry(&path[..at]).or_default() += 1;
            if at + 3 == path.len() || version(path, at).is_some() {
                let below = (&path[at..at + 2], &path[path.len() - 1]);
                tops_with.entry(below).or_default().insert(&path[..at]);
            }
        }
    }
    let mut shared_by: HashMap<BTreeSet<Top>, Vec<&[String]>> = HashMap::new();
    for ((below, _), tops) in tops_with.into_iter().filter(|(_, tops)| tops.len() == 2) {
        shared_by.entry(tops).or_default().push(below);
    }
    let (mut assignments, mut fuller_tops) = (HashSet::new(), HashSet::new());
    for (tops, shared) in shared_by {
        let [names, titles] =
            [0, 1].map(|at| HashSet::<&String>::from_iter(shared.iter().map(|below| &below[at])));
        let is_most = tops.iter().any(|top| 2 * shared.len() > files_in[top]);
        if is_most && names.len() > titles.len() {
            assignments.extend(titles);
            let fullness = |top: &Top| (is_working_files(top), files_in[top]);
            fuller_tops.extend(tops.into_iter().max_by_key(fullness));
        }
    }
    (assignments, fuller_tops)
}

/// Returns the number that ends the name of the folder below the assignment, if there is one. `at`
/// is the position of the pupil's name in `path`.
fn version(path: &[String], at: usize) -> Option<i64> {
    let folder = path[..path.len() - 1].get(at + 2)?;
    folder.rsplit_once(' ')?.1.parse().ok()
}

fn is_working_files(top: Top) -> bool {
    top.last()
        .is_some_and(|folder| folder.ends_with("Working files"))
}
