//! A person at a keyboard: the guess box, the menus, and a wait that Esc ends.

use std::io::{self, ErrorKind};
use std::sync::mpsc;
use std::{env, thread};

use crossterm::tty::IsTty;
use dialoguer::theme::{ColorfulTheme, Theme};
use dialoguer::{Input, Select};

use super::keys::{Key, Keys};
use super::raw_mode::RawMode;
use super::theme::theme;
use super::{Stop, guess_box, signals, tell, tell_line};

pub struct Keyboard {
    keys: Keys,
}

impl Keyboard {
    /// `None` unless a person can both type and see a redrawn line. Git Bash passes for a terminal
    /// with the standard library, but sends no keys, so the test is crossterm's.
    pub fn attached() -> Option<Self> {
        let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        (io::stdin().is_tty() && io::stderr().is_tty() && !is_dumb)
            .then(|| Self { keys: Keys::new() })
    }

    pub fn complain(message: &str) {
        let mut line = String::new();
        // Writing to a string cannot fail.
        let _ = theme().format_error(&mut line, message);
        tell_line(&line);
    }

    /// What was typed, or `None` for Esc. The terminal stays captured until [`Self::release`].
    pub(super) fn ask(&mut self, prompt: &str) -> Result<Option<String>, Stop> {
        guess_box::ask(&mut self.keys, prompt)
    }

    pub(super) fn release(&mut self) {
        self.keys.release();
    }

    /// The index of the item chosen with the arrow keys and Enter, or `None` for Esc or `q`.
    pub fn menu(
        &mut self,
        prompt: &'static str,
        items: Vec<String>,
    ) -> Result<Option<usize>, Stop> {
        // dialoguer draws the items again at the next key, over these lines.
        let when_resumed = format!(
            "{prompt} (press an arrow key)\n{}",
            "\n".repeat(items.len())
        );
        run_dialoguer(&when_resumed, move |theme| {
            Select::with_theme(theme)
                .with_prompt(prompt)
                .items(&items)
                .default(0)
                .interact_opt()
        })
    }

    /// It takes a whole word. `Confirm` goes by the last `y` or `n`, so "not today" would be a yes.
    pub fn confirm(&mut self, question: &'static str) -> Result<bool, Stop> {
        let prompt = format!("{question} (yes/no)");
        let answer: String = run_dialoguer(&format!("{prompt} "), move |theme| {
            Input::with_theme(theme)
                .with_prompt(prompt)
                .allow_empty(true)
                .interact_text()
        })?;
        Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    }

    /// Returns `true` once `is_done` does, or `false` if Esc comes first.
    pub fn wait_until(&mut self, mut is_done: impl FnMut() -> bool) -> Result<bool, Stop> {
        signals::catch();
        self.keys.capture()?;
        let result = loop {
            match self.keys.next() {
                Ok(Some(Key::Escape | Key::DeleteOrEnd)) => break Ok(false),
                Ok(_) if is_done() => break Ok(true),
                Ok(_) => {}
                Err(stop) => break Err(stop),
            }
        };
        self.release();
        result
    }
}

/// Runs a prompt on a thread of its own, so that this one can restore the terminal on a signal.
fn run_dialoguer<T: Send + 'static>(
    when_resumed: &str,
    prompt: impl FnOnce(&ColorfulTheme) -> dialoguer::Result<T> + Send + 'static,
) -> Result<T, Stop> {
    signals::catch();
    let raw_mode = RawMode::for_dialoguer()?;
    let (sender, answer) = mpsc::channel();
    thread::spawn(move || {
        let result = prompt(&theme()).map_err(|error| match io::Error::from(error) {
            error if error.kind() == ErrorKind::Interrupted => signals::CTRL_C,
            error => error.into(),
        });
        let _ = sender.send(result);
    });
    signals::wait_for(&answer, || {
        signals::check_terminal()?;
        if signals::was_resumed() {
            raw_mode.renew()?;
            tell(when_resumed);
        }
        Ok(())
    })
}
