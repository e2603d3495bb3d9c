//! Saves, resets and opens the workbook on a background thread, so that the window never freezes.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use eframe::egui::Context;
use number_guess::{Daily, Error, ErrorKind, Game, Saved, Workbook};

use crate::close_detector::{CHECK_INTERVAL, CloseDetector, StaleWindow};
use crate::messages::{self, Operation, PRACTICE, RunMode, describe_notice};

/// The function that opens a file. It is [`crate::launcher::launch`], except in the tests, which
/// start no program.
type LaunchFn = fn(&Path) -> Result<String, String>;

/// A request from the window to the worker thread.
pub(super) enum Job {
    Save {
        game: Game,
        daily: Option<Daily>,
    },
    Reset,
    /// Restores the workbook after it has been deleted.
    Restore,
    Open,
    StopWaiting,
}

/// A report from the worker thread, for the window to show.
pub(super) enum Update {
    Done(String),
    Failed(String),
    /// The attempt to restore the deleted workbook is over.
    RestoreEnded,
    /// The worker has started waiting for the player to close the workbook's stale window.
    WaitBegan,
    WaitEnded,
}

/// An attempted change to the workbook, and its result. These are reported in the terminal after
/// the window has closed.
pub enum SaveResult {
    Game {
        game: Game,
        share_line: Option<String>,
        /// The save, or `None` for a replay of the daily game, which is not saved.
        saved: Result<Option<Saved>, Error>,
    },
    Reset(Result<Saved, Error>),
    Merge(Result<Saved, Error>),
}

/// The window's handle to the worker thread.
pub(super) struct Worker {
    jobs: Sender<Job>,
    pub updates: Receiver<Update>,
}

impl Worker {
    /// Starts the worker thread. The thread ends when the `Worker` has been dropped and every save
    /// has finished.
    pub fn start(
        mut workbook: Workbook,
        launch: LaunchFn,
        context: &Context,
    ) -> (Self, JoinHandle<Vec<SaveResult>>) {
        let (jobs, job_receiver) = mpsc::channel();
        let (sender, updates) = mpsc::channel();
        let context = context.clone();
        let worker_thread = WorkerThread {
            close_detector: CloseDetector::new(&mut workbook),
            workbook,
            launch,
            update_sender: UpdateSender { sender, context },
            stale_window: None,
            results: Vec::new(),
        };
        let thread = thread::spawn(move || worker_thread.run(&job_receiver));
        (Self { jobs, updates }, thread)
    }

    pub fn request(&self, job: Job) {
        // The send cannot fail, because the thread runs until every sender is dropped.
        let _ = self.jobs.send(job);
    }
}

/// Sends updates to the window, and wakes the window so that it shows them.
#[derive(Clone)]
struct UpdateSender {
    sender: Sender<Update>,
    context: Context,
}

impl UpdateSender {
    fn send(&self, update: Update) {
        let _ = self.sender.send(update);
        self.context.request_repaint();
    }
}

struct WorkerThread {
    workbook: Workbook,
    launch: LaunchFn,
    update_sender: UpdateSender,
    close_detector: CloseDetector,
    /// The stale window that the player has been asked to close. The workbook is opened again when
    /// it has closed.
    stale_window: Option<StaleWindow>,
    results: Vec<SaveResult>,
}

impl WorkerThread {
    fn run(mut self, job_receiver: &Receiver<Job>) -> Vec<SaveResult> {
        loop {
            match job_receiver.recv_timeout(CHECK_INTERVAL) {
                Ok(Job::Save { game, daily }) => self.save(game, daily),
                Ok(Job::Restore) => self.restore(),
                Ok(Job::Reset) => self.reset(),
                Ok(Job::Open) => self.open(),
                Ok(Job::StopWaiting) => self.stop_waiting(),
                Err(RecvTimeoutError::Timeout) => {
                    self.merge_if_closed();
                    self.open_if_closed();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.merge_waiting_files();
        self.results
    }

    fn save(&mut self, game: Game, daily: Option<Daily>) {
        let saved = match &daily {
            Some(daily) => daily.save(&game, &mut self.workbook),
            None => self.workbook.save(&game).map(Some),
        };
        if let Ok(Some(saved)) = &saved {
            self.close_detector.on_save(saved);
        }
        self.update_sender.send(match &saved {
            Ok(Some(saved)) => Update::Done(describe_save(Operation::SaveGame, saved)),
            Ok(None) => Update::Done(PRACTICE.to_owned()),
            Err(error) => failed_update("The game was not saved in the workbook.", error),
        });
        self.results.push(SaveResult::Game {
            share_line: daily.and_then(|daily| daily.share_line(&game)),
            game,
            saved,
        });
    }

    fn restore(&mut self) {
        self.update_sender.send(match self.workbook.recover() {
            Ok(Some(saved)) => Update::Done(messages::describe_merge(&saved).join("\n")),
            Ok(None) => Update::Done("The workbook is back already.".to_owned()),
            Err(error) => failed_update("The workbook was not restored.", &error),
        });
        self.update_sender.send(Update::RestoreEnded);
    }

    fn reset(&mut self) {
        let saved = self.workbook.reset();
        if let Ok(saved) = &saved {
            self.close_detector.on_save(saved);
        }
        self.update_sender.send(match &saved {
            Ok(saved) => Update::Done(describe_save(Operation::Reset, saved)),
            Err(error) => failed_update("The workbook's table was not cleared.", error),
        });
        self.results.push(SaveResult::Reset(saved));
    }

    fn open(&mut self) {
        let notices = self.merge_waiting_files();
        self.stale_window = StaleWindow::detect(&mut self.workbook);
        if self.stale_window.is_some() {
            self.update_sender.send(Update::Done(notices.join("\n")));
            self.update_sender.send(Update::WaitBegan);
        } else {
            self.update_sender.send(Update::WaitEnded);
            self.launch(notices);
        }
    }

    /// Merges the waiting files if the workbook has closed. The window is woken only if there is
    /// something to report.
    fn merge_if_closed(&mut self) {
        let Some(saved) = self.close_detector.poll(&mut self.workbook) else {
            return;
        };
        self.update_sender.send(match &saved {
            Ok(saved) => Update::Done(messages::describe_merge(saved).join("\n")),
            Err(error) => failed_update("Your games still wait beside the workbook.", error),
        });
        self.results.push(SaveResult::Merge(saved));
    }

    fn open_if_closed(&mut self) {
        if let Some(stale_window) = &mut self.stale_window
            && stale_window.has_closed(&self.workbook)
        {
            self.open();
        }
    }

    fn stop_waiting(&mut self) {
        if self.stale_window.take().is_some() {
            let lines = messages::describe_stopped_waiting(&self.workbook, RunMode::Session);
            self.update_sender.send(Update::WaitEnded);
            self.update_sender.send(Update::Done(lines.join(" ")));
        }
    }

    fn launch(&mut self, notices: Vec<String>) {
        let file = match self.workbook.latest_file() {
            Ok(file) => file,
            Err(error) => {
                let message = describe_error(&error);
                self.update_sender.send(Update::Failed(message));
                return;
            }
        };
        let launch = self.launch;
        let update_sender = self.update_sender.clone();
        let with_notices = move |first: String| [vec![first], notices].concat().join("\n");
        // A launcher can take seconds to answer, so it gets its own thread and does not delay a
        // save.
        thread::spawn(move || {
            update_sender.send(match launch(&file) {
                Ok(message) => Update::Done(with_notices(message)),
                Err(message) => Update::Failed(with_notices(message)),
            });
        });
    }

    /// Merges the waiting files into the workbook, and returns the notices or the error as text.
    fn merge_waiting_files(&mut self) -> Vec<String> {
        let Some(saved) = self.workbook.catch_up().transpose() else {
            return Vec::new();
        };
        let notices: Vec<String> = match &saved {
            Ok(saved) => saved.notices.iter().map(describe_notice).collect(),
            Err(error) => vec![describe_error(error)],
        };
        self.results.push(SaveResult::Merge(saved));
        notices
    }
}

fn describe_save(operation: Operation, saved: &Saved) -> String {
    let (lines, notices) = messages::describe_save(operation, saved, RunMode::Session);
    [lines, notices].concat().join("\n")
}

fn describe_error(error: &Error) -> String {
    match error.kind() {
        // The usual remedy would send the player to the terminal.
        ErrorKind::Missing => format!("{error} Play a game first."),
        _ => messages::error_with_remedy(error),
    }
}

fn failed_update(what: &str, error: &Error) -> Update {
    Update::Failed(format!("{what} {}", describe_error(error)))
}
