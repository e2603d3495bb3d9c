//! Writes backups of a workbook. There are two kinds.
//!
//! A *numbered* backup, such as `NAME.backup-1.xlsx`, holds something that exists nowhere else, and
//! is never overwritten. The *rolling* backup, `NAME.backup.xlsx`, is only a precaution. It holds
//! the workbook as its owner last saved it, and is replaced after each such save.

use std::path::PathBuf;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::disk;
use super::loaded_files::LoadedFiles;
use super::names::BACKUP;
use super::paths::WorkbookPaths;
use super::plan::Plan;
use super::temp_file::{TempFile, TempFileKind};
use crate::workbook::notice::Notice;
use crate::workbook::stamp::Relation;
use crate::workbook::write::Loss;

/// Writes `bytes` as a numbered backup under the first free number, and returns its path.
pub(super) fn write_numbered(paths: &WorkbookPaths, bytes: &[u8]) -> io::Result<PathBuf> {
    TempFile::new(paths, TempFileKind::Locked, bytes)?.rename_to_first_free(paths.numbered(BACKUP))
}

/// A rolling backup that is about to be written.
pub(super) struct RollingBackup {
    /// The path to write to, or `None` if all its possible names are in use. A numbered backup is
    /// then written instead.
    path: Option<PathBuf>,
    /// The hashes of the backup's contents, which are stored in the workbook. A later save
    /// overwrites the backup file only if it matches one of them.
    ///
    /// The previous backup's hash is included as well, because this save may be interrupted before
    /// it replaces that file.
    hashes: Vec<u64>,
}

impl RollingBackup {
    /// Decides whether a rolling backup is needed, and where it goes. Returns `None` unless the
    /// owner has saved the workbook since this program last did.
    ///
    /// The backup uses the first of its possible names that is free or holds our previous rolling
    /// backup. `to_keep` is the contents of a file whose games are being imported, and a file with
    /// those contents is never replaced.
    pub fn choose(
        paths: &WorkbookPaths,
        loaded: &LoadedFiles,
        to_keep: Option<&[u8]>,
    ) -> Option<Self> {
        let old = &loaded
            .workbook
            .as_ref()
            .filter(|copy| !copy.is_untouched)?
            .parsed;
        if loaded.spare.as_ref().is_some_and(|spare| spare.is_current) {
            return None;
        }
        let mut hashes = vec![hash(&old.bytes)];
        let mut ours = [hashes.clone(), stored_hashes(loaded)].concat();
        let to_keep = to_keep.map(hash);
        ours.retain(|&known| Some(known) != to_keep);
        for path in paths.rolling_backups() {
            let there = disk::read(&path).ok().map(|bytes| hash(&bytes));
            let last = there.filter(|there| ours.contains(there));
            hashes.extend(last);
            if path.symlink_metadata().is_err() || (last.is_some() && !paths.is_open(&path)) {
                return Some(Self {
                    path: Some(path),
                    hashes,
                });
            }
        }
        Some(Self { path: None, hashes })
    }

    pub fn hashes(&self) -> &[u64] {
        &self.hashes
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

/// Returns the hashes that the workbook and its spare store for the rolling backup. A file that
/// matches one of them is as this program wrote it.
fn stored_hashes(loaded: &LoadedFiles) -> Vec<u64> {
    let stamps = loaded
        .workbook
        .iter()
        .flat_map(|file| &file.parsed.games.stamp);
    let in_workbook = stamps.flat_map(|stamp| &stamp.backup_hashes);
    let in_spare = loaded.spare.iter().flat_map(|spare| &spare.backup_hashes);
    in_workbook.chain(in_spare).copied().collect()
}

/// Deletes the rolling backup, because it holds the games that have just been cleared. A file that
/// the owner has changed or has open is left in place.
pub(super) fn remove_rolling(paths: &WorkbookPaths, loaded: &LoadedFiles) {
    let ours = stored_hashes(loaded);
    for path in paths.rolling_backups() {
        let is_ours = disk::read(&path).is_ok_and(|bytes| ours.contains(&hash(&bytes)));
        if is_ours && !paths.is_open(&path) {
            // A backup that cannot be deleted is named to the user with the others that are kept.
            let _ = disk::with_retries(|| fs::remove_file(&path));
        }
    }
}

fn hash(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes)
        .iter()
        .take(8)
        .fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}

/// Writes the backups that are needed before the workbook is replaced, and returns the notices that
/// tell the user about them. `loss` is the owner's content that the save will destroy, if any. The
/// old file then gets a numbered backup instead of the `rolling` one.
///
/// The path of each numbered backup is added to `made` at once, so that the caller can remove them
/// if a later step fails.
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
            let backup = keep(old)?;
            notices.push(Notice::Rebuilt { reason, backup });
        }
        (None, Some(rolling)) => rolling.write(paths, old)?,
        (None, None) => {}
    }
    if let Some(spare) = plan.spare_to_keep() {
        let backup = keep(&spare.file.parsed.bytes)?;
        notices.push(match plan.games_only_in(spare, &backup) {
            Some(notice) => notice,
            None if spare.relation == Relation::Same => Notice::Superseded(backup),
            None => Notice::Former {
                games: 0,
                file: backup,
            },
        });
    }
    Ok(notices)
}
