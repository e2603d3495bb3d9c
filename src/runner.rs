//! The round loop that the keyboard, a pipe, a test and a bot all go through.

use std::path::Path;

use crate::error::Error;
use crate::game::{Game, Rejection, Round, Turn};
use crate::workbook::{Saved, Workbook};

/// Whoever answers the questions. A closure from [`Turn`] to [`Reply`] is a player.
pub trait Player {
    /// Answers one prompt.
    fn ask(&mut self, turn: &Turn) -> Reply;

    /// Hears why a reply was no guess. The same round is asked next.
    fn rejected(&mut self, _message: &str) {}

    /// Hears the clues for a guess.
    fn judged(&mut self, _round: Round) {}

    /// Sees the whole game once it has ended or was left, before it is saved.
    fn finished(&mut self, _game: &Game) {}
}

impl<F: FnMut(&Turn) -> Reply> Player for F {
    fn ask(&mut self, turn: &Turn) -> Reply {
        self(turn)
    }
}

/// What comes back from an input box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// What was typed, valid or not.
    Text(String),
    /// The box was dismissed. The same round is asked again.
    Cancel,
    /// The player has left. The game ends unfinished.
    Quit,
}

/// What [`number_guess()`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Played {
    /// The game as it ended.
    pub game: Game,
    /// Where it went. `None` if no guess was made, which saves nothing.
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

/// Plays a game and saves it in the workbook, which is made if it does not exist.
///
/// # Errors
///
/// Before the first question, if the workbook is not ours, is damaged or full, or cannot be
/// written. After [`Player::finished`], if the game could not be saved anywhere.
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

/// Clears the values and colours of the workbook's table, and keeps its layout and its history.
/// Where there is no workbook yet, writes one with an empty table. While a spreadsheet program has
/// it open, the reset waits beside it, as a game does.
///
/// # Errors
///
/// If the workbook is not ours, is damaged or cannot be written.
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
