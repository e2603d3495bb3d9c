//! The advice and explanations that a player can get during a game.

use std::ops::RangeInclusive;

use super::position::Position;
use super::reasons::{self, format_range};
use super::solver::Solver;
use crate::game::Turn;
use crate::text::percent;

impl Turn {
    /// Returns the numbers that fit every clue so far.
    pub fn possible(&self) -> RangeInclusive<u32> {
        self.position().possible()
    }

    /// Returns a guess that gives the greatest chance of winning. The guess may lie outside
    /// [`Self::possible`].
    ///
    /// Returns `None` if the rounds have no limit or have run out, or if the range is too large to
    /// search exactly.
    pub fn best_guess(&self) -> Option<u32> {
        self.best().map(|best| best.guess)
    }

    /// Returns text that says which numbers are still possible and what to guess next. Each call
    /// computes the best guess, which can be slow, so store the result if you need it again.
    pub fn advice(&self) -> String {
        let position = self.position();
        let advice = match self.best() {
            Some(best) => {
                let chance = percent(f64::from(best.wins) / f64::from(position.size()));
                format!("Best guess: {} (chance of winning: {chance}).", best.guess)
            }
            None => format!("Try the middle, {}.", position.middle()),
        };
        format!(
            "Still possible: {}. {advice}",
            format_range(&position.possible())
        )
    }

    /// Returns a sentence that says which numbers the last guess left possible, and why. Returns
    /// `None` before the first guess and after a correct one.
    pub fn explanation(&self) -> Option<String> {
        let last = self.rounds().len().checked_sub(1)?;
        let positions = Position::history_of(self);
        Some(reasons::explain(
            self.rounds()[last],
            positions[last],
            *positions.get(last + 1)?,
        ))
    }

    fn best(&self) -> Option<super::ScoredGuess> {
        let position = self.position();
        if position.rounds_left == 0 {
            return None;
        }
        Solver::new(self.rules()).best(position)
    }

    fn position(&self) -> Position {
        Position::history_of(self)
            .pop()
            .unwrap_or(Position::opening(self.rules()))
    }
}
