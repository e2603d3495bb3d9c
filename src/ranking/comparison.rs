//! Compares a class's results with those of simple strategies, both on the class's own secrets and
//! on every possible secret.
//!
//! Both strategies use *halving*: they always guess the middle of the numbers that are still
//! possible. One uses only `Too High` and `Too Low`, and the other also uses `Warmer` and `Colder`.

use std::collections::BTreeMap;

use crate::coach::Method;
use crate::game::{Game, Outcome, Rules};
use crate::text::{count, one_decimal};

/// The largest range of numbers for which the strategies are played against every secret.
const MAX_SECRETS: u32 = 1_000;
/// The class is told that its secrets were unusual if the gain from `Warmer` and `Colder` on those
/// secrets is less than this fraction of the gain over all secrets.
const MIN_VISIBLE_GAIN: f64 = 0.25;

/// The total number of games, wins and guesses over a set of games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub games: usize,
    pub wins: usize,
    pub guesses: usize,
}

/// The results of the two halving strategies on one set of secrets.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrategyScores {
    /// The result of halving by `Too High` and `Too Low` alone.
    pub plain: Score,
    /// The result of halving that also uses `Warmer` and `Colder`, if the game gives those [hints].
    ///
    /// [hints]: crate::Hint
    pub with_hints: Option<Score>,
}

/// A class's results, and the results that the two strategies would have had.
#[derive(Debug)]
pub(super) struct Comparison {
    pub class: Score,
    /// The strategies' results when each secret counts as often as the class played it.
    pub on_class_secrets: StrategyScores,
    /// The strategies' results when every number in the range is the secret once. It is `None` for
    /// a range of more than [`MAX_SECRETS`] numbers.
    on_all_secrets: Option<StrategyScores>,
    rules: Rules,
}

impl Comparison {
    /// Compares the class's `games`, which were all played by `rules`. An unfinished one is lost.
    pub fn of<'a>(games: impl Iterator<Item = &'a Game>, rules: Rules) -> Self {
        let mut class = Score::default();
        let mut times_played: BTreeMap<u32, usize> = BTreeMap::new();
        for game in games {
            class.add(game, 1);
            *times_played.entry(game.secret()).or_default() += 1;
        }
        let on_all_secrets = (rules.highest - rules.lowest < MAX_SECRETS)
            .then(|| StrategyScores::of(rules, &rules.range().map(|secret| (secret, 1)).collect()));
        Self {
            class,
            on_class_secrets: StrategyScores::of(rules, &times_played),
            on_all_secrets,
            rules,
        }
    }

    /// Returns whether the class and both strategies won all the class's games. The numbers of
    /// guesses are then compared, since the wins are all equal.
    pub fn is_always_won(&self) -> bool {
        self.class.losses() == 0 && self.on_class_secrets.always_win()
    }

    /// Returns one sentence that compares the class with halving on the same secrets. The halving
    /// uses `Warmer` and `Colder` if the game gives them.
    pub fn headline(&self) -> String {
        let Score { games, wins, .. } = self.class;
        let (method, score) = match self.on_class_secrets.with_hints {
            Some(score) => ("halving with Warmer and Colder", score),
            None => ("plain halving", self.on_class_secrets.plain),
        };
        let result = format!("The class won {wins} of {}", count(games, "game", "games"));
        if self.is_always_won() {
            format!(
                "{result} in {} guesses on average, and {method} would have needed {}.",
                one_decimal(self.class.average_guesses()),
                one_decimal(score.average_guesses())
            )
        } else {
            format!(
                "{result}, and {method} would have won {} of them.",
                score.wins
            )
        }
    }

    /// Returns a sentence on how the strategies do when each number is the secret once, or `None`
    /// if the range is too large for that. A second sentence follows if `Warmer` and `Colder`
    /// helped unusually little on the class's own secrets.
    pub fn on_all_secrets(&self) -> Option<String> {
        let all = self.on_all_secrets?;
        let by_guesses = all.always_win();
        let (lowest, highest) = (self.rules.lowest, self.rules.highest);
        let average = |score: Score| one_decimal(score.average_guesses());

        let mut text = format!("If each number from {lowest} to {highest} is the secret once, ");
        if by_guesses {
            text += &format!(
                "plain halving needs {} guesses on average",
                average(all.plain)
            );
        } else {
            let Score { wins, games, .. } = all.plain;
            text += &format!("plain halving wins {wins} of the {games} games");
        }
        if let Some(score) = all.with_hints {
            text += ", and halving with Warmer and Colder ";
            if by_guesses {
                text += &format!("needs {}", average(score));
            } else {
                text += &format!("wins {}", score.wins);
            }
        }
        text += ".";

        let true_gain = all.gain_from_hints(by_guesses);
        let class_gain = self.on_class_secrets.gain_from_hints(by_guesses);
        if true_gain > 0.0 && class_gain < MIN_VISIBLE_GAIN * true_gain {
            text += " Our secrets were unusual: by bad luck, Warmer and Colder did not help much \
                this time.";
        }
        Some(text)
    }
}

impl StrategyScores {
    /// Plays both strategies against each secret in `times_played`, and counts that game as often
    /// as the map says.
    fn of(rules: Rules, times_played: &BTreeMap<u32, usize>) -> Self {
        let score = |method: Method| {
            let mut score = Score::default();
            for (&secret, &times) in times_played {
                if let Some(game) = method.play(rules, secret) {
                    score.add(&game, times);
                }
            }
            score
        };
        Self {
            plain: score(Method::Halving),
            with_hints: rules.tells_warmth().then(|| score(Method::EveryClue)),
        }
    }

    /// Returns the result of halving with every clue that the game gives: `with_hints` if there is
    /// one, and otherwise `plain`. This is the strategy that the manual teaches.
    pub fn by_the_rule(self) -> Score {
        self.with_hints.unwrap_or(self.plain)
    }

    fn always_win(self) -> bool {
        self.plain.losses() == 0 && self.with_hints.is_none_or(|score| score.losses() == 0)
    }

    /// Returns how much the hints help in an average game: the extra share of wins or, if
    /// `by_guesses`, the number of guesses saved.
    fn gain_from_hints(self, by_guesses: bool) -> f64 {
        match self.with_hints {
            Some(score) if by_guesses => self.plain.average_guesses() - score.average_guesses(),
            Some(score) => score.share_won() - self.plain.share_won(),
            None => 0.0,
        }
    }
}

impl Score {
    pub fn add(&mut self, game: &Game, times: usize) {
        self.games += times;
        self.guesses += times * game.rounds().len();
        if game.outcome() == Outcome::Won {
            self.wins += times;
        }
    }

    pub fn losses(self) -> usize {
        self.games - self.wins
    }

    pub fn share_won(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn average_guesses(self) -> f64 {
        self.guesses as f64 / self.games as f64
    }
}
