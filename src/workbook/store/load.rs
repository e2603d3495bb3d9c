//! Reads the workbook and the files beside it into one snapshot. Every command starts here.
//!
//! A save writes the workbook, then the spare, and then removes what waited. Reading in the
//! opposite order misses no game on its way, so a reader needs no lock.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::Files;
use super::{Snapshot, disk};
use crate::error::{Error, Problem};
use crate::workbook::read::{self, Version};
use crate::workbook::stamp::Stamp;
use crate::xlsx::Bytes;

pub(super) struct Loaded {
    pub snapshot: Snapshot,
    /// Why the workbook cannot be read. The spare then stands in for it.
    pub obstacle: Option<Problem>,
    pub spare: Option<Bytes>,
    /// Whether the spare is that of a workbook that was deleted or replaced.
    pub is_spare_orphaned: bool,
    pub waiting: Vec<(PathBuf, Version)>,
    /// The one that has the latest game or reset, if the workbook lacks that.
    pub latest_waiting: Option<PathBuf>,
    /// The waiting workbooks that cannot be read. No save replaces or removes one.
    pub unreadable: Vec<Error>,
    /// How many of the snapshot's arrivals a stale save had wiped.
    pub restored: usize,
}

/// `cache` spares reading a long history again while its file is the same.
pub(super) fn load(files: &Files, cache: &mut Option<Arc<Version>>) -> Loaded {
    let (mut waiting, mut unreadable) = (Vec::new(), Vec::new());
    for path in files.waiting() {
        match disk::read(&path).and_then(Version::read) {
            Ok(version) => waiting.push((path, version)),
            Err(Problem::Missing) => {}
            Err(problem) => unreadable.push(problem.at(&path)),
        }
    }
    let spare = disk::read(&files.spare()).ok();
    let read_spare = || spare.clone().and_then(|bytes| Version::read(bytes).ok());

    let (base, obstacle) = match read_workbook(files, cache, spare.is_some()) {
        Ok(version) => (Some(version), None),
        Err(Problem::Missing) => (None, None),
        Err(problem) => (read_spare().map(Arc::new), Some(problem)),
    };
    let spare_stamp: Option<Stamp> = match &base {
        Some(base) if spare.as_ref() == Some(&base.bytes) => base.stamp.clone(),
        _ => spare.clone().and_then(read::stamp_of),
    };

    let mut snapshot = Snapshot::of(files.given.clone(), base);
    let (mut restored, mut latest_waiting) = (0, None);
    if snapshot.is_worksheet() {
        // It takes no games, so the files beside it are those of some earlier workbook.
        waiting.clear();
    } else if spare_stamp
        .as_ref()
        .is_some_and(|spare| spare.is_ahead_of(&snapshot.stamp))
    {
        restored = read_spare().map_or(0, |spare| snapshot.restore_from(&spare));
    }
    for (path, version) in &waiting {
        if snapshot.move_in(version, spare_stamp.as_ref()) {
            latest_waiting = Some(path.clone());
        }
    }
    Loaded {
        is_spare_orphaned: spare_stamp
            .is_some_and(|spare| spare.identity != snapshot.stamp.identity),
        snapshot,
        obstacle,
        spare,
        waiting,
        latest_waiting,
        unreadable,
        restored,
    }
}

fn read_workbook(
    files: &Files,
    cache: &mut Option<Arc<Version>>,
    has_spare: bool,
) -> Result<Arc<Version>, Problem> {
    let bytes = disk::read(&files.real)?;
    if let Some(version) = cache.take().filter(|version| version.bytes == bytes) {
        return Ok(cache.insert(version).clone());
    }
    match Version::read(bytes.clone()) {
        Ok(version) => Ok(cache.insert(Arc::new(version)).clone()),
        // Our workbook was here, so this is what is left of it.
        Err(Problem::Foreign(what)) if has_spare && !bytes.starts_with(b"PK") => {
            Err(Problem::damaged(format!("it has become {what}")))
        }
        Err(problem) => Err(problem),
    }
}

impl Loaded {
    /// Fails unless every game is known. A workbook that is merely held open has its spare.
    pub fn complete(mut self, files: &Files) -> Result<Self, Error> {
        match self
            .obstacle
            .take_if(|problem| !matches!(problem, Problem::Open))
        {
            Some(problem) => Err(problem.at(&files.given)),
            None => self.unreadable.pop().map_or(Ok(self), Err),
        }
    }
}
