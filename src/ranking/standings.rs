//! Compares players, a workbook each.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::sheet;
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::game::{Game, Rules};
use crate::workbook::store::{export, has_extension, is_side_file};
use crate::workbook::{Overwrite, RANKING_PROPERTY, Workbook, write};

/// Players in order of skill, and then of wins.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// Only the games played by these rules count.
    pub rules: Rules,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The files and folders that could not be read.
    pub failures: Vec<Error>,
}

/// One player in a [`Ranking`]. The figures are those of [`Stats`](crate::Stats).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players with equal skill and wins share a place.
    #[serde(skip)]
    pub place: u32,
    /// The name on a worksheet, or else that of the file or, where those clash, of its folder.
    pub player: String,
    /// The player's workbook.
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
}

fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

impl Ranking {
    /// The headings of its table.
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

    /// Reads the workbooks at `paths`, and those in any folders among them. It changes none.
    /// `progress` hears how many have been read, and of how many.
    pub fn of(
        paths: &[impl AsRef<Path>],
        rules: Rules,
        mut progress: impl FnMut(usize, usize),
    ) -> Self {
        let mut ranking = Self {
            rules,
            standings: Vec::new(),
            failures: Vec::new(),
        };
        let mut files: Vec<PathBuf> = Vec::new();
        for path in paths {
            search(path.as_ref(), &mut files, &mut ranking.failures);
        }
        let mut seen: HashSet<PathBuf> = HashSet::new();
        files.retain(|file| seen.insert(resolved(file)));

        let mut coach = Coach::default();
        for (done, file) in files.iter().enumerate() {
            progress(done, files.len());
            match standing(file, rules, &mut coach) {
                Ok(standing) => ranking.standings.push(standing),
                // An earlier ranking may well lie in the folder that it ranks.
                Err(error)
                    if matches!(error.problem, Problem::Ranking)
                        && paths.iter().all(|path| path.as_ref() != file) => {}
                Err(error) => ranking.failures.push(error),
            }
        }
        tell_apart(&mut ranking.standings);
        put_in_order(&mut ranking.standings);
        ranking
    }

    /// Writes the ranking as a workbook with a chart.
    ///
    /// # Errors
    ///
    /// If the file is in the way or cannot be written. One that was ranked is never replaced.
    pub fn write(&self, path: impl AsRef<Path>, overwrite: Overwrite) -> Result<(), Error> {
        let path = path.as_ref();
        let mut read = self
            .standings
            .iter()
            .map(|standing| standing.file.as_path())
            .chain(self.failures.iter().map(Error::path));
        if path.exists() && read.any(|file| resolved(file) == resolved(path)) {
            return Err(Problem::BeingRanked.at(path));
        }
        export(path, "xlsx", overwrite, || {
            let mut workbook = write::with_properties(
                write::properties().set_custom_property(RANKING_PROPERTY, true),
            );
            workbook.push_worksheet(write::worksheet(&sheet::sheet(self), sheet::NAME)?);
            Ok(workbook.save_to_buffer()?)
        })
    }
}

/// Links to folders are not followed, since they may lead in a circle.
fn search(path: &Path, files: &mut Vec<PathBuf>, failures: &mut Vec<Error>) {
    if !path.is_dir() {
        return files.push(path.to_owned());
    }
    let mut entries: Vec<PathBuf> = match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(error) => return failures.push(Problem::Read(error).at(path)),
    };
    entries.sort();
    for entry in entries.iter().filter(|entry| !is_side_file(entry)) {
        let is_workbook = has_extension(entry, "xlsx") || has_extension(entry, "xlsm");
        let is_folder = entry.is_dir() && !entry.is_symlink();
        if is_folder || (is_workbook && !entry.is_dir()) {
            search(entry, files, failures);
        }
    }
}

fn standing(file: &Path, rules: Rules, coach: &mut Coach) -> Result<Standing, Error> {
    let snapshot = Workbook::at(file).read()?;
    let mut games: Vec<&Game> = snapshot.records().map(|record| &record.game).collect();
    if games.is_empty() {
        // The macro workbook has no history, but may have a game in its table.
        games.extend(snapshot.table()?);
    }
    games.retain(|game| game.rules() == rules);
    let stats = coach.stats_by(rules, &games);
    Ok(Standing {
        place: 0,
        player: snapshot
            .form()
            .and_then(|form| form.player.clone())
            .unwrap_or_else(|| stem(file)),
        file: file.to_owned(),
        played: stats.played,
        won: stats.won,
        helped: stats.helped,
        average_guesses: stats.average_guesses,
        skill: stats.skill,
    })
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Players of one name are named after their folders instead: the nearest ones that all differ,
/// as in `anna/output/number_guess.xlsx`. Failing that, or if one of them typed the name, the
/// file is added to it.
fn tell_apart(standings: &mut [Standing]) {
    let mut namesakes: HashMap<String, Vec<&mut Standing>> = HashMap::new();
    for standing in standings {
        namesakes
            .entry(standing.player.to_lowercase())
            .or_default()
            .push(standing);
    }
    for mut group in namesakes.into_values().filter(|group| group.len() > 1) {
        let files: Vec<PathBuf> = group
            .iter()
            .map(|standing| resolved(&standing.file))
            .collect();
        let folders_at = |height: usize| -> Option<Vec<String>> {
            files
                .iter()
                .map(|file| {
                    Some(
                        file.ancestors()
                            .nth(height)?
                            .file_name()?
                            .to_string_lossy()
                            .into_owned(),
                    )
                })
                .collect()
        };
        let all_differ =
            |names: &Vec<String>| HashSet::<&String>::from_iter(names).len() == names.len();
        let is_untyped = group
            .iter()
            .all(|standing| standing.player == stem(&standing.file));
        let folders = (1..)
            .map_while(folders_at)
            .find(all_differ)
            .filter(|_| is_untyped);
        for (index, standing) in group.iter_mut().enumerate() {
            standing.player = match &folders {
                Some(folders) => folders[index].clone(),
                None => format!("{} ({})", standing.player, standing.file.display()),
            };
        }
    }
}

fn put_in_order(standings: &mut [Standing]) {
    // To nine places, since the same skills in another order may add up differently.
    let merit = |standing: &Standing| {
        (
            standing.skill.map(|skill| (skill * 1e9).round() as u64),
            standing.won,
        )
    };
    standings.sort_by(|a, b| {
        merit(b)
            .cmp(&merit(a))
            .then_with(|| a.player.cmp(&b.player))
    });
    let mut place = 1;
    for equals in standings.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        equals
            .iter_mut()
            .for_each(|standing| standing.place = place);
        place += equals.len() as u32;
    }
}

fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
