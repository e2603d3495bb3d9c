//! The files that a class handed in, as they were read, before any pupil is named or ranked.
//!
//! A *worksheet* here is the file that a pupil plays by typing into cells. An *account* is the
//! pupil's name and number, as a learning platform put them in the file's path.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::platforms::{self, Account};
use crate::error::Error;
use crate::game::{Game, Rules};
use crate::workbook::{Record, Snapshot, WorksheetDetails};

/// The most files other than workbooks whose paths are searched for a pupil's name. A pupil may
/// hand in a whole project folder, and each search takes time.
const MAX_OTHER_FILES_NAMED: usize = 1_000;

/// All the files that were found for a ranking. Each is either a workbook that was read, a failure,
/// or another kind of file. Hidden and system files are left out.
#[derive(Default)]
pub(super) struct Submissions {
    pub workbooks: Vec<Submission>,
    pub failures: Vec<Error>,
    pub other_files: Vec<PathBuf>,
    /// The files from zips that do not state the character encoding of their names, so those names
    /// may have been decoded wrongly.
    pub unknown_encoding: HashSet<PathBuf>,
}

/// One workbook that a pupil handed in. Only its games are kept and not its bytes, so that a whole
/// class needs little memory.
pub(super) struct Submission {
    pub file: PathBuf,
    /// The typed name, the rules and the invalid guesses, if the file is a worksheet. For any other
    /// workbook these are empty.
    pub worksheet: WorksheetDetails,
    pub records: Vec<Record>,
}

impl Submissions {
    /// Returns the account of each file that came from a learning platform.
    pub fn accounts(&self) -> HashMap<PathBuf, Account> {
        let workbooks = self
            .workbooks
            .iter()
            .map(|workbook| workbook.file.as_path());
        let others = self
            .other_files
            .iter()
            .take(MAX_OTHER_FILES_NAMED)
            .map(PathBuf::as_path);
        platforms::accounts(
            workbooks
                .chain(self.failures.iter().map(Error::path))
                .chain(others),
        )
    }

    /// Removes a platform's own files, such as receipts, from the list of other files. Such a file
    /// stays if it is all that its pupil has, so that the teacher hears of that pupil.
    pub fn remove_platform_extras(&mut self, accounts: &HashMap<PathBuf, Account>) {
        let handed_in = accounts.values().filter(|account| !account.is_extra);
        let pupils: HashSet<&String> = handed_in.map(|account| &account.pupil).collect();
        let is_needless = |account: &Account| account.is_extra && pupils.contains(&account.pupil);
        self.other_files
            .retain(|file| !accounts.get(file).is_some_and(is_needless));
    }

    /// Returns the rules that the most worksheets use. A tie goes to a standard game, and without
    /// any worksheet the result is Five Rounds.
    pub fn usual_rules(&self) -> Rules {
        let mut votes: HashMap<Rules, usize> = HashMap::new();
        for rules in self.workbooks.iter().filter_map(|one| one.worksheet.rules) {
            *votes.entry(rules).or_default() += 1;
        }
        let winner = votes
            .into_iter()
            .max_by_key(|&(rules, votes)| (votes, rules.is_standard(), Reverse(rules)));
        winner.map_or(Rules::FIVE_ROUNDS, |(rules, _)| rules)
    }
}

/// Returns the secrets that more than half of the worksheets among `submissions` have, if any.
pub(super) fn shared_secrets<'a>(
    submissions: impl Iterator<Item = &'a Submission>,
) -> Option<Vec<u32>> {
    let mut votes: HashMap<&[u32], usize> = HashMap::new();
    for secrets in submissions.filter_map(Submission::worksheet_secrets) {
        *votes.entry(secrets).or_default() += 1;
    }
    let worksheets: usize = votes.values().sum();
    let (secrets, _) = votes
        .into_iter()
        .find(|&(_, votes)| 2 * votes > worksheets)?;
    Some(secrets.to_vec())
}

impl Submission {
    /// Returns the secrets of all the games on a worksheet, or `None` for any other kind of
    /// workbook.
    pub fn worksheet_secrets(&self) -> Option<&[u32]> {
        let secrets = &self.worksheet.secrets;
        (!secrets.is_empty()).then_some(secrets)
    }

    pub fn of(file: &Path, snapshot: &Snapshot) -> Result<Self, Error> {
        let mut records: Vec<Record> = snapshot.records().cloned().collect();
        if records.is_empty() {
            // The macro workbook has no history, but may have a game in its table.
            records.extend(snapshot.table()?.map(|game| Record {
                number: 1,
                played: None,
                game: game.clone(),
            }));
        }
        Ok(Self {
            file: file.to_owned(),
            worksheet: snapshot.worksheet_details().cloned().unwrap_or_default(),
            records,
        })
    }

    /// Returns whether the pupil typed any guess in the file, even one that is invalid or does not
    /// count.
    pub fn is_played(&self) -> bool {
        !self.records.is_empty()
            || !self.worksheet.invalid_guesses.is_empty()
            || self.worksheet.copied_tab.is_some()
    }

    pub fn games_with(&self, rules: Rules) -> Vec<&Game> {
        let games = self.records.iter().map(|record| &record.game);
        games.filter(|game| game.rules() == rules).collect()
    }

    pub fn count_finished(&self, rules: Rules) -> usize {
        self.games_with(rules)
            .iter()
            .filter(|game| game.is_over())
            .count()
    }
}
