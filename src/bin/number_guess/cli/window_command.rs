//! The `window` command. It runs the window and then reports its saves in the terminal. In a build
//! without the window, it says how to get one.

use super::failure::Failure;
use crate::session::Session;

#[cfg(not(feature = "window"))]
pub(super) fn play(_: Session) -> Result<(), Failure> {
    let message = "this build has no window. In the project's folder, run \
                   `cargo run --release --features window -- window`, or install it with \
                   `cargo install --locked --path . --features window`.";
    Err(message.to_owned().into())
}

#[cfg(feature = "window")]
pub(super) fn play(mut session: Session) -> Result<(), Failure> {
    use crate::messages::error_with_remedy;
    use crate::terminal::{READING, Spinner, print_line, signals};

    Spinner::during(READING, || session.workbook.check())?;
    signals::install_handlers();
    let summary = crate::window::run(session).map_err(|cause| {
        format!("cannot open a window: {cause}. Play in the terminal with `number_guess play`.")
    })?;
    for notice in &summary.notices {
        super::saving::warn(notice);
    }
    let mut lines = summary.last_save.iter().chain(&summary.share_lines);
    let printed = lines.try_for_each(|line| print_line(line));
    if !summary.errors.is_empty() {
        let errors: Vec<String> = summary.errors.iter().map(error_with_remedy).collect();
        return Err(errors.join(" ").into());
    }
    printed?;
    Ok(signals::check()?)
}
