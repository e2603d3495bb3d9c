//! Helpers that run the binary on a real pseudo-terminal, and read its screen through a terminal
//! emulator.

use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty, open};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use super::{BINARY, Sandbox};

/// Only a hung test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);
/// The default screen is tall enough that no output scrolls away.
const DEFAULT_ROWS: u16 = 80;

pub struct Session {
    pty: Option<Pty>,
    terminal: OwnedFd,
    child: Child,
    emulator: vt100::Parser,
}

impl Session {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::shell(sandbox, &format!("exec \"$0\" {arguments}"), 100)
    }

    /// Runs a shell line in which `$0` is the binary.
    pub fn shell(sandbox: &Sandbox, line: &str, columns: u16) -> Self {
        Self::on_screen(sandbox, line, (DEFAULT_ROWS, columns))
    }

    /// Works like [`Self::shell`], on a screen with the given rows and columns.
    pub fn on_screen(sandbox: &Sandbox, line: &str, size: (u16, u16)) -> Self {
        let command = Command::new("/bin/sh")
            .args(["-c", line, BINARY])
            .env_clear()
            .env("PATH", sandbox.path(""));
        Self::spawn_with_size(sandbox, command, size)
    }

    pub fn spawn(sandbox: &Sandbox, command: Command, columns: u16) -> Self {
        Self::spawn_with_size(sandbox, command, (DEFAULT_ROWS, columns))
    }

    fn spawn_with_size(sandbox: &Sandbox, command: Command, (rows, columns): (u16, u16)) -> Self {
        let (pty, pts) = open().unwrap();
        pty.resize(pty_process::Size::new(rows, columns)).unwrap();
        let terminal = pts.as_fd().try_clone_to_owned().unwrap();
        let child = command
            .current_dir(sandbox.path(""))
            .env("TERM", "xterm")
            .spawn(pts)
            .unwrap();
        Self {
            pty: Some(pty),
            terminal,
            child,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.pty
            .as_ref()
            .unwrap()
            .write_all(keys.as_bytes())
            .unwrap();
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.sees_times(text, 1)
    }

    #[track_caller]
    pub fn sees_times(&mut self, text: &str, times: usize) -> &mut Self {
        let start = Instant::now();
        while self.screen().contents().matches(text).count() < times {
            assert!(
                start.elapsed() < TIMEOUT,
                "no {text:?} in:\n{}",
                self.screen().contents()
            );
            self.read_output();
        }
        self
    }

    /// Waits for a condition that does not show on the screen, such as a change to a file.
    #[track_caller]
    pub fn waits_until(&mut self, is_done: impl Fn() -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done() {
            assert!(start.elapsed() < TIMEOUT, "{}", self.screen().contents());
            self.read_output();
        }
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Returns the background colour of the first occurrence of `text` on the screen.
    pub fn background_of(&self, text: &str) -> vt100::Color {
        let mut rows = (0..).zip(self.screen().rows(0, 100));
        let (row, column) = rows
            .find_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count())))
            .unwrap();
        self.screen().cell(row, column as u16).unwrap().bgcolor()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.emulator
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.pty
            .as_ref()
            .unwrap()
            .resize(pty_process::Size::new(rows, columns))
            .unwrap();
        self
    }

    /// Turns echo, line editing and signal keys back on, as a shell does when its job is stopped.
    pub fn reset_modes(&mut self) -> &mut Self {
        let mut modes = tcgetattr(&self.terminal).unwrap();
        modes.local_modes |= LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG;
        tcsetattr(&self.terminal, OptionalActions::Now, &modes).unwrap();
        self
    }

    #[track_caller]
    pub fn becomes_raw(&mut self) -> &mut Self {
        let start = Instant::now();
        while tcgetattr(&self.terminal)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON)
        {
            assert!(
                start.elapsed() < TIMEOUT,
                "the terminal is still reading lines"
            );
            self.read_output();
        }
        self
    }

    #[cfg(target_os = "linux")]
    pub fn is_running(&mut self) -> bool {
        while self.read_output() {}
        self.child.try_wait().unwrap().is_none()
    }

    pub fn close_terminal(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    /// Waits for the program to exit with `status`, and asserts that it restored the terminal.
    #[track_caller]
    pub fn exits(&mut self, status: i32) -> &mut Self {
        let start = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(
                start.elapsed() < TIMEOUT,
                "still running:\n{}",
                self.screen().contents()
            );
            self.read_output();
        }
        while self.read_output() {}
        assert_eq!(
            self.child.wait().unwrap().code(),
            Some(status),
            "{}",
            self.screen().contents()
        );
        if self.pty.is_some() {
            // macOS revokes a terminal when its controlling process ends, so it cannot be checked
            // there.
            #[cfg(not(target_os = "macos"))]
            {
                let modes = tcgetattr(&self.terminal).unwrap().local_modes;
                assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG));
            }
            assert!(!self.screen().hide_cursor() && !self.screen().bracketed_paste());
        }
        self
    }

    /// Passes any output that arrives within 20 ms to the emulator, and returns whether there was
    /// any.
    fn read_output(&mut self) -> bool {
        let mut waiting =
            Vec::from_iter(self.pty.iter().map(|pty| PollFd::new(pty, PollFlags::IN)));
        if poll(
            &mut waiting,
            Some(&Timespec {
                tv_sec: 0,
                tv_nsec: 20_000_000,
            }),
        )
        .unwrap_or(0)
            == 0
        {
            return false;
        }
        let mut bytes = [0; 4096];
        let length = self.pty.as_ref().unwrap().read(&mut bytes).unwrap_or(0);
        self.emulator.process(&bytes[..length]);
        length > 0
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
