//! The files on disk. Start at [`Workbook::save`], and follow it into `commit.rs`.
//!
//! No file is removed or overwritten unless we wrote it, the ledger has its games, and it holds
//! nothing else of the owner's that would be lost.

mod apply;
mod backup;
mod check;
mod commit;
mod disk;
mod export;
mod loaded_files;
mod lock;
mod paths;
mod plan;
mod recover;
mod siblings;
mod snapshot;
mod temp_file;
mod waiting;
mod workbook;

pub use export::Overwrite;
pub(crate) use export::export;
pub(crate) use paths::{has_extension, is_side_file};
pub use snapshot::Snapshot;
pub use workbook::Workbook;
