//! The graphical window, as the real binary opens it.

mod window_command;
