//! Acceptance tests, which check what users see: the real binary, a real pseudo-terminal and the
//! saved file. Each folder holds the tests of one subject, and `support` holds their helpers.

#![allow(clippy::expect_used, clippy::unwrap_used)]

mod compatibility;
mod copies;
mod exports;
mod game;
mod gui;
mod owner_edits;
mod platform;
mod project;
mod ranking;
mod saving;
mod support;
mod terminal;
