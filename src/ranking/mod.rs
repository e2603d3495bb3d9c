//! Compares players, a workbook each.
//!
//! `search` reads the hand-ins out of folders and `zips`, by what `triage` makes of each file's
//! name. `pupils` says which are one pupil's, by what `platforms` finds in their paths, and `naming`
//! what each is called. `order` says who comes first, `notes` what a teacher should look at, and
//! `lesson` what the class can learn. `sheets` draws the result.

mod file_kind;
mod lesson;
mod luck;
mod naming;
mod notes;
mod order;
mod paths;
mod platforms;
mod pupils;
mod search;
mod sheets;
mod standings;
mod submission;
mod zips;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lesson::Lesson;
use naming::PupilName;
use paths::canonical;
pub use standings::{Ranking, Standing};
use submission::{Submission, Submissions};

use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::game::Rules;
use crate::workbook::store::export;
use crate::workbook::{Overwrite, Record};

impl Ranking {
    /// Reads the workbooks at `paths`, and those in any folders and zips among them. It changes
    /// none, and unpacks nothing to disk. `progress` hears how many files have been read, and of
    /// how many; the second number grows as zips are opened.
    pub fn of(
        paths: &[impl AsRef<Path>],
        rules: Rules,
        progress: impl FnMut(usize, usize),
    ) -> Self {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        rank(search::collect(&paths, progress), &paths, rules)
    }

    /// As [`Self::of`], by the rules that most of the worksheets hold. Without a worksheet, those
    /// are [`Rules::FIVE_ROUNDS`].
    pub fn by_usual_rules(paths: &[impl AsRef<Path>], progress: impl FnMut(usize, usize)) -> Self {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let submissions = search::collect(&paths, progress);
        let rules = submissions.usual_rules();
        rank(submissions, &paths, rules)
    }

    /// One sentence on how the class did, beside a good way of guessing on the same secrets. `None`
    /// if no game was finished without help. The wording may change.
    pub fn headline(&self) -> Option<String> {
        self.lesson.as_ref().map(Lesson::headline)
    }

    /// Writes the ranking as a workbook: a lesson for the class, the players with a chart, their
    /// games, and notes for the teacher.
    ///
    /// # Errors
    ///
    /// If the file is in the way or cannot be written. One that was ranked is never replaced.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let path = path.as_ref();
        let ranked = self
            .standings
            .iter()
            .map(|standing| standing.file.as_path());
        let mut handed_in = ranked
            .chain(self.failures.iter().map(Error::path))
            .chain(self.other_files.iter().map(AsRef::as_ref))
            .chain(self.unplayed.iter().map(AsRef::as_ref));
        if path.exists() && handed_in.any(|file| canonical(file) == canonical(path)) {
            return Err(Problem::BeingRanked.at(path));
        }
        export(path, "xlsx", overwrite, || Ok(sheets::workbook(self)?))
    }
}

fn rank(submissions: Submissions, paths: &[&Path], rules: Rules) -> Ranking {
    let names = naming::name_all(&submissions, paths);
    let mut left_out: BTreeMap<Rules, u32> = BTreeMap::new();
    for record in submissions
        .workbooks
        .iter()
        .flat_map(|submission| &submission.records)
    {
        if record.game.rules() != rules {
            *left_out.entry(record.game.rules()).or_default() += 1;
        }
    }
    let (mut named, mut unplayed): (Vec<(Submission, PupilName)>, Vec<PathBuf>) =
        Default::default();
    for (submission, name) in submissions.workbooks.into_iter().zip(names) {
        match name {
            Some(name) => named.push((submission, name)),
            None => unplayed.push(submission.file),
        }
    }
    let finished = named
        .iter()
        .map(|(submission, _)| submission.count_finished(rules));
    let enough_games = order::minimum_games(finished.collect());
    let mut coach = Coach::default();
    let mut standings: Vec<Standing> = Vec::new();
    for (submission, name) in named {
        standings.push(standing(submission, name, rules, enough_games, &mut coach));
    }
    order::sort_and_place(&mut standings);
    let records = standings.iter().flat_map(|standing| &standing.records);
    Ranking {
        rules,
        lesson: Lesson::of(records, rules, &mut coach),
        standings,
        failures: submissions.failures,
        other_files: submissions.other_files,
        left_out,
        unplayed,
    }
}

fn standing(
    submission: Submission,
    name: PupilName,
    rules: Rules,
    enough_games: usize,
    coach: &mut Coach,
) -> Standing {
    let stats = coach.stats_by(rules, &submission.games_with(rules));
    let has_few_games = submission.count_finished(rules) < enough_games;
    let notes = notes::for_submission(&submission, &name, rules, has_few_games);
    let counts = |record: &Record| record.game.rules() == rules;
    Standing {
        place: 0,
        player: name.text,
        file: submission.file,
        played: stats.played,
        won: stats.won,
        helped: stats.helped,
        average_guesses: stats.average_guesses,
        skill: stats.skill,
        notes,
        has_few_games,
        records: submission.records.into_iter().filter(counts).collect(),
    }
}
