//! All that the clues so far leave open.

use std::ops::{Range, RangeInclusive};

use crate::game::{Hint, Round, Rules, Status, Turn};

/// The secrets that fit the clues always form one interval, `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub start: u32,
    pub end: u32,
    /// The guess that the next is compared with. `None` if there is no warmer or colder.
    pub previous: Option<u32>,
    pub rounds_left: u32,
}

impl Position {
    pub fn opening(rules: Rules) -> Self {
        Self {
            start: rules.lowest,
            end: rules.highest + 1,
            previous: None,
            rounds_left: rules.last_round(),
        }
    }

    /// The position before each guess, and the one after the last unless that was correct.
    pub fn all_of(turn: &Turn) -> Vec<Self> {
        let mut position = Self::opening(turn.rules());
        let mut positions = vec![position];
        for &round in turn.rounds() {
            let Some(next) = position.after(round, turn.rules()) else {
                break;
            };
            position = next;
            positions.push(next);
        }
        positions
    }

    pub fn size(self) -> u32 {
        self.end - self.start
    }

    pub fn contains(self, guess: u32) -> bool {
        (self.start..self.end).contains(&guess)
    }

    pub fn possible(self) -> RangeInclusive<u32> {
        self.start..=self.end - 1
    }

    pub fn middle(self) -> u32 {
        (self.start + self.end - 1) / 2
    }

    /// The possible numbers, from the middle outwards. With no previous guess to compare with,
    /// each one above the middle mirrors one below, and is left out.
    pub fn middle_outwards(self) -> impl Iterator<Item = u32> {
        let middle = self.middle();
        let outwards = move |step: u32| match step % 2 {
            0 => middle - step / 2,
            _ => middle + step.div_ceil(2),
        };
        (0..self.size())
            .map(outwards)
            .filter(move |&guess| self.previous.is_some() || guess <= middle)
    }

    /// What each answer to a wrong guess would leave; some are empty. The interval is cut at the
    /// guess, and again halfway to the previous one, where warmer turns into colder.
    pub fn branches(self, guess: u32, rules: Rules) -> [Self; 3] {
        let parts: [Range<u32>; 3] = match self.previous {
            Some(previous) if previous < guess => {
                let first_warmer = (previous + guess) / 2 + 1;
                [
                    0..first_warmer.min(guess),
                    first_warmer..guess,
                    guess + 1..u32::MAX,
                ]
            }
            Some(previous) if previous > guess => {
                let first_colder = (previous + guess).div_ceil(2);
                [0..guess, guess + 1..first_colder, first_colder..u32::MAX]
            }
            _ => [0..guess, 0..0, guess + 1..u32::MAX],
        };
        parts.map(|part| {
            let start = part.start.max(self.start);
            Self {
                start,
                end: part.end.min(self.end).max(start),
                previous: rules.tells_warmth().then_some(guess),
                rounds_left: self.rounds_left - 1,
            }
        })
    }

    /// More than this cannot be won: one secret now, and the most possible in each branch.
    pub fn max_wins(self, max_per_branch: u32) -> u32 {
        let max_in_third_branch = self.max_colder_secrets().min(max_per_branch);
        self.size().min(
            max_per_branch
                .saturating_mul(2)
                .saturating_add(max_in_third_branch + 1),
        )
    }

    /// The most secrets that can be colder when a guess has all three branches: those no nearer to
    /// the last number but one than to the previous guess. After a distant guess there are none.
    fn max_colder_secrets(self) -> u32 {
        let Some(previous) = self.previous else {
            return 0;
        };
        let gap = if previous < self.start {
            self.start - previous
        } else {
            previous + 1 - self.end
        };
        self.size().saturating_sub(gap) / 2
    }

    /// The branch whose secrets give this round's clues. `None` after a correct guess.
    pub fn after(self, round: Round, rules: Rules) -> Option<Self> {
        let clues_if = |secret: u32| {
            (
                Status::of(round.guess, secret),
                self.previous
                    .and_then(|previous| Hint::of(round.guess, previous, secret)),
            )
        };
        let fits = |branch: &Self| {
            branch.size() > 0 && clues_if(branch.start) == (round.status, round.hint)
        };
        self.branches(round.guess, rules).into_iter().find(fits)
    }
}
