//! The `number_guess` command. It is built on the public library alone.

mod cli;
mod closing;
mod daily;
mod help;
mod launcher;
mod messages;
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(failure) = cli::run() else {
        return ExitCode::SUCCESS;
    };
    if let Some(message) = failure.message {
        terminal::tell_line(&format!("error: {message}"));
    }
    ExitCode::from(failure.status)
}
