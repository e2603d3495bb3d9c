//! Builds the contents of all three sheets from a workbook's games.

use super::hidden::HiddenText;
use super::{Sheet, game, stats};
use crate::coach::Coach;
use crate::workbook::games::Games;

/// How many sets of custom rules, such as 1 to 20 in three rounds, get a
/// [skill](crate::Review::skill) figure on `Stats`. The number is limited because the best guesses
/// for each set must be searched for on every save.
const CUSTOM_SETS_WITH_SKILL: usize = 3;

/// Everything that a save writes: the `Game` and `Stats` sheets, and the games for `History`.
pub(crate) struct Contents<'a> {
    pub game: Sheet,
    /// The workbook's games. The `History` sheet gets one row for each.
    pub games: &'a Games,
    pub stats: Sheet,
}

impl<'a> Contents<'a> {
    pub fn of(games: &'a Games, coach: &mut Coach) -> Self {
        let mut game = match games.current_game() {
            Some(played) => game::sheet(played, &coach.review(played)),
            None => game::empty_sheet(games.rules(), games.rules().rounds_shown()),
        };
        HiddenText::STAMP.put(&mut game, &games.stamp.to_text());
        let (records, _) = games.counted_and_uncounted();
        let played = records.iter().map(|record| &record.game);
        let stats = stats::sheet(&coach.stats(played, CUSTOM_SETS_WITH_SKILL), &records);
        Self { game, games, stats }
    }
}
