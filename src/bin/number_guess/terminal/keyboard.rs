//! [`Keyboard`], which provides the interactive prompts: the input box, menus, paged text, and a
//! wait that Esc cancels.

use std::sync::mpsc::{self, Sender};
use std::{env, io};

use crossterm::tty::IsTty;
use dialoguer::theme::Theme;

use super::events::{EventReader, InputEvent};
use super::theme::format_with_theme;
use super::{StopReason, eprint_line, input_box, menu, pager};

pub struct Keyboard {
    events: EventReader,
    message_sender: Sender<String>,
}

impl Keyboard {
    /// Returns the keyboard, or `None` unless a person can both type and see a line being redrawn.
    ///
    /// This uses crossterm's test for a terminal. The standard library's test accepts Git Bash,
    /// which sends no key events.
    pub fn attached() -> Option<Self> {
        let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        if !io::stdin().is_tty() || !io::stderr().is_tty() || is_dumb {
            return None;
        }
        let (message_sender, messages) = mpsc::channel();
        Some(Self {
            events: EventReader::new(messages),
            message_sender,
        })
    }

    pub fn show_error(message: &str) {
        eprint_line(&format_with_theme(|theme, text| {
            theme.format_error(text, message)
        }));
    }

    /// Returns a sender with which another thread can print a line. The line appears above the
    /// input box, or after a menu has closed.
    pub fn message_sender(&self) -> Sender<String> {
        self.message_sender.clone()
    }

    /// Shows the input box and returns what was typed, or `None` for Esc. The terminal stays in raw
    /// mode until [`Self::end_game`].
    pub(super) fn ask(
        &mut self,
        question: &str,
        prompt: &str,
        offers_menu: bool,
    ) -> Result<Option<String>, StopReason> {
        input_box::ask(&mut self.events, Some(question), prompt, offers_menu)
    }

    /// Leaves raw mode, and discards guesses that were typed ahead so that they do not reach the
    /// next game.
    pub(super) fn end_game(&mut self) {
        self.events.release();
    }

    /// Shows a menu, and returns the index of the item chosen with the arrow keys and Enter.
    /// Returns `None` for Esc or `q`.
    pub fn menu(
        &mut self,
        prompt: &'static str,
        items: &[impl AsRef<str>],
    ) -> Result<Option<usize>, StopReason> {
        self.print_messages();
        let chosen = menu::choose(prompt, items);
        self.print_messages();
        chosen
    }

    /// Prints `text` a page at a time. `items` is the number of items in the menu that follows. If
    /// that menu would push the text off the screen, this waits for a key before it returns.
    pub fn show_before_menu(&mut self, text: &str, items: usize) -> Result<(), StopReason> {
        // A menu takes two extra rows: a prompt above its items, and the cursor under them.
        let shown = pager::show(&mut self.events, text, items + 2);
        self.events.release();
        shown
    }

    fn print_messages(&self) {
        for line in self.events.unread_messages() {
            eprint_line(&line);
        }
    }

    /// Asks a yes-or-no question until it is answered. An empty answer means `default`. Returns
    /// `None` for Esc, Ctrl-D or `q`.
    pub fn confirm(&mut self, question: &str, default: bool) -> Result<Option<bool>, StopReason> {
        let usual: &str = if default { "yes" } else { "no" };
        let prompt: String = format!("{question} (yes/no, Enter means {usual})");
        let answer = loop {
            match input_box::ask(&mut self.events, None, &prompt, false) {
                Ok(Some(word)) => match word.trim().to_lowercase().as_str() {
                    "" => break Ok(Some(default)),
                    "y" | "yes" => break Ok(Some(true)),
                    "n" | "no" => break Ok(Some(false)),
                    "q" => break Ok(None),
                    _ => Self::show_error("Type yes or no."),
                },
                Ok(None) | Err(StopReason::CtrlD) => break Ok(None),
                Err(stop) => break Err(stop),
            }
        };
        self.events.release();
        answer
    }

    /// Blocks until `is_done` returns `true`. Returns `false` if the player presses Esc or Ctrl-D
    /// first.
    pub fn wait_until(&mut self, mut is_done: impl FnMut() -> bool) -> Result<bool, StopReason> {
        self.events.capture()?;
        let result = loop {
            match self.events.next() {
                Ok(Some(InputEvent::Escape | InputEvent::CtrlD)) => break Ok(false),
                Ok(Some(InputEvent::Message(line))) => eprint_line(&line),
                Ok(_) if is_done() => break Ok(true),
                Ok(_) => {}
                Err(stop) => break Err(stop),
            }
        };
        self.events.release();
        result
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.print_messages();
    }
}
