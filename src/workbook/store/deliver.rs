//! Replaces the workbook, then its spare, and then removes what waited. The caller holds the lock.

use std::{fs, path};

use super::backup::{self, Rolling};
use super::draft::{self, Draft, Purpose};
use super::files::Files;
use super::plan::Plan;
use super::{check, disk, waiting};
use crate::coach::Coach;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::sheets::Contents;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, write};

/// An error says why the workbook is as it was.
pub(super) fn deliver(
    files: &Files,
    plan: &Plan,
    rolling: Option<Rolling>,
    coach: &mut Coach,
) -> Result<Vec<Notice>, Problem> {
    if files.is_open(&files.real) {
        return Err(Problem::Open);
    } else if plan.games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    check::is_writable(files)?;

    let mut notices: Vec<Notice> = Vec::new();
    if plan.is_changed {
        let written = write::workbook(&Contents::of(&plan.games, coach), plan.edit())?;
        let mut backups = Vec::new();
        let replace = || -> Result<Vec<Notice>, Problem> {
            let mut notices =
                backup::before_saving(files, plan, rolling, written.loss, &mut backups)?;
            notices.extend(written.notices);
            notices.extend(replace_workbook(files, plan.found.bytes(), &written.bytes)?);
            Ok(notices)
        };
        // A save that fails has lost nothing, so its backups go again.
        notices = replace()
            .inspect_err(|_| backups.iter().for_each(|path| drop(fs::remove_file(path))))?;
        if plan.found.workbook.is_none() {
            let path = path::absolute(&files.given).unwrap_or_else(|_| files.given.clone());
            notices.insert(0, Notice::Started(path));
        }
    }
    Ok([notices, waiting::tidy(files, plan), plan.arrivals.clone()].concat())
}

/// Returns a notice if the spare could not be written. The save stands without it.
pub(super) fn replace_workbook(
    files: &Files,
    old: &[u8],
    new: &[u8],
) -> Result<Option<Notice>, Problem> {
    let draft = Draft::new(files, Purpose::Locked, new)?;
    // At the last moment, since its owner may have opened or saved it meanwhile.
    if files.is_open(&files.real) {
        return Err(Problem::Open);
    } else if *disk::read(&files.real).unwrap_or_default() != *old {
        return Err(Problem::Busy);
    }
    draft.replace(&files.real).map_err(Problem::Replace)?;
    drop(draft);
    draft::sync_folder(files);
    let spare =
        Draft::new(files, Purpose::Spare, new).and_then(|spare| spare.replace(&files.spare()));
    Ok(spare.err().map(|error| Notice::NoSpare(error.to_string())))
}
