//! What a save writes, and what happens when the workbook is open, damaged or unwritable.

#[cfg(unix)]
mod file_system_faults;
mod game_sheet;
mod history_and_stats;
mod library_api;
mod open_workbook;
mod recover_command;
mod refused_files;
