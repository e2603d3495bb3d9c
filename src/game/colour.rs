//! Decides the colour of a guess. The terminal, the window, every sheet and the legend all take
//! their colours from here, so they cannot disagree.

use super::Hint::{Colder, Warmer};
use super::Status::{Correct, TooHigh, TooLow};
use super::{Round, Rules};

/// The colour of a guess. The [`palette`](crate::palette) module has the exact RGB values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The guess is warmer or, in `ten-tries`, too high.
    Red,
    /// The guess is colder or, in `ten-tries`, too low.
    Blue,
    /// The guess is correct, in any game except `ten-tries`.
    Green,
    /// The guess is correct, in `ten-tries`.
    Yellow,
}

/// One line of the legend: a colour, and the clue that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Swatch {
    /// The colour that this line of the legend explains.
    pub colour: Colour,
    /// The clue that gives a guess this colour, such as `Warmer`.
    pub word: &'static str,
    /// What the clue means, such as `closer than the guess before`.
    pub meaning: &'static str,
}

impl Rules {
    /// Returns the colours that this game uses, each with its clue and its meaning.
    pub fn legend(self) -> [Swatch; 3] {
        use Colour::{Blue, Green, Red, Yellow};
        let lines: [(Colour, &str, &str); 3] = if self.tells_warmth() {
            [
                (Red, Warmer.as_str(), "closer than the guess before"),
                (Blue, Colder.as_str(), "no closer than the guess before"),
                (Green, Correct.as_str(), "the secret number"),
            ]
        } else {
            [
                (Red, TooHigh.as_str(), "above the secret number"),
                (Blue, TooLow.as_str(), "below the secret number"),
                (Yellow, Correct.as_str(), "the secret number"),
            ]
        };
        lines.map(|(colour, word, meaning)| Swatch {
            colour,
            word,
            meaning,
        })
    }
}

impl Round {
    /// Returns the colour of this round's guess. Returns `None` for a wrong first guess in a game
    /// that is coloured by hints, because that guess has no hint.
    pub fn colour(self, rules: Rules) -> Option<Colour> {
        if rules.tells_warmth() {
            match (self.status, self.hint) {
                (Correct, _) => Some(Colour::Green),
                (_, Some(Warmer)) => Some(Colour::Red),
                (_, Some(Colder)) => Some(Colour::Blue),
                (_, None) => None,
            }
        } else {
            match self.status {
                Correct => Some(Colour::Yellow),
                TooHigh => Some(Colour::Red),
                TooLow => Some(Colour::Blue),
            }
        }
    }

    /// Returns the line of the legend for this round's colour, or `None` if it has no colour.
    pub(crate) fn swatch(self, rules: Rules) -> Option<Swatch> {
        let colour: Colour = self.colour(rules)?;
        rules
            .legend()
            .into_iter()
            .find(|swatch| swatch.colour == colour)
    }
}
