//! Guess the number, and keep every game in a coloured workbook.
//!
//! [`number_guess()`] asks a [`Player`] for guesses and saves the [`Game`] as a table in an .xlsx
//! file. [`reset_game`] clears that table. [`play`] is the same round loop with no file.
//!
//! ```
//! use number_guess::{Game, Hint, Reply, Rules, Turn, play};
//!
//! let mut entries = ["50", "fifty", "40", "42"].into_iter();
//! let mut player = |_: &Turn| entries.next().map_or(Reply::Quit, |entry| Reply::Text(entry.into()));
//! let game = play(Game::with_secret(Rules::FIVE_ROUNDS, 42)?, &mut player);
//!
//! let hints: Vec<_> = game.rounds().map(|round| round.hint).collect();
//! assert_eq!(hints, [None, Some(Hint::Warmer), None]);
//! # Ok::<(), number_guess::RulesError>(())
//! ```

// Public only so that `main.rs` can reach it. It is no part of the library's promise.
#[doc(hidden)]
pub mod cli;
mod coach;
mod error;
mod game;
mod launcher;
mod macros;
mod palette;
mod runner;
mod terminal;
mod text;
#[cfg(feature = "window")]
mod window;
mod workbook;

pub use error::Error;
pub use game::{Game, Hint, Outcome, Round, Rules, RulesError, Status, Turn};
pub use runner::{Played, Player, Reply, number_guess, play, reset_game};
pub use workbook::Saved;
