//! The coach, which compares a player's guesses with perfect play. It chooses its own guesses from
//! the clues alone, never from the secret, and it does no I/O. `docs/development.md` explains the
//! search.

mod advice;
mod class;
mod position;
mod reasons;
mod review;
mod skill;
mod solver;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::HashMap;

pub(crate) use class::{GuessKind, Method, MissedClue, Score, classify_guesses};
use position::Position;
pub use review::{Odds, Review, Step};
pub(crate) use skill::RECENT_GAMES;
use solver::{ScoredGuess, Solver};

use crate::game::Rules;

/// Reviews games and computes skills. It caches the best guesses for each set of rules, so that
/// many games with the same rules cost little more than one.
#[derive(Default)]
pub(crate) struct Coach {
    searches: HashMap<Rules, SearchState>,
}

/// The best guesses that have been computed so far for one set of rules.
struct SearchState {
    solver: Solver,
    /// The best first guess, or `None` if the solver gave none. It is stored here so that a search
    /// that exceeds the budget is not repeated for every game.
    opening: Option<ScoredGuess>,
}

impl SearchState {
    fn new(rules: Rules) -> Self {
        let mut solver = Solver::new(rules);
        let opening = solver.best(Position::opening(rules));
        Self { solver, opening }
    }
}

impl Coach {
    /// Returns the cache of best guesses for `rules`. The first call computes the best first guess.
    fn search(&mut self, rules: Rules) -> &mut SearchState {
        self.searches
            .entry(rules)
            .or_insert_with(|| SearchState::new(rules))
    }
}
