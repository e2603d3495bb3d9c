//! The files on disk. Start at [`Workbook::save`], and follow it into `commit.rs`.
//!
//! No file is removed or overwritten unless we wrote it, the ledger has its games, and it holds
//! nothing else of the owner's that would be lost.

mod backup;
mod check;
mod commit;
mod deliver;
mod disk;
mod draft;
mod export;
mod files;
mod found;
mod lock;
mod plan;
mod recover;
mod relatives;
mod snapshot;
mod waiting;
mod workbook;

pub use export::Overwrite;
pub(crate) use export::export;
pub(crate) use files::{has_extension, is_side_file};
pub use snapshot::Snapshot;
pub use workbook::Workbook;
