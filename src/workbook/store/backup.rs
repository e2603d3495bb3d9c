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
use super::load::Loaded;
use crate::workbook::notice::Notice;
use crate::workbook::write::{Loss, Written};

pub(super) fn numbered(files: &Files, bytes: &[u8]) -> io::Result<PathBuf> {
    Draft::new(files, Purpose::Locked, bytes)?.take_free_name(files.numbered(BACKUP))
}

/// Where the rolling backup goes.
pub(super) struct Rolling(Option<PathBuf>);

impl Rolling {
    /// `None` unless the owner has saved the workbook since we did. The backup takes the first of
    /// its names that is free or holds the last one, which the stamp knows by its digest.
    pub fn prepare(loaded: &mut Loaded) -> Option<Self> {
        let old = loaded.workbook.as_ref()?;
        if old.is_untouched || loaded.spare.is_current {
            return None;
        }
        let mut digests = vec![digest(&old.bytes)];
        let ours = [
            &digests[..],
            &loaded.games.stamp.backups,
            &loaded.spare.backups,
        ]
        .concat();
        let path = loaded.files.rolling_backups().find(|path| {
            let found = disk::read(path).ok().map(|bytes| digest(&bytes));
            let found = found.filter(|found| ours.contains(found));
            // Both are noted, since this save may not get as far as replacing it.
            digests.extend(found);
            path.symlink_metadata().is_err() || (found.is_some() && !loaded.files.is_open(path))
        });
        loaded.games.stamp.backups = digests;
        Some(Self(path))
    }

    fn write(&self, files: &Files, bytes: &[u8]) -> io::Result<()> {
        let draft = Draft::new(files, Purpose::Locked, bytes)?;
        if self
            .0
            .as_ref()
            .is_none_or(|path| draft.replace(path).is_err())
        {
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
    pub fn make(loaded: &Loaded, rolling: Option<Rolling>, written: &Written) -> io::Result<Self> {
        let (files, old) = (loaded.files, loaded.old_bytes());
        let mut backups = Self::default();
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
        // The workbook does not descend from this spare, which may be all that is left of another.
        if let Some(spare) = loaded
            .spare
            .ahead
            .as_ref()
            .filter(|spare| !loaded.can_do_without(spare))
        {
            let backup = backups.add(files, &spare.bytes)?;
            backups
                .notices
                .push(if loaded.games.is_same_workbook(&spare.games) {
                    Notice::Superseded(backup)
                } else {
                    Notice::Former(backup)
                });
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
