//! Plays one game in the terminal. The library's `number_guess` plays and saves the game, and this
//! module reports the result.

use std::path::Path;

use number_guess::{Game, Played, Workbook, number_guess};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::saving;
use crate::daily::Daily;
use crate::help::HelpOptions;
use crate::messages::{Operation, RunMode};
use crate::terminal::{Keyboard, TerminalPlayer, print_line, signals};

/// Plays a single game, reading the guesses as lines of standard input. This is used when there is
/// no keyboard.
pub(super) fn piped(options: &PlayOptions, workbook: &mut Workbook) -> Result<(), Failure> {
    let (game, daily) = options.first_game(workbook);
    saving::warn_of_deletion(workbook);
    play(game, daily, options.help(), None, workbook.path()).map(drop)
}

pub(super) fn play(
    mut game: Game,
    daily: Option<Daily>,
    help: HelpOptions,
    keyboard: Option<&mut Keyboard>,
    path: &Path,
) -> Result<Played, Failure> {
    if help.advice || help.explain {
        game.mark_helped();
    }
    let run_mode = match keyboard {
        Some(_) => RunMode::Session,
        None => RunMode::SingleCommand,
    };
    let mut terminal = TerminalPlayer::new(keyboard, game.rules(), help);
    let played = number_guess(game, &mut terminal, path);
    let stop = terminal.into_stop();
    let played = played?;

    let reported = match &played.saved {
        Some(saved) => saving::report_in_mode(run_mode, Operation::SaveGame, saved),
        None => Ok(()),
    };
    let share_line = daily.and_then(|daily| daily.share_line(&played.game));
    let shared = match share_line {
        Some(line) => print_line(&line),
        None => Ok(()),
    };
    // The reason why the game ended is returned first, because it matters more than a failure to
    // print to a closed terminal.
    if let Some(stop) = stop {
        return Err(stop.into());
    }
    signals::check()?;
    reported?;
    shared?;
    Ok(played)
}
