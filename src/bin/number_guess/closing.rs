//! Notices when the spreadsheet program closes the workbook.

use std::time::{Duration, Instant};

use number_guess::Workbook;

/// A program whose last window has just closed would take the file and then quit all the same.
const TIME_TO_QUIT: Duration = Duration::from_millis(1500);

/// A spreadsheet window that shows the workbook without its latest games. Opening the workbook
/// would only bring that window forward, so the player is asked to close it first.
pub struct OldWindow {
    last_seen: Instant,
}

impl OldWindow {
    pub fn showing(workbook: &mut Workbook) -> Option<Self> {
        (workbook.is_open() && workbook.is_behind()).then(|| Self {
            last_seen: Instant::now(),
        })
    }

    /// Whether the workbook can be opened again. Ask often.
    pub fn has_gone(&mut self, workbook: &Workbook) -> bool {
        if workbook.is_open() {
            self.last_seen = Instant::now();
        }
        self.last_seen.elapsed() >= TIME_TO_QUIT
    }
}
