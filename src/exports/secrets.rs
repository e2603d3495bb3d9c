//! Derives a sequence of secrets from one seed, for a file that holds many games.

use crate::game::{Game, Rules};

/// Returns the games for `seed`, `seed + 1` and so on. The seed wraps to 0 after `u64::MAX`.
pub(super) fn seeded_games(rules: Rules, seed: u64) -> impl Iterator<Item = Game> {
    (0..).map(move |step| Game::with_seed(rules, seed.wrapping_add(step)))
}
