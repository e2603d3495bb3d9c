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
const RESERVE: u32 = 1_000;

/// A guess, and the secrets that perfect play finds in time after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub guess: u32,
    pub wins: u32,
}

/// Every method gives `None` once the budget is spent: there are no estimates.
pub(super) struct Solver {
    rules: Rules,
    known: FxHashMap<Position, Choice>,
    budget: u32,
}

impl Solver {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            known: FxHashMap::default(),
            budget: BUDGET,
        }
    }

    pub fn refill(&mut self) {
        self.budget = BUDGET;
    }

    /// Among equal guesses, one that could be the secret, and then the nearest to the middle.
    /// With no limit on rounds there is none to give.
    pub fn best(&mut self, position: Position) -> Option<Choice> {
        self.rules.rounds?;
        self.budget = self.budget.max(RESERVE);
        self.remembered(position)
    }

    pub fn wins_after(&mut self, position: Position, guess: u32) -> Option<u32> {
        self.budget = self.budget.max(RESERVE);
        self.wins_if_above(position, guess, 0)
    }

    fn remembered(&mut self, position: Position) -> Option<Choice> {
        if let Some(&best) = self.known.get(&position) {
            return Some(best);
        }
        self.spend(POSITION_COST)?;
        let best = self.search(position)?;
        self.known.insert(position, best);
        Some(best)
    }

    /// Tries three kinds of guess, the most promising first.
    fn search(&mut self, position: Position) -> Option<Choice> {
        let Position { start, end, .. } = position;
        let Rules {
            lowest, highest, ..
        } = self.rules;
        let in_one_branch = self.most_in(position.rounds_left - 1);
        let mut best = Choice {
            guess: position.middle(),
            wins: 0,
        };

        best = self.improve(
            best,
            position,
            position.middle_outwards(),
            position.most_wins(in_one_branch),
        )?;
        if let Some(previous) = position.previous {
            // A guess outside the interval still cuts it in two, if the halfway point falls inside.
            let first = (2 * start).saturating_sub(previous).max(lowest);
            let last = (2 * end).saturating_sub(previous).min(highest);
            let cutting = (first..start).chain(first.max(end)..=last);
            best = self.improve(best, position, cutting, in_one_branch.saturating_mul(2))?;
        }
        if self.rules.tells_warmth() {
            // Any other guess tells nothing, but moves the point that the next is compared with.
            let outside = (lowest..start).chain(end..=highest);
            best = self.improve(best, position, outside, in_one_branch)?;
        }
        Some(best)
    }

    /// The best of `best` and `guesses`, none of which can win more than `most`.
    fn improve(
        &mut self,
        mut best: Choice,
        position: Position,
        guesses: impl Iterator<Item = u32>,
        most: u32,
    ) -> Option<Choice> {
        for guess in guesses {
            if best.wins >= most.min(position.size()) {
                break;
            }
            let wins = self.wins_if_above(position, guess, best.wins)?;
            if wins > best.wins {
                best = Choice { guess, wins };
            }
        }
        Some(best)
    }

    /// The wins after `guess` if they pass `to_beat`, and otherwise some number that does not.
    fn wins_if_above(&mut self, position: Position, guess: u32, to_beat: u32) -> Option<u32> {
        self.spend(1)?;
        let branches = position.branches(guess, self.rules);
        let ceilings = match position.rounds_left.checked_sub(2) {
            Some(later) => {
                let in_one_branch = self.most_in(later);
                branches.map(|branch| branch.most_wins(in_one_branch))
            }
            None => [0; 3],
        };
        let mut wins = u32::from(position.contains(guess)) + ceilings.iter().sum::<u32>();
        for (branch, ceiling) in branches.into_iter().zip(ceilings) {
            if wins <= to_beat {
                break;
            }
            wins -= ceiling - self.wins(branch, ceiling)?;
        }
        Some(wins)
    }

    fn wins(&mut self, position: Position, ceiling: u32) -> Option<u32> {
        // Halving alone finds any 2^r - 1 secrets in r rounds. And with two rounds left, one secret
        // in each branch is all that the ceiling asks.
        let rounds_by_halving = u32::BITS - ceiling.leading_zeros();
        if rounds_by_halving <= position.rounds_left || position.rounds_left == 2 {
            return Some(ceiling);
        }
        Some(self.remembered(position)?.wins)
    }

    /// A guess has three branches with warmer and colder, and two without.
    fn most_in(&self, rounds: u32) -> u32 {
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
