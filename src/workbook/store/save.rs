//! Puts a snapshot on disk: into the workbook if that can be replaced, and otherwise beside it.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::draft::{self, Draft, Purpose};
use super::files::{BACKUP, Files, WAITING};
use super::load::Loaded;
use super::{Notice, Snapshot, check, disk};
use crate::error::Problem;
use crate::workbook::read::Version;
use crate::workbook::sheets::Contents;
use crate::workbook::write::{self, Games, seal};

/// The bytes to save, and what must be kept of the file that they replace.
struct Replacement {
    bytes: Vec<u8>,
    loss: Loss,
}

enum Loss {
    /// The old file was all ours.
    Nothing,
    /// Nothing as far as we can tell, but the owner's version is kept in case.
    NothingKnown,
    Cells(Vec<String>),
    AllButGames,
}

/// Replaces the workbook, then the spare, and then removes what waited. The caller holds the lock.
pub(super) fn deliver(
    files: &Files,
    loaded: &Loaded,
    contents: &Contents,
    games: Games,
) -> Result<Vec<Notice>, Problem> {
    let base = loaded.snapshot.base.as_deref();
    let Replacement { bytes, loss } = match base {
        Some(base) if !is_untouched(files, base) => {
            edited(base, &loaded.snapshot, contents, games)?
        }
        _ => Replacement {
            bytes: write::whole(contents)?,
            loss: Loss::Nothing,
        },
    };
    let old = base.map_or(&[][..], |base| &base.bytes);
    let mut notices: Vec<Notice> = Vec::new();
    let mut numbered_backup = None;
    match loss {
        Loss::Nothing => {}
        Loss::NothingKnown if loaded.spare.as_deref() == Some(old) => {}
        Loss::NothingKnown => keep_owners_version(files, old)?,
        Loss::Cells(cells) => notices.push(Notice::Displaced {
            cells,
            backup: numbered_backup.insert(back_up(files, old)?).clone(),
        }),
        Loss::AllButGames => notices.push(Notice::Rebuilt(
            numbered_backup.insert(back_up(files, old)?).clone(),
        )),
    }
    if loaded.is_spare_orphaned {
        // Its workbook may have gone by accident, and this may be all that is left of it.
        let _ = fs::rename(files.spare(), files.former());
    }
    if let Err(problem) = replace_workbook(files, old, &bytes) {
        let _ = numbered_backup.map(fs::remove_file);
        return Err(problem);
    }

    if base.is_none() {
        notices.push(Notice::Started(
            path::absolute(&files.given).unwrap_or_else(|_| files.given.clone()),
        ));
    }
    notices.extend(remove_waiting(files, loaded, &files.real));
    Ok(notices)
}

/// Looks at the workbook at the last moment, since its owner may have opened or saved it meanwhile.
pub(super) fn replace_workbook(files: &Files, old: &[u8], new: &[u8]) -> Result<(), Problem> {
    let draft = Draft::new(files, Purpose::Locked, new)?;
    if files.is_open(&files.real) {
        return Err(Problem::Open);
    } else if *disk::read(&files.real).unwrap_or_default() != *old {
        return Err(Problem::Busy);
    }
    draft.replace(&files.real).map_err(Problem::Replace)?;
    drop(draft);
    draft::sync_folder(files);
    // The save stands without a spare, and an older one is only behind.
    let _ = Draft::new(files, Purpose::Spare, new).and_then(|spare| spare.replace(&files.spare()));
    Ok(())
}

/// Changes the owner's file in place if that reads back right, and otherwise rebuilds it.
fn edited(
    base: &Version,
    snapshot: &Snapshot,
    contents: &Contents,
    games: Games,
) -> Result<Replacement, Problem> {
    let layout = base.kind.layout()?;
    let reads_back = |bytes: &[u8]| {
        Version::read_back(bytes.into()).is_ok_and(|new| {
            new.records.iter().eq(contents.records.iter().copied())
                && new.stamp.as_ref() == Some(&snapshot.stamp)
                && new.table.is_ok()
        })
    };
    Ok(
        match write::apply(&base.mended_bytes, layout, contents, games) {
            Ok(patched) if reads_back(&patched.bytes) => {
                let loss = if patched.displaced.is_empty() {
                    Loss::NothingKnown
                } else {
                    Loss::Cells(patched.displaced)
                };
                Replacement {
                    bytes: patched.bytes,
                    loss,
                }
            }
            _ => Replacement {
                bytes: write::whole(contents)?,
                loss: Loss::AllButGames,
            },
        },
    )
}

/// Format 1 has no seal. Its lock file lists the SHA-256 of each file as it was written.
fn is_untouched(files: &Files, version: &Version) -> bool {
    if version.stamp.is_some() {
        return seal::is_intact(&version.bytes);
    }
    let listed = disk::read(&files.hidden("lock")).unwrap_or_default();
    String::from_utf8_lossy(&listed).contains(&seal::sha256(&version.bytes))
}

fn keep_owners_version(files: &Files, bytes: &[u8]) -> io::Result<()> {
    let (draft, backup) = (
        Draft::new(files, Purpose::Locked, bytes)?,
        files.beside(BACKUP),
    );
    if files.is_open(&backup) || draft.replace(&backup).is_err() {
        draft.take_free_name(files.numbered(BACKUP))?;
    }
    Ok(())
}

/// A numbered backup is never overwritten.
pub(super) fn back_up(files: &Files, bytes: &[u8]) -> io::Result<PathBuf> {
    Draft::new(files, Purpose::Locked, bytes)?.take_free_name(files.numbered(BACKUP))
}

/// Writes the waiting workbook. Without the lock it must not replace one, so it takes a new name.
pub(super) fn wait(
    files: &Files,
    loaded: &Loaded,
    contents: &Contents,
    has_lock: bool,
) -> Result<(PathBuf, Vec<Notice>), Problem> {
    let purpose = if has_lock {
        Purpose::Locked
    } else {
        Purpose::Unlocked
    };
    let draft = Draft::new(files, purpose, &write::whole(contents)?)?;
    let is_replaceable = |(path, version): &&(PathBuf, Version)| {
        has_lock && !files.is_open(path) && is_untouched(files, version)
    };
    let path = match loaded.waiting.iter().find(is_replaceable) {
        Some((path, _)) if draft.replace(path).is_ok() => path.clone(),
        _ => draft.take_free_name(files.numbered(WAITING))?,
    };
    drop(draft);
    draft::sync_folder(files);
    let notices = if has_lock {
        remove_waiting(files, loaded, &path)
    } else {
        Vec::new()
    };
    Ok((path, notices))
}

/// Removes the waiting workbooks, whose games are all in `kept` now. One that is open stays.
pub(super) fn remove_waiting(files: &Files, loaded: &Loaded, kept: &Path) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    for (file, version) in &loaded.waiting {
        if file == kept
            || files.is_open(file)
            || disk::read(file).ok().as_ref() != Some(&version.bytes)
        {
            continue;
        }
        if !is_untouched(files, version) {
            let Ok(backup) = back_up(files, &version.bytes) else {
                continue;
            };
            notices.push(Notice::SetAside {
                file: file.clone(),
                backup,
            });
        }
        let _ = disk::patiently(|| fs::remove_file(file));
    }
    notices
}

/// The last resort, when the workbook's folder takes nothing: a workbook in the temporary folder.
pub(super) fn rescue(contents: &Contents) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("number_guess-")
        .suffix(".xlsx")
        .tempfile()
        .ok()?;
    file.write_all(&write::whole(contents).ok()?).ok()?;
    Some(file.keep().ok()?.1)
}

/// Why the workbook cannot be replaced now, if it cannot.
pub(super) fn obstacle(files: &Files, loaded: &mut Loaded) -> Option<Problem> {
    let open = || files.is_open(&files.real).then_some(Problem::Open);
    loaded
        .obstacle
        .take()
        .or_else(open)
        .or_else(|| check::is_writable(files).err())
}
