//! Brings back whatever is missing: a damaged or deleted workbook, and games in other copies.

use std::fs;
use std::path::PathBuf;

use super::commit::commit;
use super::deliver::replace_workbook;
use super::files::Files;
use super::found::{Found, Troubles};
use super::lock::Lock;
use super::plan::{Change, Plan};
use super::relatives::{self, Relative};
use super::{backup, disk};
use crate::coach::Coach;
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::games::Games;
use crate::workbook::notice::{Notice, Saved};
use crate::workbook::read::SavedFile;
use crate::workbook::sheets::Contents;
use crate::workbook::write;
use crate::xlsx::{Bytes, Parts, quirks};

pub(super) fn recover(
    files: &Files,
    found: &mut Found,
    coach: &mut Coach,
) -> Result<Option<Saved>, Error> {
    let in_workbook = |problem: Problem| problem.at(&files.given);
    let (before, troubles) = found.read_again(files, None);
    let mut notices = mend(files, &before, troubles, coach).map_err(in_workbook)?;
    show_former(files).map_err(in_workbook)?;

    let troubles;
    (*found, troubles) = before.read_again(files, None);
    troubles.rule_out(files)?;
    if found.file().is_some_and(|file| !file.keeps_a_history()) {
        return Ok(None);
    }
    let plan = Plan::new(found);
    let relatives = relatives::all(files, &plan.games);
    let change = Change::CatchUp(&relatives);
    let Plan {
        games, is_changed, ..
    } = plan.with(change);
    let is_recovered = is_changed || !notices.is_empty();
    if is_changed {
        notices.extend(commit(files, found, coach, change)?.notices);
    }
    notices.extend(
        relatives
            .iter()
            .filter_map(|relative| relative.notice(&games)),
    );

    let named = notices.iter().find_map(|notice| match notice {
        Notice::Former(file) | Notice::Elsewhere { file, .. } if !is_recovered => Some(file),
        _ => None,
    });
    let path = named.unwrap_or(&files.given).clone();
    Ok((is_recovered || !notices.is_empty()).then(|| Saved::new(path, notices)))
}

/// Rebuilds the workbook if it needs that, and sets aside the files that are damaged.
fn mend(
    files: &Files,
    found: &Found,
    troubles: Troubles,
    coach: &mut Coach,
) -> Result<Vec<Notice>, Problem> {
    let is_damage = |error: &Error| matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unclear);
    let set_aside = |file: PathBuf, bytes: &[u8]| {
        backup::numbered(files, bytes).map(|backup| Notice::SetAside { file, backup })
    };
    let old: Option<Bytes> = match troubles
        .with_workbook
        .map(|problem| problem.at(&files.given))
    {
        Some(error) if is_damage(&error) => Some(disk::read(&files.real)?),
        Some(error) => return Err(error.problem),
        None => found.is_missing.then(Bytes::default),
    };

    let mut notices: Vec<Notice> = Vec::new();
    if let Some(old) = old {
        let (new, source) = last_version(files, found, &old, coach).ok_or(Problem::NoSpare)?;
        let _lock = Lock::acquire(files)?;
        if files.is_open(&files.real) {
            return Err(Problem::Open);
        } else if !old.is_empty() {
            notices.push(set_aside(files.given.clone(), &old)?);
        }
        notices.extend(replace_workbook(files, &old, &new)?);
        notices.push(source);
    }
    let damaged = troubles
        .with_waiting
        .iter()
        .filter(|error| is_damage(error));
    for file in damaged.map(Error::path).filter(|file| !files.is_open(file)) {
        let _lock = Lock::acquire(files)?;
        notices.push(set_aside(file.to_owned(), &disk::read(file)?)?);
        fs::remove_file(file)?;
    }
    Ok(notices)
}

/// The best that is left of the workbook, and where that is from: its spare, or else the sound
/// parts of the `damaged` file, or else the longest waiting workbook or conflict copy.
fn last_version(
    files: &Files,
    found: &Found,
    damaged: &Bytes,
    coach: &mut Coach,
) -> Option<(Vec<u8>, Notice)> {
    let brought = |games: &Games, from: PathBuf| Notice::Brought {
        games: games.records.len(),
        from,
    };
    let ahead = || found.spare.as_ref()?.ahead.as_ref();
    if let Some(spare) = found.workbook.as_ref().or_else(ahead) {
        return Some((
            spare.file.bytes.to_vec(),
            brought(&spare.file.games, files.spare()),
        ));
    }
    let (mut games, from) = match salvage(damaged) {
        Some(games) => (games, files.given.clone()),
        None => {
            let relatives = relatives::all(files, &Games::none());
            let copies = relatives
                .iter()
                .filter_map(Relative::ours)
                .chain(&found.waiting);
            let longest = copies.max_by_key(|copy| copy.file.games.records.len())?;
            (longest.file.games.clone(), longest.path.clone())
        }
    };
    games.stamp.waiting_from = None;
    games.stamp.identity.get_or_insert_with(rand::random);
    let bytes = write::new_file(&Contents::of(&games, coach)).ok()?;
    Some((bytes, brought(&games, from)))
}

/// The games of a damaged workbook, if the parts that hold them are sound.
fn salvage(damaged: &Bytes) -> Option<Games> {
    let bytes = Parts::open(damaged.clone())
        .and_then(quirks::salvage)
        .ok()?;
    let file = SavedFile::read(bytes.into()).ok()?;
    file.keeps_a_history().then_some(file.games)
}

/// Format 2 hid the workbook that a new one had replaced. It becomes a numbered backup, as today.
fn show_former(files: &Files) -> Result<(), Problem> {
    let former = files.hidden("former");
    if let Ok(bytes) = disk::read(&former) {
        let _lock = Lock::acquire(files)?;
        backup::numbered(files, &bytes)?;
        fs::remove_file(former)?;
    }
    Ok(())
}
