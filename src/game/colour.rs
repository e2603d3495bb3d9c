//! The one colour rule. The terminal, the window, every sheet and the legend all read this table.

use super::{Hint, Round, Rules, Status};

/// The colour of a guess. [`palette`](crate::palette) has the exact shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Warmer, or in `ten-tries` too high.
    Red,
    /// Colder, or in `ten-tries` too low.
    Blue,
    /// Correct.
    Green,
    /// Correct in `ten-tries`.
    Yellow,
}

/// A line of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Swatch {
    /// The colour.
    pub colour: Colour,
    /// The clue that gives a guess this colour, such as `Warmer`.
    pub word: &'static str,
    /// What that clue says.
    pub meaning: &'static str,
}

const fn swatch(colour: Colour, word: &'static str, meaning: &'static str) -> Swatch {
    Swatch {
        colour,
        word,
        meaning,
    }
}

const WARMTH_LEGEND: [Swatch; 3] = [
    swatch(
        Colour::Red,
        Hint::Warmer.as_str(),
        "closer than the guess before",
    ),
    swatch(
        Colour::Blue,
        Hint::Colder.as_str(),
        "no closer than the guess before",
    ),
    swatch(Colour::Green, Status::Correct.as_str(), "the secret number"),
];
const DIRECTION_LEGEND: [Swatch; 3] = [
    swatch(
        Colour::Red,
        Status::TooHigh.as_str(),
        "above the secret number",
    ),
    swatch(
        Colour::Blue,
        Status::TooLow.as_str(),
        "below the secret number",
    ),
    swatch(
        Colour::Yellow,
        Status::Correct.as_str(),
        "the secret number",
    ),
];

impl Rules {
    /// Each colour of this game, with its word and its meaning.
    pub fn legend(self) -> [Swatch; 3] {
        if self.tells_warmth() {
            WARMTH_LEGEND
        } else {
            DIRECTION_LEGEND
        }
    }
}

impl Round {
    /// The colour that the legend gives to this round's clues, if any.
    pub fn colour(self, rules: Rules) -> Option<Colour> {
        self.swatch(rules).map(|swatch| swatch.colour)
    }

    pub(crate) fn swatch(self, rules: Rules) -> Option<Swatch> {
        let word = self.hint.map_or(self.status.as_str(), Hint::as_str);
        rules
            .legend()
            .into_iter()
            .find(|swatch| swatch.word == word)
    }
}
