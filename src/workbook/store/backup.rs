//! Keeps what a save would otherwise lose.
//!
//! A numbered backup holds something that exists nowhere else, and is never overwritten. The
//! rolling backup is only a precaution: the workbook as its owner last saved it.

use std::io;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::disk;
use super::draft::{Draft, Purpose};
use super::files::{BACKUP, Files};
use super::found::Found;
use super::plan::Plan;
use crate::workbook::notice::Notice;
use crate::workbook::write::Loss;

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
        if found.spare.as_ref().is_some_and(|spare| spare.is_current) {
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

/// Writes the backups that a save needs, and says what they are. The numbered ones are listed in
/// `made`, even if a later one fails.
pub(super) fn before_saving(
    files: &Files,
    plan: &Plan,
    rolling: Option<Rolling>,
    loss: Option<Loss>,
    made: &mut Vec<PathBuf>,
) -> io::Result<Vec<Notice>> {
    let mut keep = |bytes: &[u8]| numbered(files, bytes).inspect(|path| made.push(path.clone()));
    let (mut notices, old) = (Vec::new(), plan.found.bytes());
    match (loss, rolling) {
        (Some(Loss::Cells(cells)), _) => {
            let backup = keep(old)?;
            notices.push(Notice::Displaced { cells, backup });
        }
        (Some(Loss::AllButGames(reason)), _) => {
            notices.extend([Notice::Rebuilt(keep(old)?), Notice::RebuiltBecause(reason)]);
        }
        (None, Some(rolling)) => rolling.write(files, old)?,
        (None, None) => {}
    }
    if let Some(spare) = plan.spare_to_keep {
        let backup = keep(&spare.bytes)?;
        notices.push(if plan.games.is_same_workbook(&spare.games) {
            Notice::Superseded(backup)
        } else {
            Notice::Former(backup)
        });
    }
    Ok(notices)
}
