//! The steps that every change to a workbook goes through: lock, read, plan and write.

use super::apply::apply_plan;
use super::backup::{self, RollingBackup};
use super::loaded_files::LoadedFiles;
use super::lock::Lock;
use super::paths::WorkbookPaths;
use super::plan::{Change, Plan};
use super::{siblings, waiting};
use crate::coach::Coach;
use crate::error::{Error, Problem};
use crate::workbook::notice::Saved;

/// Applies `change` to the workbook on disk. If the workbook cannot be replaced, a game or a
/// [reset] is saved to a [waiting file] beside it instead.
///
/// `loaded` holds the files from the previous read, so that unchanged files are not parsed again.
/// It is updated with this read.
///
/// [reset]: crate::reset_game
/// [waiting file]: crate::workbook::store::waiting
pub(super) fn commit(
    paths: &WorkbookPaths,
    loaded: &mut LoadedFiles,
    coach: &mut Coach,
    change: Change,
) -> Result<Saved, Error> {
    let lock = Lock::acquire(paths);
    let (reloaded, errors) = loaded.reload(paths, lock.as_ref().ok());
    *loaded = reloaded;
    if let Some(file) = loaded
        .parsed_workbook()
        .filter(|file| !file.keeps_a_history())
    {
        file.layout().map_err(|problem| problem.at(&paths.given))?;
    }
    let rolling = match change {
        // A backup would keep the very games that are to be cleared.
        Change::ClearAll => None,
        Change::Merge([file], _) => RollingBackup::choose(paths, loaded, Some(&file.parsed.bytes)),
        _ => RollingBackup::choose(paths, loaded, None),
    };

    let plan = Plan::new(loaded);
    // This is checked under the lock, because another window may be playing the same number.
    if let Change::AddGame {
        daily: Some(daily), ..
    } = change
        && plan.games.has_tried(daily)
    {
        return Err(Problem::AlreadyTried.at(&paths.given));
    }
    let mut plan = plan.with_change(change);
    plan.is_changed = plan.is_changed || plan.has_outdated_stats(coach);
    if let Change::AddGame { .. } | Change::ClearGuessTable = change {
        let notices = siblings::mention_changed(paths, &mut plan.games);
        plan.general_notices.extend(notices);
    }
    if let Some(rolling) = &rolling {
        plan.games.stamp.backup_hashes = rolling.hashes().to_vec();
    }

    let (lock, applied) = match (lock, errors.workbook) {
        (Ok(lock), None) => (Some(lock), apply_plan(paths, &plan, rolling, coach)),
        (Ok(lock), Some(problem)) => (Some(lock), Err(problem)),
        (Err(problem), _) => (None, Err(problem)),
    };
    let obstacle = match (applied, change) {
        (Ok(mut notices), _) => {
            notices.append(&mut plan.general_notices);
            if let Change::ClearAll = change {
                backup::remove_rolling(paths, loaded);
                notices.retain(|notice| notice.file_with_games().is_none());
                notices.extend(siblings::backups_with_games(paths, &plan.games));
            }
            let path = paths.given.clone();
            return Ok(Saved { path, notices });
        }
        (Err(problem), Change::AddGame { .. } | Change::ClearGuessTable) => problem,
        (Err(problem), _) => return Err(problem.at(&paths.given)),
    };
    let plan = plan.for_waiting_file();
    match waiting::write(paths, &plan, coach, obstacle, lock.as_ref()) {
        Ok((path, notice)) => Ok(Saved {
            path,
            notices: [vec![notice], plan.general_notices].concat(),
        }),
        Err(mut error) => {
            if let Change::AddGame { .. } = change {
                error.rescued_to = waiting::write_to_temp_folder(&plan, coach);
            }
            Err(error)
        }
    }
}
