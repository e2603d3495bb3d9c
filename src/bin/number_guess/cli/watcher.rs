//! Watches the workbook on a thread of its own, so that no prompt waits for the disk.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use number_guess::{Saved, Workbook};

use crate::closing::{CHECK_INTERVAL, Watch};
use crate::messages::{moved_in, with_advice};

pub(super) struct Watcher {
    saves: Sender<Saved>,
    thread: JoinHandle<()>,
}

impl Watcher {
    /// What it moves in is told to `messenger`.
    pub fn start(path: &Path, messenger: Sender<String>) -> Self {
        let mut workbook = Workbook::at(path);
        let (saves, inbox) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut watch = Watch::new(&mut workbook);
            loop {
                let lines = match watch.look(&mut workbook) {
                    Some(Ok(saved)) => moved_in(&saved),
                    Some(Err(error)) => vec![format!("note: {}", with_advice(&error))],
                    None => Vec::new(),
                };
                for line in lines {
                    let _ = messenger.send(line);
                }
                match inbox.recv_timeout(CHECK_INTERVAL) {
                    Ok(saved) => watch.hear_of(&saved),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self { saves, thread }
    }

    pub fn hear_of(&self, saved: Saved) {
        // The thread outlives the sender.
        let _ = self.saves.send(saved);
    }

    /// Returns once a move that has begun is finished.
    pub fn stop(self) {
        drop(self.saves);
        let _ = self.thread.join();
    }
}
