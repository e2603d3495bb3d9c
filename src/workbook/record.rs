//! A game as the history keeps it.

use super::dates::LocalTime;
use crate::game::Game;

pub(super) const MAX_GAMES: usize = 100_000;
pub(super) const GAME_LIMIT: &str = "100,000 games";

/// One row of the history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// 1, 2 and so on. Deleting a row renumbers nothing.
    pub number: u32,
    /// When it ended. A workbook that plays by itself does not know.
    pub played: Option<LocalTime>,
    /// The game.
    pub game: Game,
}

impl Record {
    /// Stands in for the tag of a row that has none. It is stored, so it must never change.
    pub(super) fn digest(&self) -> u32 {
        let mut digest = crc32fast::Hasher::new();
        digest.update(&self.played.map_or(0, LocalTime::seconds).to_le_bytes());
        let guesses = self.game.rounds().map(|round| round.guess);
        for number in [self.number, self.game.secret()].into_iter().chain(guesses) {
            digest.update(&number.to_le_bytes());
        }
        digest.finalize()
    }
}
