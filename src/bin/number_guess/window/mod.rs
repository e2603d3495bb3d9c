//! The desktop front end. It contains no rules: it draws a [`Session`] and passes it the player's
//! choices.
//!
//! The main part of the window is the *form*, which is different for each of the three games.

mod app;
mod bars;
mod coaching;
mod controls;
mod dialogs;
mod forms;
mod guess_table;
mod report_view;
mod state;
mod style;
#[cfg(all(test, feature = "window-tests"))]
mod tests;
mod worker;

use std::thread::{self, JoinHandle};
use std::time::Duration;

use eframe::egui::{Context, ViewportBuilder, ViewportCommand};

use crate::launcher;
use crate::session::Session;
use crate::terminal::signals;
use app::App;
use worker::{Summary, Worker};

const SIZE: [f32; 2] = [560.0, 680.0];
const MIN_SIZE: [f32; 2] = [480.0, 480.0];

/// Runs the window, and returns a summary of its saves once it has closed and they have finished.
/// An error says why the window could not open.
pub fn run(session: Session) -> Result<Summary, String> {
    let viewport = ViewportBuilder::default()
        .with_inner_size(SIZE)
        .with_min_inner_size(MIN_SIZE);
    let mut worker_thread: Option<JoinHandle<Summary>> = None;
    let shown = eframe::run_native(
        forms::of(session.game().rules()).title,
        eframe::NativeOptions {
            viewport,
            ..Default::default()
        },
        Box::new(|creation| {
            let context = creation.egui_ctx.clone();
            let (worker, thread) =
                Worker::start(session.workbook.path(), launcher::launch, &context);
            worker_thread = Some(thread);
            let app = App::new(session, worker, &context);
            thread::spawn(move || close_on_signal(&context));
            Ok(Box::new(app))
        }),
    );
    if let Some(thread) = worker_thread
        && let Ok(summary) = thread.join()
    {
        return Ok(summary);
    }
    Err(match shown {
        Err(eframe::Error::WinitEventLoop(_)) => "there is no display".to_owned(),
        Err(error) => error.to_string(),
        Ok(()) => "it ended unexpectedly".to_owned(),
    })
}

/// Closes the window normally when a signal arrives, such as Ctrl-C in the terminal that started
/// it. Closing the window saves the game.
fn close_on_signal(context: &Context) {
    while signals::check().is_ok() {
        thread::sleep(Duration::from_millis(100));
    }
    context.send_viewport_cmd(ViewportCommand::Close);
}
