//! The clues that a guess gets: a status (Too High, Too Low or Correct!) and a hint (Warmer or
//! Colder).

use std::cmp::Ordering;

use serde::{Serialize, Serializer};

/// Whether a guess is above the secret, below it or equal to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The secret is lower.
    TooHigh,
    /// The secret is higher.
    TooLow,
    /// The guess is the secret.
    Correct,
}

/// Whether a wrong guess is closer to the secret than the previous guess was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The guess is strictly closer to the secret than the previous guess.
    Warmer,
    /// The guess is further from the secret than the previous guess, or just as far.
    Colder,
}

/// One guess and its clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// The number of the round, counted from 1.
    #[serde(rename = "round")]
    pub number: u32,
    /// The number that the player guessed.
    pub guess: u32,
    /// Whether the guess is too high, too low or correct.
    pub status: Status,
    /// Whether the guess is warmer or colder. This is `None` for a first guess, for a correct
    /// guess, and for every guess in `ten-tries`.
    pub hint: Option<Hint>,
}

impl Status {
    pub(crate) const ALL: [Self; 3] = [Self::TooHigh, Self::TooLow, Self::Correct];

    pub(crate) fn of(guess: u32, secret: u32) -> Self {
        match guess.cmp(&secret) {
            Ordering::Greater => Self::TooHigh,
            Ordering::Less => Self::TooLow,
            Ordering::Equal => Self::Correct,
        }
    }

    /// Returns `Too High`, `Too Low` or `Correct!`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::TooHigh => "Too High",
            Self::TooLow => "Too Low",
            Self::Correct => "Correct!",
        }
    }
}

impl Hint {
    /// Returns the hint for `guess`, or `None` if the guess is correct.
    pub(crate) fn of(guess: u32, previous: u32, secret: u32) -> Option<Self> {
        match guess.abs_diff(secret) {
            0 => None,
            distance if distance < previous.abs_diff(secret) => Some(Self::Warmer),
            _ => Some(Self::Colder),
        }
    }

    /// Returns `Warmer` or `Colder`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Warmer => "Warmer",
            Self::Colder => "Colder",
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
