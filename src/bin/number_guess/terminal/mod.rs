//! The terminal front end, which reads guesses from a keyboard or a pipe, and prints the results.

mod events;
mod input_box;
mod keyboard;
mod lines;
mod menu;
mod output;
mod pager;
mod player;
mod raw_mode;
pub mod signals;
mod spinner;
pub mod tables;
mod theme;

use std::io;

pub use keyboard::Keyboard;
pub use output::{eprint, eprint_line, print, print_line};
pub use player::{TerminalPlayer, print_closing_lines};
pub use spinner::{READING, SAVING, Spinner};

/// The reason why no more input will come.
#[derive(Debug, thiserror::Error)]
pub enum StopReason {
    #[error("interrupted")]
    Signal(i32),
    #[error("the player left")]
    Quit,
    #[error("the player asked for the menu")]
    Menu,
    #[error("the input ended before the game did. Give one guess a line, until the game is over.")]
    EndOfInput,
    #[error("Ctrl-D ended the input early.")]
    CtrlD,
    #[error("an input line is longer than the limit of 4 KiB. Give one guess a line.")]
    LongLine,
    #[error("1,000 input lines in a row were not guesses. Give one guess a line.")]
    TooManyInvalid,
    #[error("cannot read the input: {0}")]
    Input(#[from] io::Error),
}
