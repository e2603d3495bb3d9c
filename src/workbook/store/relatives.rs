//! Other copies of the workbook in its folder, which may have games that it lacks.
//!
//! All copies share an identity, and so does a template that two people saved under their own
//! names. Only a file's name says whose it is, so a copy that may be someone else's is only named.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::disk;
use super::files::{Files, has_extension};
use super::found::FileCopy;
use crate::error::Problem;
use crate::workbook::games::Games;
use crate::workbook::ledger::Tag;
use crate::workbook::notice::Notice;
use crate::workbook::read::{self, SavedFile};

/// What sync programs put after a name: Dropbox, Nextcloud and Seafile in any language, Google
/// Drive, Syncthing, ownCloud, and OneDrive with a computer's name as Windows first sets it.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static CONFLICT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)^(\.waiting-\d+)?( \(.*[ck]onfli.*\)| ?\[conflict.*\]|\.sync-conflict-.+|_conflict-.+|-(desktop|laptop)-[0-9a-z]+(-\d+)?)$";
    Regex::new(pattern).expect("a valid pattern")
});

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
    kin: Kin,
    /// A conflict copy that cannot be read is worth a word too, which is the error.
    copy: Result<FileCopy, String>,
}

pub(super) struct Mention {
    /// The ledger remembers the file by this, so that it is neither named nor read again.
    pub tag: Tag,
    pub notice: Option<Notice>,
}

/// The conflict copies and the waiting files of other workbooks that this one has not met yet.
pub(super) fn unmentioned(files: &Files, games: &Games) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for (path, kin) in names(files) {
        let size = fs::metadata(&path).map_or(0, |file| file.len());
        let tag = crc32fast::hash(format!("{} {size}", stem(&path)).as_bytes());
        if !matches!(kin, Kin::Backup | Kin::Other) && !games.stamp.ledger.has(tag) {
            let notice = Relative::read(path, kin, games).and_then(|copy| copy.notice(games));
            mentions.push(Mention { tag, notice });
        }
    }
    mentions
}

/// Every relative that has games for this workbook, or may have and cannot be read.
pub(super) fn all(files: &Files, games: &Games) -> Vec<Relative> {
    let read = |(path, kin): (PathBuf, Kin)| Relative::read(path, kin, games);
    let relatives = names(files).into_iter().filter_map(read);
    relatives
        .filter(|relative| relative.notice(games).is_some())
        .collect()
}

impl Relative {
    /// `None` if it has nothing to do with this workbook, which a look at its stamp mostly tells.
    fn read(path: PathBuf, mut kin: Kin, games: &Games) -> Option<Self> {
        let read = || -> Result<Option<SavedFile>, Problem> {
            let bytes = disk::read(&path)?;
            let identity = || read::outline(bytes.clone())?.1.identity;
            let is_related =
                matches!(kin, Kin::Conflict | Kin::Backup) || identity() == games.stamp.identity;
            is_related.then(|| SavedFile::read(bytes)).transpose()
        };
        let copy = match read().transpose()? {
            Ok(file) => {
                if kin == Kin::Stranded && !file.is_waiting() {
                    kin = Kin::Other;
                }
                Ok(FileCopy {
                    path,
                    is_untouched: file.is_sealed,
                    file: Arc::new(file),
                })
            }
            Err(problem) if kin == Kin::Conflict => Err(problem.at(&path).to_string()),
            Err(_) => return None,
        };
        Some(Self { kin, copy })
    }

    /// The file, if its name says that its games are this workbook's.
    pub fn ours(&self) -> Option<&FileCopy> {
        let is_ours = matches!(self.kin, Kin::Conflict | Kin::Stranded);
        self.copy.as_ref().ok().filter(|_| is_ours)
    }

    pub fn is_stranded(&self) -> bool {
        self.kin == Kin::Stranded
    }

    /// `None` if it has no game that `ours` lack.
    pub fn notice(&self, ours: &Games) -> Option<Notice> {
        let (theirs, file) = match &self.copy {
            Ok(copy) => (&copy.file.games, copy.path.clone()),
            Err(error) => return Some(Notice::Unread(error.clone())),
        };
        match ours.lacking_from(theirs).len() {
            0 => None,
            games if self.ours().is_some() => Some(Notice::Recoverable { games, file }),
            games if ours.is_same_workbook(theirs) => Some(Notice::Elsewhere { games, file }),
            _ => Some(Notice::Former(file)),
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
        None if !suffix.is_empty() && CONFLICT.is_match(suffix) => Kin::Conflict,
        None => Kin::Other,
    }
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
