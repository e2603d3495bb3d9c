//! Ranks the pupils of a class from the workbooks that they handed in, which are called
//! submissions.
//!
//! `search` reads the submissions from folders and `zips`, using `file_kind` to classify each file.
//! `pupils` groups them by pupil, with help from `platforms`, and `naming` chooses each pupil's
//! name. `order` sorts the pupils, `notes` lists what a teacher should check, and `lesson`
//! summarises how the class played. `sheets` writes the result as a workbook.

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
    /// Ranks the workbooks at `paths`, counting only games played by `rules`. A path may be a
    /// workbook, a folder or a zip. No file is changed, and nothing is unpacked to disk.
    ///
    /// `progress` is called with the number of files read so far and the total. The total grows as
    /// zips are opened.
    pub fn of(
        paths: &[impl AsRef<Path>],
        rules: Rules,
        progress: impl FnMut(usize, usize),
    ) -> Self {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        rank(search::collect(&paths, progress), &paths, rules)
    }

    /// Ranks the workbooks at `paths` as [`Self::of`] does, but chooses the rules by itself: those
    /// that the most worksheets use, or [`Rules::FIVE_ROUNDS`] if there is no worksheet.
    pub fn by_usual_rules(paths: &[impl AsRef<Path>], progress: impl FnMut(usize, usize)) -> Self {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let submissions = search::collect(&paths, progress);
        let rules = submissions.usual_rules();
        rank(submissions, &paths, rules)
    }

    /// Returns one sentence that compares the class's results with a good strategy on the same
    /// secrets. Returns `None` if no game was finished without help. The wording may change.
    pub fn headline(&self) -> Option<String> {
        self.lesson.as_ref().map(Lesson::headline)
    }

    /// Writes the ranking as a workbook with four sheets: a lesson for the class, the players in
    /// order, their games, and notes for the teacher.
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
