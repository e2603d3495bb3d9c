//! Compares each round of a game with perfect play.

use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Coach;
use super::position::Position;
use super::reasons::{self, Waste, format_range};
use crate::game::{Game, Outcome, Round};
use crate::text::percent;

const ODDS_HEADINGS: [&str; 4] = ["Still possible", "Your chance", "Best chance", "Best guess"];
const NARROWING_HEADINGS: [&str; 3] = ["Still possible", "Ruled out", "Left after"];

/// A comparison of a game's guesses with the best guesses, given the clues known at the time.
///
/// # Examples
///
/// ```
/// use number_guess::{Game, Review, Rules};
///
/// let mut game = Game::with_secret(Rules::FIVE_ROUNDS, 50)?;
/// assert!(game.enter("50").is_ok());
/// assert_eq!(Review::of(&game).skill(), Some(1.0));
/// # Ok::<(), number_guess::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) outcome: Outcome,
    /// Whether the game ends with a [rating](Game::rating), which already judges its result.
    pub(super) is_rated: bool,
    pub(super) steps: Vec<Step>,
}

/// One round of a [`Review`].
#[derive(Clone, Debug)]
pub struct Step {
    /// The guess and its clues.
    pub round: Round,
    /// The odds of the player's guess and of the best guess. This is `None` if the rounds have no
    /// limit, or if computing the best guesses would take too long.
    pub odds: Option<Odds>,
    before: Position,
    /// The position after the guess, or `None` if the guess was correct.
    after: Option<Position>,
    /// Why the guess was wasted. This is `Some` only if the guess could not be the secret, ruled
    /// nothing out or came in the last round, and was not needed for the best chance of winning.
    pub(super) waste: Option<Waste>,
}

/// The odds of winning in one round of a game. Each count is the number of secrets, out of those
/// still possible, that are found before the rounds run out, assuming perfect play in all later
/// rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The number of secrets that are found after the player's guess.
    pub wins: u32,
    /// The number of secrets that are found after the best guess.
    pub best_wins: u32,
    /// The best guess. This is the player's own guess if no other was better.
    pub best_guess: u32,
    /// The guess that [`Turn::advice`](crate::Turn::advice) recommends. The review table shows this
    /// guess even if the player's guess was as good, so that the review and the advice never
    /// disagree.
    pub(crate) advised_guess: u32,
}

impl Coach {
    pub fn review(&mut self, game: &Game) -> Review {
        let turn = game.turn();
        if !game.is_started() {
            return Review {
                outcome: game.outcome(),
                is_rated: game.rules().is_rated(),
                steps: Vec::new(),
            };
        }
        let positions = Position::history_of(&turn);
        let search = self.search(game.rules());
        search.solver.reset_budget();

        let mut steps: Vec<Step> = Vec::new();
        // The rounds are reviewed last to first, so that the budget is spent first on the late
        // rounds, which are the cheapest to search.
        for (index, &round) in turn.rounds().iter().enumerate().rev() {
            let before = positions[index];
            let best = if index == 0 {
                search.opening
            } else {
                search.solver.best(before)
            };
            let odds = best.and_then(|best| {
                let wins = search.solver.wins_after(before, round.guess)?;
                let best_guess = if wins == best.wins {
                    round.guess
                } else {
                    best.guess
                };
                Some(Odds {
                    wins,
                    best_wins: best.wins,
                    best_guess,
                    advised_guess: best.guess,
                })
            });
            let after = positions.get(index + 1).copied();
            let mut step = Step {
                round,
                odds,
                before,
                after,
                waste: None,
            };
            if step.gained_nothing() {
                step.waste = Waste::of(round.guess, &turn.rounds()[..index]);
            }
            steps.push(step);
        }
        steps.reverse();
        Review {
            outcome: game.outcome(),
            is_rated: game.rules().is_rated(),
            steps,
        }
    }
}

impl Review {
    /// Reviews a game, which need not be finished.
    pub fn of(game: &Game) -> Self {
        Coach::default().review(game)
    }

    /// Returns one step for each round, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns whether the guesses are judged by their odds of winning. That requires odds for
    /// every round, and a game that even perfect play can lose. Otherwise each guess is judged by
    /// how many numbers it ruled out.
    pub(crate) fn is_judged_by_odds(&self) -> bool {
        let could_be_lost = self
            .steps
            .first()
            .is_some_and(|first| !first.is_win_certain());
        could_be_lost && self.steps.iter().all(|step| step.odds.is_some())
    }

    /// Returns the player's skill in this game, from 0 to 1.
    ///
    /// Each guess keeps some fraction of the best chance of winning, and the skill is the product
    /// of those fractions. Perfect play scores 1, whether it wins or loses. The score of any other
    /// strategy depends on the positions that it meets, and therefore on the secret.
    ///
    /// Returns `None` if the game is unfinished, if a round has no [odds](Step::odds), or if
    /// perfect play always wins.
    pub fn skill(&self) -> Option<f64> {
        if self.outcome == Outcome::Unfinished || !self.is_judged_by_odds() {
            return None;
        }
        let odds = self.steps.iter().filter_map(|step| step.odds);
        let shares = odds.map(|odds| f64::from(odds.wins) / f64::from(odds.best_wins));
        Some(shares.product())
    }

    /// Returns the headings of the review table.
    pub fn headings(&self) -> &'static [&'static str] {
        if self.is_judged_by_odds() {
            &ODDS_HEADINGS
        } else {
            &NARROWING_HEADINGS
        }
    }

    /// Returns the row of the review table for `step`, with a cell for each of [`Self::headings`].
    pub fn cells(&self, step: &Step) -> Vec<String> {
        let possible = format_range(&step.possible());
        match step.odds {
            Some(odds) if self.is_judged_by_odds() => vec![
                possible,
                percent(step.chance(odds.wins)),
                percent(step.chance(odds.best_wins)),
                odds.advised_guess.to_string(),
            ],
            _ => {
                let left = step
                    .after
                    .map_or(step.round.guess..=step.round.guess, Position::possible);
                vec![possible, step.ruled_out().to_string(), format_range(&left)]
            }
        }
    }

    /// Returns a sentence that explains how to read the review table.
    pub fn caption(&self) -> &'static str {
        if self.is_judged_by_odds() {
            "Your chance is how likely you were to win, before you saw the answer."
        } else {
            "A good guess rules out half or more of the numbers still possible."
        }
    }
}

impl Step {
    /// Returns the numbers that fitted the clues before this guess.
    pub fn possible(&self) -> RangeInclusive<u32> {
        self.before.possible()
    }

    /// Returns whether the guess was wasted: earlier clues had ruled it out, and it gained nothing.
    pub fn is_wasted(&self) -> bool {
        self.waste.is_some()
    }

    /// Returns text that says why the guess was wasted, or else gives its clues and the numbers
    /// that they left possible. Returns `None` for the correct guess.
    pub fn explanation(&self) -> Option<String> {
        if let Some(why) = &self.waste {
            let guess: u32 = self.round.guess;
            return Some(format!("The guess {guess} was wasted, because {why}."));
        }
        let meaning: String = reasons::explain(self.round, self.before, self.after?);
        Some(format!("{}. {meaning}", self.round.clues()))
    }

    /// Returns `wins` as a fraction of the numbers that were possible before this guess.
    pub(crate) fn chance(&self, wins: u32) -> f64 {
        f64::from(wins) / f64::from(self.possible_count())
    }

    /// Returns how many of the possible numbers this guess ruled out.
    pub(crate) fn ruled_out(&self) -> u32 {
        self.possible_count() - self.after.map_or(1, Position::size)
    }

    pub(super) fn possible_count(&self) -> u32 {
        self.before.size()
    }

    /// Returns whether perfect play from this round on would find every possible secret.
    fn is_win_certain(&self) -> bool {
        self.odds
            .is_some_and(|odds| odds.best_wins == self.possible_count())
    }

    /// Returns whether the guess could not be the secret, and either ruled nothing out or came in
    /// the last round. A best guess is exempt unless a win was already certain, because it can help
    /// just by changing the number that the next guess is compared with.
    fn gained_nothing(&self) -> bool {
        let is_needed =
            !self.is_win_certain() && self.odds.is_some_and(|odds| odds.wins == odds.best_wins);
        let is_useless = self.ruled_out() == 0 || self.before.rounds_left == 1;
        !self.before.contains(self.round.guess) && is_useless && !is_needed
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut step = serializer.serialize_struct("Step", 6)?;
        step.serialize_field("round", &self.round.number)?;
        step.serialize_field("guess", &self.round.guess)?;
        step.serialize_field("possible", &self.possible_count())?;
        step.serialize_field("wins", &self.odds.map(|odds| odds.wins))?;
        step.serialize_field("best_wins", &self.odds.map(|odds| odds.best_wins))?;
        step.serialize_field("best_guess", &self.odds.map(|odds| odds.best_guess))?;
        step.end()
    }
}
