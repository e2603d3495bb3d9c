//! Explains which clue rules a number out, and why.

use std::fmt;
use std::ops::RangeInclusive;

use super::position::Position;
use crate::game::{Hint, Round, Status};

/// A clue, and what it says about the secret, such as `Too High` and `below 50`.
struct Reason {
    clue: &'static str,
    meaning: String,
}

/// Returns the clue of `round` that rules out `number`, or `None` if `number` fits its clues.
fn reason_against(number: u32, round: Round, previous: Option<u32>) -> Option<Reason> {
    let guess = round.guess;
    if Status::of(guess, number) != round.status {
        let side = if round.status == Status::TooHigh {
            "below"
        } else {
            "above"
        };
        return Some(Reason {
            clue: round.status.as_str(),
            meaning: format!("{side} {guess}"),
        });
    }
    let (hint, previous) = (round.hint?, previous?);
    if Hint::of(guess, previous, number) == Some(hint) {
        return None;
    }
    let nearer = if hint == Hint::Warmer {
        "nearer"
    } else {
        "no nearer"
    };
    let halfway = f64::from(guess + previous) / 2.0;
    Some(Reason {
        clue: hint.as_str(),
        meaning: format!("{nearer} to {guess} than to {previous} (halfway is {halfway})"),
    })
}

/// Returns a sentence that says what the clues of a wrong guess mean, and which numbers they left
/// possible. It leaves out a clue that moved neither end of the range.
pub(super) fn explain(round: Round, before: Position, after: Position) -> String {
    let mut reasons: Vec<Reason> = Vec::new();
    if after.start > before.start {
        reasons.extend(reason_against(after.start - 1, round, before.previous));
    }
    if after.end < before.end {
        reasons.extend(reason_against(after.end, round, before.previous));
    }
    // The status comes before the hint, as it does in `Round::clues`.
    reasons.sort_by_key(|reason| reason.clue != round.status.as_str());

    let verb = if after.size() == 1 { "is" } else { "are" };
    let left = format!("{} {verb}", format_range(&after.possible()));
    if reasons.is_empty() {
        return format!("That tells nothing new, so {left} still left.");
    }
    let meanings: Vec<String> = reasons.into_iter().map(|reason| reason.meaning).collect();
    format!("The number is {}, so {left} left.", meanings.join(" and "))
}

/// The reason why a guess could not have been the secret.
#[derive(Clone, Debug)]
pub(super) enum Waste {
    /// The same number was guessed in the earlier `round`.
    Repeats { round: u32 },
    /// A clue in the earlier `round` had ruled the number out.
    RuledOut {
        round: u32,
        clue: &'static str,
        meaning: String,
    },
}

impl Waste {
    /// Returns why `guess` cannot be the secret, or `None` if it fits the clues of the `earlier`
    /// rounds.
    pub fn of(guess: u32, earlier: &[Round]) -> Option<Self> {
        if let Some(first) = earlier.iter().find(|round| round.guess == guess) {
            return Some(Self::Repeats {
                round: first.number,
            });
        }
        let mut previous = None;
        for &round in earlier {
            if let Some(Reason { clue, meaning }) = reason_against(guess, round, previous) {
                return Some(Self::RuledOut {
                    round: round.number,
                    clue,
                    meaning,
                });
            }
            previous = Some(round.guess);
        }
        None
    }

    /// Returns a longer form of the `Display` text, which also says what the clue meant. This is
    /// for a reader who has not seen an explanation of each round.
    pub fn long_description(&self) -> String {
        match self {
            Self::Repeats { .. } => self.to_string(),
            Self::RuledOut {
                round,
                clue,
                meaning,
            } => format!("round {round} was {clue}, so the number is {meaning}"),
        }
    }
}

impl fmt::Display for Waste {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Repeats { round } => write!(formatter, "it repeats round {round}"),
            Self::RuledOut { round, clue, .. } => {
                write!(formatter, "{clue} in round {round} had ruled it out")
            }
        }
    }
}

/// Formats a range as `1 to 49`, or as `only 7` if it holds one number.
pub(super) fn format_range(numbers: &RangeInclusive<u32>) -> String {
    if numbers.start() == numbers.end() {
        format!("only {}", numbers.start())
    } else {
        format!("{} to {}", numbers.start(), numbers.end())
    }
}
