//! Merging games from other copies of a workbook, without losing or duplicating any.

mod conflicted_copies;
mod sibling_files;
mod stale_saves;
mod synced_folders;
