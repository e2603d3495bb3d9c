//! Merging games from other copies of a workbook, without losing or duplicating any.

mod conflicted_copies;
mod model;
mod moved_workbooks;
mod recover_file;
mod sibling_files;
mod stale_saves;
mod two_computers;
mod typed_and_deleted_rows;
