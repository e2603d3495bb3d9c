//! The errors from reading or writing a workbook. A message gives only the cause, and each front
//! end adds its own remedy.

use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::text::{excerpt, shown};
use crate::xlsx;

/// An error from reading or writing a workbook. The file is left unchanged.
///
/// # Examples
///
/// ```
/// use number_guess::{ErrorKind, Workbook};
///
/// let error = Workbook::at("no such file.xlsx").read().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Missing);
/// ```
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    pub(crate) problem: Problem,
    pub(crate) rescued_to: Option<PathBuf>,
}

/// The kinds of [`Error`] that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no workbook at the path.
    Missing,
    /// The workbook was moved or deleted, and [`Workbook::recover`](crate::Workbook::recover) can
    /// restore it.
    Deleted,
    /// The workbook is damaged. [`Workbook::recover`](crate::Workbook::recover) rebuilds it.
    Damaged,
    /// The file is not a Number Guess workbook that can be used here, or its name has the wrong
    /// extension.
    Foreign,
    /// The workbook is encrypted with a password.
    Encrypted,
    /// A later release wrote the workbook, in a format that this release cannot read.
    Newer,
    /// The workbook has reached or passed a limit, such as its size or its number of games.
    TooLarge,
    /// The contents of a cell cannot be understood. The message names the cell.
    Unclear,
    /// The file is a macro workbook or a worksheet. Those are played inside a spreadsheet program,
    /// and no game can be saved in them.
    Playable,
    /// A file already exists at the path of the file to be created.
    Exists,
    /// A spreadsheet program has the workbook open.
    Open,
    /// Another game or program is saving the workbook.
    Busy,
    /// The operating system reported an error, which is this error's source.
    Io,
}

impl Error {
    /// Returns the path of the file that caused the error.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the kind of error.
    pub fn kind(&self) -> ErrorKind {
        match self.problem {
            Problem::Missing | Problem::NoSpare => ErrorKind::Missing,
            Problem::Deleted => ErrorKind::Deleted,
            Problem::Damaged(_) | Problem::MissingHeadings(_) => ErrorKind::Damaged,
            Problem::Foreign(_)
            | Problem::ReadOnlyFormat(_)
            | Problem::Unreadable(_)
            | Problem::Ranking
            | Problem::Misnamed(_)
            | Problem::BeingRanked => ErrorKind::Foreign,
            Problem::Encrypted => ErrorKind::Encrypted,
            Problem::Newer(_) => ErrorKind::Newer,
            Problem::TooLarge(_) | Problem::Full(_) => ErrorKind::TooLarge,
            Problem::Unclear(_) | Problem::AlreadyTried => ErrorKind::Unclear,
            Problem::Macros | Problem::Worksheet => ErrorKind::Playable,
            Problem::Submission(kind, _) => kind,
            Problem::Exists => ErrorKind::Exists,
            Problem::Open => ErrorKind::Open,
            Problem::Busy => ErrorKind::Busy,
            Problem::Read(_) | Problem::Write(_) | Problem::Replace(_) | Problem::Lock(..) => {
                ErrorKind::Io
            }
        }
    }

    /// Returns the file that the game was written to as a last resort, if it could be saved neither
    /// in the workbook nor in a waiting file beside it.
    pub fn rescued_to(&self) -> Option<&Path> {
        self.rescued_to.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}.", shown(&self.path), self.problem)?;
        match &self.rescued_to {
            Some(path) => write!(formatter, " The game is kept in {}.", shown(path)),
            None => Ok(()),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.problem.source()
    }
}

/// The cause of an [`Error`], without the path of the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("there is no workbook here yet")]
    Missing,
    #[error("the workbook has been moved or deleted")]
    Deleted,
    #[error("there is no spare copy to rebuild the workbook from")]
    NoSpare,
    /// The file is not a Number Guess workbook. The text says what it is.
    #[error("this is {0}, not a Number Guess workbook")]
    Foreign(&'static str),
    /// The file is in a format that can be read but not saved, such as .ods. The text names the
    /// format.
    #[error("this is {0}, and games are saved only in an .xlsx")]
    ReadOnlyFormat(&'static str),
    /// The file looks like an .ods or an .xls, but cannot be parsed. The text names the format.
    #[error("this is {0} that is damaged or is no spreadsheet")]
    Unreadable(&'static str),
    /// A file that was handed in for a ranking cannot be read, for example because the zip that
    /// holds it is damaged. The text is the whole message.
    #[error("{1}")]
    Submission(ErrorKind, &'static str),
    #[error("this is a ranking of players, which holds no games")]
    Ranking,
    #[error("this is one of the workbooks being ranked")]
    BeingRanked,
    #[error("the name must end in .{0}")]
    Misnamed(&'static str),
    #[error("the workbook is encrypted with a password")]
    Encrypted,
    #[error("the workbook is damaged ({})", excerpt(&.0.to_string(), 120))]
    Damaged(#[source] Box<dyn error::Error + Send + Sync>),
    #[error("{0}")]
    MissingHeadings(String),
    #[error("the workbook has format version {0}, newer than this program reads")]
    Newer(String),
    #[error("the workbook is too large: the limit is {0}")]
    TooLarge(&'static str),
    #[error("the workbook is full: the limit is {0}")]
    Full(&'static str),
    /// Something in the workbook cannot be understood. The text is the whole message.
    #[error("{0}")]
    Unclear(String),
    #[error("saving would strip the macros from an .xlsm workbook")]
    Macros,
    #[error(
        "this is a worksheet that is played by typing into cells, so no game can be saved in it"
    )]
    Worksheet,
    #[error("this day's number has been played already")]
    AlreadyTried,
    #[error("the file exists already")]
    Exists,
    #[error("the workbook is open in a spreadsheet program")]
    Open,
    #[error("another program is busy with the workbook")]
    Busy,
    #[error("cannot read it: {0}")]
    Read(#[source] io::Error),
    #[error("cannot write it: {0}")]
    Write(#[from] io::Error),
    #[error("the workbook cannot be replaced: {0}")]
    Replace(#[source] io::Error),
    #[error("cannot use its lock file {}: {}", shown(.0), .1)]
    Lock(PathBuf, #[source] io::Error),
}

impl Problem {
    /// Turns this problem into an [`Error`] about the file at `path`.
    pub fn at(self, path: &Path) -> Error {
        Error {
            path: path.to_owned(),
            problem: self,
            rescued_to: None,
        }
    }

    pub fn damaged(cause: impl Into<Box<dyn error::Error + Send + Sync>>) -> Self {
        Self::Damaged(cause.into())
    }
}

impl From<xlsx::Error> for Problem {
    fn from(error: xlsx::Error) -> Self {
        match error {
            xlsx::Error::Damaged(cause) => Self::Damaged(cause),
            xlsx::Error::TooLarge(limit) => Self::TooLarge(limit),
            xlsx::Error::Unsupported(_) => Self::Unclear(error.to_string()),
            xlsx::Error::Io(error) => Self::Write(error),
        }
    }
}

impl From<rust_xlsxwriter::XlsxError> for Problem {
    fn from(error: rust_xlsxwriter::XlsxError) -> Self {
        Self::Write(io::Error::other(error))
    }
}
