//! The daily game, whose secret comes from the date, and the line that the player can share
//! afterwards.

use number_guess::{Game, LocalTime, Rules, Workbook};

/// The facts about a daily game that its share line needs.
pub struct Daily {
    pub date: String,
    /// Whether the player has been shown today's secret before.
    pub is_replay: bool,
}

impl Daily {
    /// Creates today's game, and works out whether it is a replay.
    ///
    /// The history does not say which games were daily games. So any game played today with today's
    /// secret makes this a replay, except for `non_daily_games`, which are known to have drawn that
    /// secret by chance.
    pub fn today(rules: Rules, workbook: &mut Workbook, non_daily_games: &[Game]) -> (Game, Self) {
        let now = LocalTime::now();
        let game = Game::with_seed(rules, now.daily_seed());
        let date = now.date();
        // Today's secret depends on the range, and not on the other rules.
        let has_the_number = |other: &&Game| {
            other.secret() == game.secret() && other.rules().range() == rules.range()
        };
        let by_chance = non_daily_games.iter().filter(has_the_number).count();
        // A read error is ignored here, because it is reported when the game starts.
        let is_replay = workbook.read().is_ok_and(|snapshot| {
            let todays_games = snapshot
                .records()
                .filter(|record| record.played.is_some_and(|time| time.date() == date))
                .map(|record| &record.game);
            todays_games.filter(has_the_number).count() > by_chance
        });
        (game, Self { date, is_replay })
    }

    /// Returns the line that the player can share, or `None` if the game is unfinished.
    pub fn share_line(&self, game: &Game) -> Option<String> {
        if !game.is_over() {
            return None;
        }
        let replay = if self.is_replay { " (replay)" } else { "" };
        Some(game.share_line(&self.date) + replay)
    }
}
