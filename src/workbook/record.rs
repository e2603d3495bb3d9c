//! [`Record`]: one game in the history, with its number and its time.

use super::dates::LocalTime;
use super::ledger::RowKey;
use crate::game::Game;

pub(super) const MAX_GAMES: usize = 100_000;
pub(super) const GAME_LIMIT: &str = "100,000 games";

/// One played game, with its number and its time. It comes from a row of a workbook's `History`
/// sheet, or from a board of a [`Worksheet`](crate::Worksheet).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// The game's number, counted from 1. Deleting a game does not renumber the others.
    pub number: u32,
    /// When the game ended. This is `None` for a game from a [`Worksheet`](crate::Worksheet) or a
    /// [`MacroWorkbook`](crate::MacroWorkbook), which store no times.
    pub played: Option<LocalTime>,
    /// The game's rules, secret and guesses.
    pub game: Game,
}

impl Record {
    /// Returns the game's number and a checksum of its time, secret and guesses, which together
    /// identify its row. Workbooks store this checksum, so the way it is computed must never
    /// change.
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
