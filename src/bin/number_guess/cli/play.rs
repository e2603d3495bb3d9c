//! Plays one game of a session in the terminal, saves it, and reports the result.

use number_guess::{Game, Saved};

use super::failure::Failure;
use super::{missing, saving};
use crate::messages::{Operation, RunMode, WAS_REPLAY};
use crate::session::Session;
use crate::terminal::{
    Keyboard, READING, SAVING, Spinner, StopReason, TerminalPlayer, eprint_line,
    print_closing_lines, print_line, signals,
};

/// Plays the session's next game. Without a keyboard, the guesses are the lines of standard input.
///
/// Returns the save, or `None` after a replay of today's number or a request for the menu. Quitting
/// is returned as a failure.
pub(super) fn play(
    session: &mut Session,
    mut keyboard: Option<&mut Keyboard>,
    run_mode: RunMode,
) -> Result<Option<Saved>, Failure> {
    session.play_again();
    Spinner::during(READING, || session.workbook.check())?;
    let mut player = TerminalPlayer::new(keyboard.as_deref_mut(), session);
    let game: Game = number_guess::play(session.game().clone(), &mut player);
    let mut stopped: Result<(), Failure> = match player.stop {
        None | Some(StopReason::Menu) => Ok(()),
        Some(stop) => Err(stop.into()),
    };
    let Some(attempt) = session.end(game) else {
        return stopped.map(|()| None);
    };
    // The workbook may have gone missing during the game. The game is saved whatever the answer.
    if let Some(keyboard) = &mut keyboard {
        stopped = stopped.and_then(|()| missing::ask(session, keyboard));
    }

    let is_known_replay: bool = attempt.is_replay();
    let saved = Spinner::during(SAVING, || attempt.save(&mut session.workbook));
    let mut reported: Result<(), Failure> = Ok(());
    match &saved {
        Ok(Some(saved)) => reported = saving::report_in_mode(run_mode, Operation::SaveGame, saved),
        // Another terminal or window saved today's number while this game was being played.
        Ok(None) if !is_known_replay => eprint_line(WAS_REPLAY),
        _ => {}
    }
    if let Some(line) = attempt.share_line() {
        reported = reported.and(print_line(&line).map_err(Failure::from));
    }
    if keyboard.is_some() {
        print_closing_lines(&attempt.game);
    }

    // A failure to print comes last, because it matters least and may only mean a closed terminal.
    let saved: Option<Saved> = saved?;
    stopped?;
    signals::check()?;
    reported.map(|()| saved)
}
