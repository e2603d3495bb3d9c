//! Everything that a save puts into a workbook.

use super::hidden::HiddenText;
use super::{Sheet, game, stats};
use crate::coach::Coach;
use crate::workbook::games::Games;

/// The custom games that get a skill on `Stats`. Each takes a search, at every save.
const CUSTOM_SETS_WITH_SKILL: usize = 3;

pub(crate) struct Contents<'a> {
    pub game: Sheet,
    /// `History` has a row for each of their records.
    pub games: &'a Games,
    pub stats: Sheet,
}

impl<'a> Contents<'a> {
    pub fn of(games: &'a Games, coach: &mut Coach) -> Self {
        let mut game = match games.current_game() {
            Some(played) => game::sheet(played, &coach.review(played)),
            None => game::empty_sheet(games.rules(), games.rules().rounds_shown()),
        };
        HiddenText::STAMP.put(&mut game, &games.stamp.to_string());
        let played = games.records.iter().map(|record| &record.game);
        let stats = stats::sheet(&coach.stats(played, CUSTOM_SETS_WITH_SKILL), &games.records);
        Self { game, games, stats }
    }
}
