//! Chooses the game that the sheet `Class` offers for discussion.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::coach::{Coach, GuessKind, Method, MissedClue, Score, classify_guesses};
use crate::game::{Game, Outcome, Rules};
use crate::workbook::Record;

/// A game for the class to discuss, in which a pupil guessed a number that a clue had ruled out.
#[derive(Debug)]
pub(super) struct Example {
    pub task: Task,
    /// The class's results in all the games of this task.
    pub score: Score,
    /// The number of pupils who made exactly this mistake, after the same earlier guesses.
    pub pupils: usize,
    pub missed: MissedClue,
}

/// A game that several pupils may have played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub secret: u32,
    /// The game's number on the class's worksheet, or `None` if it is not from there.
    pub game_number: Option<u32>,
}

/// A task, and a game's guesses up to and including the first one that a clue had ruled out.
type Mistake = (Task, Vec<u32>);

impl Example {
    /// Chooses from the games of each of `pupils`. `secrets` are those of the class's worksheet.
    /// Returns `None` if no game's first ruled-out guess was worse than the best guess.
    ///
    /// In order of importance, it prefers a game that the rule wins, one from the class's
    /// worksheet, a task that many pupils lost, a lost game, a guess that ignored `Warmer` or
    /// `Colder`, and a mistake that many pupils made.
    pub fn choose(
        pupils: &[Vec<&Record>],
        rules: Rules,
        secrets: &[u32],
        coach: &mut Coach,
    ) -> Option<Self> {
        let mut scores: HashMap<Task, Score> = HashMap::new();
        let mut made_by: HashMap<Mistake, HashSet<usize>> = HashMap::new();
        let mut candidates: Vec<(Mistake, GuessKind, &Game)> = Vec::new();
        for (pupil, records) in pupils.iter().enumerate() {
            for Record { number, game, .. } in records {
                let secret = game.secret();
                let is_shared = secrets.get((*number as usize).wrapping_sub(1)) == Some(&secret);
                let game_number = is_shared.then_some(*number);
                let task = Task {
                    secret,
                    game_number,
                };
                scores.entry(task).or_default().add(game);
                let kinds = classify_guesses(game);
                if let Some(index) = kinds.iter().position(|&kind| kind != GuessKind::Possible) {
                    let guesses = game.rounds().take(index + 1).map(|round| round.guess);
                    let mistake: Mistake = (task, guesses.collect());
                    made_by.entry(mistake.clone()).or_default().insert(pupil);
                    candidates.push((mistake, kinds[index], game));
                }
            }
        }
        let most_losses = scores.values().map(|score| score.losses()).max()?;
        candidates.sort_by_cached_key(|(mistake @ (task, guesses), kind, game)| {
            let losses = scores[task].losses();
            let priority = (
                Method::EveryClue.score(rules, &[task.secret]).wins,
                task.game_number.is_some(),
                2 * losses > most_losses,
                game.outcome() != Outcome::Won,
                *kind == GuessKind::RuledOutByHint,
                made_by[mistake].len(),
                losses,
            );
            (Reverse(priority), guesses.len())
        });
        candidates
            .iter()
            .find_map(|(mistake @ (task, guesses), _, game)| {
                Some(Self {
                    task: *task,
                    score: scores[task],
                    pupils: made_by[mistake].len(),
                    missed: coach.missed_clue(game, guesses.len() - 1)?,
                })
            })
    }
}
