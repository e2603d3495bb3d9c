//! Replaces the workbook, then its spare, and then removes what waited. The caller holds the lock.

use std::path;

use super::backup::{Backups, Rolling};
use super::draft::{self, Draft, Purpose};
use super::files::Files;
use super::load::Loaded;
use super::{check, disk, waiting};
use crate::coach::Coach;
use crate::error::Problem;
use crate::workbook::notice::Notice;
use crate::workbook::sheets::Contents;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, write};

/// An error says why the workbook is as it was.
pub(super) fn deliver(loaded: &mut Loaded, coach: &mut Coach) -> Result<Vec<Notice>, Problem> {
    let files = loaded.files;
    check_replaceable(loaded)?;
    if !loaded.is_behind() {
        return Ok(waiting::tidy(loaded));
    }
    let rolling = Rolling::prepare(loaded);
    let contents = Contents::of(&loaded.games, coach);
    let written = write::workbook(&contents, loaded.workbook.as_deref(), loaded.rows())?;

    let backups = Backups::make(loaded, rolling, &written)?;
    let no_spare = replace_workbook(files, loaded.old_bytes(), &written.bytes)?;

    let mut notices = backups.keep();
    if loaded.workbook.is_none() {
        let path = path::absolute(&files.given).unwrap_or_else(|_| files.given.clone());
        notices.insert(0, Notice::Started(path));
    }
    notices.extend(written.notices.into_iter().chain(no_spare));
    notices.extend(waiting::tidy(loaded));
    notices.extend((loaded.restored > 0).then_some(Notice::Restored(loaded.restored)));
    notices.extend((loaded.moved > 0).then_some(Notice::MovedIn(loaded.moved)));
    Ok(notices)
}

fn check_replaceable(loaded: &mut Loaded) -> Result<(), Problem> {
    if let Some(problem) = loaded.obstacle.take() {
        Err(problem)
    } else if loaded.files.is_open(&loaded.files.real) {
        Err(Problem::Open)
    } else if loaded.games.records.len() > MAX_GAMES {
        Err(Problem::Full(GAME_LIMIT))
    } else {
        check::is_writable(loaded.files)
    }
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
