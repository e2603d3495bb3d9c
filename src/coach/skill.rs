//! Computes a player's skill over their recent games, and adds it to their statistics.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Coach, Position};
use crate::game::{Game, Rules, Stats};

/// The number of recent games that the skill is averaged over.
pub(crate) const RECENT_GAMES: usize = 20;

impl Stats {
    /// Returns statistics for each set of rules in `games`, with the standard games first. `games`
    /// must be ordered oldest first.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Game>) -> Vec<Self> {
        let mut all = Coach::default().stats(games, usize::MAX);
        all.sort_by_key(Self::sort_key);
        all
    }

    pub(crate) fn sort_key(&self) -> (bool, Rules) {
        (!self.rules.is_standard(), self.rules)
    }
}

impl Coach {
    /// Returns statistics for each set of rules, with the most recently played first.
    ///
    /// A skill needs the best guesses for its rules, and computing those is slow. So the standard
    /// games get a skill, but at most `max_custom_rules` other sets of rules do.
    pub fn stats<'a>(
        &mut self,
        games: impl IntoIterator<Item = &'a Game>,
        mut max_custom_rules: usize,
    ) -> Vec<Stats> {
        let games: Vec<&Game> = games.into_iter().collect();
        let counts = Stats::which_count(&games);
        let mut groups: HashMap<Rules, Vec<usize>> = HashMap::new();
        for (index, game) in games.iter().enumerate() {
            groups.entry(game.rules()).or_default().push(index);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, indexes)| Reverse(indexes.last().copied()));

        let mut all: Vec<Stats> = Vec::new();
        for (rules, indexes) in groups {
            let group: Vec<&Game> = indexes.iter().map(|&index| games[index]).collect();
            let counts: Vec<bool> = indexes.iter().map(|&index| counts[index]).collect();
            let mut stats = Stats::without_skill(rules, &group);
            if rules.is_standard() {
                self.add_skill(&mut stats, &group, &counts, RECENT_GAMES);
            } else if max_custom_rules > 0 {
                max_custom_rules -= 1;
                self.add_skill(&mut stats, &group, &counts, RECENT_GAMES);
                // The cache of one large search can take megabytes, and there may be thousands of
                // custom sets.
                self.searches.remove(&rules);
            }
            all.push(stats);
        }
        all
    }

    /// Fills in the skill of `stats`, which are the statistics of `games`. The skill is the average
    /// over the last `recent` games that count, and `counts` says for each game whether it does.
    pub fn add_skill(
        &mut self,
        stats: &mut Stats,
        games: &[&Game],
        counts: &[bool],
        recent: usize,
    ) {
        let newest_first = (0..games.len()).rev().filter(|&index| counts[index]);
        let mut skills: Vec<(usize, f64)> = newest_first
            .filter_map(|index| Some((index, self.counted_skill(games[index])?)))
            .take(recent)
            .collect();
        skills.reverse();
        (stats.recent_game_indexes, stats.recent_skills) = skills.into_iter().unzip();
        let skills = &stats.recent_skills;
        stats.skill =
            (!skills.is_empty()).then(|| skills.iter().sum::<f64>() / skills.len() as f64);
    }

    /// Returns the skill that a game scores if it counts, or `None` if it cannot be scored.
    ///
    /// Giving up is a move with no chance of winning, so an unfinished game scores 0. Otherwise a
    /// player could raise their skill by leaving each game that goes badly.
    pub fn counted_skill(&mut self, game: &Game) -> Option<f64> {
        // No game has a skill if the first guess has no odds, or if perfect play always wins.
        // Checking that first avoids reviewing the game.
        let opening = self.search(game.rules()).opening?;
        if opening.wins == Position::opening(game.rules()).size() {
            None
        } else if game.is_over() {
            self.review(game).skill()
        } else {
            Some(0.0)
        }
    }
}
