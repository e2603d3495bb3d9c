//! [`Rules`], which describes each of the three standard games and their custom variants.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const MAX_BOUND: u32 = 1_000_000_000;
const MAX_ROUNDS: u32 = 1_000;

/// One of the three games, with its standard range and rounds.
struct Description {
    name: &'static str,
    title: &'static str,
    highest: u32,
    rounds: Option<u32>,
    tells_warmth: bool,
    is_rated: bool,
}

/// The three games. A fourth does not compile until it is also in [`Rules::STANDARD`], which is the
/// list that the front ends use.
const GAMES: [Description; 3] = [
    Description {
        name: "five-rounds",
        title: "Five Rounds",
        highest: 100,
        rounds: Some(5),
        tells_warmth: true,
        is_rated: false,
    },
    Description {
        name: "ten-tries",
        title: "Ten Tries",
        highest: 100,
        rounds: Some(10),
        tells_warmth: false,
        is_rated: true,
    },
    Description {
        name: "hot-cold",
        title: "Hot and Cold",
        highest: 1000,
        rounds: None,
        tells_warmth: true,
        is_rated: false,
    },
];

/// The settings of a game: which of the three games it is, its range of numbers, and its limit on
/// rounds.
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
    /// The index of the game's description in [`GAMES`].
    index: usize,
    pub(crate) lowest: u32,
    pub(crate) highest: u32,
    pub(crate) rounds: Option<u32>,
}

/// The reason why a range, a number of rounds or a secret is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A bound is above 1,000,000,000.
    #[error("the bounds must be from 0 to {MAX_BOUND}")]
    BoundTooLarge,
    /// The range is empty, because the lowest number is above the highest.
    #[error("the lowest number, {0}, is above the highest, {1}")]
    EmptyRange(u32, u32),
    /// The number of rounds is not from 1 to 1,000.
    #[error("a game has from 1 to {MAX_ROUNDS} rounds")]
    Rounds,
    /// The secret is outside the range. The values are the lowest and highest numbers of the range.
    #[error("the secret must be from {0} to {1}")]
    SecretOutOfRange(u32, u32),
}

impl Rules {
    /// The game of 1 to 100 in five rounds, with Warmer and Colder hints.
    pub const FIVE_ROUNDS: Self = Self::new(0);
    /// The game of 1 to 100 in ten rounds, with no hints and a rating at the end.
    pub const TEN_TRIES: Self = Self::new(1);
    /// The game of 1 to 1000 with no limit on rounds, with Warmer and Colder hints.
    pub const HOT_COLD: Self = Self::new(2);

    /// The three games, each with its default range and rounds.
    pub const STANDARD: [Self; GAMES.len()] = [Self::FIVE_ROUNDS, Self::TEN_TRIES, Self::HOT_COLD];

    const fn new(index: usize) -> Self {
        Self {
            index,
            lowest: 1,
            highest: GAMES[index].highest,
            rounds: GAMES[index].rounds,
        }
    }

    /// Returns these rules with a different range. Both ends are included.
    ///
    /// # Errors
    ///
    /// Fails if the range is empty or goes above 1,000,000,000.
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

    /// Returns these rules with a different number of rounds.
    ///
    /// # Errors
    ///
    /// Fails if `rounds` is not from 1 to 1,000.
    pub fn with_rounds(self, rounds: u32) -> Result<Self, RulesError> {
        match rounds {
            1..=MAX_ROUNDS => Ok(Self {
                rounds: Some(rounds),
                ..self
            }),
            _ => Err(RulesError::Rounds),
        }
    }

    /// Returns the range that the secret and every guess must be in.
    pub fn range(self) -> RangeInclusive<u32> {
        self.lowest..=self.highest
    }

    /// Returns the maximum number of guesses, or `None` if there is no limit.
    pub fn rounds(self) -> Option<u32> {
        self.rounds
    }

    /// Returns the game in [`Self::STANDARD`] that these rules are based on, ignoring any custom
    /// range or rounds.
    pub fn standard(self) -> Self {
        Self::new(self.index)
    }

    /// Returns the name that identifies the game: `five-rounds`, `ten-tries` or `hot-cold`.
    pub fn name(self) -> &'static str {
        GAMES[self.index].name
    }

    /// Returns the game's display name: `Five Rounds`, `Ten Tries` or `Hot and Cold`.
    pub fn title(self) -> &'static str {
        GAMES[self.index].title
    }

    pub(crate) fn is_standard(self) -> bool {
        self == self.standard()
    }

    /// Returns whether the game gives Warmer and Colder hints. Only `ten-tries` does not.
    pub(crate) fn tells_warmth(self) -> bool {
        GAMES[self.index].tells_warmth
    }

    /// Returns whether the game ends with a [rating](super::Game::rating).
    pub(crate) fn is_rated(self) -> bool {
        GAMES[self.index].is_rated
    }

    /// Returns the number of the last round that can be played. Even a game without a limit ends
    /// after [`MAX_ROUNDS`], so that its guesses fit in one row of a sheet.
    pub(crate) fn last_round(self) -> u32 {
        self.rounds.unwrap_or(MAX_ROUNDS)
    }

    /// Returns the number of rounds that a guess table or a chart shows even if they have not been
    /// played. This is the game's limit on rounds, but at most 10.
    pub fn rounds_shown(self) -> u32 {
        self.last_round().min(10)
    }

    /// Returns the secret that `seed` gives in this range.
    ///
    /// The result must be the same in every release. `StdRng` and `random_range` may change between
    /// versions of `rand`, so this names its generator and does its own scaling. Scaling 64 bits to
    /// at most 2^30 numbers is uniform to one part in 2^34.
    pub(crate) fn secret_for_seed(self, seed: u64) -> u32 {
        let bits = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let size = u128::from(self.highest - self.lowest) + 1;
        self.lowest + ((u128::from(bits) * size) >> 64) as u32
    }
}
