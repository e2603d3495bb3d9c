//! Plays one game in the terminal. The library plays and saves the game, and this module reports
//! the result.

use number_guess::{Daily, Error, Game, Saved, Workbook, number_guess};

use super::arguments::PlayOptions;
use super::failure::Failure;
use super::saving;
use crate::help::HelpOptions;
use crate::messages::{Operation, PRACTICE, RunMode};
use crate::terminal::{Keyboard, StopReason, TerminalPlayer, eprint_line, print_line, signals};

/// How a game ended, when it did not end the program too. Quitting is returned as a failure
/// instead.
pub(super) enum Ending {
    /// The game was played to its end. The value is the result of saving it, or `None` for a replay
    /// of the daily game, which is not saved.
    Played(Option<Saved>),
    /// The player asked for the menu before the first guess.
    Menu,
}

/// Plays a single game, reading the guesses as lines of standard input. This is used when there is
/// no keyboard.
pub(super) fn piped(options: &PlayOptions, workbook: &mut Workbook) -> Result<(), Failure> {
    let (game, daily) = options.first_game(workbook);
    play(game, daily.as_ref(), options.help(), None, workbook).map(drop)
}

pub(super) fn play(
    mut game: Game,
    daily: Option<&Daily>,
    help: HelpOptions,
    keyboard: Option<&mut Keyboard>,
    workbook: &mut Workbook,
) -> Result<Ending, Failure> {
    if help.advice || help.explain {
        game.mark_helped();
    }
    let run_mode = match keyboard {
        Some(_) => RunMode::Session,
        None => RunMode::SingleCommand,
    };
    let is_practice = daily.is_some_and(Daily::is_replay);
    let mut terminal = TerminalPlayer::new(keyboard, game.rules(), help, is_practice);
    let saved = match daily {
        Some(daily) => play_daily(daily, game, &mut terminal, workbook),
        None => number_guess(game, &mut terminal, workbook.path()).map(|played| played.saved),
    };
    let ended = terminal.end();

    let reported = match (&saved, &ended.game) {
        (Ok(Some(saved)), _) => saving::report_in_mode(run_mode, Operation::SaveGame, saved),
        // Another window saved today's number while this game was being played.
        (Ok(None), Some(_)) if !is_practice => {
            eprint_line(PRACTICE);
            Ok(())
        }
        _ => Ok(()),
    };
    let share_line = daily
        .zip(ended.game.as_ref())
        .and_then(|(daily, game)| daily.share_line(game));
    let shared = share_line.map_or(Ok(()), |line| print_line(&line));
    ended.print_closing_lines();

    let saved = saved?;
    // The reason why the game ended is returned first, because it matters more than a failure to
    // print to a closed terminal.
    match ended.stop {
        Some(StopReason::Menu) => return Ok(Ending::Menu),
        Some(stop) => return Err(stop.into()),
        None => signals::check()?,
    }
    reported?;
    shared?;
    Ok(Ending::Played(saved))
}

/// Plays today's number, and saves the game unless it is a replay or has no guess.
fn play_daily(
    daily: &Daily,
    game: Game,
    terminal: &mut TerminalPlayer,
    workbook: &mut Workbook,
) -> Result<Option<Saved>, Error> {
    workbook.check()?;
    let game = number_guess::play(game, terminal);
    if game.is_started() {
        daily.save(&game, workbook)
    } else {
        Ok(None)
    }
}
