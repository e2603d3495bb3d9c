//! The public result types of a ranking.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::comparison::Comparison;
use super::example::Example;
use super::pupils::Pupil;
use crate::error::{Error, ErrorKind};
use crate::game::Rules;
use crate::workbook::store::names::has_extension;

/// The players of a class, ordered by [skill](crate::Review::skill), then by the share of
/// games won, and then by fewer guesses.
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
    /// The secrets of the worksheet that most of the class played. It is empty if there is none.
    pub(super) secrets: Vec<u32>,
    /// The class's results, or `None` if no game counts.
    pub(super) comparison: Option<Comparison>,
    pub(super) example: Option<Example>,
    pub(super) progress: Option<Progress>,
}

/// The part of the ranking that a player is in. A later group comes after all of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Compared,
    FewGames,
    TooLucky,
}

/// What the class achieved in an earlier lesson and in this one.
#[derive(Debug)]
pub(super) struct Progress {
    pub before: Comparison,
    pub after: Comparison,
    /// The class's average skill before and after, or `None` if no game could be scored.
    pub skills: Option<(f64, f64)>,
    /// The number of this lesson's players who were found in the earlier lesson.
    pub matched: usize,
    /// The number of matched players whose files can be compared. The figures are about them alone.
    pub compared: usize,
    pub has_same_secrets: bool,
    /// The name and the file of each player of either lesson who is left out, and the reason.
    pub left_out: Vec<(String, PathBuf, &'static str)>,
    /// The files of the earlier lesson that are not workbooks.
    pub other_files: Vec<PathBuf>,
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
    /// The player's average [skill](crate::Review::skill) from 0 to 1, over all the games of a
    /// worksheet or the recent games of a history. It is `None` if no game could be scored.
    pub skill: Option<f64>,
    /// The player's skill in the earlier lesson that was given to [`Ranking::compare_with`]. It is
    /// `None` if the player was not found there, or had no skill.
    pub skill_before: Option<f64>,
    /// Remarks for the teacher about this player's file. The wording may change.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) group: Group,
    #[serde(skip)]
    pub(super) pupil: Arc<Pupil>,
}

impl Standing {
    /// Returns why the player's games stay out of the class's figures, or `None` if they are in.
    pub(super) fn why_left_out(&self, ranking: &Ranking) -> Option<&'static str> {
        if self.group == Group::TooLucky {
            Some("this file is too lucky to believe")
        } else if self.pupil.file.has_other_secrets(&ranking.secrets) {
            Some("this file has other secrets than its lesson")
        } else if self.pupil.file.counted_games(ranking.rules).is_empty() {
            Some("no game in this file counts")
        } else {
            None
        }
    }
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

    /// Returns a sentence that tells a teacher what to do about one of [`Self::failures`]. The
    /// wording may change.
    pub fn remedy(error: &Error) -> &'static str {
        let path = error.path();
        let in_a_zip = path.ancestors().any(|path| has_extension(path, "zip"));
        match error.kind() {
            ErrorKind::Missing if has_extension(path, "icloud") => "Download it first.",
            ErrorKind::Missing | ErrorKind::Deleted => "Check its name.",
            ErrorKind::Damaged => "Download it again, or ask for a new copy.",
            ErrorKind::Encrypted => "Ask for a copy without one.",
            ErrorKind::Newer => "Update number_guess.",
            ErrorKind::TooLarge if in_a_zip => {
                "Ask for the workbooks alone, or put them in a folder and rank that."
            }
            ErrorKind::Unclear => "Mend that in your spreadsheet program, or ask for a new copy.",
            ErrorKind::Open | ErrorKind::Busy => "Close it first.",
            ErrorKind::Io => "Check its permissions.",
            _ => "If it is someone's work, ask for their Number Guess workbook, saved as .xlsx.",
        }
    }

    /// Returns the path of every file that was found, whether or not it was ranked.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let workbooks = self.standings.iter().flat_map(|one| one.pupil.files());
        let earlier = self.progress.iter().flat_map(|one| &one.earlier_files);
        let files = workbooks
            .map(|one| &one.file)
            .chain(&self.other_files)
            .chain(earlier);
        files
            .map(PathBuf::as_path)
            .chain(self.failures.iter().map(Error::path))
    }
}
