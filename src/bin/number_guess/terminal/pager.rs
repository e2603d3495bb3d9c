//! Shows text one screenful at a time, so that nothing scrolls away unread.

use dialoguer::console::{Term, style};
use tui_input::InputRequest::InsertChar;

use super::events::{EventReader, InputEvent};
use super::{StopReason, eprint, eprint_line, print};

/// Prints `text` a page at a time, and waits for a key after each page. Esc or `q` skips the rest.
/// There is no wait after the last page if it leaves `rows_after` rows of the screen free.
pub(super) fn show(
    events: &mut EventReader,
    text: &str,
    rows_after: usize,
) -> Result<(), StopReason> {
    let rows = usize::from(Term::stderr().size().0);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // The last row of the screen is kept for the prompt.
    let mut pages = lines.chunks(rows.saturating_sub(1).max(1)).peekable();
    while let Some(page) = pages.next() {
        let _ = print(&page.concat());
        let prompt = match pages.peek() {
            Some(_) => "Press Enter for more.",
            None if page.len() + rows_after > rows => "Press Enter for the menu.",
            None => break,
        };
        if !ask_to_continue(events, prompt)? {
            break;
        }
    }
    Ok(())
}

/// Shows `prompt` and waits for a key. Returns `true` for Enter or the space bar, and `false` for
/// Esc or `q`.
fn ask_to_continue(events: &mut EventReader, prompt: &str) -> Result<bool, StopReason> {
    events.capture()?;
    eprint(&style(prompt).for_stderr().dim().to_string());
    let mut messages: Vec<String> = Vec::new();
    let answer = loop {
        match events.next() {
            Ok(Some(InputEvent::Enter | InputEvent::Edit(InsertChar(' ')))) => break Ok(true),
            Ok(Some(InputEvent::Escape | InputEvent::Edit(InsertChar('q')))) => break Ok(false),
            // A message is held back, because printing it now would push the top of the page off
            // the screen.
            Ok(Some(InputEvent::Message(line))) => messages.push(line),
            Ok(_) => {}
            Err(stop) => break Err(stop),
        }
    };
    let _ = Term::stderr().clear_line();
    for line in &messages {
        eprint_line(line);
    }
    answer
}
