//! The waiting workbook: where a save goes while the workbook itself cannot be replaced.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::draft::{self, Draft, Purpose};
use super::files::WAITING;
use super::load::{FileCopy, Loaded};
use super::lock::Lock;
use super::{backup, disk};
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::workbook::games::Games;
use crate::workbook::notice::Notice;
use crate::workbook::sheets::Contents;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, write};

/// Returns the waiting workbook's path. It has the whole history, so that it can be looked at,
/// unless there is room only for the games that the real one lacks.
pub(super) fn write(
    loaded: &mut Loaded,
    coach: &mut Coach,
    obstacle: Problem,
    lock: Option<&Lock>,
) -> Result<(PathBuf, Vec<Notice>), Error> {
    let first_free = loaded.games.stamp.highest.saturating_add(1);
    loaded.games.stamp.waiting_from = Some(
        loaded
            .arrivals()
            .first()
            .map_or(first_free, |record| record.number),
    );
    let whole = put(loaded, &loaded.games, coach, lock);
    let written = whole.or_else(|_| put(loaded, &loaded.games.only_what_waits(None), coach, lock));

    let workbook = &loaded.files.given;
    match (written, obstacle) {
        (Ok(path), Problem::Open) => Ok((path, vec![Notice::WaitsForClosing])),
        (Ok(path), obstacle) => {
            let cause = obstacle.at(workbook).to_string();
            Ok((path.clone(), vec![Notice::Waits { cause, path }]))
        }
        // An open workbook is no reason to fail, so the cause is whatever stopped this file.
        (Err(problem), Problem::Open) | (Err(_), problem) => Err(problem.at(workbook)),
    }
}

/// Takes the place of the waiting workbooks whose games it has. Without the lock it touches none.
fn put(
    loaded: &Loaded,
    games: &Games,
    coach: &mut Coach,
    lock: Option<&Lock>,
) -> Result<PathBuf, Problem> {
    if games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    let files = loaded.files;
    let purpose = lock.map_or(Purpose::Unlocked, |_| Purpose::Locked);
    let draft = Draft::new(
        files,
        purpose,
        &write::new_file(&Contents::of(games, coach))?,
    )?;

    let is_outdated = |copy: &&FileCopy| {
        let has_nothing_more =
            copy.file.is_untouched && games.lacking_from(&copy.file.games).is_empty();
        lock.is_some() && has_nothing_more && is_as_it_was_read(loaded, copy)
    };
    let outdated = Vec::from_iter(loaded.waiting.iter().filter(is_outdated));
    let path = match outdated.first() {
        Some(copy) if draft.replace(&copy.path).is_ok() => copy.path.clone(),
        _ => draft.take_free_name(files.numbered(WAITING))?,
    };
    drop(draft);
    draft::sync_folder(files);
    outdated
        .iter()
        .filter(|copy| copy.path != path)
        .for_each(|copy| remove(&copy.path));
    Ok(path)
}

/// Removes the waiting workbooks once the real one has their games. One that is open stays, and
/// one that holds anything more becomes a numbered backup.
pub(super) fn tidy(loaded: &Loaded) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    for copy in loaded
        .waiting
        .iter()
        .filter(|copy| is_as_it_was_read(loaded, copy))
    {
        if !loaded.can_do_without(&copy.file) {
            let Ok(backup) = backup::numbered(loaded.files, &copy.file.bytes) else {
                continue;
            };
            notices.push(Notice::SetAside {
                file: copy.path.clone(),
                backup,
            });
        }
        remove(&copy.path);
    }
    notices
}

fn is_as_it_was_read(loaded: &Loaded, copy: &FileCopy) -> bool {
    !loaded.files.is_open(&copy.path)
        && disk::read(&copy.path).is_ok_and(|bytes| bytes == copy.file.bytes)
}

/// One that stays does no harm: it brings no game twice.
fn remove(path: &Path) {
    let _ = disk::patiently(|| fs::remove_file(path));
}

/// The last resort, when the workbook's folder takes nothing: a workbook in the temporary folder.
pub(super) fn rescue(loaded: &Loaded, coach: &mut Coach, mut error: Error) -> Error {
    let games = loaded.games.only_what_waits(None);
    error.rescued_to = keep_as_temporary(&Contents::of(&games, coach));
    error
}

fn keep_as_temporary(contents: &Contents) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("number_guess-")
        .suffix(".xlsx")
        .tempfile()
        .ok()?;
    file.write_all(&write::new_file(contents).ok()?).ok()?;
    Some(file.keep().ok()?.1)
}
