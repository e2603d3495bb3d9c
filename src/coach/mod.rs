//! Compares play with perfect play. It chooses its guesses by the clues alone, never by the secret,
//! and does no I/O. `docs/development.md` explains the search.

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

pub(crate) use class::{GuessKind, Method, MissedClue, classify_guesses};
use position::Position;
pub use review::{Odds, Review, Step};
use solver::{ScoredGuess, Solver};

use crate::game::Rules;

/// Remembers its searches, so that many games by the same rules cost little more than one.
#[derive(Default)]
pub(crate) struct Coach {
    searches: HashMap<Rules, SearchState>,
}

struct SearchState {
    solver: Solver,
    /// Kept apart, so that an opening past the budget is tried only once.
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
    fn search(&mut self, rules: Rules) -> &mut SearchState {
        self.searches
            .entry(rules)
            .or_insert_with(|| SearchState::new(rules))
    }
}
