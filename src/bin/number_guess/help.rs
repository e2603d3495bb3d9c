//! The help that a player can ask for, in the terminal and the window alike.

#[derive(Clone, Copy, Default)]
pub struct Help {
    /// The best guess, before each guess.
    pub hints: bool,
    /// What is left and why, after each guess.
    pub explain: bool,
}
