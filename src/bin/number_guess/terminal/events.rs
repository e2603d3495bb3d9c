//! Combines everything that a prompt must react to into one stream of events: key presses, pastes,
//! resizes and messages from other threads.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use number_guess::text::printable;
use tui_input::InputRequest;

use super::raw_mode::RawMode;
use super::{StopReason, signals};

pub(super) enum InputEvent {
    Edit(InputRequest),
    Enter,
    Escape,
    Tab,
    /// Ctrl-D was pressed. It deletes a character or, in an empty box, ends the input.
    CtrlD,
    Resized,
    /// The process was suspended and has resumed, so the shell has printed under the prompt.
    Resumed,
    /// A line from another thread, which is to be printed above the prompt.
    Message(String),
}

/// Reads crossterm's events on a background thread, and translates them into [`InputEvent`]s.
pub(super) struct EventReader {
    /// Each message on this channel asks the thread to read one batch of events.
    requests: Sender<()>,
    batches: Receiver<Result<Vec<Event>, StopReason>>,
    messages: Receiver<String>,
    /// The events that have been read but not yet translated.
    raw_events: VecDeque<Event>,
    /// The events that have been translated but not yet returned.
    pending: VecDeque<InputEvent>,
    raw_mode: Option<RawMode>,
    /// Whether the last key was a carriage return.
    after_return: bool,
}

impl EventReader {
    /// Starts the reading thread. The thread reads only on request, because otherwise it would take
    /// keys that are meant for the shell.
    pub fn new(messages: Receiver<String>) -> Self {
        let (requests, request_receiver) = mpsc::channel();
        let (batch_sender, batches) = mpsc::channel();
        thread::spawn(move || {
            for () in request_receiver {
                let batch = read_batch().map_err(StopReason::from);
                if batch_sender.send(batch).is_err() {
                    break;
                }
            }
        });
        Self {
            requests,
            batches,
            messages,
            raw_events: VecDeque::new(),
            pending: VecDeque::new(),
            raw_mode: None,
            after_return: false,
        }
    }

    /// Puts the terminal in raw mode until [`Self::release`]. Staying in raw mode between prompts
    /// keeps keys that are typed ahead intact.
    pub fn capture(&mut self) -> io::Result<()> {
        if self.raw_mode.is_none() {
            signals::install_handlers();
            // A suspension that ended before this prompt must not make it redraw.
            signals::was_resumed();
            self.raw_mode = Some(RawMode::for_event_reader()?);
        }
        Ok(())
    }

    /// Leaves raw mode. The keys that were typed ahead and the rest of any pasted text are
    /// discarded, so that they do not reach the next prompt.
    pub fn release(&mut self) {
        self.raw_mode = None;
        self.raw_events.clear();
        self.pending.clear();
    }

    pub fn unread_messages(&self) -> impl Iterator<Item = String> {
        self.messages.try_iter()
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Returns the next event, or `None` if none arrived within a short time.
    pub fn next(&mut self) -> Result<Option<InputEvent>, StopReason> {
        if let Ok(line) = self.messages.try_recv() {
            return Ok(Some(InputEvent::Message(line)));
        }
        if self.pending.is_empty() && self.raw_events.is_empty() {
            let _ = self.requests.send(());
            self.raw_events = signals::wait_for(&self.batches, signals::check_terminal)?.into();
        }
        if signals::was_resumed() {
            if let Some(raw_mode) = &self.raw_mode {
                raw_mode.reapply()?;
            }
            return Ok(Some(InputEvent::Resumed));
        }
        while self.pending.is_empty() {
            match self.raw_events.pop_front() {
                Some(Event::Key(key)) if !key.is_release() => self.push_key_press(key)?,
                Some(Event::Paste(text)) => self.push_text(&text),
                Some(Event::Resize(..)) => self.pending.push_back(InputEvent::Resized),
                Some(_) => {}
                None => break,
            }
        }
        Ok(self.pending.pop_front())
    }

    fn push_text(&mut self, text: &str) {
        for (index, line) in text.replace("\r\n", "\n").split(['\r', '\n']).enumerate() {
            if index > 0 {
                self.pending.push_back(InputEvent::Enter);
            }
            self.pending
                .extend(printable(line).chars().map(insert_char));
        }
    }

    fn push_key_press(&mut self, key: KeyEvent) -> Result<(), StopReason> {
        let KeyEvent {
            code, modifiers, ..
        } = key;
        let control = modifiers.contains(KeyModifiers::CONTROL);
        let alt = modifiers.contains(KeyModifiers::ALT);
        let after_return = std::mem::replace(&mut self.after_return, code == KeyCode::Enter);
        match (code, control, alt) {
            (KeyCode::Char('c'), true, false) => return Err(signals::CTRL_C),
            (KeyCode::Char('z'), true, false) => {
                if let Some(raw_mode) = &self.raw_mode {
                    raw_mode.suspend()?;
                }
            }
            (KeyCode::Char('d'), true, false) => self.pending.push_back(InputEvent::CtrlD),
            // Ctrl-J is a line feed. It counts as Enter, unless it is the second half of a pasted
            // CRLF.
            (KeyCode::Char('j'), true, false) => {
                if !after_return {
                    self.pending.push_back(InputEvent::Enter);
                }
            }
            // Esc followed quickly by a digit is reported as Alt and that digit.
            (KeyCode::Char(digit @ '0'..='9'), false, true) => self
                .pending
                .extend([InputEvent::Escape, insert_char(digit)]),
            // Windows reports AltGr as Ctrl and Alt together.
            (KeyCode::Char(c), false, false) | (KeyCode::Char(c), true, true) => {
                self.push_text(&c.to_string())
            }
            (KeyCode::Enter, ..) => self.pending.push_back(InputEvent::Enter),
            (KeyCode::Tab, ..) => self.pending.push_back(InputEvent::Tab),
            (KeyCode::Esc, ..) => self.pending.push_back(InputEvent::Escape),
            _ => {
                if let Some(request) = editing_key(code, modifiers) {
                    self.pending.push_back(InputEvent::Edit(request));
                }
            }
        }
        Ok(())
    }
}

fn insert_char(c: char) -> InputEvent {
    InputEvent::Edit(InputRequest::InsertChar(c))
}

/// Maps readline's editing keys to edits. tui-input's own mapping expects the Meta modifier where
/// terminals send Alt.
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

/// Reads every event that is available, waiting a short time for the first. No event is left in
/// crossterm's queue, where the next game would find it.
fn read_batch() -> io::Result<Vec<Event>> {
    let mut raw_events: Vec<Event> = Vec::new();
    let mut timeout = signals::CHECK_INTERVAL;
    while event::poll(timeout)? {
        raw_events.push(event::read()?);
        timeout = Duration::ZERO;
    }
    Ok(raw_events)
}
