//! The input box, in which a guess or an answer is typed. dialoguer's `Input` cannot report Esc, so
//! this module has its own box. It uses dialoguer's theme for drawing, and tui-input for editing.

use dialoguer::console::{Term, measure_text_width, style};
use dialoguer::theme::Theme;
use tui_input::{Input, InputRequest};

use super::events::{EventReader, InputEvent};
use super::output::wrap_words;
use super::theme::format_with_theme;
use super::{StopReason, eprint, eprint_line};

/// The typed text gets its own line if the prompt leaves it fewer columns than this.
const MIN_INPUT_COLUMNS: usize = 12;

/// Shows the input box and returns what was typed, or `None` for Esc. The `question` is shown above
/// the box until it is answered. If `offers_menu` is true, pressing Tab in the empty box makes this
/// fail with [`StopReason::Menu`].
pub(super) fn ask(
    events: &mut EventReader,
    question: Option<&str>,
    prompt: &str,
    offers_menu: bool,
) -> Result<Option<String>, StopReason> {
    events.capture()?;
    let mut input_box = InputBox {
        question,
        styled_prompt: format_with_theme(|theme, text| {
            theme.format_input_prompt(text, prompt, None)
        }),
        input: Input::default(),
        lines_above: 0,
    };
    input_box.draw();
    let answer = loop {
        let input = &mut input_box.input;
        match events.next() {
            Ok(None) => continue,
            Ok(Some(InputEvent::Edit(request))) => {
                input.handle(request);
            }
            Ok(Some(InputEvent::CtrlD)) if input.value().is_empty() => {
                break Err(StopReason::CtrlD);
            }
            Ok(Some(InputEvent::CtrlD)) => {
                input.handle(InputRequest::DeleteNextChar);
            }
            Ok(Some(InputEvent::Tab)) if offers_menu && input.value().is_empty() => {
                input_box.erase();
                return Err(StopReason::Menu);
            }
            Ok(Some(InputEvent::Tab | InputEvent::Resized)) => {}
            Ok(Some(InputEvent::Resumed)) => input_box.lines_above = 0,
            Ok(Some(InputEvent::Message(line))) => {
                input_box.erase();
                eprint_line(&line);
            }
            Ok(Some(InputEvent::Enter)) => break Ok(Some(input.value().to_owned())),
            Ok(Some(InputEvent::Escape)) => break Ok(None),
            Err(stop) => break Err(stop),
        }
        if !events.has_pending() {
            input_box.draw();
        }
    };
    input_box.question = None;
    input_box.draw();
    eprint("\n");
    answer
}

struct InputBox<'a> {
    question: Option<&'a str>,
    /// The prompt with the theme's styling, which is drawn before the typed text.
    styled_prompt: String,
    input: Input,
    /// The number of lines of the box that are on the screen above the line being typed.
    lines_above: usize,
}

impl InputBox<'_> {
    /// Redraws the box. Long text scrolls sideways within one line, because text that wrapped could
    /// not be redrawn.
    fn draw(&mut self) {
        let screen = Term::stderr();
        let columns = usize::from(screen.size().1);
        let mut above = String::new();
        if let Some(question) = self.question {
            above += &wrap_words(&style(question).for_stderr().bold().to_string(), &screen);
        }
        let mut styled_prompt = self.styled_prompt.as_str();
        if measure_text_width(styled_prompt) + MIN_INPUT_COLUMNS > columns {
            above += &wrap_words(styled_prompt.trim_end(), &screen);
            styled_prompt = "";
        }

        let room = columns.saturating_sub(measure_text_width(styled_prompt) + 1);
        let characters: Vec<char> = self.input.value().chars().collect();
        let (before, after) = characters.split_at(self.input.cursor().min(characters.len()));
        let before: String = take_fitting(before.iter().rev(), room)
            .chars()
            .rev()
            .collect();
        let after = take_fitting(after.iter(), room - measure_text_width(&before).min(room));
        let drawing = format!("{above}{styled_prompt}{before}{after}");

        self.erase();
        eprint(&drawing);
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

/// Returns as many of the first `characters` as fit in `room` columns.
fn take_fitting<'a>(characters: impl Iterator<Item = &'a char>, mut room: usize) -> String {
    let mut text = String::new();
    for &character in characters {
        let width = measure_text_width(&character.to_string());
        if width > room {
            break;
        }
        room -= width;
        text.push(character);
    }
    text
}
