//! A person at a keyboard: the input box, the menus, a text to read, and a wait that Esc ends.

use std::sync::mpsc::{self, Sender};
use std::{env, io};

use crossterm::tty::IsTty;
use dialoguer::theme::Theme;

use super::keys::{Key, Keys};
use super::theme::themed;
use super::{Stop, input_box, menu, pager, tell_line};

pub struct Keyboard {
    keys: Keys,
    messenger: Sender<String>,
}

impl Keyboard {
    /// `None` unless a person can both type and see a redrawn line. Git Bash passes for a terminal
    /// with the standard library, but sends no keys, so the test is crossterm's.
    pub fn attached() -> Option<Self> {
        let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        (io::stdin().is_tty() && io::stderr().is_tty() && !is_dumb).then(|| {
            let (messenger, news) = mpsc::channel();
            let keys = Keys::new(news);
            Self { keys, messenger }
        })
    }

    pub fn complain(message: &str) {
        tell_line(&themed(|theme, text| theme.format_error(text, message)));
    }

    /// Lets another thread say a line. It appears above the input box, or after a menu.
    pub fn messenger(&self) -> Sender<String> {
        self.messenger.clone()
    }

    /// What was typed, or `None` for Esc. The terminal stays captured until [`Self::end_game`].
    pub(super) fn ask(&mut self, question: &str, prompt: &str) -> Result<Option<String>, Stop> {
        input_box::ask(&mut self.keys, Some(question), prompt)
    }

    /// Guesses that were typed ahead must not reach the next game.
    pub(super) fn end_game(&mut self) {
        self.keys.release();
        self.keys.forget();
    }

    /// The index of the item chosen with the arrow keys and Enter, or `None` for Esc or `q`.
    pub fn menu(&mut self, prompt: &'static str, items: &[String]) -> Result<Option<usize>, Stop> {
        self.tell_news();
        let chosen = menu::choose(prompt, items);
        self.tell_news();
        chosen
    }

    /// Prints a text, and waits if a menu of so many `items` would push it off the screen.
    pub fn show_before_menu(&mut self, text: &str, items: usize) -> Result<(), Stop> {
        // A menu has a prompt above its items, and the cursor under them.
        let shown = pager::show(&mut self.keys, text, items + 2);
        self.keys.release();
        self.keys.forget();
        shown
    }

    fn tell_news(&self) {
        self.keys.unread_news().for_each(|line| tell_line(&line));
    }

    /// Anything but `y` or `yes` declines, Esc and Ctrl-D too.
    pub fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        let answer = input_box::ask(&mut self.keys, None, &format!("{question} (yes/no)"));
        self.keys.release();
        match answer {
            Ok(Some(word)) => Ok(["y", "yes"].contains(&word.trim().to_lowercase().as_str())),
            Ok(None) | Err(Stop::CtrlD) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    /// Returns `true` once `is_done` does, or `false` if Esc comes first.
    pub fn wait_until(&mut self, mut is_done: impl FnMut() -> bool) -> Result<bool, Stop> {
        self.keys.capture()?;
        let result = loop {
            match self.keys.next() {
                Ok(Some(Key::Escape | Key::DeleteOrEnd)) => break Ok(false),
                Ok(Some(Key::News(line))) => tell_line(&line),
                Ok(_) if is_done() => break Ok(true),
                Ok(_) => {}
                Err(stop) => break Err(stop),
            }
        };
        self.keys.release();
        result
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.tell_news();
    }
}
