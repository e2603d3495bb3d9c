//! What a ranking holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::lesson::Lesson;
use crate::error::Error;
use crate::game::Rules;
use crate::workbook::Record;

/// Players in order of skill, and then of wins. Whoever finished under half as many games as the
/// median player comes after the others.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// Only the games played by these rules count.
    pub rules: Rules,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The files and folders that could not be read.
    pub failures: Vec<Error>,
    /// What else the folders and zips hold, such as a PDF. The system's litter is not listed.
    pub other_files: Vec<PathBuf>,
    /// How many games were played by each other set of rules.
    pub left_out: BTreeMap<Rules, u32>,
    /// The workbooks without a guess that were passed over, since their player has another.
    pub(super) unplayed: Vec<PathBuf>,
    pub(super) lesson: Option<Lesson>,
}

/// One player in a [`Ranking`]. The figures are those of [`Stats`](crate::Stats).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players whom the order cannot tell apart share a place.
    #[serde(skip)]
    pub place: u32,
    /// The name on a worksheet, or else the one that a learning platform wrote in the path, or else
    /// that of the file or, where that tells nothing, of the player's folder.
    pub player: String,
    /// The player's workbook. For one in a zip, the path goes on as if the zip were a folder.
    #[serde(serialize_with = "lossy")]
    pub file: PathBuf,
    /// All their games.
    pub played: u32,
    /// The games won.
    pub won: u32,
    /// The games played with help.
    pub helped: u32,
    /// The guesses that a won game took, on average.
    pub average_guesses: Option<f64>,
    /// Their skill over their recent games.
    pub skill: Option<f64>,
    /// What a teacher would want to look at, a sentence each. The wording may change.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) has_few_games: bool,
    /// The games that count, oldest first.
    #[serde(skip)]
    pub(super) records: Vec<Record>,
}

fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

impl Ranking {
    /// The headings of its table, up to the notes.
    pub const HEADINGS: [&str; 8] = [
        "Place",
        "Player",
        "Skill",
        "Played",
        "Won",
        "Average guesses",
        "With help",
        "File",
    ];

    /// The heading of its last column.
    pub const NOTES_HEADING: &str = "Notes";
}
