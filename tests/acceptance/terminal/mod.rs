//! The program in a terminal or a pipe: its arguments, its prompt and its menu.

mod command_line;
#[cfg(unix)]
mod deleted_workbook;
#[cfg(unix)]
mod guess_prompt;
#[cfg(unix)]
mod menu;
mod piped_input;
#[cfg(unix)]
mod plain_terminals;
#[cfg(unix)]
mod waiting_games;
