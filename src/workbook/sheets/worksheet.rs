//! The names and labels on a worksheet, which is the file that is played by typing into cells.
//! `exports/worksheet/` writes them, and `read/worksheet.rs` looks for them.

pub(crate) const MAX_BOARDS: u32 = 100;
pub(crate) const PLAY_TAB: &str = "Play";
pub(crate) const SECRETS_TAB: &str = "Secrets";
/// The text in the first cell of the `Secrets` sheet that marks a file as a worksheet, followed by
/// the format version. It is in a cell because some programs drop document properties.
pub(crate) const MARKER: &str = "Number Guess worksheet, format ";
pub(crate) const NAME_LABEL: &str = "Name";
/// The start of each game's title on the worksheet. The game's number follows, as in `Game 3`.
pub(crate) const BOARD_TITLE: &str = "Game ";
