//! The help that a player can ask for, in the terminal and the window alike.

#[derive(Clone, Copy, Default)]
pub struct HelpOptions {
    /// The best guess, before each guess.
    pub advice: bool,
    /// What is left and why, after each guess.
    pub explain: bool,
}
