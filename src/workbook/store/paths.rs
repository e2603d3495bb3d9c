//! The names of a workbook and of the files beside it, and whether a program has one open.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::disk;

const MAX_LINKS: usize = 40;
/// Numbered files are found by trying their names, since a folder may refuse to be listed and only
/// the file system knows which names are the same. This many misses in a row end the search.
const MAX_NUMBER_GAP: u32 = 16;
pub(super) const WAITING: &str = "waiting";
pub(super) const BACKUP: &str = "backup";

#[derive(Debug)]
pub(super) struct WorkbookPaths {
    /// As the user gave it.
    pub given: PathBuf,
    /// Where symbolic links lead: a rename onto a link would replace the link itself.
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
        // Where letter case is ignored, a rename would give the file the case that was typed.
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

    /// `.games.xlsx.lock` for `lock`.
    pub fn hidden(&self, kind: &str) -> PathBuf {
        with_affixes(&self.real, ".", &format!(".{kind}"))
    }

    /// A copy of the workbook as it was last saved.
    pub fn spare(&self) -> PathBuf {
        self.hidden("spare")
    }

    /// `games.backup.xlsx` for `backup`. The extension keeps its case: `g.XLSX` may be another
    /// workbook than `g.xlsx`.
    pub fn sibling(&self, kind: &str) -> PathBuf {
        let mut extension = OsString::from(format!("{kind}."));
        extension.push(self.real.extension().unwrap_or_default());
        self.real.with_extension(extension)
    }

    /// `games.backup-1.xlsx`, `games.backup-2.xlsx` and so on, whether or not they exist.
    pub fn numbered(&self, kind: &'static str) -> impl Iterator<Item = PathBuf> {
        (1..u32::MAX).map(move |number| self.sibling(&format!("{kind}-{number}")))
    }

    /// `games.backup.xlsx` and then, in case that is someone's own, `games.backup-a.xlsx` and on.
    pub fn rolling_backups(&self) -> impl Iterator<Item = PathBuf> {
        let lettered = ('a'..='z').map(|letter| self.sibling(&format!("{BACKUP}-{letter}")));
        [self.sibling(BACKUP)].into_iter().chain(lettered)
    }

    pub fn waiting(&self) -> Vec<PathBuf> {
        let mut found = existing(self.numbered(WAITING));
        // Format 1 always named them in lower case.
        let lower = Self {
            given: self.given.clone(),
            real: self.real.with_extension("xlsx"),
        };
        if found.is_empty()
            && lower.real != self.real
            && !lower.real.exists()
            && has_extension(&self.real, "xlsx")
        {
            found = existing(lower.numbered(WAITING));
        }
        found
    }

    /// The file by which a spreadsheet program marks `file` as open. It can outlive a crash.
    pub fn marker(&self, file: &Path) -> Option<PathBuf> {
        let through_link =
            (file == self.real && file != self.given).then_some(self.given.as_path());
        // LibreOffice's, Excel's and WPS Office's.
        let markers = |path: &Path| {
            [(".~lock.", "#"), ("~$", ""), (".~", "")]
                .map(|(start, end)| with_affixes(path, start, end))
        };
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

/// Whether a workbook is one of those that the store keeps beside another, or a program's marker.
pub(crate) fn is_side_file(path: &Path) -> bool {
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let kind = stem.rsplit_once('.').map_or("", |(_, kind)| kind);
    let is_numbered = |(kind, number): (&str, &str)| {
        [BACKUP, WAITING].contains(&kind) && (number.parse::<u32>().is_ok() || number.len() == 1)
    };
    stem.starts_with('.')
        || stem.starts_with("~$")
        || kind == BACKUP
        || kind.split_once('-').is_some_and(is_numbered)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn existing(names: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let (mut found, mut gap) = (Vec::new(), 0);
    for name in names {
        if name.is_file() {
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

fn with_affixes(path: &Path, start: &str, end: &str) -> PathBuf {
    let name: &OsStr = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([start.as_ref(), name, end.as_ref()]))
}
