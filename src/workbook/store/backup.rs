//! Keeps what a save would otherwise lose.
//!
//! A numbered backup holds something that exists nowhere else, and is never overwritten. The
//! rolling backup is only a precaution: the workbook as its owner last saved it.

use std::path::PathBuf;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::disk;
use super::draft::{Draft, Purpose};
use super::files::{BACKUP, Files};
use super::found::Found;
use super::plan::Plan;
use crate::workbook::notice::Notice;
use crate::workbook::write::{Loss, Written};

pub(super) fn numbered(files: &Files, bytes: &[u8]) -> io::Result<PathBuf> {
    Draft::new(files, Purpose::Locked, bytes)?.take_free_name(files.numbered(BACKUP))
}

pub(super) struct Rolling {
    /// Where it goes, if one of its names will do.
    path: Option<PathBuf>,
    /// The stamp will know it by these. They are its own and that of the backup before it, since
    /// the save may not get as far as replacing that.
    digests: Vec<u64>,
}

impl Rolling {
    /// `None` unless the owner has saved the workbook since we did. The backup takes the first of
    /// its names that is free or holds the last one.
    pub fn find(files: &Files, found: &Found) -> Option<Self> {
        let old = &found
            .workbook
            .as_ref()
            .filter(|copy| !copy.is_untouched)?
            .file;
        if found
            .spare
            .as_ref()
            .is_some_and(|spare| spare.bytes == old.bytes)
        {
            return None;
        }
        let mut digests = vec![digest(&old.bytes)];
        let mut ours = [&digests[..], &old.games.stamp.backups].concat();
        ours.extend(found.spare.iter().flat_map(|spare| &spare.backups));
        for path in files.rolling_backups() {
            let there = disk::read(&path).ok().map(|bytes| digest(&bytes));
            let last = there.filter(|there| ours.contains(there));
            digests.extend(last);
            if path.symlink_metadata().is_err() || (last.is_some() && !files.is_open(&path)) {
                return Some(Self {
                    path: Some(path),
                    digests,
                });
            }
        }
        Some(Self {
            path: None,
            digests,
        })
    }

    pub fn digests(&self) -> &[u64] {
        &self.digests
    }

    fn write(self, files: &Files, bytes: &[u8]) -> io::Result<()> {
        let draft = Draft::new(files, Purpose::Locked, bytes)?;
        if self.path.is_none_or(|path| draft.replace(&path).is_err()) {
            draft.take_free_name(files.numbered(BACKUP))?;
        }
        Ok(())
    }
}

fn digest(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes)
        .iter()
        .take(8)
        .fold(0, |digest, &byte| digest << 8 | u64::from(byte))
}

/// The numbered backups of one save. They go again if it fails, since nothing is lost then.
#[derive(Default)]
pub(super) struct Backups {
    paths: Vec<PathBuf>,
    notices: Vec<Notice>,
}

impl Backups {
    pub fn make(
        files: &Files,
        plan: &Plan,
        rolling: Option<Rolling>,
        written: &Written,
    ) -> io::Result<Self> {
        let (mut backups, old) = (Self::default(), plan.found.bytes());
        match (&written.loss, rolling) {
            (Some(Loss::Cells(cells)), _) => {
                let (cells, backup) = (cells.clone(), backups.add(files, old)?);
                backups.notices.push(Notice::Displaced { cells, backup });
            }
            (Some(Loss::AllButGames(reason)), _) => {
                let backup = backups.add(files, old)?;
                backups.notices.extend([
                    Notice::Rebuilt(backup),
                    Notice::RebuiltBecause(reason.clone()),
                ]);
            }
            (None, Some(rolling)) => rolling.write(files, old)?,
            (None, None) => {}
        }
        if let Some((spare, notice)) = plan.spare_to_keep {
            let backup = backups.add(files, &spare.file.bytes)?;
            backups.notices.push(notice(backup));
        }
        Ok(backups)
    }

    fn add(&mut self, files: &Files, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = numbered(files, bytes)?;
        self.paths.push(path.clone());
        Ok(path)
    }

    pub fn keep(mut self) -> Vec<Notice> {
        self.paths.clear();
        std::mem::take(&mut self.notices)
    }
}

impl Drop for Backups {
    fn drop(&mut self) {
        for path in &self.paths {
            let _ = fs::remove_file(path);
        }
    }
}
