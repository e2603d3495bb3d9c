//! The waiting workbook: where a save goes while the workbook itself cannot be replaced.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::loaded_files::LoadedFile;
use super::lock::Lock;
use super::paths::{WAITING, WorkbookPaths};
use super::plan::Plan;
use super::temp_file::{self, TempFile, TempFileKind};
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
    paths: &WorkbookPaths,
    plan: &Plan,
    coach: &mut Coach,
    obstacle: Problem,
    lock: Option<&Lock>,
) -> Result<(PathBuf, Notice), Error> {
    let mut put = |games: &Games| write_games(paths, games, &plan.loaded.waiting, coach, lock);
    let written = put(&plan.games).or_else(|_| put(&plan.games.only_waiting_games(None)));
    match (written, obstacle) {
        (Ok(path), Problem::Open) => Ok((path, Notice::WaitsForClosing)),
        (Ok(path), obstacle) => {
            let cause = obstacle.at(&paths.given).to_string();
            Ok((path.clone(), Notice::Waits { cause, path }))
        }
        // An open workbook is no reason to fail, so the cause is whatever stopped this file.
        (Err(problem), Problem::Open) | (Err(_), problem) => Err(problem.at(&paths.given)),
    }
}

/// Takes the place of the `earlier` ones whose games it has. Without the lock it touches none.
fn write_games(
    paths: &WorkbookPaths,
    games: &Games,
    earlier: &[LoadedFile],
    coach: &mut Coach,
    lock: Option<&Lock>,
) -> Result<PathBuf, Problem> {
    if games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    let kind = lock.map_or(TempFileKind::Unlocked, |_| TempFileKind::Locked);
    let bytes = write::new_file(&Contents::of(games, coach))?;
    let temp_file = TempFile::new(paths, kind, &bytes)?;

    let is_outdated = |copy: &&LoadedFile| {
        let has_nothing_more =
            copy.is_untouched && games.unseen_games_in(&copy.parsed.games).is_empty();
        lock.is_some() && has_nothing_more && is_closed_and_unchanged(paths, copy)
    };
    let outdated = Vec::from_iter(earlier.iter().filter(is_outdated));
    let path = match outdated.first() {
        Some(copy) if temp_file.rename_to(&copy.path).is_ok() => copy.path.clone(),
        _ => temp_file.rename_to_first_free(paths.numbered(WAITING))?,
    };
    drop(temp_file);
    temp_file::sync_folder(paths);
    for copy in outdated.iter().filter(|copy| copy.path != path) {
        remove(&copy.path);
    }
    Ok(path)
}

/// Removes the waiting workbooks once the real one has their games. One that is open stays, and
/// one that holds anything more becomes a numbered backup.
pub(super) fn remove_merged(paths: &WorkbookPaths, plan: &Plan) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    let is_unchanged = |copy: &&LoadedFile| is_closed_and_unchanged(paths, copy);
    for copy in plan.obsolete_files.iter().filter(is_unchanged) {
        if !plan.is_safe_to_remove(copy) {
            let Ok(backup) = backup::write_numbered(paths, &copy.parsed.bytes) else {
                continue;
            };
            let file = copy.path.clone();
            notices.push(Notice::SetAside { file, backup });
        }
        remove(&copy.path);
    }
    notices
}

fn is_closed_and_unchanged(paths: &WorkbookPaths, copy: &LoadedFile) -> bool {
    !paths.is_open(&copy.path)
        && disk::read(&copy.path).is_ok_and(|bytes| bytes == copy.parsed.bytes)
}

/// One that stays does no harm: it brings no game twice.
fn remove(path: &Path) {
    let _ = disk::with_retries(|| fs::remove_file(path));
}

/// The last resort, when the workbook's folder takes nothing: a workbook in the temporary folder.
pub(super) fn write_to_temp_folder(plan: &Plan, coach: &mut Coach) -> Option<PathBuf> {
    let games = plan.games.only_waiting_games(None);
    let bytes = write::new_file(&Contents::of(&games, coach)).ok()?;
    let mut file = tempfile::Builder::new()
        .prefix("number_guess-")
        .suffix(".xlsx")
        .tempfile()
        .ok()?;
    file.write_all(&bytes).ok()?;
    Some(file.keep().ok()?.1)
}
