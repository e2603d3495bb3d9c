//! A person at a keyboard: the input box, the menus, a text to read, and a wait that Esc ends.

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
    /// `None` unless a person can both type and see a redrawn line. Git Bash passes for a terminal
    /// with the standard library, but sends no keys, so the test is crossterm's.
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

    /// Lets another thread say a line. It appears above the input box, or after a menu.
    pub fn message_sender(&self) -> Sender<String> {
        self.message_sender.clone()
    }

    /// What was typed, or `None` for Esc. The terminal stays captured until [`Self::end_game`].
    pub(super) fn ask(
        &mut self,
        question: &str,
        prompt: &str,
    ) -> Result<Option<String>, StopReason> {
        input_box::ask(&mut self.events, Some(question), prompt)
    }

    /// Guesses that were typed ahead must not reach the next game.
    pub(super) fn end_game(&mut self) {
        self.events.release();
        self.events.discard_pending();
    }

    /// The index of the item chosen with the arrow keys and Enter, or `None` for Esc or `q`.
    pub fn menu(
        &mut self,
        prompt: &'static str,
        items: &[String],
    ) -> Result<Option<usize>, StopReason> {
        self.print_messages();
        let chosen = menu::choose(prompt, items);
        self.print_messages();
        chosen
    }

    /// Prints a text, and waits if a menu of so many `items` would push it off the screen.
    pub fn show_before_menu(&mut self, text: &str, items: usize) -> Result<(), StopReason> {
        // A menu has a prompt above its items, and the cursor under them.
        let shown = pager::show(&mut self.events, text, items + 2);
        self.events.release();
        self.events.discard_pending();
        shown
    }

    fn print_messages(&self) {
        for line in self.events.unread_messages() {
            eprint_line(&line);
        }
    }

    /// Anything but `y` or `yes` declines, Esc and Ctrl-D too.
    pub fn confirm(&mut self, question: &str) -> Result<bool, StopReason> {
        let answer = input_box::ask(&mut self.events, None, &format!("{question} (yes/no)"));
        self.events.release();
        match answer {
            Ok(Some(word)) => Ok(["y", "yes"].contains(&word.trim().to_lowercase().as_str())),
            Ok(None) | Err(StopReason::CtrlD) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    /// Returns `true` once `is_done` does, or `false` if Esc comes first.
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
