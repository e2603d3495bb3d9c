//! Sorts the pupils of a ranking, and gives each a place.

use std::cmp::Reverse;

use super::standings::{Group, Standing};
use crate::game::Outcome;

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
pub(super) fn sort_and_place(standings: &mut [Standing]) {
    standings.sort_by(|a, b| {
        sort_key(b)
            .cmp(&sort_key(a))
            .then_with(|| a.player.cmp(&b.player))
    });
    let mut place = 1;
    for equals in standings.chunk_by_mut(|a, b| sort_key(a) == sort_key(b)) {
        for standing in equals.iter_mut() {
            standing.place = place;
        }
        place += equals.len() as u32;
    }
}

fn sort_key(standing: &Standing) -> (Reverse<Group>, Option<u64>, usize) {
    // Skill is rounded to nine decimals, because the same values summed in another order can differ
    // slightly.
    let skill = standing.skill.map(|skill| (skill * 1e9).round() as u64);
    let counted = standing.details.counted.iter();
    let wins = counted.filter(|record| record.game.outcome() == Outcome::Won);
    (Reverse(standing.details.group), skill, wins.count())
}
