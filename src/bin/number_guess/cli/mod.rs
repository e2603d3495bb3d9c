//! Parses the command line and runs the chosen command.

mod arguments;
mod exports;
pub mod failure;
mod open;
mod play;
mod rank;
mod recover;
mod recovery;
mod reports;
mod saving;
mod session;
mod watcher;
mod window_command;

use arguments::Command;
use failure::Failure;
use number_guess::Workbook;
use reports::Format;

use crate::messages::RunMode::SingleCommand;
use crate::terminal::{Keyboard, print, signals};

/// Runs the command that the process was started with.
pub fn run() -> Result<(), Failure> {
    signals::ignore_file_size_signal();
    let (command, path) = arguments::parse();
    let workbook = &mut Workbook::at(&path);
    match command {
        Command::Play(options) => match Keyboard::attached() {
            Some(keyboard) => session::run(&options, keyboard, workbook),
            None => play::piped(&options, workbook),
        },
        Command::Window(options) => {
            let (game, daily) = options.first_game(workbook);
            window_command::play(game, daily, options.help(), &path)
        }
        Command::Reset { all, yes } => {
            if !yes && let Some(mut keyboard) = Keyboard::attached() {
                recovery::offer_to_restore(workbook, &mut keyboard)?;
            }
            match (all, yes) {
                (false, _) => saving::reset(&path, SingleCommand).map(drop),
                (true, true) => saving::reset_all(workbook),
                (true, false) => saving::reset_all_if_confirmed(workbook),
            }
        }
        Command::Open => open::open(workbook, Keyboard::attached().as_mut(), SingleCommand),
        Command::Recover(options) => recover::run(workbook, &options),
        Command::Show(output) => Ok(print(&reports::show(workbook, Format::of(&output))?)?),
        Command::Stats(output) => Ok(print(&reports::stats(workbook, Format::of(&output))?)?),
        Command::Review { number, output } => {
            let review = reports::review(workbook, number, Format::of(&output))?;
            Ok(print(&review)?)
        }
        Command::Rank(options) => rank::rank(&options),
        Command::Worksheet(options) => exports::worksheet(&options),
        Command::Xlsm(options) => exports::xlsm(&options, &path),
        Command::Completions { shell } => exports::completions(shell),
    }
}

/// Returns the path of the workbook that [`run`] would use.
pub fn workbook_path() -> std::path::PathBuf {
    arguments::parse().1
}
