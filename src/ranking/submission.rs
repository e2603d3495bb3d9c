//! The files that a class handed in, as they were read, before any pupil is named or ranked.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::game::{Game, Rules};
use crate::workbook::{Record, Snapshot, WorksheetDetails};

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
