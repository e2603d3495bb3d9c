//! A sign of life during a long wait.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub const READING: &str = "Reading the workbook";
pub const SAVING: &str = "Saving the workbook";
const DELAY: Duration = Duration::from_millis(500);
const FRAME_INTERVAL: Duration = Duration::from_millis(80);
/// Plain enough for every console's font. The last is for a spinner that has finished.
const FRAMES: &str = r"|/-\ ";

/// Appears on a terminal once the wait passes half a second, and is erased when dropped.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn start(message: &'static str) -> Self {
        let style = ProgressStyle::default_spinner().tick_chars(FRAMES);
        let bar = ProgressBar::hidden()
            .with_style(style)
            .with_message(message);
        if io::stderr().is_terminal() {
            let bar = bar.clone();
            thread::spawn(move || {
                thread::sleep(DELAY);
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(FRAME_INTERVAL);
            });
        }
        Self(bar)
    }

    pub fn during<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
        let _spinner = Self::start(message);
        work()
    }

    /// Changes its message.
    pub fn set_message(&self, message: String) {
        self.0.set_message(message);
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
