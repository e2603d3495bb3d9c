//! Detects when a spreadsheet program closes the workbook.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use number_guess::{Error, ErrorKind, Notice, Saved, Workbook};

pub const CHECK_INTERVAL: Duration = Duration::from_millis(200);
/// How long the workbook must stay closed before it is opened again. A spreadsheet program whose
/// last window has just closed may still be quitting, and would accept the request to open the file
/// but never show it.
const QUIT_DELAY: Duration = Duration::from_millis(1500);

/// Returns whether a save went to a waiting file because the workbook is open.
pub fn waits_for_closing(saved: &Saved) -> bool {
    saved.notices.contains(&Notice::WaitsForClosing)
}

/// Merges the waiting files into the workbook as soon as the workbook is closed.
///
/// While there is nothing to merge, the detector does not touch the workbook. On Windows, even
/// checking whether the file is open could make Excel find it locked.
pub struct CloseDetector {
    /// Whether there may be something to merge, so that the workbook has to be polled.
    is_active: bool,
    /// The file that marked the workbook or a waiting file as open at the last poll. If a poll
    /// finds a different marker file, the workbook may have closed while a waiting file is still
    /// open.
    marker: Option<PathBuf>,
}

impl CloseDetector {
    pub fn new(workbook: &mut Workbook) -> Self {
        Self {
            is_active: StaleWindow::detect(workbook).is_some(),
            marker: None,
        }
    }

    /// Starts polling. Call this after a save that [`waits_for_closing`].
    pub fn activate(&mut self) {
        self.is_active = true;
    }

    /// Merges the waiting files if the workbook has closed. Returns the result of the merge, or
    /// `None` if nothing was merged. Call this every [`CHECK_INTERVAL`].
    pub fn poll(&mut self, workbook: &mut Workbook) -> Option<Result<Saved, Error>> {
        if !self.is_active {
            return None;
        }
        let is_open = workbook.is_open();
        let marker = workbook.marker();
        if is_open && marker == self.marker {
            return None;
        }
        self.is_active = is_open;
        self.marker = marker;
        match workbook.catch_up() {
            Err(error) if error.kind() == ErrorKind::Open => {
                self.is_active = true;
                None
            }
            result => result.transpose(),
        }
    }
}

/// A spreadsheet window that shows the workbook without its latest games. Opening the workbook
/// again would only bring that window to the front, so the player is asked to close it first.
pub struct StaleWindow {
    last_seen: Instant,
}

impl StaleWindow {
    /// Returns `Some` if the workbook is open and there is something to merge into it.
    pub fn detect(workbook: &mut Workbook) -> Option<Self> {
        let is_stale: bool = workbook.is_open() && workbook.is_behind();
        let last_seen = Instant::now();
        is_stale.then_some(Self { last_seen })
    }

    /// Returns whether the window has been closed for long enough to open the workbook again. Call
    /// this often, because the time is counted from the last call that saw the workbook open.
    pub fn has_closed(&mut self, workbook: &Workbook) -> bool {
        if workbook.is_open() {
            self.last_seen = Instant::now();
        }
        self.last_seen.elapsed() >= QUIT_DELAY
    }
}
