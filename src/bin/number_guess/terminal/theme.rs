//! The dialoguer theme that gives every prompt its colours and symbols.

use std::{env, fmt};

use dialoguer::console::style;
use dialoguer::theme::ColorfulTheme;

/// Returns whether this is the classic Windows console. Its fonts have few symbols, and it does not
/// fall back to other fonts.
pub(super) fn has_few_symbols() -> bool {
    cfg!(windows) && env::var_os("WT_SESSION").is_none()
}

/// Calls `write` with the theme, and returns the text that it wrote.
pub(super) fn format_with_theme(
    write: impl FnOnce(&ColorfulTheme, &mut String) -> fmt::Result,
) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = write(&theme(), &mut text);
    text
}

pub(super) fn theme() -> ColorfulTheme {
    let mut theme = ColorfulTheme::default();
    if has_few_symbols() {
        let symbol = |text: &str| style(text.to_owned()).for_stderr();
        theme.success_prefix = symbol("√").green();
        theme.error_prefix = symbol("×").red();
        theme.active_item_prefix = symbol(">").green();
    }
    theme
}
