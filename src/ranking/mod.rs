//! Ranks the pupils of a class from the workbooks that they handed in, which are called
//! submissions.
//!
//! `search` reads the submissions from folders and `zips`, using `file_kind` to classify each file.
//! `naming` gives each file a name, with help from `platforms`. `grouping` groups the files by
//! pupil, `pupils` chooses the one that is ranked, and `order` sorts the pupils. `comparison` and
//! `example` summarise how the class played. `matching` finds the pupils in an earlier lesson, and
//! `progress` compares the two. `sheets` writes the result as a workbook.

mod account;
mod comparison;
mod example;
mod file_kind;
mod grouping;
mod labels;
mod luck;
mod matching;
mod name;
mod naming;
mod notes;
mod order;
mod paths;
mod platforms;
mod progress;
mod pupils;
mod search;
mod sheets;
mod standings;
mod submission;
mod teams;
mod zips;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use comparison::Comparison;
use example::Example;
use notes::Findings;
use paths::{ClassFolder, canonical};
pub use progress::CompareError;
use pupils::Pupil;
use standings::Group;
pub use standings::{Ranking, Standing};
use submission::{Submission, Submissions};

use crate::coach::{Coach, RECENT_GAMES};
use crate::error::{Error, Problem};
use crate::game::{Game, Rules, Stats};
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
    /// secrets. Returns `None` if no game counts. The wording may change.
    pub fn headline(&self) -> Option<String> {
        self.comparison.as_ref().map(Comparison::headline)
    }

    /// Writes the ranking as a workbook with the sheets `Class`, `Ranking`, `Games` and `Teacher`.
    /// After [`Self::compare_with`], the sheet `Progress` comes before those.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written, or if it exists and `overwrite` forbids replacing it. A
    /// file that was handed in is never replaced.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let path = path.as_ref();
        if path.exists() && self.files().any(|file| canonical(file) == canonical(path)) {
            return Err(Problem::BeingRanked.at(path));
        }
        export(path, "xlsx", overwrite, || Ok(sheets::workbook(self)?))
    }
}

fn rank(mut submissions: Submissions, paths: &[&Path], rules: Rules) -> Ranking {
    let accounts = submissions.locate(&ClassFolder::of(paths));
    submissions.remove_extras(&accounts);
    naming::name_files(&mut submissions.workbooks);
    let groups = grouping::group(submissions.workbooks);
    let (secrets, has_two_lessons) = pupils::class_secrets(&groups);
    let choose = |files: Vec<Submission>| Pupil::of(files, &secrets, rules);
    let pupils: Vec<Pupil> = groups.into_iter().filter_map(choose).collect();

    let files: Vec<&Submission> = pupils.iter().map(|pupil| &pupil.file).collect();
    let mut left_out: BTreeMap<Rules, u32> = BTreeMap::new();
    for record in files.iter().flat_map(|file| &file.records) {
        *left_out.entry(record.game.rules()).or_default() += 1;
    }
    left_out.remove(&rules);
    let labels = labels::for_rows(&files);
    let findings = Findings::for_class(&files, rules, &secrets, &submissions.unknown_encoding);
    let mut coach = Coach::default();
    let mut standings: Vec<Standing> = Vec::new();
    for ((pupil, label), findings) in pupils.into_iter().zip(labels).zip(findings) {
        standings.push(standing(pupil, label, &findings, rules, &mut coach));
    }
    order::sort_and_place(&mut standings, rules);

    let names = accounts
        .into_iter()
        .map(|(file, account)| (file, account.name));
    let mut ranking = Ranking {
        rules,
        standings,
        failures: submissions.failures,
        other_files: submissions.other_files,
        left_out,
        has_two_lessons,
        platform_names: names.collect(),
        secrets,
        comparison: None,
        example: None,
        progress: None,
    };
    let mut class: Vec<Vec<&Record>> = Vec::new();
    for standing in &ranking.standings {
        if standing.why_left_out(&ranking).is_none() {
            class.push(standing.pupil.file.counted_records(rules).collect());
        }
    }
    let games = class.iter().flatten().map(|record| &record.game);
    ranking.comparison = (!class.is_empty()).then(|| Comparison::of(games, rules));
    ranking.example = Example::choose(&class, rules, &ranking.secrets, &mut coach);
    ranking
}

/// Returns a pupil's row of the ranking, still without its place.
fn standing(
    pupil: Pupil,
    player: String,
    findings: &Findings,
    rules: Rules,
    coach: &mut Coach,
) -> Standing {
    let file = &pupil.file;
    let records = file.records_with(rules);
    let (games, counts): (Vec<&Game>, Vec<bool>) = records
        .map(|(record, counts)| (&record.game, counts))
        .unzip();
    let mut stats = Stats::without_skill(rules, &games);
    // A worksheet is one piece of work, so none of its games is too old for the skill.
    let recent = if file.is_worksheet() {
        games.len()
    } else {
        RECENT_GAMES
    };
    coach.add_skill(&mut stats, &games, &counts, recent);
    Standing {
        place: 0,
        player,
        file: file.file.clone(),
        played: stats.played,
        won: stats.won,
        helped: stats.helped,
        average_guesses: stats.average_guesses,
        skill: stats.skill,
        skill_before: None,
        notes: notes::for_pupil(&pupil, findings, rules),
        group: match (findings.improbable_wins, findings.few_games) {
            (Some(_), _) => Group::TooLucky,
            (None, Some(_)) => Group::FewGames,
            (None, None) => Group::Compared,
        },
        pupil: Arc::new(pupil),
    }
}
