//! The two exported files that are played in a spreadsheet program, without this one.

mod macros;
mod worksheet;
