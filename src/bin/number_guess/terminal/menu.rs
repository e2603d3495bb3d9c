//! A list to choose from with the arrow keys. It is ours because dialoguer's `Select` hears nothing
//! but keys, and not Ctrl-D, but it is drawn by dialoguer's theme.

use dialoguer::console::{Term, truncate_str};
use dialoguer::theme::Theme;
use tui_input::InputRequest::InsertChar;

use super::keys::{Key, Keys};
use super::theme::themed;
use super::{Stop, tell, tell_line};

/// The index of the chosen item, or `None` for Esc or `q`. Ctrl-D leaves the program.
pub(super) fn choose(
    keys: &mut Keys,
    prompt: &str,
    items: &[String],
) -> Result<Option<usize>, Stop> {
    keys.capture()?;
    let mut menu = Menu {
        prompt,
        items,
        active: 0,
        lines_on_screen: 0,
    };
    menu.draw();
    let answer = loop {
        let Some(key) = keys.next()? else { continue };
        match key {
            Key::Down | Key::Edit(InsertChar('j')) => menu.step(1),
            Key::Up | Key::Edit(InsertChar('k')) => menu.step(items.len() - 1),
            Key::Enter | Key::Edit(InsertChar(' ')) => break Ok(Some(menu.active)),
            Key::Escape | Key::Edit(InsertChar('q')) => break Ok(None),
            Key::DeleteOrEnd => break Err(Stop::Quit),
            Key::Edit(_) => continue,
            Key::Resized => {}
            Key::Resumed => menu.lines_on_screen = 0,
            Key::News(line) => {
                menu.erase();
                tell_line(&line);
            }
        }
        menu.draw();
    };
    menu.erase();
    if let Ok(Some(chosen)) = answer {
        tell_line(&themed(|theme, text| {
            theme.format_select_prompt_selection(text, prompt, &items[chosen])
        }));
    }
    answer
}

struct Menu<'a> {
    prompt: &'a str,
    items: &'a [String],
    active: usize,
    lines_on_screen: usize,
}

impl Menu<'_> {
    /// Past the last item comes the first.
    fn step(&mut self, down: usize) {
        self.active = (self.active + down) % self.items.len();
    }

    /// Keeps within the screen, since a line that wrapped or scrolled away could not be erased.
    fn draw(&mut self) {
        let screen = Term::stderr();
        let (rows, columns) = screen.size();
        let room = usize::from(rows).saturating_sub(2).max(1);
        let first = (self.active + 1).saturating_sub(room);

        let mut lines = vec![themed(|theme, text| {
            theme.format_select_prompt(text, self.prompt)
        })];
        for (index, item) in self.items.iter().enumerate().skip(first).take(room) {
            lines.push(themed(|theme, text| {
                theme.format_select_prompt_item(text, item, index == self.active)
            }));
        }
        let width = usize::from(columns).saturating_sub(1);
        let fitted = |line: &String| format!("{}\n", truncate_str(line, width, ""));
        self.erase();
        let _ = screen.hide_cursor();
        tell(&String::from_iter(lines.iter().map(fitted)));
        self.lines_on_screen = lines.len();
    }

    fn erase(&mut self) {
        let _ = Term::stderr().clear_last_lines(self.lines_on_screen);
        self.lines_on_screen = 0;
    }
}
