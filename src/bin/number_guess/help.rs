//! The kinds of help that a player can ask for, in both the terminal and the window.

#[derive(Clone, Copy, Default)]
pub struct HelpOptions {
    /// Whether to show the best guess before each guess. The option `--hints` sets this.
    pub advice: bool,
    /// Whether to say which numbers are left, and why, after each guess.
    pub explain: bool,
}
