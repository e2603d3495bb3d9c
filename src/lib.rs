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
//!
//! # A tour: from typed text to a coloured cell
//!
//! In this example the secret is 42. The player has guessed 50, and now types ` ４０ `. Each step
//! names its file under `src/`. `docs/architecture.md` describes the layers and has a glossary.
//!
//! ```
//! use number_guess::{Colour, Game, Hint, Rejection, Review, Rules, Status, Workbook};
//!
//! // `game/rules.rs` defines the three games, and `game/mod.rs` holds the state of one game.
//! let rules = Rules::FIVE_ROUNDS;
//! let mut game = Game::with_secret(rules, 42)?;
//! assert!(game.enter("50").is_ok());
//!
//! // 1. `game/entry.rs` parses the text as a number. An invalid entry does not use up a round.
//! assert_eq!(game.enter("forty"), Err(Rejection::NotWhole));
//! let round = game.enter(" ４０ ").map_err(|rejection| rejection.message(rules))?;
//! assert_eq!((round.number, round.guess), (2, 40));
//!
//! // 2. `game/clue.rs` compares the guess with the secret, and with the previous guess.
//! assert_eq!((round.status, round.hint), (Status::TooLow, Some(Hint::Warmer)));
//!
//! // 3. `game/colour.rs` chooses the clue's colour, and `palette.rs` defines the exact shade.
//! assert_eq!(round.colour(rules), Some(Colour::Red));
//!
//! // 4. `coach/review.rs` compares the guess with perfect play.
//! assert_eq!(Review::of(&game).steps()[1].possible(), 1..=49);
//!
//! // 5. `put_round` in `workbook/sheets/game.rs` places the guess by its offset from the heading
//! //    `Round` in B8: two rows down and one column right is C10. `workbook/write/dispatch.rs`
//! //    turns the sheets into bytes, and `workbook/store/apply.rs` writes those to disk.
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.xlsx");
//! let mut workbook = Workbook::at(path);
//! workbook.save(&game)?;
//!
//! // 6. `workbook/read/` reads the saved guesses, and computes their clues and colours again.
//! assert_eq!(workbook.read()?.table()?, Some(&game));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to go next
//!
//! | To | Use | Example in `examples/` |
//! |---|---|---|
//! | Script a game, or write a bot | [`Player`], [`Turn`] | `scripted`, `bot` |
//! | Write a front end | [`Game::enter`], [`Workbook::save`] | `front_end` |
//! | Read a history | [`Workbook::read`], [`Stats`], [`Ranking`] | `history` |
//! | Judge a game | [`Review`] | `review` |
//!
//! `examples/exercise.rs` is the five-round game on one page, written without this library.
//!
//! The library prints nothing. The command line and the window, in `src/bin/`, use only what is
//! documented here. Set `default-features = false` to leave out their dependencies.

mod coach;
mod daily;
mod error;
mod exports;
mod game;
pub mod palette;
mod ranking;
mod runner;
pub mod text;
mod workbook;
mod xlsx;

pub use coach::{Odds, Review, Step};
pub use daily::Daily;
pub use error::{Error, ErrorKind};
pub use exports::{MacroWorkbook, Worksheet, WorksheetError};
pub use game::{
    Colour, Game, Hint, Outcome, Rejection, Round, Rules, RulesError, Stats, Status, Swatch, Turn,
};
pub use ranking::{CompareError, Ranking, Standing};
pub use runner::{Played, Player, Reply, number_guess, play, reset_game};
pub use workbook::{LocalTime, Notice, Overwrite, Record, Saved, Snapshot, Workbook};
