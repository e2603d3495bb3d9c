//! Summarises how a class played, for the sheets `Class` and `Progress`. No pupil's name is
//! included.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::comparison::{Comparison, Score};
use crate::coach::{Coach, GuessKind, MissedClue, classify_guesses};
use crate::game::{Game, Outcome, Rules};
use crate::workbook::Record;

/// The contents of the sheet `Class`: the class's wins, its ruled-out guesses, and a game to
/// discuss.
#[derive(Debug)]
pub(super) struct Lesson {
    pub comparison: Comparison,
    /// How many of the class's guesses were still possible, and how many each kind of clue had
    /// ruled out.
    pub guesses: Vec<(GuessKind, usize)>,
    pub example: Option<Example>,
}

/// A game for the class to discuss, in which a pupil guessed a number that a clue had ruled out.
#[derive(Debug)]
pub(super) struct Example {
    pub task: Task,
    /// The class's results in all the games that had the same secret and game number as this one.
    pub score: Score,
    /// The number of pupils who made exactly this mistake, after the same earlier guesses.
    pub pupils: usize,
    pub missed: MissedClue,
}

/// A class's wins, ruled-out guesses and average skill in one lesson, for the sheet `Progress`.
#[derive(Debug)]
pub(super) struct LessonFigures {
    pub comparison: Comparison,
    /// The number of guesses that a clue had ruled out.
    pub ruled_out: usize,
    /// The class's average of each pupil's [skill](super::Standing::skill), from 0 to 1. It is
    /// `None` if no pupil has a game that could be scored.
    pub skill: Option<f64>,
}

impl LessonFigures {
    /// Totals the wins and the guesses of a class, and averages its skill. Each item of `pupils`
    /// has the games that decide that pupil's place, and the pupil's skill.
    pub fn of(pupils: &[(&[Record], Option<f64>)], rules: Rules) -> Self {
        let games = || {
            pupils
                .iter()
                .flat_map(|&(records, _)| records)
                .map(|record| &record.game)
        };
        let skills: Vec<f64> = pupils.iter().filter_map(|&(_, skill)| skill).collect();
        Self {
            comparison: Comparison::of(games(), rules),
            ruled_out: games()
                .flat_map(classify_guesses)
                .filter(|&kind| kind != GuessKind::Possible)
                .count(),
            skill: (!skills.is_empty()).then(|| skills.iter().sum::<f64>() / skills.len() as f64),
        }
    }

    pub fn share_ruled_out(&self) -> f64 {
        self.ruled_out as f64 / self.comparison.class.guesses as f64
    }
}

/// Identifies a game that several pupils may have played: its secret, and its number on their
/// worksheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub secret: u32,
    /// The game's number on the worksheet, if most of the class has the same secret under that
    /// number. Otherwise it is `None`.
    pub game_number: Option<u32>,
}

/// One pupil's game, and for each of its guesses whether a clue had ruled it out.
struct ClassGame<'a> {
    /// A number that all the games of one pupil share.
    pupil: usize,
    game: &'a Game,
    task: Task,
    guess_kinds: Vec<GuessKind>,
}

impl Lesson {
    /// Summarises the games that decide each pupil's place. Returns `None` if there are none.
    /// `shared_secrets` are those of the worksheet that most of the class has, if any.
    pub fn of<'a>(
        pupils: impl Iterator<Item = &'a [Record]>,
        rules: Rules,
        shared_secrets: Option<&[u32]>,
        coach: &mut Coach,
    ) -> Option<Self> {
        let mut games: Vec<ClassGame> = Vec::new();
        for (pupil, records) in pupils.enumerate() {
            for record in records {
                games.push(ClassGame {
                    pupil,
                    game: &record.game,
                    task: Task::of(record, shared_secrets.unwrap_or_default()),
                    guess_kinds: classify_guesses(&record.game),
                });
            }
        }
        if games.is_empty() {
            return None;
        }
        Some(Self {
            comparison: Comparison::of(games.iter().map(|played| played.game), rules),
            guesses: count_guesses(&games, rules),
            example: choose_example(&games, coach),
        })
    }
}

impl Task {
    fn of(record: &Record, shared_secrets: &[u32]) -> Self {
        let secret = record.game.secret();
        let index = (record.number as usize).checked_sub(1);
        let is_shared = index.and_then(|index| shared_secrets.get(index)) == Some(&secret);
        Self {
            secret,
            game_number: is_shared.then_some(record.number),
        }
    }
}

fn count_guesses(games: &[ClassGame], rules: Rules) -> Vec<(GuessKind, usize)> {
    let mut kinds = vec![
        GuessKind::RuledOutByStatus,
        GuessKind::RuledOutByHint,
        GuessKind::Possible,
    ];
    if !rules.tells_warmth() {
        kinds.retain(|&kind| kind != GuessKind::RuledOutByHint);
    }
    let tally = |kind: GuessKind| {
        let all = games.iter().flat_map(|played| &played.guess_kinds);
        (kind, all.filter(|&&other| other == kind).count())
    };
    kinds.into_iter().map(tally).collect()
}

/// The first time in a game that a pupil guessed a number which a clue had ruled out.
struct FirstMiss<'a> {
    game: &'a Game,
    task: Task,
    index: usize,
    kind: GuessKind,
}

impl FirstMiss<'_> {
    /// Returns the game's secret and number, and the guesses up to and including the mistake. Two
    /// games for which this returns the same value went wrong in the same way.
    fn mistake(&self) -> (Task, Vec<u32>) {
        let rounds = self.game.rounds().take(self.index + 1);
        (self.task, rounds.map(|round| round.guess).collect())
    }
}

/// Chooses a game for the class to discuss. Returns `None` if no game's first ruled-out guess was a
/// mistake. Such a guess is not a mistake if it was as good as any other.
///
/// In order of importance, it prefers a game from the class's shared worksheet, a task that many
/// pupils lost, a lost game, a guess that ignored `Warmer` or `Colder`, and a mistake that many
/// pupils made.
fn choose_example(games: &[ClassGame], coach: &mut Coach) -> Option<Example> {
    let mut scores: HashMap<Task, Score> = HashMap::new();
    let mut misses: Vec<FirstMiss> = Vec::new();
    let mut pupils_with: HashMap<(Task, Vec<u32>), HashSet<usize>> = HashMap::new();
    for played in games {
        let (game, task) = (played.game, played.task);
        scores.entry(task).or_default().add(game, 1);
        let mut kinds = played.guess_kinds.iter().copied().enumerate();
        if let Some((index, kind)) = kinds.find(|&(_, kind)| kind != GuessKind::Possible) {
            let miss = FirstMiss {
                game,
                task,
                index,
                kind,
            };
            pupils_with
                .entry(miss.mistake())
                .or_default()
                .insert(played.pupil);
            misses.push(miss);
        }
    }
    let most_losses = scores
        .values()
        .map(|score| score.losses())
        .fold(0, usize::max);
    misses.sort_by_cached_key(|miss| {
        let is_shared = miss.task.game_number.is_some();
        let losses = scores[&miss.task].losses();
        let is_lost_by_many = 2 * losses > most_losses;
        let is_lost = miss.game.outcome() != Outcome::Won;
        let ignored_a_hint = miss.kind == GuessKind::RuledOutByHint;
        let same_mistakes = pupils_with[&miss.mistake()].len();
        let priority = (
            is_shared,
            is_lost_by_many,
            is_lost,
            ignored_a_hint,
            same_mistakes,
            losses,
        );
        (Reverse(priority), miss.index)
    });
    misses.iter().find_map(|miss| {
        Some(Example {
            task: miss.task,
            score: scores[&miss.task],
            pupils: pupils_with[&miss.mistake()].len(),
            missed: coach.missed_clue(miss.game, miss.index)?,
        })
    })
}
