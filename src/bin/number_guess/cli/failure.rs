//! [`Failure`], the error type of every command. The library gives the cause of a workbook error,
//! and the conversion here adds the remedy.

use std::io;

use number_guess::Error;

use crate::messages::error_with_remedy;
use crate::terminal::StopReason;

/// The message and the exit status of a command that did not finish normally.
#[derive(Debug)]
pub struct Failure {
    /// The message to print, or `None` if there is nothing more to say, as after Ctrl-C.
    pub message: Option<String>,
    pub status: u8,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self {
            message: Some(message),
            status: 1,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        error_with_remedy(&error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        format!("cannot write the output: {error}").into()
    }
}

impl From<StopReason> for Failure {
    fn from(stop: StopReason) -> Self {
        match stop {
            StopReason::Signal(signal) => Self {
                message: None,
                status: 128 + signal as u8,
            },
            StopReason::Quit => Self {
                message: None,
                status: 0,
            },
            _ => stop.to_string().into(),
        }
    }
}
