//! The public result types of a ranking.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::lesson::{Lesson, LessonFigures};
use super::naming::PupilName;
use super::platforms::Account;
use super::pupils::Unranked;
use crate::error::Error;
use crate::game::Rules;
use crate::workbook::Record;

/// The players of a class, ordered by [skill](crate::Review::skill) and then by wins.
///
/// Each player has one row. Games played with the coach's explanations or advice do not affect the
/// order. An unfinished game counts as lost with a skill of 0, unless it is the last game that the
/// player started. A player with fewer than half as many games as the median player comes after the
/// others, and one whose wins are implausibly lucky comes last.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// The rules that were ranked. Games played by other rules do not count.
    pub rules: Rules,
    /// One item for each ranked player, with the best player first.
    pub standings: Vec<Standing>,
    /// An error for each file or folder that could not be read.
    pub failures: Vec<Error>,
    /// The files that were found but are not workbooks, such as a PDF. Hidden and system files are
    /// not listed.
    pub other_files: Vec<PathBuf>,
    /// The number of games that were left out because they were played by other rules, keyed by
    /// those rules.
    pub left_out: BTreeMap<Rules, u32>,
    /// Whether many of the files are worksheets with one list of secrets, and many have another.
    /// They are then probably from two lessons, which [`Ranking::compare_with`] can compare.
    pub has_two_lessons: bool,
    /// The pupil's name that a learning platform, such as Moodle, wrote into each file's path.
    pub(super) platform_names: HashMap<PathBuf, String>,
    pub(super) lesson: Option<Lesson>,
    pub(super) progress: Option<Progress>,
}

/// The part of the ranking that a player is in. A later group comes after all of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Compared,
    FewGames,
    /// The player's results are too lucky to believe, so they are also left out of the class's
    /// figures.
    TooLucky,
}

/// What the class achieved in an earlier lesson and in this one.
#[derive(Debug)]
pub(super) struct Progress {
    pub before: LessonFigures,
    pub after: LessonFigures,
    /// The number of players who are in both lessons. The figures are about them alone.
    pub pupils: usize,
    /// The name and the file of each player of either lesson who is left out, and the reason.
    pub left_out: Vec<(String, PathBuf, &'static str)>,
    /// The paths of all the files of the earlier lesson.
    pub earlier_files: Vec<PathBuf>,
}

/// One player's place and figures in a [`Ranking`]. The figures are computed as in
/// [`Stats`](crate::Stats).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's place, counted from 1. Players with equal results share a place.
    #[serde(skip)]
    pub place: u32,
    /// The player's name. It is the full name that a learning platform put in the path, or else the
    /// name typed on the worksheet, or else a login, or the name of the file or of its folder.
    pub player: String,
    /// The path of the player's workbook. For a file inside a zip, the path continues as if the zip
    /// were a folder.
    #[serde(serialize_with = "lossy")]
    pub file: PathBuf,
    /// The number of games played, including unfinished ones.
    pub played: u32,
    /// The number of games won.
    pub won: u32,
    /// The number of games played with the coach's explanations or advice turned on.
    pub helped: u32,
    /// The average number of guesses in the games that were won, or `None` without a win.
    pub average_guesses: Option<f64>,
    /// The player's average [skill](crate::Review::skill) over recent games, from 0 to 1. It is
    /// `None` if no game could be scored, as when the rules set no limit on the rounds.
    pub skill: Option<f64>,
    /// The player's skill in the earlier lesson that was given to [`Ranking::compare_with`]. It is
    /// `None` if the player was not found there, or had no skill.
    pub skill_before: Option<f64>,
    /// Remarks for the teacher about this player's file, one sentence each. The wording may change.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) details: Details,
}

/// A player's games, name and other files. The sheets need them, but they are not public.
#[derive(Clone, Debug)]
pub(super) struct Details {
    pub group: Group,
    pub name: PupilName,
    pub account: Option<Account>,
    pub typed_name: Option<String>,
    /// Whether the file is a worksheet with other secrets than most of the class has.
    pub has_other_secrets: bool,
    /// All the player's games that were played by [`Ranking::rules`]. The oldest comes first.
    pub records: Vec<Record>,
    /// Those of `records` that decide the player's place and the class's figures.
    pub counted: Vec<Record>,
    /// The player's other workbooks, each with the reason why it is not ranked.
    pub passed_over: Vec<(PathBuf, Unranked)>,
}

fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

impl Ranking {
    /// The column headings for displaying a ranking, except for [`Self::NOTES_HEADING`].
    pub const HEADINGS: [&str; 8] = [
        "Place",
        "Player",
        "Skill",
        "Played",
        "Won",
        "Average guesses to win",
        "With help",
        "File",
    ];

    /// The heading of the column that shows [`Standing::notes`].
    pub const NOTES_HEADING: &str = "Notes";

    /// The heading of the column that shows [`Standing::skill_before`].
    pub const SKILL_BEFORE_HEADING: &str = "Skill before";

    /// Returns the path of every file that was found, whether or not it was ranked.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let players = self.standings.iter().flat_map(|standing| {
            let passed_over = standing.details.passed_over.iter().map(|(file, _)| file);
            [&standing.file].into_iter().chain(passed_over)
        });
        let earlier = self
            .progress
            .iter()
            .flat_map(|progress| &progress.earlier_files);
        let files = players
            .chain(&self.other_files)
            .chain(earlier)
            .map(PathBuf::as_path);
        files.chain(self.failures.iter().map(Error::path))
    }
}
