//! Ranks the pupils of a class from the workbooks that they handed in, which are called
//! submissions.
//!
//! `search` reads the submissions from folders and `zips`, using `file_kind` to classify each file.
//! `grouping` groups them by pupil, with help from `platforms`. `pupils` chooses the file that is
//! ranked, and `naming` chooses each pupil's name. `order` sorts the pupils, and `notes` lists what
//! a teacher should check. `lesson` and `comparison` summarise how the class played, and `progress`
//! compares that with an earlier lesson. `sheets` writes the result as a workbook.

mod comparison;
mod file_kind;
mod grouping;
mod lesson;
mod luck;
mod name_text;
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
mod zips;

use std::collections::BTreeMap;
use std::path::Path;

use lesson::Lesson;
use notes::Findings;
use paths::{ClassFolder, canonical};
pub use progress::CompareError;
use pupils::Pupil;
use standings::{Details, Group};
pub use standings::{Ranking, Standing};
use submission::Submissions;

use crate::coach::Coach;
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
        Some(self.lesson.as_ref()?.comparison.headline())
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
    let class_folder = ClassFolder::of(paths);
    let accounts = submissions.locate(&class_folder);
    submissions.remove_extras(&accounts);
    let Submissions {
        workbooks,
        failures,
        other_files,
        unknown_encoding,
    } = submissions;

    let groups = grouping::group(workbooks);
    let has_two_lessons = pupils::has_two_lessons(&groups);
    let secrets = pupils::class_secrets(&groups);
    let secrets = secrets.as_deref();
    let pupils: Vec<Pupil> = groups
        .into_iter()
        .filter_map(|files| Pupil::of(files, secrets, rules))
        .collect();
    let unreadable = Vec::from_iter(
        failures
            .iter()
            .map(|error| class_folder.folders_above(error.path())),
    );
    let names = naming::name_all(&pupils, &unreadable);

    let mut left_out: BTreeMap<Rules, u32> = BTreeMap::new();
    for record in pupils.iter().flat_map(|pupil| &pupil.file.records) {
        if record.game.rules() != rules {
            *left_out.entry(record.game.rules()).or_default() += 1;
        }
    }
    // A pupil who was absent says nothing about how many games there was time for.
    let counted = pupils
        .iter()
        .filter(|pupil| pupil.file.is_played())
        .map(|pupil| pupil.file.counted_records(rules).len());
    let minimum_games = order::minimum_games(counted.collect());

    let mut coach = Coach::default();
    let mut standings: Vec<Standing> = Vec::new();
    for (pupil, name) in pupils.into_iter().zip(names) {
        let counted = pupil.file.counted_records(rules);
        let is_in_doubtful_zip = pupil
            .file
            .file
            .ancestors()
            .any(|part| unknown_encoding.contains(part));
        let findings = Findings {
            name: &name,
            may_be_misspelt: is_in_doubtful_zip && !name.is_typed && !name.text.is_ascii(),
            few_games: Some(counted.len()).filter(|&games| games < minimum_games),
            improbable_wins: luck::find_improbable_wins(&games_of(&counted), rules),
            class_secrets: secrets,
        };
        standings.push(standing(pupil, counted, &findings, rules, &mut coach));
    }
    order::sort_and_place(&mut standings);

    let believable = standings
        .iter()
        .map(|standing| &standing.details)
        .filter(|details| details.group != Group::TooLucky);
    Ranking {
        rules,
        lesson: Lesson::of(
            believable.map(|details| &details.counted[..]),
            rules,
            secrets,
            &mut coach,
        ),
        progress: None,
        standings,
        failures,
        other_files,
        left_out,
        has_two_lessons,
        platform_names: accounts
            .into_iter()
            .map(|(file, account)| (file, account.name))
            .collect(),
    }
}

/// Returns a pupil's row of the ranking, still without its place. `counted` comes from
/// [`submission::Submission::counted_records`].
fn standing(
    pupil: Pupil,
    counted: Vec<Record>,
    findings: &Findings,
    rules: Rules,
    coach: &mut Coach,
) -> Standing {
    let records: Vec<Record> = pupil.file.records_with(rules).cloned().collect();
    let stats = Stats::without_skill(rules, &games_of(&records));
    let group = match (findings.improbable_wins, findings.few_games) {
        (Some(_), _) => Group::TooLucky,
        (None, Some(_)) => Group::FewGames,
        (None, None) => Group::Compared,
    };
    Standing {
        place: 0,
        player: findings.name.text.clone(),
        played: stats.played,
        won: stats.won,
        helped: stats.helped,
        average_guesses: stats.average_guesses,
        skill: coach
            .stats_for_rules(rules, &games_of(&counted), false)
            .skill,
        skill_before: None,
        notes: notes::for_pupil(&pupil, findings, rules),
        details: Details {
            group,
            name: findings.name.clone(),
            typed_name: pupil.file.typed_name().map(str::to_owned),
            has_other_secrets: pupil.file.has_other_secrets(findings.class_secrets),
            account: pupil.file.account,
            records,
            counted,
            passed_over: pupil
                .others
                .into_iter()
                .map(|(other, reason)| (other.file, reason))
                .collect(),
        },
        file: pupil.file.file,
    }
}

fn games_of(records: &[Record]) -> Vec<&Game> {
    records.iter().map(|record| &record.game).collect()
}
