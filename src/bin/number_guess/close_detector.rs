//! Notices when the spreadsheet program closes the workbook.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use number_guess::{Error, ErrorKind, Notice, Saved, Workbook};

pub const CHECK_INTERVAL: Duration = Duration::from_millis(200);
/// A program whose last window has just closed would take the file and then quit all the same.
const QUIT_DELAY: Duration = Duration::from_millis(1500);

/// Moves in what waits as soon as the workbook closes. While nothing waits it leaves the workbook
/// alone, since on Windows even a look could make Excel find it locked.
pub struct CloseDetector {
    is_active: bool,
    /// It changes when the workbook closes but one that waits beside it is still open.
    marker: Option<PathBuf>,
}

impl CloseDetector {
    pub fn new(workbook: &mut Workbook) -> Self {
        Self {
            is_active: StaleWindow::detect(workbook).is_some(),
            marker: None,
        }
    }

    pub fn on_save(&mut self, saved: &Saved) {
        if saved.notices.contains(&Notice::WaitsForClosing) {
            self.is_active = true;
        }
    }

    /// Call it every [`CHECK_INTERVAL`]. Returns what came of moving in, if there was cause to.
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
/// would only bring that window forward, so the player is asked to close it first.
pub struct StaleWindow {
    last_seen: Instant,
}

impl StaleWindow {
    pub fn detect(workbook: &mut Workbook) -> Option<Self> {
        if workbook.is_open() && workbook.is_behind() {
            Some(Self {
                last_seen: Instant::now(),
            })
        } else {
            None
        }
    }

    /// Whether the workbook can be opened again. Ask often.
    pub fn has_closed(&mut self, workbook: &Workbook) -> bool {
        if workbook.is_open() {
            self.last_seen = Instant::now();
        }
        self.last_seen.elapsed() >= QUIT_DELAY
    }
}
