//! From the bytes of a file to its games. [`SavedFile::read`] is the way in.

mod converted;
mod facts;
mod file;
mod hidden;
mod history;
mod layout;
pub(super) mod legacy;
mod package;
mod repeats;
mod row;
mod rows;
mod survey;
mod table;
mod tabs;
mod worksheet;
mod xls_records;

pub(crate) use file::{SavedFile, outline};
pub(super) use layout::{Entry, Layout};
use package::Package;
pub(super) use survey::Survey;
pub(super) use tabs::Tabs;
pub(crate) use worksheet::{Fault, Form, Slip};
