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
    /// Returns the values by which the ledger recognises this game's row.
    pub(super) fn key(&self) -> RowKey {
        let seconds: i64 = self.played.map_or(0, LocalTime::seconds);
        RowKey {
            number: self.number,
            seconds,
            checksum: self.checksum_at(seconds),
        }
    }

    /// Returns whether this row is another game than the one that was saved as `old`, and not a
    /// correction of it. That is so if both its time and its secret or guesses differ.
    pub(super) fn has_replaced(&self, old: RowKey) -> bool {
        old.seconds != 0
            && old.seconds != self.key().seconds
            && old.checksum != self.checksum_at(old.seconds)
    }

    pub(super) fn guess_bytes(&self) -> Vec<u8> {
        let rounds = self.game.rounds();
        rounds.flat_map(|round| round.guess.to_le_bytes()).collect()
    }

    /// Returns a checksum of the time `seconds`, the secret and the guesses. Workbooks store it, so
    /// the way it is computed must never change.
    fn checksum_at(&self, seconds: i64) -> u32 {
        let (time, secret) = (seconds.to_le_bytes(), self.game.secret().to_le_bytes());
        crc32fast::hash(&[&time[..], &secret, &self.guess_bytes()].concat())
    }
}
