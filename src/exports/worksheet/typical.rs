//! Draws a seed whose secrets are neither easier nor harder than usual. A change between two
//! lessons then comes from the pupils, and not from the luck of the secrets.

use std::ops::Range;

use crate::coach::Method;
use crate::exports::secrets::seeded_games;
use crate::game::Rules;

/// The seeds that are drawn. They have at most nine digits, so that one is easy to copy.
const SEEDS: Range<u64> = 0..1_000_000_000;
/// The most secrets that are tried over all the draws. The default worksheet needs about 800.
const MAX_SECRETS_TRIED: usize = 20_000;
/// The most secrets that an average is taken over. A wider range is sampled at even steps.
const MAX_SAMPLE: usize = 1_000;

/// Returns a random seed on whose first `games` secrets the [`figures`] have their average values,
/// rounded to whole numbers. If no draw has those, it returns the nearest.
pub(super) fn draw_seed(rules: Rules, games: usize) -> u64 {
    let step = (rules.highest - rules.lowest) as usize / MAX_SAMPLE + 1;
    let sample: Vec<u32> = rules.range().step_by(step).collect();
    let targets =
        figures(rules, &sample).map(|total| (total * games + sample.len() / 2) / sample.len());

    let mut nearest = (usize::MAX, 0);
    for _ in 0..MAX_SECRETS_TRIED / games {
        let seed = rand::random_range(SEEDS);
        let drawn = seeded_games(rules, seed).take(games);
        let secrets: Vec<u32> = drawn.map(|game| game.secret()).collect();
        let pairs = figures(rules, &secrets).into_iter().zip(targets);
        let distance: usize = pairs.map(|(figure, target)| figure.abs_diff(target)).sum();
        if distance == 0 {
            return seed;
        }
        nearest = nearest.min((distance, seed));
    }
    nearest.1
}

/// Returns the figures that show how hard `secrets` are: the rule's wins, plain halving's wins, and
/// the guesses that plain halving wastes.
fn figures(rules: Rules, secrets: &[u32]) -> [usize; 3] {
    let halving = Method::Halving.score(rules, secrets);
    let rule = Method::EveryClue.score(rules, secrets);
    [rule.wins, halving.wins, halving.wasted]
}
