//! The exact search: how many of the possible secrets perfect play finds in time.

use rustc_hash::FxHashMap;

use super::position::Position;
use crate::game::Rules;

/// The guesses that may be weighed between two refills. It counts work, not time, so that every
/// machine gives the same answer.
const BUDGET: u32 = 3_000_000;
/// What a position costs on top, which also bounds the memory.
const POSITION_COST: u32 = 10;
/// Kept back for each question, so that one hard round leaves the easy ones their odds.
const MIN_BUDGET: u32 = 1_000;

/// A guess, and the secrets that perfect play finds in time after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredGuess {
    pub guess: u32,
    pub wins: u32,
}

/// Every method gives `None` once the budget is spent: there are no estimates.
pub(super) struct Solver {
    rules: Rules,
    cache: FxHashMap<Position, ScoredGuess>,
    budget: u32,
}

impl Solver {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            cache: FxHashMap::default(),
            budget: BUDGET,
        }
    }

    pub fn refill(&mut self) {
        self.budget = BUDGET;
    }

    /// Among equal guesses, one that could be the secret, and then the nearest to the middle.
    /// With no limit on rounds there is none to give.
    pub fn best(&mut self, position: Position) -> Option<ScoredGuess> {
        // Without a limit on rounds, there is nothing to search for.
        self.rules.rounds?;
        self.budget = self.budget.max(MIN_BUDGET);
        self.cached_search(position)
    }

    pub fn wins_after(&mut self, position: Position, guess: u32) -> Option<u32> {
        self.budget = self.budget.max(MIN_BUDGET);
        self.wins_if_above(position, guess, 0)
    }

    fn cached_search(&mut self, position: Position) -> Option<ScoredGuess> {
        if let Some(&best) = self.cache.get(&position) {
            return Some(best);
        }
        self.spend(POSITION_COST)?;
        let best = self.search(position)?;
        self.cache.insert(position, best);
        Some(best)
    }

    /// Tries three kinds of guess, the most promising first.
    fn search(&mut self, position: Position) -> Option<ScoredGuess> {
        let Position { start, end, .. } = position;
        let Rules {
            lowest, highest, ..
        } = self.rules;
        let max_per_branch = self.max_wins_in_rounds(position.rounds_left - 1);
        let mut best = ScoredGuess {
            guess: position.middle(),
            wins: 0,
        };

        best = self.best_among(
            best,
            position,
            position.middle_outwards(),
            position.max_wins(max_per_branch),
        )?;
        if let Some(previous) = position.previous {
            // A guess outside the interval still cuts it in two, if the halfway point falls inside.
            let first = (2 * start).saturating_sub(previous).max(lowest);
            let last = (2 * end).saturating_sub(previous).min(highest);
            let cutting = (first..start).chain(first.max(end)..=last);
            best = self.best_among(best, position, cutting, max_per_branch.saturating_mul(2))?;
        }
        if self.rules.tells_warmth() {
            // Any other guess tells nothing, but moves the point that the next is compared with.
            let outside = (lowest..start).chain(end..=highest);
            best = self.best_among(best, position, outside, max_per_branch)?;
        }
        Some(best)
    }

    /// The best of `best` and `guesses`, none of which can win more than `most`.
    fn best_among(
        &mut self,
        mut best: ScoredGuess,
        position: Position,
        guesses: impl Iterator<Item = u32>,
        upper_bound: u32,
    ) -> Option<ScoredGuess> {
        for guess in guesses {
            if best.wins >= upper_bound.min(position.size()) {
                break;
            }
            let wins = self.wins_if_above(position, guess, best.wins)?;
            if wins > best.wins {
                best = ScoredGuess { guess, wins };
            }
        }
        Some(best)
    }

    /// The wins after `guess` if they pass `to_beat`, and otherwise some number that does not.
    fn wins_if_above(&mut self, position: Position, guess: u32, to_beat: u32) -> Option<u32> {
        self.spend(1)?;
        let branches = position.branches(guess, self.rules);
        let upper_bounds = match position.rounds_left.checked_sub(2) {
            Some(later) => {
                let max_per_branch = self.max_wins_in_rounds(later);
                branches.map(|branch| branch.max_wins(max_per_branch))
            }
            None => [0; 3],
        };
        let mut wins = u32::from(position.contains(guess)) + upper_bounds.iter().sum::<u32>();
        for (branch, upper_bound) in branches.into_iter().zip(upper_bounds) {
            if wins <= to_beat {
                break;
            }
            wins -= upper_bound - self.wins(branch, upper_bound)?;
        }
        Some(wins)
    }

    fn wins(&mut self, position: Position, upper_bound: u32) -> Option<u32> {
        // Halving alone finds any 2^r - 1 secrets in r rounds. And with two rounds left, one secret
        // in each branch is all that the ceiling asks.
        let rounds_by_halving = u32::BITS - upper_bound.leading_zeros();
        if rounds_by_halving <= position.rounds_left || position.rounds_left == 2 {
            return Some(upper_bound);
        }
        Some(self.cached_search(position)?.wins)
    }

    /// A guess has three branches with warmer and colder, and two without.
    fn max_wins_in_rounds(&self, rounds: u32) -> u32 {
        if self.rules.tells_warmth() {
            3u32.saturating_pow(rounds) / 2
        } else {
            2u32.saturating_pow(rounds) - 1
        }
    }

    fn spend(&mut self, work: u32) -> Option<()> {
        self.budget = self.budget.checked_sub(work)?;
        Some(())
    }
}
