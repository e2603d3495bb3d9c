//! The waiting workbook: where a save goes while the workbook itself cannot be replaced.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::draft::{self, Draft, Purpose};
use super::files::{Files, WAITING};
use super::found::FileCopy;
use super::lock::Lock;
use super::plan::Plan;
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
    files: &Files,
    plan: &Plan,
    coach: &mut Coach,
    obstacle: Problem,
    lock: Option<&Lock>,
) -> Result<(PathBuf, Notice), Error> {
    let mut put = |games: &Games| put(files, games, &plan.found.waiting, coach, lock);
    let written = put(&plan.games).or_else(|_| put(&plan.games.only_what_waits(None)));
    match (written, obstacle) {
        (Ok(path), Problem::Open) => Ok((path, Notice::WaitsForClosing)),
        (Ok(path), obstacle) => {
            let cause = obstacle.at(&files.given).to_string();
            Ok((path.clone(), Notice::Waits { cause, path }))
        }
        // An open workbook is no reason to fail, so the cause is whatever stopped this file.
        (Err(problem), Problem::Open) | (Err(_), problem) => Err(problem.at(&files.given)),
    }
}

/// Takes the place of the `earlier` ones whose games it has. Without the lock it touches none.
fn put(
    files: &Files,
    games: &Games,
    earlier: &[FileCopy],
    coach: &mut Coach,
    lock: Option<&Lock>,
) -> Result<PathBuf, Problem> {
    if games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    let purpose = lock.map_or(Purpose::Unlocked, |_| Purpose::Locked);
    let bytes = write::new_file(&Contents::of(games, coach))?;
    let draft = Draft::new(files, purpose, &bytes)?;

    let is_outdated = |copy: &&FileCopy| {
        let has_nothing_more = copy.is_untouched && games.lacking_from(&copy.file.games).is_empty();
        lock.is_some() && has_nothing_more && is_as_it_was_read(files, copy)
    };
    let outdated = Vec::from_iter(earlier.iter().filter(is_outdated));
    let path = match outdated.first() {
        Some(copy) if draft.replace(&copy.path).is_ok() => copy.path.clone(),
        _ => draft.take_free_name(files.numbered(WAITING))?,
    };
    drop(draft);
    draft::sync_folder(files);
    for copy in outdated.iter().filter(|copy| copy.path != path) {
        remove(&copy.path);
    }
    Ok(path)
}

/// Removes the waiting workbooks once the real one has their games. One that is open stays, and
/// one that holds anything more becomes a numbered backup.
pub(super) fn tidy(files: &Files, plan: &Plan) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    let is_unchanged = |copy: &&FileCopy| is_as_it_was_read(files, copy);
    for copy in plan.leftovers.iter().filter(is_unchanged) {
        if !plan.can_do_without(copy) {
            let Ok(backup) = backup::numbered(files, &copy.file.bytes) else {
                continue;
            };
            let file = copy.path.clone();
            notices.push(Notice::SetAside { file, backup });
        }
        remove(&copy.path);
    }
    notices
}

fn is_as_it_was_read(files: &Files, copy: &FileCopy) -> bool {
    !files.is_open(&copy.path) && disk::read(&copy.path).is_ok_and(|bytes| bytes == copy.file.bytes)
}

/// One that stays does no harm: it brings no game twice.
fn remove(path: &Path) {
    let _ = disk::patiently(|| fs::remove_file(path));
}

/// The last resort, when the workbook's folder takes nothing: a workbook in the temporary folder.
pub(super) fn rescue(plan: &Plan, coach: &mut Coach) -> Option<PathBuf> {
    let games = plan.games.only_what_waits(None);
    let bytes = write::new_file(&Contents::of(&games, coach)).ok()?;
    let mut file = tempfile::Builder::new()
        .prefix("number_guess-")
        .suffix(".xlsx")
        .tempfile()
        .ok()?;
    file.write_all(&bytes).ok()?;
    Some(file.keep().ok()?.1)
}
