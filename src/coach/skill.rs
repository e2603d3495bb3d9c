//! Computes a player's skill over their recent games, and adds it to their statistics.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Coach, Position};
use crate::game::{Game, Rules, Stats};

/// The number of recent games that the skill is averaged over.
const RECENT_GAMES: usize = 20;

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
        let mut groups: HashMap<Rules, (usize, Vec<&Game>)> = HashMap::new();
        for (index, game) in games.into_iter().enumerate() {
            let (latest, group) = groups.entry(game.rules()).or_default();
            *latest = index;
            group.push(game);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, (latest, _))| Reverse(*latest));

        let mut all: Vec<Stats> = Vec::new();
        for (rules, (_, games)) in groups {
            let has_last_game = all.is_empty();
            if rules.is_standard() {
                all.push(self.stats_for_rules(rules, &games, has_last_game));
            } else if max_custom_rules > 0 {
                max_custom_rules -= 1;
                all.push(self.stats_for_rules(rules, &games, has_last_game));
                // The cache of one large search can take megabytes, and there may be thousands of
                // custom sets.
                self.searches.remove(&rules);
            } else {
                all.push(Stats::without_skill(rules, &games));
            }
        }
        all
    }

    /// Returns statistics, including the skill, for games that were all played by `rules`.
    ///
    /// `has_last_game` says whether `games` ends with the last game that the player started under
    /// any rules. If so, and that game is unfinished, it is left out of the skill, because the
    /// player may simply have run out of time.
    pub fn stats_for_rules(&mut self, rules: Rules, games: &[&Game], has_last_game: bool) -> Stats {
        let mut stats = Stats::without_skill(rules, games);
        let scored = match games.split_last() {
            Some((last, earlier)) if has_last_game && !last.is_over() => earlier,
            _ => games,
        };
        for (index, skill) in self.recent_skills(rules, scored) {
            stats.recent_game_indexes.push(index);
            stats.recent_skills.push(skill);
        }
        let skills = &stats.recent_skills;
        if !skills.is_empty() {
            stats.skill = Some(skills.iter().sum::<f64>() / skills.len() as f64);
        }
        stats
    }

    /// Returns the index and the skill of the most recent games that have a skill and were played
    /// without help, oldest first.
    ///
    /// Giving up is a move with no chance of winning, so an unfinished game scores 0. Otherwise a
    /// player could raise their skill by leaving each game that goes badly.
    fn recent_skills(&mut self, rules: Rules, games: &[&Game]) -> Vec<(usize, f64)> {
        // No game has a skill if the first guess has no odds, or if perfect play always wins.
        // Checking that first avoids reviewing every game.
        let secrets = Position::opening(rules).size();
        if self
            .search(rules)
            .opening
            .is_none_or(|best| best.wins == secrets)
        {
            return Vec::new();
        }
        let mut skills: Vec<(usize, f64)> = Vec::new();
        for (index, game) in games.iter().enumerate().rev() {
            if skills.len() == RECENT_GAMES {
                break;
            } else if game.is_helped() {
                continue;
            } else if !game.is_over() {
                skills.push((index, 0.0));
            } else if let Some(skill) = self.review(game).skill() {
                skills.push((index, skill));
            }
        }
        skills.reverse();
        skills
    }
}
