//! Manages the workbook's files on disk. Start at [`Workbook::save`], and follow it into
//! `commit.rs`.
//!
//! A file is removed or overwritten only if this program wrote it, the workbook already knows all
//! its games, and it holds none of the owner's work that would be lost.

mod apply;
mod backup;
mod check;
mod commit;
mod disk;
mod export;
mod loaded_files;
mod lock;
pub(crate) mod names;
mod paths;
mod plan;
mod recover;
mod siblings;
mod snapshot;
mod temp_file;
pub(crate) mod waiting;
mod workbook;

pub use export::Overwrite;
pub(crate) use export::export;
pub use snapshot::Snapshot;
pub use workbook::Workbook;
