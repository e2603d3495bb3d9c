//! Builds the paths of a workbook's helper files, and detects whether a program has a file open.
//!
//! The helper files are the lock, the backups, the [spare] and the [waiting files].
//!
//! [spare]: crate::workbook::store::loaded_files::Spare
//! [waiting files]: crate::workbook::store::waiting

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::disk;
pub(super) use super::names::{
    BACKUP, WAITING, has_extension, is_side_file, stem, workbook_of_waiting_file,
};
use super::names::{SPARE, markers, with_affixes};

const MAX_LINKS: usize = 40;
/// The search for numbered files, such as `NAME.waiting-3.xlsx`, ends after this many missing
/// numbers in a row.
///
/// The search tries each name and does not list the folder, because listing may be forbidden, and
/// because only the file system knows whether letter case matters.
const MAX_NUMBER_GAP: u32 = 16;

/// The path of a workbook, from which the paths of its helper files are derived.
#[derive(Debug)]
pub(super) struct WorkbookPaths {
    /// The workbook's path as the user gave it, for use in messages.
    pub given: PathBuf,
    /// The workbook's path after following symbolic links. Saves go here, because renaming a file
    /// onto a link would replace the link itself.
    pub real: PathBuf,
}

impl WorkbookPaths {
    pub fn new(given: &Path) -> Self {
        let mut real = given.to_owned();
        for _ in 0..MAX_LINKS {
            let Ok(target) = fs::read_link(&real) else {
                break;
            };
            real = folder_of(&real).join(target);
        }
        // The name takes its letter case from the disk. On a case-insensitive file system, a save
        // would otherwise rename the file to the case that the user typed.
        if let Some(name) = fs::canonicalize(&real)
            .ok()
            .as_deref()
            .and_then(Path::file_name)
        {
            real.set_file_name(name);
        }
        Self {
            given: given.to_owned(),
            real,
        }
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.real)
    }

    /// Returns the path of a hidden helper file. For `games.xlsx` and the kind `lock`, that is
    /// `.games.xlsx.lock`.
    pub fn hidden(&self, kind: &str) -> PathBuf {
        with_affixes(&self.real, ".", &format!(".{kind}"))
    }

    /// Returns the path of the spare, a hidden copy of the workbook as this program last saved it.
    pub fn spare(&self) -> PathBuf {
        self.hidden(SPARE)
    }

    /// Returns the path of a visible helper file. For `games.xlsx` and the kind `backup`, that is
    /// `games.backup.xlsx`.
    ///
    /// The extension keeps its letter case, because `g.XLSX` and `g.xlsx` may be different
    /// workbooks.
    pub fn sibling(&self, kind: &str) -> PathBuf {
        let mut extension = OsString::from(format!("{kind}."));
        extension.push(self.real.extension().unwrap_or_default());
        self.real.with_extension(extension)
    }

    /// Returns the paths `games.backup-1.xlsx`, `games.backup-2.xlsx` and so on for the kind
    /// `backup`, whether or not those files exist.
    pub fn numbered(&self, kind: &'static str) -> impl Iterator<Item = PathBuf> {
        (1..u32::MAX).map(move |number| self.sibling(&format!("{kind}-{number}")))
    }

    /// Returns the possible paths of the backup that later saves overwrite, in order of preference:
    /// `games.backup.xlsx`, then `games.backup-a.xlsx` and so on. A later path is used if the owner
    /// has files of their own at the earlier ones.
    pub fn rolling_backups(&self) -> impl Iterator<Item = PathBuf> {
        let lettered = ('a'..='z').map(|letter| self.sibling(&format!("{BACKUP}-{letter}")));
        [self.sibling(BACKUP)].into_iter().chain(lettered)
    }

    /// Returns the paths of the workbook's waiting files that exist.
    pub fn waiting(&self) -> Vec<PathBuf> {
        self.waiting_where(Path::is_file)
    }

    /// Works like [`Self::waiting`], but asks `exists` and not the disk which files there are.
    pub fn waiting_where(&self, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut found = existing(self.numbered(WAITING), &exists);
        // Format 1 always gave waiting files a lower-case extension.
        let lower = Self {
            given: self.given.clone(),
            real: self.real.with_extension("xlsx"),
        };
        if found.is_empty()
            && lower.real != self.real
            && !exists(&lower.real)
            && has_extension(&self.real, "xlsx")
        {
            found = existing(lower.numbered(WAITING), &exists);
        }
        found
    }

    /// Returns the other .xlsx files in the workbook's folder, in order of their names. Hidden
    /// files and markers are left out. The list is empty if the folder cannot be read.
    pub fn other_workbooks(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let mut others: Vec<PathBuf> = entries
            .map(|entry| self.real.with_file_name(entry.file_name()))
            .filter(|path| has_extension(path, "xlsx") && *path != self.real)
            .filter(|path| !stem(path).starts_with(['.', '~']))
            .collect();
        others.sort();
        others
    }

    /// Returns the files in the folder that are named like the waiting files of a workbook which is
    /// no longer there, probably because it was renamed.
    pub fn orphaned_waiting(&self) -> Vec<PathBuf> {
        let mut others = self.other_workbooks();
        // The names are compared in lower case, because some file systems ignore letter case.
        let workbooks: HashSet<String> = others
            .iter()
            .chain([&self.real])
            .map(|path| stem(path).to_lowercase())
            .collect();
        others.retain(|path| {
            workbook_of_waiting_file(&stem(path).to_lowercase())
                .is_some_and(|name| !workbooks.contains(name))
        });
        others
    }

    /// Returns the marker file that a spreadsheet program creates while it has `file` open, if one
    /// exists. A marker may also be left over from a crash.
    pub fn marker(&self, file: &Path) -> Option<PathBuf> {
        let through_link =
            (file == self.real && file != self.given).then_some(self.given.as_path());
        [file]
            .into_iter()
            .chain(through_link)
            .flat_map(markers)
            .find(|marker| marker.exists() && !disk::is_stale_excel_marker(marker, file))
    }

    pub fn is_open(&self, file: &Path) -> bool {
        self.marker(file).is_some() || disk::is_locked_by_program(file)
    }
}

fn existing(names: impl Iterator<Item = PathBuf>, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let (mut found, mut gap) = (Vec::new(), 0);
    for name in names {
        if exists(&name) {
            found.push(name);
            gap = 0;
        } else if gap == MAX_NUMBER_GAP {
            break;
        } else {
            gap += 1;
        }
    }
    found
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
