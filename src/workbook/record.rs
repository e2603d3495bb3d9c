//! A game as the history keeps it.

use super::dates::LocalTime;
use super::ledger::RowKey;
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
    /// The digest is stored, so how it is made must never change.
    pub(super) fn key(&self) -> RowKey {
        let mut bytes = Vec::from(self.played.map_or(0, LocalTime::seconds).to_le_bytes());
        bytes.extend(self.game.secret().to_le_bytes());
        bytes.extend(
            self.game
                .rounds()
                .flat_map(|round| round.guess.to_le_bytes()),
        );
        RowKey {
            number: self.number,
            digest: crc32fast::hash(&bytes),
        }
    }
}
