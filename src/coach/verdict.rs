//! The verdict on a game: one accurate and kind sentence that says how the game went and what would
//! have been better.

use super::reasons::{Waste, format_range};
use super::{Review, Step};
use crate::game::{Outcome, Status};
use crate::text::percent;

/// A win is called lucky if at least this many numbers were still possible.
const LUCKY_WIN_MIN_POSSIBLE: u32 = 5;
/// A game with at least this much skill is called well played.
const GOOD_SKILL: f64 = 0.8;
/// A guess is criticised only if it lowered the chance of winning by at least this many percentage
/// points. Guessing the middle loses up to 8.3 points, and must not be criticised.
const MIN_POINTS_LOST: u32 = 10;

impl Review {
    /// Returns one sentence that sums up the game, or `None` if the game is unfinished.
    pub fn verdict(&self) -> Option<String> {
        if self.outcome == Outcome::Unfinished {
            return None;
        }
        let last = self.steps.last()?;
        let waste = self.describe_waste();
        let weakness = self.describe_weakness();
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
            Some(criticism) => format!("{summary}; {criticism}."),
            None => format!("{summary}."),
        })
    }

    /// Describes the wasted guesses, if there are any. For a guess that a clue had ruled out, the
    /// text names that clue, because the player missed it.
    fn describe_waste(&self) -> Option<String> {
        let wasted: Vec<&Step> = self.steps.iter().filter(|step| step.is_wasted()).collect();
        let missed_clue = wasted
            .iter()
            .find_map(|step| Some((step.round.number, self.describe_missed_clue(step)?)));
        Some(match (&wasted[..], missed_clue) {
            ([], _) => return None,
            ([_], Some((round, reason))) => format!("round {round} was wasted: {reason}"),
            ([only], None) => format!(
                "round {} was wasted on {}, a repeat",
                only.round.number, only.round.guess
            ),
            (all, Some((round, reason))) => {
                format!(
                    "{} guesses were wasted, as in round {round}: {reason}",
                    all.len()
                )
            }
            (all, None) => format!("{} guesses were wasted on repeats", all.len()),
        })
    }

    /// Describes the clue that had ruled out a wasted guess. Returns `None` if the guess was a
    /// repeat.
    fn describe_missed_clue(&self, step: &Step) -> Option<String> {
        let Some(Waste::RuledOut { round, clue, .. }) = step.waste else {
            return None;
        };
        // Rounds are counted from 1, so the index `round` is the step after the clue.
        let left = format_range(&self.steps.get(round as usize)?.possible());
        let guess = step.round.guess;
        Some(format!(
            "{clue} had already ruled out {guess}, leaving {left}"
        ))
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
            "in round {}, {} would have raised your chance from {yours} to {best}",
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
            "{} in round {} ruled out only {} of {} numbers, where the middle rules out half",
            step.round.guess,
            step.round.number,
            step.ruled_out(),
            step.possible_count()
        ),
    })
}
