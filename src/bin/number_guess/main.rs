//! The `number_guess` command. It uses only the library's public API.

mod cli;
mod close_detector;
mod command_text;
mod double_click;
mod launcher;
mod messages;
mod report;
mod session;
mod terminal;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use double_click::DoubleClick;

fn main() -> ExitCode {
    let double_click = DoubleClick::detect();
    let result = match double_click {
        Some(double_click) => double_click.play(),
        None => cli::run(),
    };
    let Err(failure) = result else {
        return ExitCode::SUCCESS;
    };
    if let Some(message) = failure.message {
        terminal::eprint_line(&format!("error: {message}"));
        if let Some(double_click) = double_click {
            double_click.keep_on_screen(&message);
        }
    }
    ExitCode::from(failure.status)
}
