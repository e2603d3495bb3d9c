//! A spinner that shows that the program is still working during a slow operation.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub const READING: &str = "Reading the workbook";
pub const SAVING: &str = "Saving the workbook";
const DELAY: Duration = Duration::from_millis(500);
const FRAME_INTERVAL: Duration = Duration::from_millis(80);
/// The frames of the spinner, in characters that every console font has. The last one is shown when
/// the spinner has finished.
const FRAMES: &str = r"|/-\ ";

/// A spinner that appears on a terminal after half a second, and is erased when it is dropped.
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

    /// Runs `work` with a spinner, and returns its result.
    pub fn during<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
        let _spinner = Self::start(message);
        work()
    }

    pub fn set_message(&self, message: String) {
        self.0.set_message(message);
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
