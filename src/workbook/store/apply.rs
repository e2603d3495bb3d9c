//! Carries out a planned save: replaces the workbook, updates its [spare] copy, and removes the
//! [waiting files] that were merged. The caller must hold the lock.
//!
//! [spare]: crate::workbook::store::loaded_files::Spare
//! [waiting files]: crate::workbook::store::waiting

use std::{fs, path};

use super::backup::{self, RollingBackup};
use super::paths::WorkbookPaths;
use super::plan::Plan;
use super::temp_file::{self, TempFile, TempFileKind};
use super::{check, disk, waiting};
use crate::coach::Coach;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::sheets::Contents;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, write};

/// Writes the planned changes to the workbook, and returns the notices for the user. If this fails,
/// the workbook is unchanged.
pub(super) fn apply_plan(
    paths: &WorkbookPaths,
    plan: &Plan,
    rolling: Option<RollingBackup>,
    coach: &mut Coach,
) -> Result<Vec<Notice>, Problem> {
    if paths.is_open(&paths.real) {
        return Err(Problem::Open);
    } else if plan.games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    check::check_writable(paths)?;

    let mut notices: Vec<Notice> = Vec::new();
    if plan.is_changed {
        let written = write::workbook_bytes(&Contents::of(&plan.games, coach), plan.edit())?;
        let mut backups = Vec::new();
        let replace = || -> Result<Vec<Notice>, Problem> {
            let mut notices =
                backup::write_before_saving(paths, plan, rolling, written.loss, &mut backups)?;
            notices.extend(written.notices);
            notices.extend(replace_workbook(
                paths,
                plan.loaded.workbook_bytes(),
                &written.bytes,
            )?);
            Ok(notices)
        };
        // A failed save has overwritten nothing, so the backups that were made for it are removed
        // again.
        notices = replace().inspect_err(|_| {
            for path in &backups {
                let _ = fs::remove_file(path);
            }
        })?;
        if plan.loaded.workbook.is_none() {
            let path = path::absolute(&paths.given).unwrap_or_else(|_| paths.given.clone());
            notices.insert(0, Notice::Started(path));
        }
    }
    Ok([
        notices,
        waiting::remove_merged(paths, plan),
        plan.merge_notices.clone(),
    ]
    .concat())
}

/// Atomically replaces the workbook with the bytes `new`, provided that it still holds the bytes
/// `old`. Then writes the same bytes to the spare, a hidden copy that is used for recovery.
///
/// A failure to write the spare does not fail the save, and is returned as a notice.
pub(super) fn replace_workbook(
    paths: &WorkbookPaths,
    old: &[u8],
    new: &[u8],
) -> Result<Option<Notice>, Problem> {
    let temp_file = TempFile::new(paths, TempFileKind::Locked, new)?;
    // These checks come just before the rename, because the owner may have opened or saved the
    // workbook since it was read.
    if paths.is_open(&paths.real) {
        return Err(Problem::Open);
    } else if *disk::read(&paths.real).unwrap_or_default() != *old {
        return Err(Problem::Busy);
    }
    temp_file.rename_to(&paths.real).map_err(Problem::Replace)?;
    drop(temp_file);
    temp_file::sync_folder(paths);
    let spare = TempFile::new(paths, TempFileKind::Spare, new)
        .and_then(|spare| spare.rename_to(&paths.spare()));
    Ok(spare.err().map(|error| Notice::NoSpare(error.to_string())))
}
