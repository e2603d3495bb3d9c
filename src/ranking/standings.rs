//! The public result types of a ranking.
//!
//! A *worksheet* here is the file that a pupil plays by typing into cells.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::lesson::Lesson;
use crate::error::Error;
use crate::game::Rules;
use crate::workbook::Record;

/// The players of a class, ordered by [skill](crate::Review::skill) and then by wins.
///
/// A player who finished fewer than half as many games as the median player comes after all the
/// others.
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
    /// The workbooks that were not ranked because the same player has a better one, with the reason.
    pub(super) passed_over: Vec<(PathBuf, Unranked)>,
    /// The player's name for each file whose path has the layout of a learning platform.
    pub(super) platform_names: HashMap<PathBuf, String>,
    pub(super) lesson: Option<Lesson>,
}

/// Why one of a player's workbooks is left out in favour of another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unranked {
    Unplayed,
    /// The learning platform keeps this copy beside the one that the player handed in.
    WorkingCopy,
}

/// One player's place and figures in a [`Ranking`]. The figures are computed as in
/// [`Stats`](crate::Stats).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's place, counted from 1. Players with equal results share a place.
    #[serde(skip)]
    pub place: u32,
    /// The player's name. It is the name typed on the worksheet, or else the name that a learning
    /// platform put in the path, or else the name of the file or of its folder.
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
    /// `None` if no game has a skill.
    pub skill: Option<f64>,
    /// Remarks for the teacher about this player's file, one sentence each. The wording may change.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) has_few_games: bool,
    /// The player's games that count for the ranking, because they were played by
    /// [`Ranking::rules`]. The oldest comes first.
    #[serde(skip)]
    pub(super) records: Vec<Record>,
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
}
