//! Today's number: its game, and the line to share afterwards.

use number_guess::{Game, LocalTime, Rules, Workbook};

pub struct Daily {
    pub date: String,
    /// The player has been shown today's number before.
    pub is_replay: bool,
}

impl Daily {
    /// The history does not say which games were daily, so any game of today with today's number
    /// makes this a replay, but for `ordinary` ones, which are known to have drawn it by chance.
    pub fn today(rules: Rules, workbook: &mut Workbook, non_daily_games: &[Game]) -> (Game, Self) {
        let now = LocalTime::now();
        let game = Game::with_seed(rules, now.daily_seed());
        let date = now.date();
        // The number depends on the range, and not on the other rules.
        let has_the_number = |other: &&Game| {
            other.secret() == game.secret() && other.rules().range() == rules.range()
        };
        let by_chance = non_daily_games.iter().filter(has_the_number).count();
        // A workbook that cannot be read is reported when the game starts.
        let is_replay = workbook.read().is_ok_and(|snapshot| {
            let todays_games = snapshot
                .records()
                .filter(|record| record.played.is_some_and(|time| time.date() == date))
                .map(|record| &record.game);
            todays_games.filter(has_the_number).count() > by_chance
        });
        (game, Self { date, is_replay })
    }

    /// `None` for a game that was left unfinished.
    pub fn share_line(&self, game: &Game) -> Option<String> {
        if !game.is_over() {
            return None;
        }
        let replay = if self.is_replay { " (replay)" } else { "" };
        Some(game.share_line(&self.date) + replay)
    }
}
