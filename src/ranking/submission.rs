//! The files that a class handed in, as they were read, before any pupil is named or ranked.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::account::Account;
use super::file_kind::{is_our_folder, name_without_extension};
use super::name::Name;
use super::paths::ClassFolder;
use super::platforms;
use crate::error::Error;
use crate::game::{Game, Rules, Stats};
use crate::workbook::store::names::workbook_of_marker;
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
#[derive(Debug, Default)]
pub(super) struct Submission {
    pub file: PathBuf,
    /// The typed name, the rules and the invalid guesses, if the file is a worksheet. For any other
    /// workbook these are empty.
    pub worksheet: WorksheetDetails,
    /// The games, in the order in which they were played.
    pub records: Vec<Record>,
    /// When the pupil last saved the file, in ISO 8601, if the file says so.
    pub modified: Option<String>,
    /// The names of the folders and zips between the class's folder and the file. This program's
    /// own folders are left out.
    pub folders: Vec<String>,
    pub account: Option<Account>,
    pub identity: Identity,
}

/// What a file says about who its pupil is.
#[derive(Debug, Default)]
pub(super) struct Identity {
    /// The name by which files are compared. It is empty if the file names nobody.
    pub name: Name,
    /// The name that is typed on the worksheet, which may be empty.
    pub typed: Name,
    /// The pupil's name as it is shown.
    pub text: String,
    /// The account's name, or else the part of the path that names the pupil. It may be empty.
    pub path_text: String,
}

impl Submissions {
    /// Fills in the folders and the account of each workbook. Returns the account of every file
    /// that has one, including the files that are no workbooks or could not be read.
    pub fn locate(&mut self, class_folder: &ClassFolder) -> HashMap<PathBuf, Account> {
        let workbooks = self.workbooks.iter().map(|one| one.file.clone());
        let failures = self.failures.iter().map(|error| error.path().to_owned());
        let others = self.other_files.iter().take(MAX_OTHER_FILES_NAMED).cloned();
        let files: Vec<PathBuf> = workbooks.chain(failures).chain(others).collect();
        let with_name = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            [class_folder.folders_above(file), vec![name.into_owned()]].concat()
        };
        let paths: Vec<Vec<String>> = files.iter().map(with_name).collect();
        let accounts = platforms::accounts(&paths);

        for ((workbook, mut path), account) in self.workbooks.iter_mut().zip(paths).zip(&accounts) {
            path.pop();
            path.retain(|folder| !is_our_folder(folder));
            workbook.folders = path;
            workbook.account = account.clone();
        }
        let with_account = |(file, account): (PathBuf, Option<Account>)| Some((file, account?));
        let pairs = files.into_iter().zip(accounts);
        pairs.filter_map(with_account).collect()
    }

    /// Removes from `other_files` a learning platform's receipts and drafts, and the lock files of
    /// spreadsheet programs. Such a file stays if it has no account or if its pupil handed in
    /// nothing else, so that the teacher still sees it.
    pub fn remove_extras(&mut self, accounts: &HashMap<PathBuf, Account>) {
        let is_extra =
            |file: &Path, account: &Account| account.is_extra || workbook_of_marker(file).is_some();
        let handed_in = accounts
            .iter()
            .filter(|(file, account)| !is_extra(file, account));
        let pupils: HashSet<(&String, &String)> = handed_in
            .map(|(_, account)| (&account.name, &account.id))
            .collect();
        self.other_files.retain(|file| {
            accounts.get(file).is_none_or(|account| {
                !is_extra(file, account) || !pupils.contains(&(&account.name, &account.id))
            })
        });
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

impl Submission {
    pub fn of(file: &Path, snapshot: &Snapshot) -> Result<Self, Error> {
        let mut records: Vec<Record> = snapshot.counted_records().into_iter().cloned().collect();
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
            modified: snapshot.modified().map(str::to_owned),
            ..Self::default()
        })
    }

    /// Returns whether the pupil typed any guess in the file, even one that is invalid or does not
    /// count.
    pub fn is_played(&self) -> bool {
        !self.records.is_empty()
            || !self.worksheet.invalid_guesses.is_empty()
            || self.worksheet.copied_tab.is_some()
    }

    pub fn is_worksheet(&self) -> bool {
        !self.worksheet.secrets.is_empty()
    }

    /// Returns whether the file is a worksheet whose secrets differ from the class's. An empty
    /// `class_secrets` means that the class shares no worksheet.
    pub fn has_other_secrets(&self, class_secrets: &[u32]) -> bool {
        self.is_worksheet() && !class_secrets.is_empty() && self.worksheet.secrets != class_secrets
    }

    pub fn typed_name(&self) -> &str {
        self.worksheet.player.as_deref().unwrap_or_default()
    }

    /// Returns the file's name without its extension.
    pub fn name(&self) -> String {
        name_without_extension(&self.file)
    }

    /// Returns whether the file is the pupil's draft on a learning platform, and was never handed
    /// in.
    pub fn is_working_copy(&self) -> bool {
        self.account
            .as_ref()
            .is_some_and(|account| account.is_extra)
    }

    /// Returns the games that were played by `rules`, each with whether it [counts].
    ///
    /// [counts]: Stats::which_count
    pub fn records_with(&self, rules: Rules) -> impl Iterator<Item = (&Record, bool)> {
        let games: Vec<&Game> = self.records.iter().map(|record| &record.game).collect();
        let all = self.records.iter().zip(Stats::which_count(&games));
        all.filter(move |(record, _)| record.game.rules() == rules)
    }

    /// Returns the games that decide the pupil's place and the class's figures.
    pub fn counted_records(&self, rules: Rules) -> impl Iterator<Item = &Record> {
        self.records_with(rules)
            .filter_map(|(record, counts)| counts.then_some(record))
    }

    pub fn counted_games(&self, rules: Rules) -> Vec<&Game> {
        Vec::from_iter(self.counted_records(rules).map(|record| &record.game))
    }
}
