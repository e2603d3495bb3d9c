//! The three games, as three values of one type.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const MAX_BOUND: u32 = 1_000_000_000;
const MAX_ROUNDS: u32 = 1_000;

/// Which game is played, over which numbers and for how long.
///
/// # Examples
///
/// ```
/// use number_guess::Rules;
///
/// let rules = Rules::FIVE_ROUNDS.with_range(1, 20)?.with_rounds(3)?;
/// assert_eq!(rules.range(), 1..=20);
/// # Ok::<(), number_guess::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    kind: Kind,
    pub(crate) lowest: u32,
    pub(crate) highest: u32,
    pub(crate) rounds: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    FiveRounds,
    TenTries,
    HotCold,
}

/// Why no game can be played with the numbers given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A bound is above 1,000,000,000.
    #[error("the bounds must be from 0 to {MAX_BOUND}")]
    BoundTooLarge,
    /// The range holds no number.
    #[error("the lowest number, {0}, is above the highest, {1}")]
    EmptyRange(u32, u32),
    /// The rounds are not from 1 to 1,000.
    #[error("a game has from 1 to {MAX_ROUNDS} rounds")]
    Rounds,
    /// The secret is outside the range.
    #[error("the secret must be from {0} to {1}")]
    SecretOutOfRange(u32, u32),
}

impl Rules {
    /// 1 to 100 in five rounds, with warmer and colder.
    pub const FIVE_ROUNDS: Self = Self::new(Kind::FiveRounds, 100, Some(5));
    /// 1 to 100 in ten rounds, with a rating at the end.
    pub const TEN_TRIES: Self = Self::new(Kind::TenTries, 100, Some(10));
    /// 1 to 1000 until found, with warmer and colder.
    pub const HOT_COLD: Self = Self::new(Kind::HotCold, 1000, None);

    /// The three games, as they come.
    pub const STANDARD: [Self; 3] = [Self::FIVE_ROUNDS, Self::TEN_TRIES, Self::HOT_COLD];

    const fn new(kind: Kind, highest: u32, rounds: Option<u32>) -> Self {
        Self {
            kind,
            lowest: 1,
            highest,
            rounds,
        }
    }

    /// The same game over other numbers, both ends included.
    ///
    /// # Errors
    ///
    /// If the range is empty or reaches past 1,000,000,000.
    pub fn with_range(self, lowest: u32, highest: u32) -> Result<Self, RulesError> {
        if lowest.max(highest) > MAX_BOUND {
            Err(RulesError::BoundTooLarge)
        } else if lowest > highest {
            Err(RulesError::EmptyRange(lowest, highest))
        } else {
            Ok(Self {
                lowest,
                highest,
                ..self
            })
        }
    }

    /// The same game with another number of rounds.
    ///
    /// # Errors
    ///
    /// If `rounds` is not from 1 to 1,000.
    pub fn with_rounds(self, rounds: u32) -> Result<Self, RulesError> {
        match rounds {
            1..=MAX_ROUNDS => Ok(Self {
                rounds: Some(rounds),
                ..self
            }),
            _ => Err(RulesError::Rounds),
        }
    }

    /// The numbers that the secret and the guesses come from.
    pub fn range(self) -> RangeInclusive<u32> {
        self.lowest..=self.highest
    }

    /// The most guesses that a game may take, or `None` without a limit.
    pub fn rounds(self) -> Option<u32> {
        self.rounds
    }

    /// Which of [`Self::STANDARD`] this is, whatever its range and rounds.
    pub fn standard(self) -> Self {
        match self.kind {
            Kind::FiveRounds => Self::FIVE_ROUNDS,
            Kind::TenTries => Self::TEN_TRIES,
            Kind::HotCold => Self::HOT_COLD,
        }
    }

    /// `five-rounds`, `ten-tries` or `hot-cold`.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::FiveRounds => "five-rounds",
            Kind::TenTries => "ten-tries",
            Kind::HotCold => "hot-cold",
        }
    }

    /// Its name for people: `Five Rounds`, `Ten Tries` or `Hot and Cold`.
    pub fn title(self) -> &'static str {
        match self.kind {
            Kind::FiveRounds => "Five Rounds",
            Kind::TenTries => "Ten Tries",
            Kind::HotCold => "Hot and Cold",
        }
    }

    pub(crate) fn is_standard(self) -> bool {
        self == self.standard()
    }

    /// Whether guesses are also called warmer or colder.
    pub fn tells_warmth(self) -> bool {
        self.kind != Kind::TenTries
    }

    /// Even a game without a limit ends somewhere, so that it fits a worksheet row.
    pub(crate) fn last_round(self) -> u32 {
        self.rounds.unwrap_or(MAX_ROUNDS)
    }

    /// The rounds that a table or a chart makes room for before they are played.
    pub fn rounds_shown(self) -> u32 {
        self.last_round().min(10)
    }

    /// What a seed draws must never change, so the generator is a named one and the step from
    /// its bits to the range is ours: `StdRng` and `random_range` may differ between versions.
    /// Scaling 64 bits to at most 2^30 numbers is uniform to one part in 2^34.
    pub(crate) fn secret_for_seed(self, seed: u64) -> u32 {
        let bits = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let size = u128::from(self.highest - self.lowest) + 1;
        self.lowest + ((u128::from(bits) * size) >> 64) as u32
    }
}
