//! The loop that plays the rounds of a game. A keyboard, a pipe, a test and a bot all play through
//! this loop.

use std::path::Path;

use crate::error::Error;
use crate::game::{Game, Rejection, Round, Turn};
use crate::workbook::{Saved, Workbook};

/// A source of guesses, such as a person or a bot. Any closure from [`Turn`] to [`Reply`] is a
/// player.
pub trait Player {
    /// Returns the player's reply for this turn.
    fn ask(&mut self, turn: &Turn) -> Reply;

    /// Receives a message that says why a reply was not accepted as a guess. The same round is
    /// asked again next.
    fn rejected(&mut self, _message: &str) {}

    /// Receives the clues for a guess that was accepted.
    fn judged(&mut self, _round: Round) {}

    /// Receives the whole game when it is over or the player has quit, before the game is saved.
    fn finished(&mut self, _game: &Game) {}
}

impl<F: FnMut(&Turn) -> Reply> Player for F {
    fn ask(&mut self, turn: &Turn) -> Reply {
        self(turn)
    }
}

/// A player's reply when asked for a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The text that the player typed, which may not be a valid guess.
    Text(String),
    /// The player dismissed the input box. The same round is asked again.
    Cancel,
    /// The player has left. The game ends unfinished.
    Quit,
}

/// The result of [`number_guess()`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Played {
    /// The game as it ended.
    pub game: Game,
    /// Where the game was saved. This is `None` if no guess was made, because such a game is not
    /// saved.
    pub saved: Option<Saved>,
}

/// Plays a game to its end without saving it.
///
/// An invalid, empty or cancelled entry costs no round, so this returns only when the player
/// finishes the game or replies [`Reply::Quit`].
pub fn play(mut game: Game, player: &mut impl Player) -> Game {
    while !game.is_over() {
        let result = match player.ask(&game.turn()) {
            Reply::Text(entry) => game.enter(&entry),
            Reply::Cancel => Err(Rejection::Cancelled),
            Reply::Quit => break,
        };
        match result {
            Ok(round) => player.judged(round),
            Err(rejection) => player.rejected(&rejection.message(game.rules())),
        }
    }
    player.finished(&game);
    game
}

/// Plays a game and saves it in the workbook. The workbook is created if it does not exist.
///
/// # Errors
///
/// Fails before the first question if the file is not a Number Guess workbook, is damaged or full,
/// or cannot be written. Fails after [`Player::finished`] if the game could not be saved in the
/// workbook or in a [waiting file](Workbook).
///
/// # Examples
///
/// ```
/// use number_guess::{Game, Outcome, Reply, Rules, Turn, number_guess};
///
/// # let folder = tempfile::tempdir()?;
/// # let workbook = folder.path().join("games.xlsx");
/// let game = Game::with_secret(Rules::FIVE_ROUNDS, 30)?;
/// let mut counter = |turn: &Turn| Reply::Text((turn.number() * 10).to_string());
/// let played = number_guess(game, &mut counter, &workbook)?;
/// assert_eq!(played.game.outcome(), Outcome::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn number_guess(
    game: Game,
    player: &mut impl Player,
    workbook: impl AsRef<Path>,
) -> Result<Played, Error> {
    let mut workbook = Workbook::at(workbook);
    workbook.check()?;
    let game = play(game, player);
    let saved = if game.is_started() {
        Some(workbook.save(&game)?)
    } else {
        None
    };
    Ok(Played { game, saved })
}

/// Clears the values and colours of the workbook's guess table, and keeps its layout and the
/// history. This change is called a *reset*. If there is no workbook yet, this creates one with an
/// empty guess table.
///
/// If a spreadsheet program has the workbook open, the reset is saved to a waiting file beside it,
/// and this returns at once.
///
/// # Errors
///
/// Fails if the file is not a Number Guess workbook, is damaged, or cannot be written.
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let workbook = folder.path().join("games.xlsx");
/// let saved = number_guess::reset_game(&workbook)?;
/// assert!(saved.path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reset_game(workbook: impl AsRef<Path>) -> Result<Saved, Error> {
    Workbook::at(workbook).reset()
}
