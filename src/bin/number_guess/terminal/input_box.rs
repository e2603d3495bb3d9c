//! The box in which a guess or an answer is typed. It is ours because dialoguer's `Input` cannot
//! report Esc, but it is drawn by dialoguer's theme, and edited by tui-input.

use dialoguer::console::{Term, measure_text_width, style};
use dialoguer::theme::Theme;
use tui_input::{Input, InputRequest};

use super::keys::{Key, Keys};
use super::output::wrapped;
use super::theme::themed;
use super::{Stop, tell, tell_line};

/// An entry gets a line of its own when the prompt leaves it fewer columns than this.
const MIN_ENTRY_COLUMNS: usize = 12;

/// What was typed, or `None` for Esc. The `question` stands above the entry until it is answered.
pub(super) fn ask(
    keys: &mut Keys,
    question: Option<&str>,
    prompt: &str,
) -> Result<Option<String>, Stop> {
    keys.capture()?;
    let mut input_box = InputBox {
        question,
        lead: themed(|theme, text| theme.format_input_prompt(text, prompt, None)),
        entry: Input::default(),
        lines_above: 0,
    };
    input_box.draw();
    let answer = loop {
        let entry = &mut input_box.entry;
        match keys.next() {
            Ok(None) => continue,
            Ok(Some(Key::Edit(request))) => drop(entry.handle(request)),
            Ok(Some(Key::DeleteOrEnd)) if entry.value().is_empty() => break Err(Stop::CtrlD),
            Ok(Some(Key::DeleteOrEnd)) => drop(entry.handle(InputRequest::DeleteNextChar)),
            Ok(Some(Key::Resized)) => {}
            Ok(Some(Key::Resumed)) => input_box.lines_above = 0,
            Ok(Some(Key::News(line))) => {
                input_box.erase();
                tell_line(&line);
            }
            Ok(Some(Key::Enter)) => break Ok(Some(entry.value().to_owned())),
            Ok(Some(Key::Escape)) => break Ok(None),
            Err(stop) => break Err(stop),
        }
        if !keys.has_pending() {
            input_box.draw();
        }
    };
    input_box.question = None;
    input_box.draw();
    tell("\n");
    answer
}

struct InputBox<'a> {
    question: Option<&'a str>,
    /// The prompt, as it stands before the entry.
    lead: String,
    entry: Input,
    /// How many lines of the box are on the screen above the entry's.
    lines_above: usize,
}

impl InputBox<'_> {
    /// The entry keeps to one line, since a wrapped one could not be redrawn.
    fn draw(&mut self) {
        let screen = Term::stderr();
        let columns = usize::from(screen.size().1);
        let mut above = String::new();
        if let Some(question) = self.question {
            above += &wrapped(&style(question).for_stderr().bold().to_string(), &screen);
        }
        let mut lead = self.lead.as_str();
        if measure_text_width(lead) + MIN_ENTRY_COLUMNS > columns {
            above += &wrapped(lead.trim_end(), &screen);
            lead = "";
        }

        let room = columns.saturating_sub(measure_text_width(lead) + 1);
        let characters: Vec<char> = self.entry.value().chars().collect();
        let (before, after) = characters.split_at(self.entry.cursor().min(characters.len()));
        let before: String = fitting(before.iter().rev(), room).chars().rev().collect();
        let after = fitting(after.iter(), room - measure_text_width(&before).min(room));
        let drawing = format!("{above}{lead}{before}{after}");

        self.erase();
        tell(&drawing);
        let _ = screen.move_cursor_left(measure_text_width(&after));
        self.lines_above = above.lines().count();
    }

    fn erase(&mut self) {
        let screen = Term::stderr();
        let _ = screen.clear_line();
        let _ = screen.clear_last_lines(self.lines_above);
        self.lines_above = 0;
    }
}

fn fitting<'a>(characters: impl Iterator<Item = &'a char>, mut room: usize) -> String {
    let fits = |c: &&char| {
        room.checked_sub(measure_text_width(&c.to_string()))
            .map(|left| room = left)
            .is_some()
    };
    characters.take_while(fits).collect()
}
