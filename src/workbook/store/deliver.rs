//! Replaces the workbook, then its spare, and then removes what waited. The caller holds the lock.

use std::path;

use super::backup::{Backups, Rolling};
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
        let backups = Backups::make(files, plan, rolling, &written)?;
        let no_spare = replace_workbook(files, plan.found.bytes(), &written.bytes)?;
        if plan.found.workbook.is_none() {
            let path = path::absolute(&files.given).unwrap_or_else(|_| files.given.clone());
            notices.push(Notice::Started(path));
        }
        notices.extend(
            backups
                .keep()
                .into_iter()
                .chain(written.notices)
                .chain(no_spare),
        );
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
