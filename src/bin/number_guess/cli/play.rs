//! One game in the terminal: the library's `number_guess` plays and saves it, and this reports it.

use std::path::Path;

use number_guess::{Game, number_guess};

use super::failure::Failure;
use super::saving;
use crate::help::Help;
use crate::messages::Deed;
use crate::terminal::{Keyboard, Terminal, print_line, signals};

/// `day` is the date of a daily game. With no keyboard, the guesses are lines of standard input.
pub(super) fn play(
    mut game: Game,
    day: Option<&str>,
    help: Help,
    keyboard: Option<&mut Keyboard>,
    path: &Path,
) -> Result<(), Failure> {
    if help.hints || help.explain {
        game.mark_helped();
    }
    let mut terminal = Terminal::new(keyboard, game.rules(), help);
    let played = number_guess(game, &mut terminal, path);
    let stop = terminal.into_stop();
    let played = played?;

    let reported = match &played.saved {
        Some(saved) => saving::report(Deed::Game, saved),
        None => Ok(()),
    };
    let shared = match day {
        Some(day) if played.game.is_over() => print_line(&played.game.share_line(day)),
        _ => Ok(()),
    };
    // Why the game ended matters more than that a closed terminal could not be told.
    stop.map_or_else(signals::check, Err)?;
    reported?;
    Ok(shared?)
}
