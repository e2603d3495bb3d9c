//! Parses the command line and runs the chosen command.

mod arguments;
mod exports;
pub mod failure;
mod menu;
mod missing;
mod open;
mod play;
mod rank;
mod recover;
mod reports;
mod saving;
mod watcher;
mod window_command;

use std::io::{self, IsTerminal};

use arguments::{Command, PlayOptions};
use failure::Failure;
use missing::refuse_if_renamed;
use number_guess::Workbook;

use crate::messages::RunMode::SingleCommand;
use crate::terminal::{Keyboard, signals};

const NEEDS_YES: &str =
    "--all clears every saved game, and there is no terminal to ask on. Add --yes to go ahead.";

/// Runs the command that the process was started with.
pub fn run() -> Result<(), Failure> {
    signals::ignore_file_size_signal();
    let (command, path) = arguments::parse();
    let mut workbook = Workbook::at(&path);
    match command {
        Command::Play(options) => match Keyboard::attached() {
            Some(keyboard) => menu::run(options.session(workbook), keyboard),
            None => {
                // A script gets a new workbook, but a person at a plain terminal does not.
                if io::stdin().is_terminal() {
                    refuse_if_renamed(&workbook)?;
                }
                play::play(&mut options.session(workbook), None, SingleCommand).map(drop)
            }
        },
        Command::Window(options) => window_command::play(options.session(workbook)),
        Command::Reset { all, yes } => {
            let mut session = PlayOptions::default().session(workbook);
            let mut keyboard: Option<Keyboard> = Keyboard::attached().filter(|_| !yes);
            match &mut keyboard {
                Some(keyboard) => missing::ask(&mut session, keyboard)?,
                None => refuse_if_renamed(&session.workbook)?,
            }
            if !all {
                saving::reset(session.workbook.path(), SingleCommand).map(drop)
            } else if yes || keyboard.is_some() {
                saving::reset_all(&mut session.workbook, keyboard)
            } else {
                arguments::exit_with_usage_error(NEEDS_YES)
            }
        }
        Command::Open => {
            refuse_if_renamed(&workbook)?;
            open::open(&mut workbook, Keyboard::attached().as_mut(), SingleCommand)
        }
        Command::Recover(options) => recover::run(&mut workbook, &options),
        Command::Show(output) => reports::show(&mut workbook, &output),
        Command::Stats(output) => reports::stats(&mut workbook, &output),
        Command::Review { number, output } => reports::review(&mut workbook, number, &output),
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
