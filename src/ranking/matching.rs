//! Finds each pupil of one lesson in another lesson.

use std::collections::HashMap;

use super::account::NameKind;
use super::name::{Name, NameIndex};
use super::submission::Submission;

/// A way to recognise a pupil for certain. It returns `None` for a file that lacks it.
type Key = fn(&Submission) -> Option<(Name, &str)>;

/// The keys that match pupils when they are equal, with the surest first: the platform's account,
/// the typed first and last name, and the file's name if it has two words or more.
const KEYS: [Key; 3] = [
    |file| {
        Some((
            Name::of(&file.account.as_ref()?.name),
            &file.account.as_ref()?.id,
        ))
    },
    |file| Some((file.identity.typed.clone(), "")).filter(|(name, _)| name.is_full()),
    |file| Some((file.identity.name.clone(), "")).filter(|(name, _)| name.0.len() > 1),
];

/// Returns the position in `before` of each pupil in `after` who has a match there.
///
/// Two pupils match if they have the same account or the same full name. Failing that, they match
/// if one's name is part of the other's, as `Anna` is of `Anna Weber`. A match always needs each of
/// the two to be the other's only candidate.
pub(super) fn match_pupils(before: &[&Submission], after: &[&Submission]) -> Vec<Option<usize>> {
    let mut earlier_of: Vec<Option<usize>> = vec![None; after.len()];
    let mut later_of: Vec<Option<usize>> = vec![None; before.len()];
    for key in KEYS {
        let mut candidates: HashMap<(Name, &str), [Vec<usize>; 2]> = HashMap::new();
        for (lesson, files, matches) in [(0, before, &later_of), (1, after, &earlier_of)] {
            for (position, file) in files.iter().enumerate() {
                if let Some(key) = key(file).filter(|_| matches[position].is_none()) {
                    candidates.entry(key).or_default()[lesson].push(position);
                }
            }
        }
        for [earlier, later] in candidates.values() {
            if let (&[earlier], &[later]) = (&earlier[..], &later[..])
                && accounts_allow(before[earlier], after[later])
            {
                (earlier_of[later], later_of[earlier]) = (Some(earlier), Some(later));
            }
        }
    }

    let backwards = only_candidates(after, before, &later_of);
    let forwards = only_candidates(before, after, &earlier_of);
    for (later, earlier) in backwards.into_iter().enumerate() {
        if earlier.is_some_and(|earlier| forwards[earlier] == Some(later)) {
            earlier_of[later] = earlier;
        }
    }
    earlier_of
}

/// Returns for each of `files` the position of the one file in `others` that agrees with it and has
/// no match yet. The position is `None` if there is no such file, or more than one.
fn only_candidates(
    files: &[&Submission],
    others: &[&Submission],
    matches: &[Option<usize>],
) -> Vec<Option<usize>> {
    let index = NameIndex::of(others.iter().map(|other| &other.identity.name));
    let only_candidate = |file: &&Submission| {
        let is_free =
            |&other: &usize| matches[other].is_none() && accounts_allow(file, others[other]);
        let mut candidates = index.agreeing(&file.identity.name).filter(is_free);
        candidates.next().filter(|_| candidates.next().is_none())
    };
    files.iter().map(only_candidate).collect()
}

/// Returns false if a learning platform shows that two files are from different pupils. The id that
/// goes with a login is the same in every assignment, but other ids may change.
fn accounts_allow(one: &Submission, other: &Submission) -> bool {
    let (Some(ours), Some(theirs)) = (&one.account, &other.account) else {
        return true;
    };
    match (ours.name_kind, theirs.name_kind) {
        (NameKind::Full, NameKind::Full) => one.identity.name == other.identity.name,
        (NameKind::Login, NameKind::Login) => ours.name == theirs.name && ours.id == theirs.id,
        _ => true,
    }
}
