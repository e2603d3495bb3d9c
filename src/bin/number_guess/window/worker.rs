//! Saves, resets and opens the workbook on a thread of its own, so that the window never waits.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use eframe::egui::Context;
use number_guess::{Error, ErrorKind, Game, Notice, Saved, Workbook};

use crate::closing::{CHECK_INTERVAL, OldWindow, Watch};
use crate::messages::{self, Afterwards, Deed};

/// [`crate::launcher::launch`], but for the tests, which start no program.
type Launch = fn(&Path) -> Result<String, String>;

pub(super) enum Job {
    Save {
        game: Game,
        share_line: Option<String>,
    },
    Reset,
    Open,
    StopWaiting,
}

/// What the window should show of a job.
pub(super) enum Update {
    Done(String),
    Failed(String),
    /// The player is asked to close the workbook's old window.
    WaitBegan,
    WaitEnded,
}

/// A change to the workbook, and what came of it.
pub enum Receipt {
    Game {
        game: Game,
        share_line: Option<String>,
        saved: Result<Saved, Error>,
    },
    Reset(Result<Saved, Error>),
    CatchUp(Result<Saved, Error>),
}

/// The window's end of the thread.
pub(super) struct Worker {
    jobs: Sender<Job>,
    pub updates: Receiver<Update>,
}

impl Worker {
    /// The thread ends when the worker has been dropped and every save is done.
    pub fn start(
        mut workbook: Workbook,
        launch: Launch,
        context: &Context,
    ) -> (Self, JoinHandle<Vec<Receipt>>) {
        let ((jobs, inbox), (sender, updates)) = (mpsc::channel(), mpsc::channel());
        let context = context.clone();
        let runner = Runner {
            watch: Watch::new(&mut workbook),
            workbook,
            launch,
            outbox: Outbox { sender, context },
            old_window: None,
            receipts: Vec::new(),
        };
        let thread = thread::spawn(move || runner.run(&inbox));
        (Self { jobs, updates }, thread)
    }

    pub fn request(&self, job: Job) {
        // The thread outlives every sender.
        let _ = self.jobs.send(job);
    }
}

#[derive(Clone)]
struct Outbox {
    sender: Sender<Update>,
    context: Context,
}

impl Outbox {
    fn send(&self, update: Update) {
        let _ = self.sender.send(update);
        self.context.request_repaint();
    }
}

struct Runner {
    workbook: Workbook,
    launch: Launch,
    outbox: Outbox,
    watch: Watch,
    /// `Some` while the workbook is to open again once this has closed.
    old_window: Option<OldWindow>,
    receipts: Vec<Receipt>,
}

impl Runner {
    fn run(mut self, inbox: &Receiver<Job>) -> Vec<Receipt> {
        loop {
            match inbox.recv_timeout(CHECK_INTERVAL) {
                Ok(Job::Save { game, share_line }) => self.save(game, share_line),
                Ok(Job::Reset) => self.reset(),
                Ok(Job::Open) => self.open(),
                Ok(Job::StopWaiting) => self.stop_waiting(),
                Err(RecvTimeoutError::Timeout) => {
                    self.move_in_if_closed();
                    self.open_if_closed();
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.catch_up();
        self.receipts
    }

    fn save(&mut self, game: Game, share_line: Option<String>) {
        let saved = self
            .workbook
            .save(&game)
            .inspect(|saved| self.watch.hear_of(saved));
        self.outbox.send(match &saved {
            Ok(saved) => Update::Done(describe(Deed::Game, saved)),
            Err(error) => failure("The game was not saved in the workbook.", error),
        });
        self.receipts.push(Receipt::Game {
            game,
            share_line,
            saved,
        });
    }

    fn reset(&mut self) {
        let saved = self
            .workbook
            .reset()
            .inspect(|saved| self.watch.hear_of(saved));
        self.outbox.send(match &saved {
            Ok(saved) => Update::Done(describe(Deed::Reset, saved)),
            Err(error) => failure("The workbook's table was not cleared.", error),
        });
        self.receipts.push(Receipt::Reset(saved));
    }

    fn open(&mut self) {
        let notes = self.catch_up();
        self.old_window = OldWindow::showing(&mut self.workbook);
        if self.old_window.is_some() {
            self.outbox.send(Update::Done(notes.join("\n")));
            self.outbox.send(Update::WaitBegan);
        } else {
            self.outbox.send(Update::WaitEnded);
            self.launch(notes);
        }
    }

    /// The window is woken only if something came of it.
    fn move_in_if_closed(&mut self) {
        let Some(saved) = self.watch.look(&mut self.workbook) else {
            return;
        };
        self.outbox.send(match &saved {
            Ok(saved) => Update::Done(messages::moved_in(saved).join("\n")),
            Err(error) => failure("Your games still wait beside the workbook.", error),
        });
        self.receipts.push(Receipt::CatchUp(saved));
    }

    fn open_if_closed(&mut self) {
        if let Some(old_window) = &mut self.old_window
            && old_window.has_gone(&self.workbook)
        {
            self.open();
        }
    }

    fn stop_waiting(&mut self) {
        if self.old_window.take().is_some() {
            let lines = messages::giving_up(&self.workbook, Afterwards::Watches);
            self.outbox.send(Update::WaitEnded);
            self.outbox.send(Update::Done(lines.join(" ")));
        }
    }

    fn launch(&mut self, notes: Vec<String>) {
        let file = match self.workbook.latest_file() {
            Ok(file) => file,
            Err(error) => {
                let message = describe_error(&error);
                return self.outbox.send(Update::Failed(message));
            }
        };
        let (launch, outbox) = (self.launch, self.outbox.clone());
        let with_notes = move |first: String| [vec![first], notes].concat().join("\n");
        // A launcher takes seconds to answer, and no save should queue behind it.
        thread::spawn(move || {
            outbox.send(match launch(&file) {
                Ok(message) => Update::Done(with_notes(message)),
                Err(message) => Update::Failed(with_notes(message)),
            });
        });
    }

    /// Moves in whatever waits, and returns the notes on that.
    fn catch_up(&mut self) -> Vec<String> {
        let Some(saved) = self.workbook.catch_up().transpose() else {
            return Vec::new();
        };
        let notes: Vec<String> = match &saved {
            Ok(saved) => saved.notices.iter().map(Notice::to_string).collect(),
            Err(error) => vec![describe_error(error)],
        };
        self.receipts.push(Receipt::CatchUp(saved));
        notes
    }
}

fn describe(deed: Deed, saved: &Saved) -> String {
    let (lines, notes) = messages::describe(deed, saved, Afterwards::Watches);
    [lines, notes].concat().join("\n")
}

fn describe_error(error: &Error) -> String {
    match error.kind() {
        // The usual advice would send the player to the terminal.
        ErrorKind::Missing => format!("{error} Play a game first."),
        _ => messages::with_advice(error),
    }
}

fn failure(what: &str, error: &Error) -> Update {
    Update::Failed(format!("{what} {}", describe_error(error)))
}
