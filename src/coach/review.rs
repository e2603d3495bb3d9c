//! A game, round by round, beside perfect play.

use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Coach;
use super::position::Position;
use super::reasons::{self, Waste, span};
use crate::game::{Game, Outcome, Round};
use crate::text::percent;

const ODDS_HEADINGS: [&str; 4] = ["Still possible", "Your chance", "Best chance", "Best guess"];
const NARROWING_HEADINGS: [&str; 3] = ["Still possible", "Ruled out", "Left after"];

const CAPTIONS: [&str; 2] = [
    "Your chance is how likely you were to win, before you saw the answer.",
    "A good guess rules out half or more of the numbers still possible.",
];

/// How a game's guesses compare with the best ones, given the clues at the time.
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
    pub(super) steps: Vec<Step>,
}

/// One round of a [`Review`].
#[derive(Clone, Debug)]
pub struct Step {
    /// The guess and its clues.
    pub round: Round,
    /// `None` without a limit on rounds, or where the search would take too long.
    pub odds: Option<Odds>,
    before: Position,
    /// `None` after a correct guess.
    after: Option<Position>,
    /// Why the guess could not be the secret, if it gained nothing either.
    pub(super) waste: Option<Waste>,
}

/// Of the secrets still possible, how many are found in time, with perfect play afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// After the player's guess.
    pub wins: u32,
    /// After the best guess.
    pub best_wins: u32,
    /// The player's own guess, if none was better.
    pub best_guess: u32,
    /// What [`Turn::advice`](crate::Turn::advice) names. The table shows it too, even where the
    /// player's guess was as good, so that the two never disagree.
    pub(crate) advised: u32,
}

impl Coach {
    pub fn review(&mut self, game: &Game) -> Review {
        let turn = game.turn();
        if !game.is_started() {
            return Review {
                outcome: game.outcome(),
                steps: Vec::new(),
            };
        }
        let positions = Position::all_of(&turn);
        let search = self.search(game.rules());
        search.solver.refill();

        let mut steps: Vec<Step> = Vec::new();
        // Backwards, so that the budget goes first to the late rounds, which are the cheapest.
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
                    advised: best.guess,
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
            steps,
        }
    }
}

impl Review {
    /// Reviews a game, finished or not.
    pub fn of(game: &Game) -> Self {
        Coach::default().review(game)
    }

    /// Its rounds, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the odds tell good guesses from bad: every round has them, and the game could be
    /// lost with perfect play. Otherwise a guess is judged by what it ruled out.
    pub fn is_judged_by_odds(&self) -> bool {
        let could_be_lost = self
            .steps
            .first()
            .is_some_and(|first| !first.is_win_certain());
        could_be_lost && self.steps.iter().all(|step| step.odds.is_some())
    }

    /// The share of the best chance that each guess kept, multiplied together: 1 for perfect play,
    /// won or lost. Other play scores by the choices that it met, and those depend on the secret.
    /// `None` unless the game is finished and [judged by odds](Self::is_judged_by_odds).
    pub fn skill(&self) -> Option<f64> {
        if self.outcome == Outcome::Unfinished || !self.is_judged_by_odds() {
            return None;
        }
        let odds = self.steps.iter().filter_map(|step| step.odds);
        let shares = odds.map(|odds| f64::from(odds.wins) / f64::from(odds.best_wins));
        Some(shares.product())
    }

    /// The headings of its table.
    pub fn headings(&self) -> &'static [&'static str] {
        if self.is_judged_by_odds() {
            &ODDS_HEADINGS
        } else {
            &NARROWING_HEADINGS
        }
    }

    /// The row of `step` under [`Self::headings`].
    pub fn cells(&self, step: &Step) -> Vec<String> {
        let possible = span(&step.possible());
        match step.odds {
            Some(odds) if self.is_judged_by_odds() => vec![
                possible,
                percent(step.chance(odds.wins)),
                percent(step.chance(odds.best_wins)),
                odds.advised.to_string(),
            ],
            _ => {
                let left = step
                    .after
                    .map_or(step.round.guess..=step.round.guess, Position::possible);
                vec![possible, step.ruled_out().to_string(), span(&left)]
            }
        }
    }

    /// One line on how to read its table.
    pub fn caption(&self) -> &'static str {
        let [odds, narrowing] = CAPTIONS;
        if self.is_judged_by_odds() {
            odds
        } else {
            narrowing
        }
    }
}

impl Step {
    /// The numbers that fitted the clues before this guess.
    pub fn possible(&self) -> RangeInclusive<u32> {
        self.before.possible()
    }

    /// Whether earlier clues had ruled the guess out, and it gained nothing.
    pub fn is_wasted(&self) -> bool {
        self.waste.is_some()
    }

    /// Why the guess was wasted, or else what it left and why. `None` for the correct guess.
    pub fn explanation(&self) -> Option<String> {
        match &self.waste {
            Some(why) => Some(format!("{} was wasted: {why}.", self.round.guess)),
            None => Some(reasons::explain(self.round, self.before, self.after?)),
        }
    }

    pub(crate) fn chance(&self, wins: u32) -> f64 {
        f64::from(wins) / f64::from(self.possible_count())
    }

    pub(crate) fn ruled_out(&self) -> u32 {
        self.possible_count() - self.after.map_or(1, Position::size)
    }

    pub(super) fn possible_count(&self) -> u32 {
        self.before.size()
    }

    fn is_win_certain(&self) -> bool {
        self.odds
            .is_some_and(|odds| odds.best_wins == self.possible_count())
    }

    /// A guess that narrows nothing can still be the best, by moving the point that the next one is
    /// compared with.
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
