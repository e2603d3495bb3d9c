//! Tests of the window. They find its controls by their accessible names, as a screen reader would.

// clippy.toml allows `unwrap` in tests, but clippy recognises only a plain `cfg(test)` as a test.
#![allow(clippy::unwrap_used)]

mod driver;
mod forms;
mod help;
mod layout;
mod workbook;
