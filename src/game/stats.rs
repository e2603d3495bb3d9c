//! Figures over many games. The coach adds the skill.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Game, Outcome, Rules};

/// Figures over the games that were played by one set of rules. See [`Stats::of`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The rules.
    #[serde(rename = "game", serialize_with = "serialize_label")]
    pub rules: Rules,
    /// All the games.
    pub played: u32,
    /// The games won.
    pub won: u32,
    /// The games lost.
    pub lost: u32,
    /// The games left before their end.
    pub unfinished: u32,
    /// The wins since the last game that was not won.
    pub current_streak: u32,
    /// The longest run of wins.
    pub best_streak: u32,
    /// How many games were won in each round.
    pub wins_by_round: BTreeMap<u32, u32>,
    /// The games played with help.
    pub helped: u32,
    /// The guesses that a won game took, on average.
    pub average_guesses: Option<f64>,
    /// The mean of [`Self::recent_skills`].
    pub skill: Option<f64>,
    /// The [skill](crate::Review::skill) of the last 20 games that have one and were played
    /// without help, oldest first.
    #[serde(skip)]
    pub recent_skills: Vec<f64>,
    /// For each of those, how many games by these rules came before it.
    #[serde(skip)]
    pub(crate) recent_places: Vec<usize>,
}

fn serialize_label<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&rules.label())
}

impl Stats {
    /// All but the skill. `games` come oldest first.
    pub(crate) fn count(rules: Rules, games: &[&Game]) -> Self {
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
            recent_places: Vec::new(),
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
        match game.outcome() {
            Outcome::Won => self.won += 1,
            Outcome::Lost => self.lost += 1,
            Outcome::Unfinished => self.unfinished += 1,
        }
        if game.outcome() == Outcome::Won {
            *self
                .wins_by_round
                .entry(game.guesses.len() as u32)
                .or_default() += 1;
            self.current_streak += 1;
        } else {
            self.current_streak = 0;
        }
        self.best_streak = self.best_streak.max(self.current_streak);
        if game.is_helped() {
            self.helped += 1;
        }
    }

    /// The share of the games that were won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.won) / f64::from(self.played.max(1))
    }

    /// Wins by round, with the zeros that a chart needs. A late round gets a bar only with a win.
    pub fn bars(&self) -> BTreeMap<u32, u32> {
        let zeros = (1..=self.rules.rounds_shown()).map(|round| (round, 0));
        zeros.chain(self.wins_by_round.clone()).collect()
    }
}
