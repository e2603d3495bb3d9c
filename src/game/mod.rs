//! The rules, with no I/O. A game is its rules, its secret and its guesses; the rest is derived.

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

/// One game, at any stage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    secret: u32,
    guesses: Vec<u32>,
    is_helped: bool,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The last guess was correct.
    Won,
    /// The rounds ran out.
    Lost,
    /// Still going, or left before its end.
    Unfinished,
}

/// All that a player may know when asked for a guess. The secret is not in it.
#[derive(Clone, Debug)]
pub struct Turn {
    rules: Rules,
    rounds: Vec<Round>,
}

impl Game {
    /// A new game with a random secret.
    pub fn new(rules: Rules) -> Self {
        Self::with_seed(rules, rand::random())
    }

    /// A new game whose secret depends only on the range and the seed, on every platform and in
    /// every release.
    pub fn with_seed(rules: Rules, seed: u64) -> Self {
        Self::unplayed(rules, rules.secret_for_seed(seed))
    }

    /// A new game with a chosen secret.
    ///
    /// # Errors
    ///
    /// If the secret is outside the range of the rules.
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

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number to be found.
    pub fn secret(&self) -> u32 {
        self.secret
    }

    /// Each guess so far, with its clues.
    pub fn rounds(&self) -> impl ExactSizeIterator<Item = Round> {
        (0..self.guesses.len()).map(|index| self.round(index))
    }

    /// Won, lost or unfinished.
    pub fn outcome(&self) -> Outcome {
        if self.guesses.last() == Some(&self.secret) {
            Outcome::Won
        } else if self.guesses.len() >= self.rules.last_round() as usize {
            Outcome::Lost
        } else {
            Outcome::Unfinished
        }
    }

    /// Whether a guess has been made.
    pub fn is_started(&self) -> bool {
        !self.guesses.is_empty()
    }

    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Unfinished
    }

    /// Whether the player had help, which keeps the game out of their skill.
    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    /// Notes that the player is shown [advice](Turn::advice) or [reasons](Turn::explanation).
    pub fn mark_helped(&mut self) {
        self.is_helped = true;
    }

    /// What the player may know now.
    pub fn turn(&self) -> Turn {
        Turn {
            rules: self.rules,
            rounds: self.rounds().collect(),
        }
    }

    /// Plays what was typed. Every front end steps a game through this.
    ///
    /// # Errors
    ///
    /// If the entry is no guess, or the game is over. The game is then as it was.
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

    /// `Won`, `Lost` or `Unfinished`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::Unfinished => "Unfinished",
        }
    }
}

impl Turn {
    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rounds already played.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The round being asked for, counted from 1.
    pub fn number(&self) -> u32 {
        self.rounds.len() as u32 + 1
    }

    /// The guesses remaining, this one included, or `None` in a game without a limit.
    pub fn remaining(&self) -> Option<u32> {
        Some(self.rules.rounds? + 1 - self.number())
    }
}
