//! Sorts the pupils of a ranking, and gives each a place.

use std::cmp::Reverse;

use super::standings::{Group, Standing};
use crate::game::{Rules, Stats};

/// Returns how many games of a pupil must count for them to be ranked with the others: half the
/// class's median, rounded up.
///
/// Skill is an average, so without a minimum one good game would beat ten.
pub(super) fn minimum_games(mut counted: Vec<usize>) -> usize {
    counted.sort_unstable();
    let Some(last) = counted.len().checked_sub(1) else {
        return 0;
    };
    let twice_the_median = counted[last / 2] + counted[last.div_ceil(2)];
    twice_the_median.div_ceil(4)
}

/// Sorts the pupils with the best first, and numbers their places. Pupils with equal results share
/// a place.
pub(super) fn sort_and_place(standings: &mut [Standing], rules: Rules) {
    standings
        .sort_by_cached_key(|standing| (Reverse(merit(standing, rules)), standing.player.clone()));
    let mut place = 1;
    for equals in standings.chunk_by_mut(|a, b| merit(a, rules) == merit(b, rules)) {
        for standing in equals.iter_mut() {
            standing.place = place;
        }
        place += equals.len() as u32;
    }
}

/// Returns a key that is greater for a better pupil. It compares the group, the skill, the share of
/// wins, the guesses that a win took, and lastly the number of wins.
fn merit(standing: &Standing, rules: Rules) -> (Reverse<Group>, [Option<i64>; 3], u32) {
    let counted = Stats::without_skill(rules, &standing.pupil.file.counted_games(rules));
    let fewer_guesses = counted.average_guesses.map(|guesses| -guesses);
    // Figures are rounded to nine decimals, because the same values summed in another order can
    // differ slightly.
    let rounded = |figure: Option<f64>| figure.map(|figure| (figure * 1e9).round() as i64);
    let figures = [standing.skill, Some(counted.win_rate()), fewer_guesses];
    (Reverse(standing.group), figures.map(rounded), counted.won)
}
