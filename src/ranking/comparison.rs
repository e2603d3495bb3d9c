//! Compares a class's results with those of two strategies that always guess the middle of the
//! numbers that are still possible. *The rule* uses every clue, and *plain halving* uses only `Too
//! High` and `Too Low`.

use crate::coach::{Method, Score};
use crate::game::{Game, Rules};
use crate::text::{count, one_decimal};

/// A class's results, and the results that the two strategies would have had on the same secrets.
#[derive(Debug)]
pub(super) struct Comparison {
    pub class: Score,
    pub rule: Score,
    pub halving: Score,
}

impl Comparison {
    /// Compares the class's `games`, which were all played by `rules`. An unfinished one is lost.
    pub fn of<'a>(games: impl Iterator<Item = &'a Game>, rules: Rules) -> Self {
        let (mut class, mut secrets) = (Score::default(), Vec::new());
        for game in games {
            class.add(game);
            secrets.push(game.secret());
        }
        Self {
            class,
            rule: Method::EveryClue.score(rules, &secrets),
            halving: Method::Halving.score(rules, &secrets),
        }
    }

    /// Returns whether the class and both strategies won all the class's games. The numbers of
    /// guesses are then compared, since the wins are all equal.
    pub fn is_always_won(&self) -> bool {
        self.class.losses() + self.rule.losses() + self.halving.losses() == 0
    }

    /// Returns one sentence that compares the class with the rule.
    pub fn headline(&self) -> String {
        let Score { games, wins, .. } = self.class;
        let result = format!("The class won {wins} of {}", count(games, "game", "games"));
        if self.is_always_won() {
            let [class, rule] =
                [self.class, self.rule].map(|score| one_decimal(score.average_guesses()));
            format!(
                "{result} in {class} guesses on average, and the rule would have needed {rule}."
            )
        } else {
            format!(
                "{result}, and the rule would have won {} of them.",
                self.rule.wins
            )
        }
    }
}
