//! Implements the `recover` command, which restores a damaged or deleted workbook and merges games
//! from other copies of it.

use std::fs;
use std::path::{Path, PathBuf};

use super::apply::replace_workbook;
use super::commit::commit;
use super::loaded_files::{LoadedFiles, ReadErrors};
use super::lock::Lock;
use super::paths::WorkbookPaths;
use super::plan::{Change, OtherFile, Plan};
use super::{backup, disk, siblings};
use crate::coach::Coach;
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::games::Games;
use crate::workbook::merge::{Merge, Presence};
use crate::workbook::notice::{Notice, Saved};
use crate::workbook::read::SavedFile;
use crate::workbook::sheets::Contents;
use crate::workbook::write;
use crate::xlsx::{Bytes, Parts, quirks};

/// Restores the workbook if it is damaged or deleted, merges the conflicted copies that sync
/// programs have made, and names any other file that has games which the workbook lacks. Returns
/// `None` if there is nothing to report.
pub(super) fn recover(
    paths: &WorkbookPaths,
    loaded: &mut LoadedFiles,
    coach: &mut Coach,
) -> Result<Option<Saved>, Error> {
    let mut notices = match repair(paths, loaded, coach, false) {
        // Nothing can restore the workbook by itself, but a backup may still have its games.
        Err(error) if matches!(error.problem, Problem::NoSpare) => {
            let none = Games::empty();
            let notices = siblings::find_all(paths, &none).notices(&none);
            return report(paths, notices).map(Some).ok_or(error);
        }
        repaired => repaired?,
    };
    if (loaded.parsed_workbook()).is_some_and(|file| !file.keeps_a_history()) {
        return Ok(None);
    }
    let plan = Plan::new(loaded);
    let siblings = siblings::find_all(paths, &plan.games);
    let change = Change::Merge(&siblings.to_merge, Merge::NewGames);
    let Plan {
        games, is_changed, ..
    } = plan.with_change(change);
    if is_changed {
        notices.extend(commit(paths, loaded, coach, change)?.notices);
    }
    notices.extend(siblings.notices(&games));
    Ok(report(paths, notices))
}

/// Adds those games of `file` that `merge` asks for, and says how many deleted games were left out.
/// A damaged or deleted workbook is restored first, or else started anew. Returns `None` if there
/// is nothing to report.
pub(super) fn recover_from(
    paths: &WorkbookPaths,
    loaded: &mut LoadedFiles,
    coach: &mut Coach,
    file: &Path,
    merge: Merge,
) -> Result<Option<Saved>, Error> {
    let source: [OtherFile; 1] = [siblings::read(file)?];
    if source[0].parsed.worksheet.is_some() {
        return Err(Problem::Foreign("a pupil's worksheet").at(file));
    }
    let mut notices = repair(paths, loaded, coach, true)?;
    let change = Change::Merge(&source, merge);
    let Plan {
        games, is_changed, ..
    } = Plan::new(loaded).with_change(change);
    if is_changed {
        notices.extend(commit(paths, loaded, coach, change)?.notices);
    }
    let theirs: Games = source[0].games.clone().retagged_like(&games);
    let left_out = games.tags_in(&theirs, &[Presence::Deleted, Presence::ProbablyDeleted]);
    if !left_out.is_empty() {
        let (games, file) = (left_out.len(), file.to_owned());
        notices.push(Notice::Deleted { games, file });
    }
    Ok(report(paths, notices))
}

fn report(paths: &WorkbookPaths, notices: Vec<Notice>) -> Option<Saved> {
    let path = paths.given.clone();
    (!notices.is_empty()).then_some(Saved { path, notices })
}

/// Restores the workbook if it is damaged or missing, keeps any damaged files as numbered backups,
/// and then reads the files into `loaded`. Returns the notices that say what was done.
///
/// If nothing can restore the workbook, this fails, unless the caller `may_start_anew`. The damaged
/// workbook is then only moved out of the way.
fn repair(
    paths: &WorkbookPaths,
    loaded: &mut LoadedFiles,
    coach: &mut Coach,
    may_start_anew: bool,
) -> Result<Vec<Notice>, Error> {
    let in_workbook = |problem: Problem| problem.at(&paths.given);
    let (before, errors) = loaded.reload(paths, None);
    *loaded = before;
    let notices =
        repair_files(paths, loaded, errors, coach, may_start_anew).map_err(in_workbook)?;
    back_up_former_workbook(paths).map_err(in_workbook)?;

    let (after, errors) = loaded.reload(paths, None);
    *loaded = after;
    errors.fail_if_fatal(paths)?;
    Ok(notices)
}

/// Restores the workbook if it is damaged or missing. Each damaged file, including a damaged
/// [waiting file], is kept as a numbered backup.
///
/// [waiting file]: crate::workbook::store::waiting
fn repair_files(
    paths: &WorkbookPaths,
    loaded: &LoadedFiles,
    errors: ReadErrors,
    coach: &mut Coach,
    may_start_anew: bool,
) -> Result<Vec<Notice>, Problem> {
    let is_damage = |error: &Error| matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unclear);
    let set_aside = |file: PathBuf, bytes: &[u8]| {
        backup::write_numbered(paths, bytes).map(|backup| Notice::SetAside { file, backup })
    };
    let old: Option<Bytes> = match errors.workbook.map(|problem| problem.at(&paths.given)) {
        Some(error) if is_damage(&error) => Some(disk::read(&paths.real)?),
        Some(error) => return Err(error.problem),
        None => loaded.is_missing.then(Bytes::default),
    };

    let mut notices: Vec<Notice> = Vec::new();
    if let Some(old) = old {
        let survivor = best_surviving_version(paths, loaded, &old, coach);
        if survivor.is_none() && !may_start_anew {
            return Err(Problem::NoSpare);
        }
        let _lock = Lock::acquire(paths)?;
        if paths.is_open(&paths.real) {
            return Err(Problem::Open);
        } else if !old.is_empty() {
            notices.push(set_aside(paths.given.clone(), &old)?);
        }
        if let Some((new, source)) = survivor {
            notices.extend(replace_workbook(paths, &old, &new)?);
            notices.push(source);
        } else if !loaded.is_missing {
            fs::remove_file(&paths.real)?;
        }
    }
    let damaged = errors.waiting.iter().filter(|error| is_damage(error));
    for file in damaged.map(Error::path).filter(|file| !paths.is_open(file)) {
        let _lock = Lock::acquire(paths)?;
        notices.push(set_aside(file.to_owned(), &disk::read(file)?)?);
        fs::remove_file(file)?;
    }
    Ok(notices)
}

/// Returns the bytes to restore the workbook from, and a notice that says where they came from.
/// Returns `None` if no source is usable.
///
/// The first choice is the [spare], the hidden copy of the last save. The second is whatever can
/// still be read from the `damaged` file, and the last is the waiting file or conflicted copy that
/// has the most games.
///
/// [spare]: crate::workbook::store::loaded_files::Spare
fn best_surviving_version(
    paths: &WorkbookPaths,
    loaded: &LoadedFiles,
    damaged: &Bytes,
    coach: &mut Coach,
) -> Option<(Vec<u8>, Notice)> {
    let full_copy = || loaded.spare.as_ref()?.full_copy.as_ref();
    if let Some(spare) = loaded.workbook.as_ref().or_else(full_copy) {
        let notice = Notice::Recovered(spare.parsed.games.records.len());
        return Some((spare.parsed.bytes.to_vec(), notice));
    }
    let (mut games, from) = match salvage(damaged) {
        Some(games) => (games, paths.given.clone()),
        None => {
            let conflicted = siblings::find_all(paths, &Games::empty())
                .to_merge
                .into_iter();
            let waiting = loaded.waiting.iter();
            (conflicted.map(|copy| (copy.games, copy.path)))
                .chain(waiting.map(|copy| (copy.parsed.games.tagged(), copy.path.clone())))
                .max_by_key(|(games, _)| games.records.len())?
        }
    };
    games.stamp.waiting_from = None;
    let bytes = write::new_file(&Contents::of(&games, coach)).ok()?;
    let games = games.records.len();
    Some((bytes, Notice::Brought { games, from }))
}

/// Reads the games from a damaged workbook. Returns `None` if the sheets that hold them are damaged
/// too.
fn salvage(damaged: &Bytes) -> Option<Games> {
    let bytes = Parts::open(damaged.clone())
        .and_then(quirks::salvage)
        .ok()?;
    let file = SavedFile::read(bytes.into()).ok()?;
    file.keeps_a_history().then(|| file.games.tagged())
}

/// Turns the hidden file `.NAME.former` into a numbered backup, if it exists. Format 2 used that
/// file to keep a workbook that had been replaced by a new one.
fn back_up_former_workbook(paths: &WorkbookPaths) -> Result<(), Problem> {
    let former = paths.hidden("former");
    if let Ok(bytes) = disk::read(&former) {
        let _lock = Lock::acquire(paths)?;
        backup::write_numbered(paths, &bytes)?;
        fs::remove_file(former)?;
    }
    Ok(())
}
