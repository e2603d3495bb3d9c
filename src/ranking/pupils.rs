//! Chooses which of a pupil's files is ranked. That depends on the secrets of the worksheet that
//! most of the class played, which this module finds too.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::submission::Submission;
use crate::game::Rules;

/// One pupil, with the file that is ranked and the files that are not.
#[derive(Debug)]
pub(super) struct Pupil {
    pub file: Submission,
    /// The pupil's other files, each with the reason why it is not ranked.
    pub others: Vec<(Submission, &'static str)>,
}

/// Returns the secrets of the class's worksheet, and whether the files seem to be from two lessons.
///
/// The secrets are empty unless more than half of the pupils who played a worksheet played that
/// one, and no other has as many. There seem to be two lessons if a second worksheet was played by
/// at least two pupils, and by at least half as many as the first.
pub(super) fn class_secrets(pupils: &[Vec<Submission>]) -> (Vec<u32>, bool) {
    let mut players: BTreeMap<&[u32], usize> = BTreeMap::new();
    let mut all = 0;
    for files in pupils {
        let played = files
            .iter()
            .filter(|file| file.is_played() && file.is_worksheet());
        let worksheets: HashSet<&[u32]> = played.map(|file| &file.worksheet.secrets[..]).collect();
        all += usize::from(!worksheets.is_empty());
        for secrets in worksheets {
            *players.entry(secrets).or_default() += 1;
        }
    }
    let mut players = Vec::from_iter(players);
    players.sort_by_key(|&(_, pupils)| Reverse(pupils));
    let [(secrets, most), (_, next)] =
        [0, 1].map(|at| players.get(at).copied().unwrap_or_default());
    let secrets = if 2 * most > all && most > next {
        secrets
    } else {
        &[]
    };
    (secrets.to_vec(), next > 1 && 2 * next >= most)
}

impl Pupil {
    /// Chooses the one of a pupil's `files` that has the best [`merits`], and of several such files
    /// the latest. Returns `None` if there are no files.
    pub fn of(mut files: Vec<Submission>, secrets: &[u32], rules: Rules) -> Option<Self> {
        files.sort_by_cached_key(|file| {
            let attempt = file.account.as_ref().map(|account| account.attempt);
            let lateness = (attempt, file.modified.clone(), file.file.clone());
            (merits(file, secrets, rules), lateness)
        });
        let file = files.pop()?;
        let best = merits(&file, secrets, rules);
        let with_reason = |other: Submission| {
            let mut pairs = merits(&other, secrets, rules).into_iter().zip(best);
            let reason = match pairs.find(|(theirs, best)| theirs < best) {
                Some(((_, reason), _)) => reason,
                None => "they have a later file with as many finished games",
            };
            (other, reason)
        };
        let others = files.into_iter().map(with_reason).collect();
        Some(Self { file, others })
    }

    /// Returns all the pupil's files, starting with the one that is ranked.
    pub fn files(&self) -> impl Iterator<Item = &Submission> {
        let others = self.others.iter().map(|(file, _)| file);
        [&self.file].into_iter().chain(others)
    }
}

/// Returns what speaks for ranking a file, with the most important first. Each merit comes with the
/// reason that the teacher is given for a file which has less of it.
fn merits(file: &Submission, secrets: &[u32], rules: Rules) -> [(usize, &'static str); 5] {
    let has_secrets = !secrets.is_empty() && file.worksheet.secrets == secrets;
    let finished = file
        .records_with(rules)
        .filter(|(record, _)| record.game.is_over());
    let other_secrets = "they have a file with the class's secrets";
    let unplayed = "it is unplayed, and they have another";
    let draft = "it is a working copy, and they handed in a file";
    [
        (usize::from(!file.has_other_secrets(secrets)), other_secrets),
        (usize::from(file.is_played()), unplayed),
        (usize::from(has_secrets), other_secrets),
        (usize::from(!file.is_working_copy()), draft),
        (
            finished.count(),
            "they have a file with more finished games",
        ),
    ]
}
