//! One sentence on a game, true and kind: how it went, and what would have been better.

use super::{Review, Step};
use crate::game::{Outcome, Status};
use crate::text::percent;

/// A correct guess among this many possible numbers, or more, is lucky.
const LUCKY_AMONG: u32 = 5;
/// A loss with this much skill, or more, was well played.
const GOOD_SKILL: f64 = 0.8;

impl Review {
    /// One sentence on the game. One that was left unfinished gets none.
    pub fn verdict(&self) -> Option<String> {
        let last = self
            .steps
            .last()
            .filter(|_| self.outcome != Outcome::Unfinished)?;
        let (waste, weakness) = (self.waste(), self.weakness());
        let is_perfect = waste.is_none() && self.skill() == Some(1.0);
        let is_good = waste.is_none()
            && self
                .skill()
                .map_or(weakness.is_none(), |skill| skill >= GOOD_SKILL);

        let opening = match self.outcome {
            Outcome::Won if last.count() >= LUCKY_AMONG => format!(
                "A lucky win, as {} was one of {} possible numbers",
                last.round.guess,
                last.count()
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
            Some(lesson) => format!("{opening}; {lesson}."),
            None => format!("{opening}."),
        })
    }

    fn waste(&self) -> Option<String> {
        let wasted: Vec<&Step> = self.steps.iter().filter(|step| step.is_wasted()).collect();
        let is_repeat = |step: &&Step| {
            let earlier = &self.steps[..step.round.number as usize - 1];
            earlier
                .iter()
                .any(|other| other.round.guess == step.round.guess)
        };
        let (one, many) = if wasted.iter().all(is_repeat) {
            ("a repeat", "repeats")
        } else {
            ("a number already ruled out", "numbers already ruled out")
        };
        match wasted[..] {
            [] => None,
            [only] => Some(format!(
                "round {} was wasted on {}, {one}",
                only.round.number, only.round.guess
            )),
            _ => Some(format!("{} guesses were wasted on {many}", wasted.len())),
        }
    }

    /// The worst guess, or the earliest of several as bad. The winning one is never in question.
    fn weakness(&self) -> Option<String> {
        let misses = self
            .steps
            .iter()
            .rev()
            .filter(|step| step.round.status != Status::Correct);
        let judge = if self.is_judged_by_odds() {
            lost_chance
        } else {
            poor_narrowing
        };
        let worst = misses
            .filter_map(judge)
            .max_by(|a, b| a.cost.total_cmp(&b.cost))?;
        Some(worst.words)
    }
}

struct Weakness {
    cost: f64,
    words: String,
}

fn lost_chance(step: &Step) -> Option<Weakness> {
    let odds = step.odds?;
    let (yours, best) = (
        percent(step.chance(odds.wins)),
        percent(step.chance(odds.best_wins)),
    );
    (yours != best).then(|| Weakness {
        cost: step.chance(odds.best_wins - odds.wins),
        words: format!(
            "in round {}, {} would have raised your chance from {yours} to {best}",
            step.round.number, odds.best_guess
        ),
    })
}

/// A guess at the middle rules out half. Under a quarter is poor.
fn poor_narrowing(step: &Step) -> Option<Weakness> {
    (step.ruled_out() < step.count() / 4).then(|| Weakness {
        cost: 1.0 - step.chance(step.ruled_out()),
        words: format!(
            "{} in round {} ruled out only {} of {} numbers, where the middle rules out half",
            step.round.guess,
            step.round.number,
            step.ruled_out(),
            step.count()
        ),
    })
}
