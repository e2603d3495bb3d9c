//! The files that a class handed in, as they were read, before any pupil is named or ranked.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file_kind::name_without_extension;
use super::name_text::{OUR_FOLDER, comparable};
use super::paths::ClassFolder;
use super::platforms::{self, Account};
use crate::error::Error;
use crate::game::Rules;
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
pub(super) struct Submission {
    pub file: PathBuf,
    /// The typed name, the rules and the invalid guesses, if the file is a worksheet. For any other
    /// workbook these are empty.
    pub worksheet: WorksheetDetails,
    /// The games, in the order in which they were played.
    pub records: Vec<Record>,
    /// When the pupil last saved the file, in ISO 8601, if the file says so.
    pub modified: Option<String>,
    /// The names of the folders and zips between the class's folder and the file. The last is left
    /// out if it is `output`, the folder in which this program saves.
    pub folders: Vec<String>,
    pub account: Option<Account>,
}

impl Submissions {
    /// Fills in the folders and the account of each workbook. Returns the account of every file
    /// that has one, including the files that are no workbooks or could not be read.
    pub fn locate(&mut self, class_folder: &ClassFolder) -> HashMap<PathBuf, Account> {
        let workbooks = self
            .workbooks
            .iter()
            .map(|workbook| workbook.file.as_path());
        let others = self
            .other_files
            .iter()
            .take(MAX_OTHER_FILES_NAMED)
            .map(PathBuf::as_path);
        let files = workbooks
            .chain(self.failures.iter().map(Error::path))
            .chain(others);
        let files: Vec<PathBuf> = files.map(Path::to_owned).collect();
        let with_name = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            [class_folder.folders_above(file), vec![name.into_owned()]].concat()
        };
        let paths: Vec<Vec<String>> = files.iter().map(with_name).collect();
        let accounts = platforms::accounts(&paths);

        for ((workbook, mut path), account) in self.workbooks.iter_mut().zip(paths).zip(&accounts) {
            path.pop();
            path.pop_if(|folder| folder == OUR_FOLDER);
            workbook.folders = path;
            workbook.account = account.clone();
        }
        let with_account = |(file, account): (PathBuf, Option<Account>)| Some((file, account?));
        files
            .into_iter()
            .zip(accounts)
            .filter_map(with_account)
            .collect()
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
            modified: snapshot.modified().map(str::to_owned),
            folders: Vec::new(),
            account: None,
        })
    }

    /// Returns whether the pupil typed any guess in the file, even one that is invalid or does not
    /// count.
    pub fn is_played(&self) -> bool {
        !self.records.is_empty()
            || !self.worksheet.invalid_guesses.is_empty()
            || self.worksheet.copied_tab.is_some()
    }

    /// Returns whether the file is a worksheet whose secrets differ from the class's, if the class
    /// has any.
    pub fn has_other_secrets(&self, class_secrets: Option<&[u32]>) -> bool {
        self.worksheet_secrets()
            .zip(class_secrets)
            .is_some_and(|(own, usual)| own != usual)
    }

    pub fn typed_name(&self) -> Option<&str> {
        self.worksheet
            .player
            .as_deref()
            .filter(|name| !name.is_empty())
    }

    /// Returns the file's name without its extension.
    pub fn name(&self) -> String {
        name_without_extension(&self.file)
    }

    /// Returns the file's name in a form for comparison: normalised, and without its extension or a
    /// copy suffix such as ` (1)`.
    pub fn comparable_name(&self) -> String {
        comparable(&self.name())
    }

    /// Returns whether the file is the pupil's draft on a learning platform, and was never handed
    /// in.
    pub fn is_working_copy(&self) -> bool {
        self.account
            .as_ref()
            .is_some_and(|account| account.is_extra)
    }

    pub fn records_with(&self, rules: Rules) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.game.rules() == rules)
    }

    /// Returns the games that decide the pupil's place and the class's figures. Those are the games
    /// with these rules that were played without help.
    ///
    /// An unfinished game counts, as a lost one, so that giving up does not pay. The exception is
    /// the game that the pupil started last, which the end of the lesson may have cut off.
    pub fn counted_records(&self, rules: Rules) -> Vec<Record> {
        let ended = match self.records.split_last() {
            Some((last, earlier)) if !last.game.is_over() => earlier,
            _ => &self.records,
        };
        let counts = |record: &&Record| record.game.rules() == rules && !record.game.is_helped();
        ended.iter().filter(counts).cloned().collect()
    }
}
