//! The verdict on a game, which says accurately and kindly how the game went and what would have
//! been better.

use super::reasons::Waste;
use super::{Review, Step};
use crate::game::{Outcome, Round, Status};
use crate::text::percent;

/// A win is called lucky if at least this many numbers were still possible.
const LUCKY_WIN_MIN_POSSIBLE: u32 = 5;
/// A game with at least this much skill is called well played.
const GOOD_SKILL: f64 = 0.8;
/// A guess is criticised only if it lowered the chance of winning by at least this many percentage
/// points. Guessing the middle loses up to 8.3 points, and must not be criticised.
const MIN_POINTS_LOST: u32 = 10;

impl Review {
    /// Returns a few short sentences that sum up the game and name its worst mistake, or `None` if
    /// the game is unfinished. If the game has a [rating](crate::Game::rating), that sums it up, so
    /// the verdict is only about mistakes.
    pub fn verdict(&self) -> Option<String> {
        if self.outcome == Outcome::Unfinished {
            return None;
        }
        let last = self.steps.last()?;
        let waste = self.describe_waste();
        let weakness = self.describe_weakness();
        if self.is_rated {
            return waste
                .or(weakness)
                .or(Some("No guess was wasted.".to_owned()));
        }
        let is_perfect = waste.is_none() && self.skill() == Some(1.0);
        let is_good = match self.skill() {
            Some(skill) => waste.is_none() && skill >= GOOD_SKILL,
            None => waste.is_none() && weakness.is_none(),
        };

        let summary = match self.outcome {
            Outcome::Won if last.possible_count() >= LUCKY_WIN_MIN_POSSIBLE => format!(
                "A lucky win, as {} was one of {} possible numbers",
                last.round.guess,
                last.possible_count()
            ),
            Outcome::Won if is_perfect => "Perfect play, and a win to show for it".to_owned(),
            Outcome::Won if is_good => "A well-earned win".to_owned(),
            Outcome::Won => "You found it".to_owned(),
            _ if is_perfect => {
                "Perfect play and bad luck, as no other guesses had a better chance".to_owned()
            }
            _ if is_good => "Well played, and unlucky".to_owned(),
            _ => "Not this time".to_owned(),
        };
        Some(match waste.or(weakness) {
            Some(criticism) => format!("{summary}. {criticism}"),
            None => format!("{summary}."),
        })
    }

    /// Counts the wasted guesses, if there are any, and describes one of them. A guess that missed
    /// a clue is chosen before a repeat, because it has more to teach.
    fn describe_waste(&self) -> Option<String> {
        let wasted: Vec<&Step> = self.steps.iter().filter(|step| step.is_wasted()).collect();
        let example: String = match wasted.iter().find_map(|step| describe_missed_clue(step)) {
            Some(missed_clue) => missed_clue,
            None => {
                let Round { number, guess, .. } = wasted.first()?.round;
                format!("In round {number}, you guessed {guess} again.")
            }
        };
        Some(match wasted.len() {
            1 => format!("One guess was wasted. {example}"),
            guesses => format!("{guesses} guesses were wasted. {example}"),
        })
    }

    /// Describes the worst guess, or the earliest of several that are equally bad. The winning
    /// guess is never criticised.
    fn describe_weakness(&self) -> Option<String> {
        let wrong_guesses = self
            .steps
            .iter()
            .rev()
            .filter(|step| step.round.status != Status::Correct);
        let judge = if self.is_judged_by_odds() {
            lost_chance
        } else {
            poor_narrowing
        };
        let worst = wrong_guesses
            .filter_map(judge)
            .max_by(|a, b| a.cost.total_cmp(&b.cost))?;
        Some(worst.description)
    }
}

/// Names the numbers that were possible before a wasted guess, as the review does, and the clue
/// that had ruled the guess out. Returns `None` if the guess was a repeat.
fn describe_missed_clue(step: &Step) -> Option<String> {
    let Some(Waste::RuledOut { clue, .. }) = step.waste else {
        return None;
    };
    let left: String = match step.possible().into_inner() {
        (lowest, highest) if lowest == highest => format!("{lowest} was"),
        (lowest, highest) => format!("{lowest} to {highest} were"),
    };
    let Round { number, guess, .. } = step.round;
    Some(format!(
        "In round {number}, only {left} left: {clue} had ruled out your guess of {guess}."
    ))
}

/// A criticism of one guess. The guess with the highest `cost` is the worst.
struct Weakness {
    cost: f64,
    description: String,
}

/// Returns a criticism if the guess lowered the chance of winning by [`MIN_POINTS_LOST`] or more.
fn lost_chance(step: &Step) -> Option<Weakness> {
    let odds = step.odds?;
    let lost = odds.best_wins - odds.wins;
    if 100 * u64::from(lost) < u64::from(MIN_POINTS_LOST) * u64::from(step.possible_count()) {
        return None;
    }
    let yours = percent(step.chance(odds.wins));
    let best = percent(step.chance(odds.best_wins));
    Some(Weakness {
        cost: step.chance(lost),
        description: format!(
            "In round {}, guessing {} would have raised your chance from {yours} to {best}.",
            step.round.number, odds.best_guess
        ),
    })
}

/// Returns a criticism if the guess ruled out less than a quarter of the possible numbers. A guess
/// at the middle rules out half.
fn poor_narrowing(step: &Step) -> Option<Weakness> {
    if step.ruled_out() >= step.possible_count() / 4 {
        return None;
    }
    Some(Weakness {
        cost: 1.0 - step.chance(step.ruled_out()),
        description: format!(
            "In round {}, guessing {} ruled out only {} of {} numbers. The middle rules out half.",
            step.round.number,
            step.round.guess,
            step.ruled_out(),
            step.possible_count()
        ),
    })
}
