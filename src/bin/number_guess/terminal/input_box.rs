//! The box in which a guess or an answer is typed. It is ours because dialoguer's `Input` cannot
//! report Esc, but it is drawn by dialoguer's theme, and edited by tui-input.

use dialoguer::console::{Term, measure_text_width};
use dialoguer::theme::Theme;
use tui_input::{Input, InputRequest};

use super::keys::{Key, Keys};
use super::theme::themed;
use super::{Stop, tell, tell_line};

/// An entry gets a line of its own when the prompt leaves it fewer columns than this.
const MIN_ENTRY_COLUMNS: usize = 12;

/// What was typed, or `None` for Esc.
pub(super) fn ask(keys: &mut Keys, prompt: &str) -> Result<Option<String>, Stop> {
    keys.capture()?;
    let whole_lead = themed(|theme, text| theme.format_input_prompt(text, prompt, None));
    let mut lead = whole_lead.clone();
    let mut entry = Input::default();
    draw(&mut lead, &entry);
    let answer = loop {
        match keys.next() {
            Ok(None) => continue,
            Ok(Some(Key::Edit(request))) => drop(entry.handle(request)),
            Ok(Some(Key::DeleteOrEnd)) if entry.value().is_empty() => break Err(Stop::CtrlD),
            Ok(Some(Key::DeleteOrEnd)) => drop(entry.handle(InputRequest::DeleteNextChar)),
            Ok(Some(Key::Up | Key::Down | Key::Resized | Key::Resumed)) => {}
            Ok(Some(Key::News(line))) => {
                let _ = Term::stderr().clear_line();
                tell_line(&line);
                lead = whole_lead.clone();
            }
            Ok(Some(Key::Enter)) => break Ok(Some(entry.value().to_owned())),
            Ok(Some(Key::Escape)) => break Ok(None),
            Err(stop) => break Err(stop),
        }
        if !keys.has_pending() {
            draw(&mut lead, &entry);
        }
    };
    draw(&mut lead, &entry);
    tell("\n");
    answer
}

/// Keeps to one line, since a wrapped one could not be redrawn. A `lead` that leaves too little of
/// it is printed above, once.
fn draw(lead: &mut String, entry: &Input) {
    let screen = Term::stderr();
    let columns = usize::from(screen.size().1);
    let _ = screen.clear_line();
    if !lead.is_empty() && measure_text_width(lead) + MIN_ENTRY_COLUMNS > columns {
        tell_line(std::mem::take(lead).trim_end());
    }
    let room = columns.saturating_sub(measure_text_width(lead) + 1);
    let characters: Vec<char> = entry.value().chars().collect();
    let (before, after) = characters.split_at(entry.cursor().min(characters.len()));
    let before: String = fitting(before.iter().rev(), room).chars().rev().collect();
    let after = fitting(after.iter(), room - measure_text_width(&before).min(room));
    tell(&format!("{lead}{before}{after}"));
    let _ = screen.move_cursor_left(measure_text_width(&after));
}

fn fitting<'a>(characters: impl Iterator<Item = &'a char>, mut room: usize) -> String {
    let fits = |c: &&char| {
        room.checked_sub(measure_text_width(&c.to_string()))
            .map(|left| room = left)
            .is_some()
    };
    characters.take_while(fits).collect()
}
