//! Who comes first.

use super::standings::Standing;

/// Half the median of the games that each player finished, rounded up. Skill is an average, so one
/// good game would otherwise beat ten.
pub(super) fn minimum_games(mut finished: Vec<usize>) -> usize {
    finished.sort_unstable();
    let Some(last) = finished.len().checked_sub(1) else {
        return 0;
    };
    let twice_the_median = finished[last / 2] + finished[last.div_ceil(2)];
    twice_the_median.div_ceil(4)
}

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

fn sort_key(standing: &Standing) -> (bool, Option<u64>, u32) {
    // To nine places, since the same skills in another order may add up differently.
    let skill = standing.skill.map(|skill| (skill * 1e9).round() as u64);
    (!standing.has_few_games, skill, standing.won)
}
