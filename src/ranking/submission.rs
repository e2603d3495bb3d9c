//! What was handed in, before anyone is named or ranked.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::game::{Game, Rules};
use crate::workbook::{Record, Snapshot, WorksheetDetails};

/// Every file that was found, but for litter, is in one of the three lists.
#[derive(Default)]
pub(super) struct Submissions {
    pub workbooks: Vec<Submission>,
    pub failures: Vec<Error>,
    pub other_files: Vec<PathBuf>,
    /// The files in zips whose names may not be spelt as they were written.
    pub unknown_encoding: HashSet<PathBuf>,
}

/// A workbook that was read. Its bytes are let go, so that a class costs little memory.
pub(super) struct Submission {
    pub file: PathBuf,
    /// Empty unless it is a worksheet.
    pub worksheet: WorksheetDetails,
    pub records: Vec<Record>,
}

impl Submissions {
    /// The rules that most worksheets hold. A tie goes to the standard game.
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

    /// Whether a guess was typed anywhere in it, even one that does not count.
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
