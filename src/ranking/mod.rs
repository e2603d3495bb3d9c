//! Compares players, a workbook each.
//!
//! `search` reads the hand-ins out of folders and `zips`, by what `triage` makes of each file's
//! name. `pupils` says which are one pupil's, by what `platforms` finds in their paths, and `naming`
//! what each is called. `order` says who comes first, `notes` what a teacher should look at, and
//! `lesson` what the class can learn. `sheets` draws the result.

mod hand_in;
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
mod triage;
mod zips;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hand_in::{HandIn, Pile};
use lesson::Lesson;
use naming::Name;
use paths::resolved;
pub use standings::{Ranking, Standing};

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
        let pile = search::collect(&paths, progress);
        let rules = pile.usual_rules();
        rank(pile, &paths, rules)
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
        if path.exists() && handed_in.any(|file| resolved(file) == resolved(path)) {
            return Err(Problem::BeingRanked.at(path));
        }
        export(path, "xlsx", overwrite, || Ok(sheets::workbook(self)?))
    }
}

fn rank(pile: Pile, paths: &[&Path], rules: Rules) -> Ranking {
    let names = naming::names(&pile, paths);
    let mut left_out: BTreeMap<Rules, u32> = BTreeMap::new();
    for record in pile.hand_ins.iter().flat_map(|hand_in| &hand_in.records) {
        if record.game.rules() != rules {
            *left_out.entry(record.game.rules()).or_default() += 1;
        }
    }
    let (mut named, mut unplayed): (Vec<(HandIn, Name)>, Vec<PathBuf>) = Default::default();
    for (hand_in, name) in pile.hand_ins.into_iter().zip(names) {
        match name {
            Some(name) => named.push((hand_in, name)),
            None => unplayed.push(hand_in.file),
        }
    }
    let finished = named.iter().map(|(hand_in, _)| hand_in.finished_by(rules));
    let enough_games = order::enough_games(finished.collect());
    let mut coach = Coach::default();
    let mut standings: Vec<Standing> = Vec::new();
    for (hand_in, name) in named {
        standings.push(standing(hand_in, name, rules, enough_games, &mut coach));
    }
    order::put_in_order(&mut standings);
    let records = standings.iter().flat_map(|standing| &standing.records);
    Ranking {
        rules,
        lesson: Lesson::of(records, rules, &mut coach),
        standings,
        failures: pile.failures,
        other_files: pile.other_files,
        left_out,
        unplayed,
    }
}

fn standing(
    hand_in: HandIn,
    name: Name,
    rules: Rules,
    enough_games: usize,
    coach: &mut Coach,
) -> Standing {
    let stats = coach.stats_by(rules, &hand_in.games_by(rules));
    let has_few_games = hand_in.finished_by(rules) < enough_games;
    let notes = notes::about(&hand_in, &name, rules, has_few_games);
    let counts = |record: &Record| record.game.rules() == rules;
    Standing {
        place: 0,
        player: name.text,
        file: hand_in.file,
        played: stats.played,
        won: stats.won,
        helped: stats.helped,
        average_guesses: stats.average_guesses,
        skill: stats.skill,
        notes,
        has_few_games,
        records: hand_in.records.into_iter().filter(counts).collect(),
    }
}
