//! Summarises how a class played, for the `Class` sheet. It uses only games that were finished
//! without help, and includes no pupil's name.
//!
//! A *worksheet* here is the file that a pupil plays by typing into cells. All pupils normally get
//! copies of one worksheet, with the same secrets in the same order.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::comparison::{Comparison, Score};
use crate::coach::{Coach, GuessKind, MissedClue, classify_guesses};
use crate::game::{Game, Outcome, Rules};
use crate::workbook::Record;

/// The figures and the example game that the `Class` sheet shows.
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
    pub missed: MissedClue,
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

/// One game that was finished without help, with what the lesson needs to know about it.
struct ClassGame<'a> {
    game: &'a Game,
    task: Task,
    guess_kinds: Vec<GuessKind>,
}

impl Lesson {
    /// Builds the lesson from the class's games. Returns `None` if no game was finished without
    /// help. `shared_secrets` are those of the worksheet that most of the class has, if any.
    pub fn of<'a>(
        records: impl Iterator<Item = &'a Record>,
        rules: Rules,
        shared_secrets: Option<&[u32]>,
        coach: &mut Coach,
    ) -> Option<Self> {
        let mut games: Vec<ClassGame> = Vec::new();
        for record in records {
            if record.game.is_over() && !record.game.is_helped() {
                games.push(ClassGame {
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

/// The first guess in a game that an earlier clue had already ruled out.
struct FirstMiss<'a> {
    game: &'a Game,
    task: Task,
    index: usize,
    kind: GuessKind,
}

impl FirstMiss<'_> {
    /// Returns the game's secret and number, and the guesses that came before the mistake. Two
    /// games with the same result went wrong at the same point.
    fn situation(&self) -> (Task, Vec<u32>) {
        let earlier = self.game.rounds().take(self.index);
        (self.task, earlier.map(|round| round.guess).collect())
    }
}

/// Chooses a game for the class to discuss. Returns `None` if no pupil made a clear mistake.
///
/// In order of importance, it prefers a game from the class's shared worksheet, a task that many
/// pupils lost, a lost game, a guess that ignored `Warmer` or `Colder`, and a situation in which
/// many pupils went wrong.
fn choose_example(games: &[ClassGame], coach: &mut Coach) -> Option<Example> {
    let mut scores: HashMap<Task, Score> = HashMap::new();
    let mut misses: Vec<FirstMiss> = Vec::new();
    let mut misses_at: HashMap<(Task, Vec<u32>), usize> = HashMap::new();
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
            *misses_at.entry(miss.situation()).or_default() += 1;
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
        let is_lost = miss.game.outcome() == Outcome::Lost;
        let ignored_a_hint = miss.kind == GuessKind::RuledOutByHint;
        let same_mistakes = misses_at[&miss.situation()];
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
            missed: coach.missed_clue(miss.game, miss.index)?,
        })
    })
}
