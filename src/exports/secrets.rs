//! The secrets that a seed gives a file with many games.

use crate::game::{Game, Rules};

/// The games of `seed`, `seed + 1` and so on. After the largest seed comes 0.
pub(super) fn seeded_games(rules: Rules, seed: u64) -> impl Iterator<Item = Game> {
    (0..).map(move |step| Game::with_seed(rules, seed.wrapping_add(step)))
}
