//! Chooses which of a pupil's files is ranked. That depends on the secrets of the worksheet that
//! most of the class played, which this module finds too.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::name_text::split_copy_number;
use super::submission::Submission;
use crate::game::Rules;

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
