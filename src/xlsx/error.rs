//! The errors that can stop a file from being edited.

use std::{error, io};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("it is damaged")]
    Damaged(#[source] Box<dyn error::Error + Send + Sync>),
    #[error("it is past the limit of {0}")]
    TooLarge(&'static str),
    /// The file has a feature that this layer cannot edit safely. The file itself may be valid.
    #[error("it has {0}")]
    Unsupported(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub fn damaged(cause: impl Into<Box<dyn error::Error + Send + Sync>>) -> Self {
        Self::Damaged(cause.into())
    }
}

pub(super) fn unsupported(what: &str) -> Error {
    Error::Unsupported(what.to_owned())
}
