//! Tests of what users see: the real binary, a real pseudo-terminal and the saved file.

#![allow(clippy::expect_used, clippy::unwrap_used)]

#[cfg(unix)]
mod closing;
mod coaching;
mod commands;
mod copies;
#[cfg(unix)]
mod disks;
#[cfg(target_os = "linux")]
mod downloads;
mod drawn;
mod edited;
mod exercise;
mod formats;
mod history;
#[cfg(unix)]
mod keyboard;
mod layers;
mod library;
mod lines;
mod macros;
mod margins;
#[cfg(unix)]
mod menu;
mod merging;
mod owner;
mod owner_anywhere;
mod owner_generated;
mod piped;
#[cfg(unix)]
mod plain_terminal;
mod programs;
mod ranking;
mod recovery;
mod refusals;
mod repairs;
mod review;
mod rules;
mod saving;
mod sheet;
mod support;
mod syncing;
mod tables;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_console;
#[cfg(target_os = "linux")]
mod windows_keyboard;
mod worksheet;
