//! An exact search for how many of the possible secrets perfect play finds before the rounds run
//! out.

use rustc_hash::FxHashMap;

use super::position::Position;
use crate::game::Rules;

/// The number of guesses that may be evaluated between two calls to [`Solver::reset_budget`]. The
/// budget counts work and not time, so that every machine gives the same answer.
const BUDGET: u32 = 3_000_000;
/// The amount that is taken from the budget for each position that is not in the cache yet.
/// Evaluating a guess takes 1. This cost also limits the size of the cache.
const POSITION_COST: u32 = 10;
/// The number of guesses that a search may evaluate even if [`BUDGET`] is used up. So the easy
/// rounds of a game still get odds after a hard round.
const MIN_BUDGET: u32 = 1_000;

/// A guess, and the number of secrets that are found before the rounds run out by playing it and
/// then playing perfectly.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredGuess {
    pub guess: u32,
    pub wins: u32,
}

/// A cached search with a limited budget. A search that runs out of budget returns `None`, never an
/// estimate.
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

    /// Lets the search do the full amount of work, [`BUDGET`], again. The cache is kept.
    pub fn reset_budget(&mut self) {
        self.budget = BUDGET;
    }

    /// Returns the best guess in `position`, or `None` if the rounds have no limit or the budget
    /// runs out. Among equally good guesses, it prefers one that could be the secret, and then the
    /// one nearest to the middle.
    pub fn best(&mut self, position: Position) -> Option<ScoredGuess> {
        // Without a limit on rounds, there is nothing to search for.
        self.rules.rounds?;
        self.budget = self.budget.max(MIN_BUDGET);
        self.cached_search(position)
    }

    /// Returns the number of secrets that are found by playing `guess` and then playing perfectly.
    /// Returns `None` if the budget runs out.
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

    /// Finds the best guess, or returns `None` if the budget runs out. It tries the numbers that
    /// could be the secret, then other numbers whose `Warmer` or `Colder` would split the possible
    /// secrets, and then the rest.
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
            // A guess outside the interval still splits it in two, if the point halfway to the
            // previous guess falls inside it.
            let first = (2 * start).saturating_sub(previous).max(lowest);
            let last = (2 * end).saturating_sub(previous).min(highest);
            let cutting = (first..start).chain(first.max(end)..=last);
            best = self.best_among(best, position, cutting, max_per_branch.saturating_mul(2))?;
        }
        if self.rules.tells_warmth() {
            // Any other guess rules nothing out, but it changes the number that the next guess is
            // compared with.
            let outside = (lowest..start).chain(end..=highest);
            best = self.best_among(best, position, outside, max_per_branch)?;
        }
        Some(best)
    }

    /// Returns the guess in `guesses` with the most wins, or `best` if none beats it. The loop
    /// stops at `upper_bound`, which is the most wins that any of `guesses` can have. Returns
    /// `None` if the budget runs out.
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

    /// Returns how many secrets perfect play finds after `guess`, if that is more than `to_beat`.
    /// Otherwise it stops early, and returns some number that is at most `to_beat`. Returns `None`
    /// if the solver's budget of work runs out.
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

    /// Returns the number of secrets that perfect play finds from `position`, or `None` if the
    /// budget runs out. `upper_bound` is the position's [`Position::max_wins`].
    fn wins(&mut self, position: Position, upper_bound: u32) -> Option<u32> {
        // The upper bound is exact in two cases, which need no search. Halving alone finds any 2^r
        // - 1 secrets in r rounds. With two rounds left, the bound counts only one secret in each
        // branch, and the last guess can always find one.
        let rounds_by_halving = u32::BITS - upper_bound.leading_zeros();
        if rounds_by_halving <= position.rounds_left || position.rounds_left == 2 {
            return Some(upper_bound);
        }
        Some(self.cached_search(position)?.wins)
    }

    /// Returns an upper bound on the secrets that can be found in `rounds` rounds. A guess has
    /// three branches in a game with [hints], and two in a game without.
    ///
    /// [hints]: crate::Hint
    fn max_wins_in_rounds(&self, rounds: u32) -> u32 {
        if self.rules.tells_warmth() {
            3u32.saturating_pow(rounds) / 2
        } else {
            2u32.saturating_pow(rounds) - 1
        }
    }

    /// Takes `work` from the budget, or returns `None` if too little is left.
    fn spend(&mut self, work: u32) -> Option<()> {
        self.budget = self.budget.checked_sub(work)?;
        Some(())
    }
}
