//! Statistics over many games. Skill needs the best guesses, so `coach/skill.rs` fills it in.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Game, Outcome, Rules};

/// Statistics over the games that were played by one set of rules. [`Stats::of`] computes them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The rules that all these games were played by.
    #[serde(rename = "game", serialize_with = "serialize_label")]
    pub rules: Rules,
    /// The number of games, including unfinished ones.
    pub played: u32,
    /// The number of games won.
    pub won: u32,
    /// The number of games lost.
    pub lost: u32,
    /// The number of games that were left before their end.
    pub unfinished: u32,
    /// The number of wins since the last game that was not won.
    pub current_streak: u32,
    /// The length of the longest run of wins.
    pub best_streak: u32,
    /// The number of games won in each round, keyed by round. Rounds without a win are absent.
    pub wins_by_round: BTreeMap<u32, u32>,
    /// The number of games played with help.
    pub helped: u32,
    /// The average number of guesses in a won game, or `None` if no game was won.
    pub average_guesses: Option<f64>,
    /// The mean of [`Self::recent_skills`], or `None` if that list is empty.
    pub skill: Option<f64>,
    /// The [skill](crate::Review::skill) of the last 20 games that have one, oldest first. Games
    /// with [help](Game::is_helped) are left out, and so is the player's very last game if it is
    /// unfinished. Any other unfinished game scores 0.
    #[serde(skip)]
    pub recent_skills: Vec<f64>,
    /// For each value in `recent_skills`, the index of its game among the games with these rules.
    #[serde(skip)]
    pub(crate) recent_game_indexes: Vec<usize>,
}

fn serialize_label<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&rules.label())
}

impl Stats {
    /// Returns for each game whether it counts for the player's skill and for a ranking. `games`
    /// must be all the player's games in the order in which they were played, whatever their rules.
    ///
    /// A game with [help](Game::is_helped) does not count. An unfinished game does, so that giving
    /// up does not pay, unless it is the very last game: the player may have run out of time.
    pub(crate) fn which_count(games: &[&Game]) -> Vec<bool> {
        let mut counts: Vec<bool> = Vec::new();
        for (index, game) in games.iter().enumerate() {
            let is_cut_off = index + 1 == games.len() && !game.is_over();
            counts.push(!game.is_helped() && !is_cut_off);
        }
        counts
    }

    /// Computes every statistic except the skill. `games` must be ordered oldest first.
    pub(crate) fn without_skill(rules: Rules, games: &[&Game]) -> Self {
        let mut stats = Self {
            rules,
            played: games.len() as u32,
            won: 0,
            lost: 0,
            unfinished: 0,
            current_streak: 0,
            best_streak: 0,
            wins_by_round: BTreeMap::new(),
            helped: 0,
            average_guesses: None,
            skill: None,
            recent_skills: Vec::new(),
            recent_game_indexes: Vec::new(),
        };
        for game in games {
            stats.add(game);
        }
        let guesses: u32 = stats
            .wins_by_round
            .iter()
            .map(|(round, wins)| round * wins)
            .sum();
        if stats.won > 0 {
            stats.average_guesses = Some(f64::from(guesses) / f64::from(stats.won));
        }
        stats
    }

    fn add(&mut self, game: &Game) {
        let is_won = game.outcome() == Outcome::Won;
        match game.outcome() {
            Outcome::Won => self.won += 1,
            Outcome::Lost => self.lost += 1,
            Outcome::Unfinished => self.unfinished += 1,
        }
        if is_won {
            let round = game.guesses.len() as u32;
            *self.wins_by_round.entry(round).or_default() += 1;
        }
        self.current_streak = if is_won { self.current_streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.current_streak);
        if game.is_helped() {
            self.helped += 1;
        }
    }

    /// Returns the fraction of the games that were won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.won) / f64::from(self.played.max(1))
    }

    /// Returns the number of wins in each round, as the bars of a chart. Every round up to
    /// [`Rules::rounds_shown`] is included, even with no wins. A later round is included only if it
    /// has a win.
    pub fn bars(&self) -> BTreeMap<u32, u32> {
        let zeros = (1..=self.rules.rounds_shown()).map(|round| (round, 0));
        zeros.chain(self.wins_by_round.clone()).collect()
    }
}
