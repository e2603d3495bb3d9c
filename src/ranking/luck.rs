//! Detects a pupil who won more games with very few guesses than is plausible without knowing the
//! secrets.

use crate::game::{Game, Outcome, Rules};

/// A result is reported as too lucky if even the best strategy achieves it with less than this
/// probability.
const PROBABILITY_THRESHOLD: f64 = 1e-5;

/// An implausibly good result: `wins` of `games` games were won in `by_round` guesses or fewer.
#[derive(Clone, Copy, Debug)]
pub(super) struct ImprobableWins {
    pub wins: usize,
    pub games: usize,
    pub by_round: u32,
}

/// Checks whether implausibly many of `games` were won within some number of rounds. Returns the
/// result for the smallest such number, or `None` if the wins are plausible.
pub(super) fn find_improbable_wins(games: &[&Game], rules: Rules) -> Option<ImprobableWins> {
    let secrets = f64::from(rules.highest - rules.lowest) + 1.0;
    for by_round in 1..=rules.last_round() {
        let chance = most_secrets_found(rules, by_round) / secrets;
        if chance >= 1.0 {
            break;
        }
        let is_early = |game: &&&Game| {
            game.outcome() == Outcome::Won && game.rounds().len() <= by_round as usize
        };
        let wins = games.iter().filter(is_early).count();
        if chance_of_at_least(wins, games.len(), chance) < PROBABILITY_THRESHOLD {
            return Some(ImprobableWins {
                wins,
                games: games.len(),
                by_round,
            });
        }
    }
    None
}

/// Returns an upper bound on how many different secrets any strategy can find within `rounds`
/// guesses.
///
/// A wrong guess splits the remaining numbers into two groups, or three with warmer and colder, and
/// the next round can find one secret in each group.
fn most_secrets_found(rules: Rules, rounds: u32) -> f64 {
    if rules.tells_warmth() {
        3_f64.powf(f64::from(rounds - 1))
    } else {
        2_f64.powf(f64::from(rounds)) - 1.0
    }
}

/// Returns the probability of at least `wins` wins in `games` games, if each is won with
/// probability `chance`. It works in logarithms, because the terms for a long history would
/// underflow.
fn chance_of_at_least(wins: usize, games: usize, chance: f64) -> f64 {
    let mut log_of_exactly = games as f64 * (1.0 - chance).ln();
    let mut tail = 0.0;
    for won in 0..=games {
        if won >= wins {
            tail += log_of_exactly.exp();
        }
        let ways = (games - won) as f64 / (won + 1) as f64;
        log_of_exactly += (ways * chance / (1.0 - chance)).ln();
    }
    tail
}

#[cfg(test)]
mod tests {
    use super::chance_of_at_least;

    #[test]
    fn the_binomial_tail_is_exact_and_does_not_underflow() {
        assert!((chance_of_at_least(2, 3, 0.5) - 0.5).abs() < 1e-12);
        assert!((chance_of_at_least(3, 3, 0.01) - 1e-6).abs() < 1e-12);
        assert!((chance_of_at_least(50_000, 99_999, 0.5) - 0.5).abs() < 1e-6);
    }
}
