//! Takes over the terminal, and gives it back as it was, however the program ends.

use std::io;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::{cursor, execute, terminal};

/// An earlier program may have left the number pad and the arrow keys sending other codes.
#[cfg(unix)]
const PLAIN_KEYS: &str = "\x1B>\x1B[?1l";

pub(super) struct RawMode;

impl RawMode {
    pub fn enable() -> io::Result<Self> {
        let raw_mode = Self;
        raw_mode.renew()?;
        Ok(raw_mode)
    }

    /// Sets the modes again: a shell takes the terminal back while the process is stopped.
    pub fn renew(&self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        // Only input need be raw: this lets a newline still return to the left margin.
        #[cfg(unix)]
        {
            use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};
            let mut modes = tcgetattr(io::stdin())?;
            modes.output_modes |= OutputModes::OPOST;
            tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
            super::tell(PLAIN_KEYS);
        }
        // On Windows crossterm cannot read the brackets, so a paste arrives as typing.
        if cfg!(unix) {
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
        self.renew()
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
