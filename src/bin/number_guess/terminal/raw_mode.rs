//! Puts the terminal in raw mode, and restores it however the program ends.

use std::io;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::{cursor, execute, terminal};

/// The escape codes that put the number pad and the arrow keys in their normal mode. An earlier
/// program may have left them sending other codes.
#[cfg(unix)]
const RESET_KEY_MODES: &str = "\x1B>\x1B[?1l";

/// A guard that keeps the terminal in raw mode until it is dropped.
pub(super) struct RawMode {
    is_for_dialoguer: bool,
}

impl RawMode {
    pub fn for_event_reader() -> io::Result<Self> {
        Self::enable(false)
    }

    /// Creates a guard for a dialoguer prompt. dialoguer sets its own terminal modes, but after a
    /// signal it does not restore them or show the cursor again.
    pub fn for_dialoguer() -> io::Result<Self> {
        Self::enable(true)
    }

    fn enable(is_for_dialoguer: bool) -> io::Result<Self> {
        let raw_mode = Self { is_for_dialoguer };
        raw_mode.reapply()?;
        Ok(raw_mode)
    }

    /// Sets the terminal modes again. This is needed after the process was suspended, because the
    /// shell sets its own modes in the meantime.
    pub fn reapply(&self) -> io::Result<()> {
        // On Windows, Ctrl-C reaches dialoguer only as a signal, which raw mode turns off.
        if cfg!(windows) && self.is_for_dialoguer {
            return Ok(());
        }
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        // Only the input has to be raw. Output processing is turned back on, so that a newline
        // still returns to the left margin.
        #[cfg(unix)]
        {
            use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};
            let mut modes = tcgetattr(io::stdin())?;
            modes.output_modes |= OutputModes::OPOST;
            tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
            super::eprint(RESET_KEY_MODES);
        }
        // On Windows crossterm cannot read a bracketed paste, so pasted text arrives as key
        // presses.
        if cfg!(unix) && !self.is_for_dialoguer {
            let _ = execute!(io::stderr(), EnableBracketedPaste);
        }
        Ok(())
    }

    /// Suspends the process, as Ctrl-Z does outside raw mode. Returns when the process is resumed.
    pub fn suspend(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        self.reapply()
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let _ = execute!(io::stderr(), cursor::Show, DisableBracketedPaste);
    let _ = terminal::disable_raw_mode();
}
