//! Runs a [`CloseDetector`] on a background thread, so that disk access never delays a prompt.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use number_guess::Workbook;

use crate::close_detector::{CHECK_INTERVAL, CloseDetector};
use crate::messages::{describe_merge, error_with_remedy};

pub(super) struct Watcher {
    path_sender: Sender<PathBuf>,
    thread: JoinHandle<()>,
}

impl Watcher {
    /// Starts the thread. The report of each merge is sent to `message_sender`, one line at a time.
    pub fn start(path: &Path, message_sender: Sender<String>) -> Self {
        let mut workbook = Workbook::at(path);
        let (path_sender, path_receiver) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut close_detector = CloseDetector::new(&mut workbook);
            loop {
                let lines = match close_detector.poll(&mut workbook) {
                    Some(Ok(saved)) => describe_merge(&saved),
                    Some(Err(error)) => vec![format!("note: {}", error_with_remedy(&error))],
                    None => Vec::new(),
                };
                for line in lines {
                    let _ = message_sender.send(line);
                }
                match path_receiver.recv_timeout(CHECK_INTERVAL) {
                    Ok(path) => {
                        workbook = Workbook::at(path);
                        close_detector.activate();
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self {
            path_sender,
            thread,
        }
    }

    /// Makes the thread poll the workbook at `path`, for which a save is waiting.
    pub fn watch(&self, path: &Path) {
        // The send cannot fail, because the thread runs until the sender is dropped.
        let _ = self.path_sender.send(path.to_owned());
    }

    /// Stops the thread. If a merge is in progress, this blocks until it has finished.
    pub fn stop(self) {
        drop(self.path_sender);
        let _ = self.thread.join();
    }
}
