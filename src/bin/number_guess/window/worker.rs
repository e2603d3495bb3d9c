//! Saves, reads and opens the workbook on a background thread, so that the window never freezes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use eframe::egui::Context;
use number_guess::{Error, Saved, Workbook};

use crate::close_detector::{CHECK_INTERVAL, CloseDetector, StaleWindow, waits_for_closing};
use crate::messages::{self, Operation, RunMode, WAS_REPLAY, error_in_session, error_with_remedy};
use crate::report::{self, Block};
use crate::session::Attempt;

/// The function that opens a file. It is [`crate::launcher::launch`], except in the tests, which
/// start no program.
type LaunchFn = fn(&Path) -> Result<String, String>;

/// A request from the window to the worker thread.
pub(super) enum Job {
    /// Makes the later jobs act on the workbook at this path.
    Use(PathBuf),
    Save(Attempt),
    Reset,
    /// Reviews the game that was just played, or else the workbook's latest.
    Review(Option<Attempt>),
    Stats,
    Open,
    StopWaiting,
}

/// A report from the worker thread, for the window to show.
pub(super) enum Update {
    /// The message about a job, which is `Err` if the job failed.
    Message(Result<String, String>),
    Saved,
    Report(Vec<Block>),
    /// Whether the worker is waiting for the player to close the workbook's stale window.
    IsWaiting(bool),
}

/// What is printed in the terminal after the window has closed, because the window may have closed
/// before it could show a result.
#[derive(Default)]
pub struct Summary {
    /// The lines that say where the last save went, unless a merge has made them untrue.
    pub last_save: Vec<String>,
    pub notices: Vec<String>,
    pub share_lines: Vec<String>,
    /// The errors of the saves that failed.
    pub errors: Vec<Error>,
}

/// The window's handle to the worker thread.
pub(super) struct Worker {
    jobs: Sender<Job>,
    pub updates: Receiver<Update>,
}

impl Worker {
    /// Starts the worker thread. The thread ends when the `Worker` has been dropped and every save
    /// has finished.
    pub fn start(path: &Path, launch: LaunchFn, context: &Context) -> (Self, JoinHandle<Summary>) {
        let mut workbook = Workbook::at(path);
        let (jobs, job_receiver) = mpsc::channel();
        let (sender, updates) = mpsc::channel();
        let context = context.clone();
        let worker_thread = WorkerThread {
            close_detector: CloseDetector::new(&mut workbook),
            workbook,
            launch,
            updates: UpdateSender { sender, context },
            stale_window: None,
            summary: Summary::default(),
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

    fn say(&self, lines: &[String]) {
        self.send(Update::Message(Ok(lines.join("\n"))));
    }

    fn fail(&self, message: String) {
        self.send(Update::Message(Err(message)));
    }
}

struct WorkerThread {
    workbook: Workbook,
    launch: LaunchFn,
    updates: UpdateSender,
    close_detector: CloseDetector,
    /// The stale window that the player has been asked to close. The workbook is opened again when
    /// it has closed.
    stale_window: Option<StaleWindow>,
    summary: Summary,
}

impl WorkerThread {
    fn run(mut self, job_receiver: &Receiver<Job>) -> Summary {
        loop {
            match job_receiver.recv_timeout(CHECK_INTERVAL) {
                Ok(job) => self.run_job(job),
                Err(RecvTimeoutError::Timeout) => self.poll(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let merged = self.workbook.catch_up().transpose();
        self.report_merge(merged);
        self.summary
    }

    fn run_job(&mut self, job: Job) {
        match job {
            Job::Use(path) => {
                self.workbook = Workbook::at(path);
                self.close_detector = CloseDetector::new(&mut self.workbook);
            }
            Job::Save(attempt) => {
                match attempt.save(&mut self.workbook).transpose() {
                    Some(saved) => self.report_save(Operation::SaveGame, saved),
                    None => self.updates.say(&[WAS_REPLAY.to_owned()]),
                }
                self.summary.share_lines.extend(attempt.share_line());
            }
            Job::Reset => {
                let saved = self.workbook.reset();
                self.report_save(Operation::Reset, saved);
            }
            Job::Review(played) => {
                let blocks = report::last_game(&mut self.workbook, played.as_ref());
                self.show(blocks);
            }
            Job::Stats => {
                let snapshot = self.workbook.read();
                self.show(snapshot.map(|snapshot| report::stats(snapshot.stats())));
            }
            Job::Open => self.open(),
            Job::StopWaiting => {
                self.stale_window = None;
                self.updates.send(Update::IsWaiting(false));
                let lines = messages::describe_stopped_waiting(&self.workbook, RunMode::Session);
                self.updates.say(&lines);
            }
        }
    }

    /// Merges the waiting files if the workbook has closed, and opens it again if the player is
    /// waiting for that.
    fn poll(&mut self) {
        let merged = self.close_detector.poll(&mut self.workbook);
        self.report_merge(merged);
        if let Some(stale_window) = &mut self.stale_window
            && stale_window.has_closed(&self.workbook)
        {
            self.open();
        }
    }

    fn show(&self, blocks: Result<Vec<Block>, Error>) {
        match blocks {
            Ok(blocks) => self.updates.send(Update::Report(blocks)),
            Err(error) => self.updates.fail(error_in_session(&error)),
        }
    }

    fn report_save(&mut self, operation: Operation, saved: Result<Saved, Error>) {
        match saved {
            Ok(saved) => {
                if waits_for_closing(&saved) {
                    self.close_detector.activate();
                }
                let describe = |mode: RunMode| messages::describe_save(operation, &saved, mode);
                let (lines, notices) = describe(RunMode::Session);
                self.updates.send(Update::Saved);
                self.updates.say(&[&lines[..], &notices].concat());
                self.summary.notices.extend(notices);
                (self.summary.last_save, _) = describe(RunMode::SingleCommand);
            }
            Err(error) => {
                let what: &str = match operation {
                    Operation::SaveGame => "The game was not saved in the workbook.",
                    _ => "The workbook's table was not cleared.",
                };
                let cause: String = error_with_remedy(&error);
                self.updates.fail(format!("{what} {cause}"));
                self.summary.errors.push(error);
            }
        }
    }

    /// Reports a merge of the waiting files, if there was one, and returns its notices.
    fn report_merge(&mut self, merged: Option<Result<Saved, Error>>) -> Vec<String> {
        let mut notices: Vec<String> = Vec::new();
        match merged {
            Some(Ok(saved)) => {
                notices = messages::describe_merge(&saved);
                self.updates.say(&notices);
                self.summary.last_save.clear();
                self.summary.notices.extend(notices.clone());
            }
            Some(Err(error)) => {
                self.updates.fail(error_with_remedy(&error));
                self.summary.notices.push(error_with_remedy(&error));
            }
            None => {}
        }
        notices
    }

    fn open(&mut self) {
        let merged = self.workbook.catch_up().transpose();
        let notices: Vec<String> = self.report_merge(merged);
        self.stale_window = StaleWindow::detect(&mut self.workbook);
        self.updates
            .send(Update::IsWaiting(self.stale_window.is_some()));
        match self.workbook.latest_file() {
            _ if self.stale_window.is_some() => self.updates.say(&notices),
            Ok(file) => {
                let (launch, updates) = (self.launch, self.updates.clone());
                // A launcher can take seconds to answer, so it gets its own thread and does not
                // delay a save.
                thread::spawn(move || match launch(&file) {
                    Ok(message) => updates.say(&[vec![message], notices].concat()),
                    Err(message) => updates.fail(message),
                });
            }
            Err(error) => self.updates.fail(error_in_session(&error)),
        }
    }
}
