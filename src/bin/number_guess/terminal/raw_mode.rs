//! Takes over the terminal, and gives it back as it was, however the program ends.

use std::io;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::{cursor, execute, terminal};

/// An earlier program may have left the number pad and the arrow keys sending other codes.
#[cfg(unix)]
const RESET_KEY_MODES: &str = "\x1B>\x1B[?1l";

pub(super) struct RawMode {
    is_for_dialoguer: bool,
}

impl RawMode {
    pub fn for_event_reader() -> io::Result<Self> {
        Self::enable(false)
    }

    /// dialoguer sets its own modes, but leaves them and a hidden cursor behind on a signal.
    pub fn for_dialoguer() -> io::Result<Self> {
        Self::enable(true)
    }

    fn enable(is_for_dialoguer: bool) -> io::Result<Self> {
        let raw_mode = Self { is_for_dialoguer };
        raw_mode.reapply()?;
        Ok(raw_mode)
    }

    /// Sets the modes again: a shell takes the terminal back while the process is stopped.
    pub fn reapply(&self) -> io::Result<()> {
        // On Windows, Ctrl-C reaches dialoguer only as a signal, which raw mode turns off.
        if cfg!(windows) && self.is_for_dialoguer {
            return Ok(());
        }
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        // Only input need be raw: this lets a newline still return to the left margin.
        #[cfg(unix)]
        {
            use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};
            let mut modes = tcgetattr(io::stdin())?;
            modes.output_modes |= OutputModes::OPOST;
            tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
            super::eprint(RESET_KEY_MODES);
        }
        // On Windows crossterm cannot read the brackets, so a paste arrives as typing.
        if cfg!(unix) && !self.is_for_dialoguer {
            let _ = execute!(io::stderr(), EnableBracketedPaste);
        }
        Ok(())
    }

    /// Does what Ctrl-Z would have done outside raw mode. It returns once the job is continued.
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
