//! Works out which files belong to one pupil.
//!
//! Files are joined only on evidence, because two rows for one pupil are better than no row for
//! another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::name_text::{OUR_FILES, READY_MADE_FILES, normalized, personal_part};
use super::submission::Submission;
use crate::workbook::Record;

/// The key by which files are first grouped. Only files with equal keys can belong to the same
/// pupil.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Account {
        name: String,
        id: String,
    },
    /// The files with this program's own file names, in a folder that has both ready-made files. A
    /// pupil has then handed in the program's whole folder.
    Download {
        folders: Vec<String>,
    },
    FileName {
        folders: Vec<String>,
        name: String,
    },
}

/// Groups `files` by pupil, and returns one list of files for each pupil.
pub(super) fn group(files: Vec<Submission>) -> Vec<Vec<Submission>> {
    let common_name = common_name(&files);
    let folders_with = |name: &str| {
        let named = files.iter().filter(|file| file.name() == name);
        HashSet::<Vec<String>>::from_iter(named.map(|file| file.folders.clone()))
    };
    let downloads = &folders_with(READY_MADE_FILES[0]) & &folders_with(READY_MADE_FILES[1]);

    let mut candidates: BTreeMap<Key, Vec<Submission>> = BTreeMap::new();
    for file in files {
        let folders = file.folders.clone();
        let key = match &file.account {
            Some(account) => Key::Account {
                name: normalized(&account.name),
                id: account.id.clone(),
            },
            None if downloads.contains(&folders) && OUR_FILES.contains(&&*file.name()) => {
                Key::Download { folders }
            }
            None => Key::FileName {
                folders,
                name: file.comparable_name(),
            },
        };
        candidates.entry(key).or_default().push(file);
    }
    let mut pupils: Vec<Vec<Submission>> = Vec::new();
    for (key, files) in candidates {
        match key {
            Key::Account { .. } => pupils.push(files),
            Key::Download { .. } => pupils.extend(join(files, 0)),
            // Pupils who follow the rule make the same guesses, and two pupils may both type `Ben`.
            // So one kind of evidence is too little if everybody's file has this name.
            Key::FileName { name, .. }
                if personal_part(&name).is_none() || Some(&name) == common_name.as_ref() =>
            {
                pupils.extend(join(files, 2));
            }
            Key::FileName { .. } => pupils.extend(join(files, 1)),
        }
    }
    pupils
}

/// Returns the name that more than half of `files` have, or `None` if there is none. A name that
/// only two files have counts only if there are no other files, because the two may be one pupil's.
pub(super) fn common_name<'a>(files: impl IntoIterator<Item = &'a Submission>) -> Option<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for file in files {
        *counts.entry(file.comparable_name()).or_default() += 1;
    }
    let all: usize = counts.values().sum();
    let (name, _) = counts
        .into_iter()
        .find(|&(_, count)| 2 * count > all && (count > 2 || all == 2))?;
    Some(name)
}

/// Groups `files` by pupil. A file joins a group if there are at least `needed` kinds of evidence,
/// and never if their typed names differ. One kind is the same typed name, and the other is that
/// the file's guesses are the beginning of those of a file in the group.
fn join(mut files: Vec<Submission>, needed: u8) -> Vec<Vec<Submission>> {
    let guesses = |file: &Submission| {
        file.records
            .iter()
            .map(|record| record.game.rounds().len())
            .sum::<usize>()
    };
    files.sort_by_cached_key(|file| Reverse(guesses(file)));
    let mut pupils: Vec<(Option<String>, Vec<Submission>)> = Vec::new();
    for file in files {
        let typed = file.typed_name().map(normalized);
        // A file without a guess is the beginning of any file. That shows something only if there
        // is just one pupil whose file it could be.
        let is_telling = !file.records.is_empty() || pupils.len() == 1;
        let is_theirs = |(name, theirs): &&mut (Option<String>, Vec<Submission>)| {
            let has_same_name = match (&typed, name) {
                (Some(typed), Some(name)) if typed != name => return false,
                (typed, name) => typed.is_some() && name.is_some(),
            };
            let is_continued =
                is_telling && theirs.iter().any(|longer| is_beginning_of(&file, longer));
            u8::from(has_same_name) + u8::from(is_continued) >= needed
        };
        match pupils.iter_mut().find(is_theirs) {
            Some((name, theirs)) => {
                *name = name.take().or(typed);
                theirs.push(file);
            }
            None => pupils.push((typed, vec![file])),
        }
    }
    pupils.into_iter().map(|(_, files)| files).collect()
}

/// Returns whether every game in `earlier` is also in `later`, with the same guesses and possibly
/// more. Returns false if `later` has no games.
fn is_beginning_of(earlier: &Submission, later: &Submission) -> bool {
    let is_continued = |record: &Record| {
        // Games are nearly always in the order of their numbers, so the search starts where that
        // order would put the game.
        let (before, from) = later.records.split_at(
            later
                .records
                .partition_point(|other| other.number < record.number),
        );
        let other = from
            .iter()
            .chain(before)
            .find(|other| other.number == record.number);
        other.is_some_and(|other| {
            let rounds = record.game.rounds();
            (other.played, other.game.secret()) == (record.played, record.game.secret())
                && other.game.rounds().take(rounds.len()).eq(rounds)
        })
    };
    !later.records.is_empty() && earlier.records.iter().all(is_continued)
}
