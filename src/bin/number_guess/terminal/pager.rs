//! Shows a text one screenful at a time, so that nothing scrolls away unread.

use dialoguer::console::{Term, style};
use tui_input::InputRequest::InsertChar;

use super::keys::{Key, Keys};
use super::{Stop, print, tell, tell_line};

/// Returns once all that is still unread fits on the screen with `rows_after` more rows, or the
/// reader has skipped it.
pub(super) fn show(keys: &mut Keys, text: &str, rows_after: usize) -> Result<(), Stop> {
    let rows = usize::from(Term::stderr().size().0);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // The last row asks for a key.
    let mut pages = lines.chunks(rows.saturating_sub(1).max(1)).peekable();
    while let Some(page) = pages.next() {
        let _ = print(&page.concat());
        let request = match pages.peek() {
            Some(_) => "Press Enter for more.",
            None if page.len() + rows_after > rows => "Press Enter for the menu.",
            None => break,
        };
        if !goes_on(keys, request)? {
            break;
        }
    }
    Ok(())
}

/// Enter and the space bar go on, and Esc and `q` do not.
fn goes_on(keys: &mut Keys, request: &str) -> Result<bool, Stop> {
    keys.capture()?;
    tell(&style(request).for_stderr().dim().to_string());
    let mut news: Vec<String> = Vec::new();
    let answer = loop {
        match keys.next() {
            Ok(Some(Key::Enter | Key::Edit(InsertChar(' ')))) => break Ok(true),
            Ok(Some(Key::Escape | Key::Edit(InsertChar('q')))) => break Ok(false),
            // It would push the top of the page away.
            Ok(Some(Key::News(line))) => news.push(line),
            Ok(_) => {}
            Err(stop) => break Err(stop),
        }
    };
    let _ = Term::stderr().clear_line();
    news.iter().for_each(|line| tell_line(line));
    answer
}
