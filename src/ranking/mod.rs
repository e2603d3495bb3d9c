//! Ranks the pupils of a class from the workbooks that they handed in, which are called
//! submissions.
//!
//! `search` reads the submissions from folders and `zips`, using `file_kind` to classify each file.
//! `pupils` groups them by pupil, with help from `platforms`, and `naming` chooses each pupil's
//! name. `order` sorts the pupils, `notes` lists what a teacher should check, and `lesson` and
//! `comparison` summarise how the class played. `sheets` writes the result as a workbook.
//!
//! A *worksheet* here is the file that a pupil plays by typing into cells.

mod comparison;
mod file_kind;
mod lesson;
mod luck;
mod name_text;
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
use notes::ClassNorms;
use paths::canonical;
use standings::Unranked;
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
        Some(self.lesson.as_ref()?.comparison.headline())
    }

    /// Writes the ranking as a workbook with four sheets: a lesson for the class, the players in
    /// order, their games, and notes for the teacher.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or if it exists and `overwrite` forbids replacing it. A
    /// file that was handed in is never replaced.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let path = path.as_ref();
        let ranked = self
            .standings
            .iter()
            .map(|standing| standing.file.as_path());
        let mut handed_in = ranked
            .chain(self.failures.iter().map(Error::path))
            .chain(self.other_files.iter().map(AsRef::as_ref))
            .chain(self.passed_over.iter().map(|(file, _)| file.as_path()));
        if path.exists() && handed_in.any(|file| canonical(file) == canonical(path)) {
            return Err(Problem::BeingRanked.at(path));
        }
        export(path, "xlsx", overwrite, || Ok(sheets::workbook(self)?))
    }
}

fn rank(mut submissions: Submissions, paths: &[&Path], rules: Rules) -> Ranking {
    let accounts = submissions.accounts();
    submissions.remove_platform_extras(&accounts);
    let names = naming::name_all(&submissions, &accounts, paths);

    let mut left_out: BTreeMap<Rules, u32> = BTreeMap::new();
    let mut named: Vec<(Submission, PupilName)> = Vec::new();
    let mut passed_over: Vec<(PathBuf, Unranked)> = Vec::new();
    for (submission, name) in submissions.workbooks.into_iter().zip(names) {
        match name {
            Ok(name) => named.push((submission, name)),
            Err(reason) => passed_over.push((submission.file, reason)),
        }
    }
    for record in named.iter().flat_map(|(submission, _)| &submission.records) {
        if record.game.rules() != rules {
            *left_out.entry(record.game.rules()).or_default() += 1;
        }
    }

    let finished = named
        .iter()
        .map(|(submission, _)| submission.count_finished(rules));
    let class = ClassNorms {
        rules,
        minimum_games: order::minimum_games(finished.collect()),
        secrets: submission::shared_secrets(named.iter().map(|(submission, _)| submission)),
    };
    let mut coach = Coach::default();
    let mut standings: Vec<Standing> = Vec::new();
    for (submission, name) in named {
        standings.push(standing(submission, name, &class, &mut coach));
    }
    order::sort_and_place(&mut standings);
    let records = standings.iter().flat_map(|standing| &standing.records);
    Ranking {
        rules,
        lesson: Lesson::of(records, rules, class.secrets.as_deref(), &mut coach),
        standings,
        failures: submissions.failures,
        other_files: submissions.other_files,
        left_out,
        passed_over,
        platform_names: accounts
            .into_iter()
            .map(|(file, account)| (file, account.name))
            .collect(),
    }
}

fn standing(
    submission: Submission,
    name: PupilName,
    class: &ClassNorms,
    coach: &mut Coach,
) -> Standing {
    let rules = class.rules;
    let stats = coach.stats_for_rules(rules, &submission.games_with(rules), true);
    let has_few_games = submission.count_finished(rules) < class.minimum_games;
    let notes = notes::for_submission(&submission, &name, class, has_few_games);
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
