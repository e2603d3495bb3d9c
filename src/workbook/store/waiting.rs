//! Writes and removes waiting files. When the workbook cannot be replaced, usually because it is
//! open, a save goes to a waiting file such as `NAME.waiting-1.xlsx`. A later save merges that file
//! into the workbook.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::loaded_files::LoadedFile;
use super::lock::Lock;
use super::names::WAITING;
use super::paths::WorkbookPaths;
use super::plan::{MergedFile, Plan};
use super::temp_file::{self, TempFile, TempFileKind};
use super::{backup, disk};
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::workbook::games::Games;
use crate::workbook::notice::Notice;
use crate::workbook::sheets::Contents;
use crate::workbook::{GAME_LIMIT, MAX_GAMES, write};

/// Saves the planned games to a waiting file, because `obstacle` stopped the workbook from being
/// written. Returns the file's path and a notice for the user.
///
/// The file gets the whole history, so that the user can open and view it. If that fails, as on a
/// nearly full disk, it gets only the games that the workbook lacks.
pub(super) fn write(
    paths: &WorkbookPaths,
    plan: &Plan,
    coach: &mut Coach,
    obstacle: Problem,
    lock: Option<&Lock>,
) -> Result<(PathBuf, Notice), Error> {
    let is_redundant = |merged: &&MergedFile| {
        merged.file.is_untouched && plan.games_only_in(merged, &merged.file.path).is_none()
    };
    let redundant = Vec::from_iter(plan.waiting.iter().filter(is_redundant));
    let written = write_games(paths, &plan.games, &redundant, coach, lock)
        .or_else(|_| write_games(paths, &plan.games.only_waiting_games(), &[], coach, lock));
    match (written, obstacle) {
        (Ok(path), Problem::Open) => Ok((path, Notice::WaitsForClosing)),
        (Ok(path), obstacle) => {
            let cause = obstacle.at(&paths.given).to_string();
            Ok((path.clone(), Notice::Waits { cause, path }))
        }
        // An open workbook is normal and not an error, so in that case the waiting file's own error
        // is reported.
        (Err(problem), Problem::Open) | (Err(_), problem) => Err(problem.at(&paths.given)),
    }
}

/// Writes `games` to a waiting file, and returns its path.
///
/// The new file has everything that the `redundant` waiting files have, so those are replaced or
/// removed. That is done only if the caller holds the `lock`.
fn write_games(
    paths: &WorkbookPaths,
    games: &Games,
    redundant: &[&MergedFile],
    coach: &mut Coach,
    lock: Option<&Lock>,
) -> Result<PathBuf, Problem> {
    if games.records.len() > MAX_GAMES {
        return Err(Problem::Full(GAME_LIMIT));
    }
    let kind = lock.map_or(TempFileKind::Unlocked, |_| TempFileKind::Locked);
    let bytes = write::new_file(&Contents::of(games, coach))?;
    let temp_file = TempFile::new(paths, kind, &bytes)?;

    let outdated: Vec<&LoadedFile> = (redundant.iter().map(|merged| &merged.file))
        .filter(|copy| lock.is_some() && is_closed_and_unchanged(paths, copy))
        .collect();
    // A waiting file from before the workbook was renamed is removed, and its name is not reused.
    let own_names = paths.waiting();
    let path = match outdated.iter().find(|copy| own_names.contains(&copy.path)) {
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

/// Removes the waiting files after their games have been merged into the workbook.
///
/// A file that is open, or has changed since it was read, is left in place. A file that the owner
/// has edited, or that has the only copy of a game, is kept as a numbered backup.
pub(super) fn remove_merged(paths: &WorkbookPaths, plan: &Plan) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    for merged in &plan.waiting {
        let copy: &LoadedFile = &merged.file;
        if !is_closed_and_unchanged(paths, copy) {
            continue;
        }
        if !copy.is_untouched || !plan.saves_all_games_of(merged) {
            let Ok(backup) = backup::write_numbered(paths, &copy.parsed.bytes) else {
                continue;
            };
            let file = copy.path.clone();
            let games = plan.games_only_in(merged, &backup);
            notices.push(games.unwrap_or(Notice::SetAside { file, backup }));
        }
        remove(&copy.path);
    }
    notices
}

fn is_closed_and_unchanged(paths: &WorkbookPaths, copy: &LoadedFile) -> bool {
    !paths.is_open(&copy.path)
        && disk::read(&copy.path).is_ok_and(|bytes| bytes == copy.parsed.bytes)
}

/// Deletes a waiting file, and ignores any error. A leftover file is harmless, because merging it
/// again adds no game twice.
fn remove(path: &Path) {
    let _ = disk::with_retries(|| fs::remove_file(path));
}

/// Saves the new games as a workbook in the system's temporary folder, and returns its path, or
/// `None` if that fails. This is the last resort when nothing can be written in the workbook's own
/// folder.
pub(super) fn write_to_temp_folder(plan: &Plan, coach: &mut Coach) -> Option<PathBuf> {
    let games = plan.games.only_waiting_games();
    let bytes = write::new_file(&Contents::of(&games, coach)).ok()?;
    let mut file = tempfile::Builder::new()
        .prefix("number_guess-")
        .suffix(".xlsx")
        .tempfile()
        .ok()?;
    file.write_all(&bytes).ok()?;
    Some(file.keep().ok()?.1)
}
