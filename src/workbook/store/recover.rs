//! Brings back whatever is missing: a damaged or deleted workbook, and games in other copies.

use std::path::PathBuf;
use std::{fs, io};

use super::commit::{Change, commit};
use super::deliver::replace_workbook;
use super::files::Files;
use super::load::{Cache, Loaded};
use super::lock::Lock;
use super::{backup, disk, relatives};
use crate::coach::Coach;
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::games::Games;
use crate::workbook::notice::{Notice, Saved};
use crate::workbook::read::{Kind, SavedFile};
use crate::workbook::sheets::Contents;
use crate::workbook::write;
use crate::xlsx::{Bytes, Parts};

const EMPTY_SHEET: &str = "<worksheet><sheetData/></worksheet>";

pub(super) fn recover(
    files: &Files,
    cache: &mut Cache,
    coach: &mut Coach,
) -> Result<Option<Saved>, Error> {
    let in_workbook = |problem: Problem| problem.at(&files.given);
    let mut notices = mend(Loaded::load(files, cache, None), coach).map_err(in_workbook)?;
    show_former(files).map_err(in_workbook)?;

    let loaded = Loaded::load(files, cache, None).complete()?;
    if loaded.refuse_if_unwritable().is_err() {
        return Ok(None);
    }
    let (relatives, unread) = relatives::all(files, &loaded.games);
    let is_missing_something =
        loaded.is_behind() || relatives.iter().any(|relative| relative.is_ours());
    if is_missing_something {
        notices.extend(commit(files, cache, coach, Change::CatchUp(&relatives))?.notices);
    }
    let has_changed = is_missing_something || !notices.is_empty();

    let games = Loaded::load(files, cache, None).games;
    notices.extend(
        relatives
            .iter()
            .filter_map(|relative| relative.notice(&games)),
    );
    notices.extend(unread);
    let path = match notices.first() {
        _ if has_changed => files.given.clone(),
        Some(Notice::Former(file) | Notice::Elsewhere { file, .. }) => file.clone(),
        Some(_) => files.given.clone(),
        None => return Ok(None),
    };
    Ok(Some(Saved::new(path, notices)))
}

/// Rebuilds the workbook if it needs that, and sets aside the files that are damaged.
fn mend(mut loaded: Loaded, coach: &mut Coach) -> Result<Vec<Notice>, Problem> {
    let files = loaded.files;
    let is_damage = |error: &Error| matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unclear);
    let old: Option<Bytes> = match loaded
        .obstacle
        .take()
        .map(|problem| problem.at(&files.given))
    {
        Some(error) if is_damage(&error) => Some(disk::read(&files.real)?),
        Some(error) => return Err(error.problem),
        None if loaded.workbook.is_none() => Some(Bytes::default()),
        None => None,
    };

    let mut notices: Vec<Notice> = Vec::new();
    if let Some(old) = old {
        let (new, source) = last_version(&loaded, &old, coach).ok_or(Problem::NoSpare)?;
        let _lock = Lock::acquire(files)?;
        if files.is_open(&files.real) {
            return Err(Problem::Open);
        } else if !old.is_empty() {
            let backup = backup::numbered(files, &old)?;
            notices.push(Notice::SetAside {
                file: files.given.clone(),
                backup,
            });
        }
        notices.extend(replace_workbook(files, &old, &new)?);
        notices.push(source);
    }
    let damaged = loaded
        .unreadable
        .iter()
        .filter(|error| is_damage(error))
        .map(Error::path);
    for file in damaged.filter(|file| !files.is_open(file)) {
        let _lock = Lock::acquire(files)?;
        let backup = backup::numbered(files, &disk::read(file)?)?;
        fs::remove_file(file)?;
        notices.push(Notice::SetAside {
            file: file.to_owned(),
            backup,
        });
    }
    Ok(notices)
}

/// The best that is left of the workbook, and where that is from: its spare, or else the sound
/// parts of the `damaged` file, or else the longest waiting workbook or conflict copy.
fn last_version(loaded: &Loaded, damaged: &Bytes, coach: &mut Coach) -> Option<(Vec<u8>, Notice)> {
    let brought = |games: &Games, from: PathBuf| Notice::Brought {
        games: games.records.len(),
        from,
    };
    if let Ok(spare) = disk::read(&loaded.files.spare()).and_then(SavedFile::read) {
        return Some((
            spare.bytes.to_vec(),
            brought(&spare.games, loaded.files.spare()),
        ));
    }
    let (mut games, from) = match salvage(damaged) {
        Some(games) => (games, loaded.files.given.clone()),
        None => {
            let (relatives, _) = relatives::all(loaded.files, &Games::none());
            let ours = relatives.iter().filter(|relative| relative.is_ours());
            let longest = ours
                .map(|relative| &relative.copy)
                .chain(&loaded.waiting)
                .max_by_key(|copy| copy.file.games.records.len())?;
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
    let mut parts = Parts::open(damaged.clone()).ok()?;
    for name in parts.names() {
        if parts.unpack(&name, &mut io::sink()).is_err() {
            parts.remove(&name);
            if name.starts_with("xl/worksheets/sheet") {
                parts.put(&name, EMPTY_SHEET).ok()?;
            }
        }
    }
    let file = SavedFile::read(parts.finish().ok()?.into()).ok()?;
    matches!(file.kind, Kind::Results(_) | Kind::Macros).then_some(file.games)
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
