//! Works out which files belong to one pupil, and which of them is ranked.
//!
//! Files are joined only on evidence, because two rows for one pupil are better than no row for
//! another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::name_text::{OUR_FILES, READY_MADE_FILES, normalized, personal_part, split_copy_number};
use super::submission::Submission;
use crate::game::Rules;
use crate::workbook::Record;

/// One pupil, with the file that is ranked and the files that are not.
pub(super) struct Pupil {
    pub file: Submission,
    pub others: Vec<(Submission, Unranked)>,
}

/// Why one of a pupil's workbooks is left out in favour of another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unranked {
    OtherSecrets,
    Unplayed,
    /// The learning platform keeps this copy beside the one that the pupil handed in.
    WorkingCopy,
    FewerGames,
    Earlier,
}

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

/// Returns each list of secrets that was played on a worksheet, and how many pupils played it. The
/// most common list comes first.
fn worksheets_played(pupils: &[Vec<Submission>]) -> Vec<(&[u32], usize)> {
    let mut votes: BTreeMap<&[u32], usize> = BTreeMap::new();
    for files in pupils {
        let played = files.iter().filter(|file| file.is_played());
        for secrets in
            HashSet::<&[u32]>::from_iter(played.filter_map(Submission::worksheet_secrets))
        {
            *votes.entry(secrets).or_default() += 1;
        }
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|&(_, pupils)| Reverse(pupils));
    votes
}

/// Returns the list of secrets that the class played, or `None` if there is no such list. More than
/// half of the pupils who played a worksheet must have played it, and no other list may have as
/// many pupils.
pub(super) fn class_secrets(pupils: &[Vec<Submission>]) -> Option<Vec<u32>> {
    let has_worksheet = |file: &Submission| file.is_played() && file.worksheet_secrets().is_some();
    let voters = pupils
        .iter()
        .filter(|files| files.iter().any(has_worksheet))
        .count();
    let votes = worksheets_played(pupils);
    let &(secrets, most) = votes.first()?;
    let runner_up = votes.get(1).map_or(0, |&(_, pupils)| pupils);
    (2 * most > voters && most > runner_up).then(|| secrets.to_vec())
}

/// Returns whether the files seem to come from two lessons. Each lesson's worksheet has its own
/// secrets, so this is true if a second worksheet was played by at least two pupils, and by at
/// least half as many pupils as the most common worksheet.
pub(super) fn has_two_lessons(pupils: &[Vec<Submission>]) -> bool {
    matches!(worksheets_played(pupils)[..], [(_, most), (_, next), ..] if next > 1 && 2 * next >= most)
}

impl Pupil {
    /// Chooses which of a pupil's `files` is ranked. Returns `None` if there are no files.
    ///
    /// It prefers a worksheet that has the class's `secrets`, then the file with the most finished
    /// games, and then the latest. An unplayed file loses to a played one, unless the played one
    /// has other secrets. A learning platform's draft loses to a handed-in file, however many games
    /// it has.
    pub fn of(mut files: Vec<Submission>, secrets: Option<&[u32]>, rules: Rules) -> Option<Self> {
        // Each merit is paired with the reason that is given to a file which has less of it.
        let merits = |file: &Submission| {
            let has_class_secrets = file
                .worksheet_secrets()
                .zip(secrets)
                .map(|(own, usual)| own == usual);
            let finished = file
                .records_with(rules)
                .filter(|record| record.game.is_over())
                .count();
            [
                (
                    usize::from(has_class_secrets != Some(false)),
                    Unranked::OtherSecrets,
                ),
                (usize::from(file.is_played()), Unranked::Unplayed),
                (
                    usize::from(has_class_secrets == Some(true)),
                    Unranked::OtherSecrets,
                ),
                (usize::from(!file.is_working_copy()), Unranked::WorkingCopy),
                (finished, Unranked::FewerGames),
            ]
        };
        files.sort_by_cached_key(|file| {
            let attempt = file.account.as_ref().map(|account| account.attempt);
            let lateness = (
                attempt,
                split_copy_number(&file.name()).1,
                file.modified.clone(),
            );
            (
                merits(file).map(|(merit, _)| merit),
                lateness,
                file.file.clone(),
            )
        });
        let file = files.pop()?;
        let with_reason = |other: Submission| {
            let mut pairs = merits(&other).into_iter().zip(merits(&file));
            let lacking = pairs.find(|((theirs, _), (best, _))| theirs < best);
            (
                other,
                lacking.map_or(Unranked::Earlier, |((_, reason), _)| reason),
            )
        };
        let others = files.into_iter().map(with_reason).collect();
        Some(Self { file, others })
    }

    /// Returns all the pupil's files, starting with the one that is ranked.
    pub fn files(&self) -> impl Iterator<Item = &Submission> {
        [&self.file]
            .into_iter()
            .chain(self.others.iter().map(|(file, _)| file))
    }
}
