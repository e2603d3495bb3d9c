//! Other copies of the workbook in its folder, which may have games that it lacks.
//!
//! All copies share an identity, and so does a template that two people saved under their own
//! names. Only a file's name says whose it is, so a copy that may be someone else's is only named.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex_lite::Regex;

use super::disk;
use super::files::{Files, has_extension};
use super::load::{FileCopy, Loaded};
use crate::error::{Error, Problem};
use crate::workbook::games::Games;
use crate::workbook::notice::Notice;
use crate::workbook::read::{self, SavedFile};

/// What sync programs put after a name: Dropbox, Nextcloud and Seafile in any language, Google
/// Drive, Syncthing, ownCloud, and OneDrive with a computer's name as Windows first sets it.
const CONFLICT: &str = r"(?i)^(\.waiting-\d+)?( \(.*[ck]onfli.*\)| ?\[conflict.*\]|\.sync-conflict-.+|_conflict-.+|-(desktop|laptop)-[0-9a-z]+(-\d+)?)$";

#[derive(Clone, Copy, PartialEq)]
enum Kin {
    /// A sync program made it, when two computers had both changed the workbook.
    Conflict,
    /// It waits for a workbook that is gone, presumably by a rename.
    Stranded,
    /// It waits for another workbook that is still there, as after Save As.
    WaitsElsewhere,
    Backup,
    Other,
}

pub(super) struct Relative {
    pub copy: FileCopy,
    kin: Kin,
}

/// Names each conflict copy and stranded waiting file that has games for this workbook. The ledger
/// then remembers the file by its name and size, so that it is neither named nor read again.
pub(super) fn mention_once(files: &Files, games: &mut Games) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    for (path, kin) in names(files) {
        if matches!(kin, Kin::Backup | Kin::Other) {
            continue;
        }
        let size = fs::metadata(&path).map_or(0, |file| file.len());
        let tag = crc32fast::hash(format!("{} {size}", stem(&path)).as_bytes());
        if !games.stamp.ledger.has(tag) {
            games.stamp.ledger.add(tag);
            match Relative::read(path, kin, games) {
                Ok(relative) => {
                    notices.extend(relative.and_then(|relative| relative.notice(games)))
                }
                Err(error) => notices.push(Notice::Unread(error.to_string())),
            }
        }
    }
    notices
}

/// Every relative that has games for this workbook, and a notice for each that cannot be read.
pub(super) fn all(files: &Files, games: &Games) -> (Vec<Relative>, Vec<Notice>) {
    let (mut relatives, mut unread) = (Vec::new(), Vec::new());
    for (path, kin) in names(files) {
        match Relative::read(path, kin, games) {
            Ok(relative) => relatives.extend(relative),
            Err(error) => unread.push(Notice::Unread(error.to_string())),
        }
    }
    relatives.retain(|relative| relative.notice(games).is_some());
    (relatives, unread)
}

pub(super) fn bring_in(relatives: &[Relative], loaded: &mut Loaded) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    for Relative { copy, kin } in relatives.iter().filter(|relative| relative.is_ours()) {
        let games = loaded.games.bring_from(&copy.file.games);
        notices.extend((games > 0).then(|| Notice::Brought {
            games,
            from: copy.path.clone(),
        }));
        if *kin == Kin::Stranded && copy.file.is_untouched {
            loaded.waiting.push(copy.clone());
        }
    }
    notices
}

impl Relative {
    /// `None` if it has nothing to do with this workbook, which a look at its stamp mostly tells.
    fn read(path: PathBuf, kin: Kin, games: &Games) -> Result<Option<Self>, Error> {
        let read = || -> Result<Option<SavedFile>, Problem> {
            let bytes = disk::read(&path)?;
            let identity = || read::stamp_of(bytes.clone())?.identity;
            let is_related =
                matches!(kin, Kin::Conflict | Kin::Backup) || identity() == games.stamp.identity;
            is_related.then(|| SavedFile::read(bytes)).transpose()
        };
        match read() {
            Ok(Some(file)) => {
                let only_has_the_name = kin == Kin::Stranded && !file.is_waiting();
                let kin = if only_has_the_name { Kin::Other } else { kin };
                Ok(Some(Self {
                    copy: FileCopy {
                        path,
                        file: Arc::new(file),
                    },
                    kin,
                }))
            }
            Err(problem) if kin == Kin::Conflict => Err(problem.at(&path)),
            Ok(None) | Err(_) => Ok(None),
        }
    }

    /// Whether its name says that its games are this workbook's.
    pub fn is_ours(&self) -> bool {
        matches!(self.kin, Kin::Conflict | Kin::Stranded)
    }

    /// `None` if it has no game that `ours` lack.
    pub fn notice(&self, ours: &Games) -> Option<Notice> {
        let (theirs, file) = (&self.copy.file.games, self.copy.path.clone());
        match ours.lacking_from(theirs).len() {
            0 => None,
            games if self.is_ours() => Some(Notice::Recoverable { games, file }),
            _ if !ours.is_same_workbook(theirs) => Some(Notice::Former(file)),
            games => Some(Notice::Elsewhere { games, file }),
        }
    }
}

/// The other workbooks in the folder, by their names alone. A folder that cannot be listed has none.
fn names(files: &Files) -> Vec<(PathBuf, Kin)> {
    let entries = fs::read_dir(files.folder()).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| files.real.with_file_name(entry.file_name()))
        .collect();
    paths.retain(|path| {
        has_extension(path, "xlsx") && *path != files.real && !stem(path).starts_with(['.', '~'])
    });
    paths.sort();
    let with_kin = |path: PathBuf| {
        let kin = kin(&path, &stem(&files.real));
        (path, kin)
    };
    paths.into_iter().map(with_kin).collect()
}

fn kin(path: &Path, our_stem: &str) -> Kin {
    let stem = stem(path);
    let suffix = stem.strip_prefix(our_stem).unwrap_or_default();
    if suffix.starts_with(".backup") {
        return Kin::Backup;
    }
    match stem
        .rsplit_once(".waiting-")
        .filter(|(_, number)| number.parse::<u32>().is_ok())
    {
        Some((owner, _)) if owner == our_stem => Kin::Other,
        Some((owner, _)) if path.with_file_name(format!("{owner}.xlsx")).exists() => {
            Kin::WaitsElsewhere
        }
        Some(_) => Kin::Stranded,
        None if !suffix.is_empty()
            && Regex::new(CONFLICT).is_ok_and(|pattern| pattern.is_match(suffix)) =>
        {
            Kin::Conflict
        }
        None => Kin::Other,
    }
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
