//! Keeps what a save would otherwise lose.
//!
//! A numbered backup holds something that exists nowhere else, and is never overwritten. The
//! rolling backup is only a precaution: the workbook as its owner last saved it.

use std::io;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::disk;
use super::loaded_files::LoadedFiles;
use super::paths::{BACKUP, WorkbookPaths};
use super::plan::Plan;
use super::temp_file::{TempFile, TempFileKind};
use crate::workbook::notice::Notice;
use crate::workbook::write::Loss;

pub(super) fn write_numbered(paths: &WorkbookPaths, bytes: &[u8]) -> io::Result<PathBuf> {
    TempFile::new(paths, TempFileKind::Locked, bytes)?.rename_to_first_free(paths.numbered(BACKUP))
}

pub(super) struct RollingBackup {
    /// Where it goes, if one of its names will do.
    path: Option<PathBuf>,
    /// The stamp will know it by these. They are its own and that of the backup before it, since
    /// the save may not get as far as replacing that.
    digests: Vec<u64>,
}

impl RollingBackup {
    /// `None` unless the owner has saved the workbook since we did. The backup takes the first of
    /// its names that is free or holds the last one.
    pub fn choose(paths: &WorkbookPaths, loaded: &LoadedFiles) -> Option<Self> {
        let old = &loaded
            .workbook
            .as_ref()
            .filter(|copy| !copy.is_untouched)?
            .parsed;
        if loaded.spare.as_ref().is_some_and(|spare| spare.is_current) {
            return None;
        }
        let mut digests = vec![digest(&old.bytes)];
        let mut ours = [&digests[..], &old.games.stamp.backup_digests].concat();
        ours.extend(loaded.spare.iter().flat_map(|spare| &spare.backup_digests));
        for path in paths.rolling_backups() {
            let there = disk::read(&path).ok().map(|bytes| digest(&bytes));
            let last = there.filter(|there| ours.contains(there));
            digests.extend(last);
            if path.symlink_metadata().is_err() || (last.is_some() && !paths.is_open(&path)) {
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

    fn write(self, paths: &WorkbookPaths, bytes: &[u8]) -> io::Result<()> {
        let temp_file = TempFile::new(paths, TempFileKind::Locked, bytes)?;
        if self
            .path
            .is_none_or(|path| temp_file.rename_to(&path).is_err())
        {
            temp_file.rename_to_first_free(paths.numbered(BACKUP))?;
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
pub(super) fn write_before_saving(
    paths: &WorkbookPaths,
    plan: &Plan,
    rolling: Option<RollingBackup>,
    loss: Option<Loss>,
    made: &mut Vec<PathBuf>,
) -> io::Result<Vec<Notice>> {
    let mut keep =
        |bytes: &[u8]| write_numbered(paths, bytes).inspect(|path| made.push(path.clone()));
    let (mut notices, old) = (Vec::new(), plan.loaded.workbook_bytes());
    match (loss, rolling) {
        (Some(Loss::Cells(cells)), _) => {
            let backup = keep(old)?;
            notices.push(Notice::Displaced { cells, backup });
        }
        (Some(Loss::AllButGames(reason)), _) => {
            notices.extend([Notice::Rebuilt(keep(old)?), Notice::RebuiltBecause(reason)]);
        }
        (None, Some(rolling)) => rolling.write(paths, old)?,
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
