//! Key presses from crossterm, and all else that a prompt must answer, as one stream.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use number_guess::text::printable;
use tui_input::InputRequest;

use super::raw_mode::RawMode;
use super::{Stop, signals};

pub(super) enum Key {
    Edit(InputRequest),
    Enter,
    Escape,
    /// Ctrl-D: it deletes a character or, in an empty box, ends the input.
    DeleteOrEnd,
    Resized,
    /// The job was stopped and goes on, so the shell has written under the prompt.
    Resumed,
    /// A line from another thread, to be printed above the prompt.
    News(String),
}

pub(super) struct Keys {
    requests: Sender<()>,
    batches: Receiver<Result<Vec<Event>, Stop>>,
    news: Receiver<String>,
    events: VecDeque<Event>,
    keys: VecDeque<Key>,
    raw_mode: Option<RawMode>,
    after_return: bool,
}

impl Keys {
    /// The thread reads only when asked, or it would take the keys meant for the shell.
    pub fn new(news: Receiver<String>) -> Self {
        let ((requests, asked), (answers, batches)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            asked
                .iter()
                .try_for_each(|()| answers.send(read_batch().map_err(Stop::from)))
        });
        Self {
            requests,
            batches,
            news,
            events: VecDeque::new(),
            keys: VecDeque::new(),
            raw_mode: None,
            after_return: false,
        }
    }

    /// Takes over the terminal until [`Self::release`], so that keys typed ahead are not mangled.
    pub fn capture(&mut self) -> io::Result<()> {
        if self.raw_mode.is_none() {
            signals::catch();
            signals::forget_resuming();
            self.raw_mode = Some(RawMode::for_our_keys()?);
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.raw_mode = None;
    }

    /// Forgets what was typed ahead, or is left of a paste.
    pub fn forget(&mut self) {
        self.events.clear();
        self.keys.clear();
    }

    pub fn unread_news(&self) -> impl Iterator<Item = String> {
        self.news.try_iter()
    }

    pub fn has_pending(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The next key, or `None` if there was none for a moment.
    pub fn next(&mut self) -> Result<Option<Key>, Stop> {
        if let Ok(line) = self.news.try_recv() {
            return Ok(Some(Key::News(line)));
        }
        if self.keys.is_empty() && self.events.is_empty() {
            let _ = self.requests.send(());
            self.events = signals::wait_for(&self.batches, signals::check_terminal)?.into();
        }
        if signals::was_resumed() {
            self.raw_mode.iter().try_for_each(RawMode::renew)?;
            return Ok(Some(Key::Resumed));
        }
        while self.keys.is_empty() {
            match self.events.pop_front() {
                Some(Event::Key(key)) if !key.is_release() => self.press(key)?,
                Some(Event::Paste(text)) => self.paste(&text),
                Some(Event::Resize(..)) => self.keys.push_back(Key::Resized),
                Some(_) => {}
                None => break,
            }
        }
        Ok(self.keys.pop_front())
    }

    fn paste(&mut self, text: &str) {
        for (index, line) in text.replace("\r\n", "\n").split(['\r', '\n']).enumerate() {
            self.keys.extend((index > 0).then_some(Key::Enter));
            self.keys.extend(printable(line).chars().map(typed));
        }
    }

    fn press(
        &mut self,
        KeyEvent {
            code, modifiers, ..
        }: KeyEvent,
    ) -> Result<(), Stop> {
        let (control, alt) = (
            modifiers.contains(KeyModifiers::CONTROL),
            modifiers.contains(KeyModifiers::ALT),
        );
        let after_return = std::mem::replace(&mut self.after_return, code == KeyCode::Enter);
        match (code, control, alt) {
            (KeyCode::Char('c'), true, false) => return Err(signals::CTRL_C),
            (KeyCode::Char('z'), true, false) => {
                self.raw_mode.iter().try_for_each(RawMode::suspend)?;
            }
            (KeyCode::Char('d'), true, false) => self.keys.push_back(Key::DeleteOrEnd),
            // A line feed: Enter, unless it is the second half of a pasted CRLF.
            (KeyCode::Char('j'), true, false) => {
                self.keys.extend((!after_return).then_some(Key::Enter))
            }
            // Esc and a quick digit look like Alt and that digit.
            (KeyCode::Char(digit @ '0'..='9'), false, true) => {
                self.keys.extend([Key::Escape, typed(digit)])
            }
            // Windows reports AltGr as Ctrl and Alt together.
            (KeyCode::Char(c), false, false) | (KeyCode::Char(c), true, true) => {
                self.paste(&c.to_string())
            }
            (KeyCode::Enter, ..) => self.keys.push_back(Key::Enter),
            (KeyCode::Esc, ..) => self.keys.push_back(Key::Escape),
            _ => self
                .keys
                .extend(editing_key(code, modifiers).map(Key::Edit)),
        }
        Ok(())
    }
}

fn typed(c: char) -> Key {
    Key::Edit(InputRequest::InsertChar(c))
}

/// The keys of readline. tui-input's own table takes Alt for Meta, which terminals do not send.
fn editing_key(code: KeyCode, modifiers: KeyModifiers) -> Option<InputRequest> {
    let control = modifiers.contains(KeyModifiers::CONTROL);
    let alt = modifiers.contains(KeyModifiers::ALT);
    let by_word = control || alt;
    Some(match code {
        KeyCode::Left if by_word => InputRequest::GoToPrevWord,
        KeyCode::Right if by_word => InputRequest::GoToNextWord,
        KeyCode::Backspace if by_word => InputRequest::DeletePrevWord,
        KeyCode::Delete if by_word => InputRequest::DeleteNextWord,
        KeyCode::Left => InputRequest::GoToPrevChar,
        KeyCode::Right => InputRequest::GoToNextChar,
        KeyCode::Backspace => InputRequest::DeletePrevChar,
        KeyCode::Delete => InputRequest::DeleteNextChar,
        KeyCode::Home => InputRequest::GoToStart,
        KeyCode::End => InputRequest::GoToEnd,
        KeyCode::Char('b') if alt => InputRequest::GoToPrevWord,
        KeyCode::Char('f') if alt => InputRequest::GoToNextWord,
        KeyCode::Char('d') if alt => InputRequest::DeleteNextWord,
        KeyCode::Char('a') if control => InputRequest::GoToStart,
        KeyCode::Char('e') if control => InputRequest::GoToEnd,
        KeyCode::Char('b') if control => InputRequest::GoToPrevChar,
        KeyCode::Char('f') if control => InputRequest::GoToNextChar,
        KeyCode::Char('h') if control => InputRequest::DeletePrevChar,
        KeyCode::Char('w') if control => InputRequest::DeletePrevWord,
        KeyCode::Char('u') if control => InputRequest::DeleteFromStart,
        KeyCode::Char('k') if control => InputRequest::DeleteTillEnd,
        KeyCode::Char('y') if control => InputRequest::Yank,
        _ => return None,
    })
}

/// Everything that has been typed, so that nothing stays in crossterm for the next game to find.
fn read_batch() -> io::Result<Vec<Event>> {
    let mut events: Vec<Event> = Vec::new();
    let mut patience = signals::CHECK_INTERVAL;
    while event::poll(patience)? {
        events.push(event::read()?);
        patience = Duration::ZERO;
    }
    Ok(events)
}
