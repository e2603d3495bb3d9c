//! [`Position`], which is the state of a game as the solver sees it.

use std::ops::{Range, RangeInclusive};

use crate::game::{Hint, Round, Rules, Status, Turn};

/// The state of a game before a guess: the possible secrets, the previous guess and the rounds
/// left. The secrets that fit the clues always form one interval, `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub start: u32,
    pub end: u32,
    /// The last guess. `Warmer` and `Colder` compare the next guess with it. This is `None` before
    /// the first guess, and in a game without [hints].
    ///
    /// [hints]: crate::Hint
    pub previous: Option<u32>,
    pub rounds_left: u32,
}

impl Position {
    /// Returns the position before the first guess.
    pub fn opening(rules: Rules) -> Self {
        Self {
            start: rules.lowest,
            end: rules.highest + 1,
            previous: None,
            rounds_left: rules.last_round(),
        }
    }

    /// Returns the position before each guess of `turn`. The position after the last guess is
    /// included too, unless that guess was correct.
    pub fn history_of(turn: &Turn) -> Vec<Self> {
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

    /// Returns the possible numbers, ordered from the middle outwards. Without a previous guess the
    /// position is symmetrical, so the numbers above the middle are left out.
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

    /// Returns the three positions that the clues for a wrong `guess` can lead to. Some may be
    /// empty. The interval is split at the guess, and again halfway to the previous guess, where
    /// Warmer changes to Colder.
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

    /// Returns an upper bound on the number of secrets that can be found from this position. The
    /// next guess finds at most one, and each of its branches at most `max_per_branch`.
    pub fn max_wins(self, max_per_branch: u32) -> u32 {
        let max_in_third_branch = self.max_colder_secrets().min(max_per_branch);
        self.size().min(
            max_per_branch
                .saturating_mul(2)
                .saturating_add(max_in_third_branch + 1),
        )
    }

    /// Returns the largest possible size of the Colder branch, for a guess that has all three
    /// branches.
    ///
    /// That branch is largest when the guess is the last number but one at the far end of the
    /// interval. It then holds the secrets that are no nearer to that number than to the previous
    /// guess. There are none if the previous guess is far from the interval.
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

    /// Returns the position after `round`, which is the branch whose secrets give that round's
    /// clues. Returns `None` after a correct guess.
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
