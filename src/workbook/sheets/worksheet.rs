//! The words by which a filled worksheet is read. `exports/worksheet/` draws it.

pub(crate) const MAX_BOARDS: u32 = 100;
pub(crate) const PLAY_TAB: &str = "Play";
pub(crate) const SECRETS_TAB: &str = "Secrets";
/// Starts the first cell of the secrets, because some programs drop document properties.
pub(crate) const MARKER: &str = "Number Guess worksheet, format ";
pub(crate) const NAME_LABEL: &str = "Name";
/// With its number, the title of a board.
pub(crate) const BOARD_TITLE: &str = "Game ";
