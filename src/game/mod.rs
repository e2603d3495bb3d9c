//! The rules of the game. This module does no I/O. The clues and the outcome of a game are
//! computed from its rules, its secret and its guesses.

mod clue;
mod colour;
mod entry;
mod rules;
mod stats;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod words;

pub use clue::{Hint, Round, Status};
pub use colour::{Colour, Swatch};
pub use entry::Rejection;
pub(crate) use entry::{DIGIT_ZEROS, parse_number};
pub use rules::{Rules, RulesError};
pub use stats::Stats;

/// One game, which may be new, in progress or over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    secret: u32,
    guesses: Vec<u32>,
    is_helped: bool,
}

/// Whether a game is won, lost or unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last guess was correct.
    Won,
    /// The rounds ran out.
    Lost,
    /// The game is still in progress, or the player left before its end.
    Unfinished,
}

/// Everything that a player may know when asked for a guess. A turn does not contain the secret.
#[derive(Clone, Debug)]
pub struct Turn {
    rules: Rules,
    rounds: Vec<Round>,
}

impl Game {
    /// Creates a game with a random secret.
    pub fn new(rules: Rules) -> Self {
        Self::with_seed(rules, rand::random())
    }

    /// Creates a game whose secret depends only on the range and the seed. The secret is the same
    /// on every platform and in every release.
    pub fn with_seed(rules: Rules, seed: u64) -> Self {
        Self::unplayed(rules, rules.secret_for_seed(seed))
    }

    /// Creates a game with the given secret.
    ///
    /// # Errors
    ///
    /// Fails if the secret is outside the range of the rules.
    pub fn with_secret(rules: Rules, secret: u32) -> Result<Self, RulesError> {
        if !rules.range().contains(&secret) {
            return Err(RulesError::SecretOutOfRange(rules.lowest, rules.highest));
        }
        Ok(Self::unplayed(rules, secret))
    }

    fn unplayed(rules: Rules, secret: u32) -> Self {
        Self {
            rules,
            secret,
            guesses: Vec::new(),
            is_helped: false,
        }
    }

    /// Returns the rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the number that the player has to find.
    pub fn secret(&self) -> u32 {
        self.secret
    }

    /// Returns the rounds played so far, each with its guess and its clues.
    pub fn rounds(&self) -> impl ExactSizeIterator<Item = Round> {
        (0..self.guesses.len()).map(|index| self.round(index))
    }

    /// Returns whether the game is won, lost or unfinished.
    pub fn outcome(&self) -> Outcome {
        if self.guesses.last() == Some(&self.secret) {
            Outcome::Won
        } else if self.guesses.len() >= self.rules.last_round() as usize {
            Outcome::Lost
        } else {
            Outcome::Unfinished
        }
    }

    /// Returns whether a guess has been made.
    pub fn is_started(&self) -> bool {
        !self.guesses.is_empty()
    }

    /// Returns whether the game is won or lost.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Unfinished
    }

    /// Returns whether the player had help. A game with help does not count towards their skill.
    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    /// Marks the game as played with help. Call this when the player is shown
    /// [advice](Turn::advice) or an [explanation](Turn::explanation).
    pub fn mark_helped(&mut self) {
        self.is_helped = true;
    }

    /// Returns everything that the player may know now.
    pub fn turn(&self) -> Turn {
        Turn {
            rules: self.rules,
            rounds: self.rounds().collect(),
        }
    }

    /// Parses the text that the player typed, and plays it as the next guess. Every front end
    /// advances a game through this method.
    ///
    /// # Errors
    ///
    /// Fails if the entry is not a valid guess, or if the game is over. The game is left unchanged.
    pub fn enter(&mut self, entry: &str) -> Result<Round, Rejection> {
        self.guess(parse_number(entry)?)
    }

    pub(crate) fn guess(&mut self, guess: u32) -> Result<Round, Rejection> {
        if self.is_over() {
            return Err(Rejection::GameOver);
        }
        if !self.rules.range().contains(&guess) {
            return Err(Rejection::OutOfRange);
        }
        self.guesses.push(guess);
        Ok(self.round(self.guesses.len() - 1))
    }

    fn round(&self, index: usize) -> Round {
        let guess = self.guesses[index];
        let hint = if self.rules.tells_warmth() && index > 0 {
            Hint::of(guess, self.guesses[index - 1], self.secret)
        } else {
            None
        };
        Round {
            number: index as u32 + 1,
            guess,
            status: Status::of(guess, self.secret),
            hint,
        }
    }
}

impl Outcome {
    pub(crate) const ALL: [Self; 3] = [Self::Won, Self::Lost, Self::Unfinished];

    /// Returns `Won`, `Lost` or `Unfinished`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::Unfinished => "Unfinished",
        }
    }
}

impl Turn {
    /// Returns the rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the rounds already played.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Returns the number of the round that is about to be played, counted from 1.
    pub fn number(&self) -> u32 {
        self.rounds.len() as u32 + 1
    }
}
