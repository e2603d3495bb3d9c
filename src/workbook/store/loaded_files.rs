//! Reads a workbook together with its [spare] and its [waiting files]. Every command starts here.
//!
//! A save writes the workbook, then the spare, and then removes the waiting files. This module
//! reads them in the opposite order, so it cannot miss a game during a save, and needs no lock.
//!
//! [spare]: crate::workbook::store::loaded_files::Spare
//! [waiting files]: crate::workbook::store::waiting

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::disk;
use super::lock::Lock;
use super::names::{WAITING, helper_file};
use super::paths::WorkbookPaths;
use crate::error::{Error, Problem};
use crate::workbook::games::Games;
use crate::workbook::merge::Presence;
use crate::workbook::read::{self, SavedFile, ScannedSheets, legacy};
use crate::workbook::stamp::Relation;
use crate::xlsx::Bytes;

/// The parsed contents of a workbook, its spare and its waiting files, from one read.
#[derive(Default)]
pub(super) struct LoadedFiles {
    /// The workbook. If it exists but cannot be read, this holds the spare instead.
    pub workbook: Option<LoadedFile>,
    /// Whether no file exists at the workbook's path.
    pub is_missing: bool,
    pub spare: Option<Spare>,
    /// The workbook's waiting files, including those that still have its name from before it was
    /// renamed.
    pub waiting: Vec<LoadedFile>,
}

/// A parsed workbook or copy of one, and the path that it was read from.
#[derive(Clone)]
pub(super) struct LoadedFile {
    pub path: PathBuf,
    pub parsed: Arc<SavedFile>,
    /// Whether the file is exactly as this program wrote it, and so contains no edits by its owner.
    pub is_untouched: bool,
}

/// What was read from the spare, the hidden copy of the workbook as this program last saved it.
#[derive(Clone, Default)]
pub(super) struct Spare {
    /// A checksum of the spare's bytes, to detect a change without keeping a large file in memory.
    checksum: u32,
    /// Whether the workbook is identical to the spare, meaning that the owner has not saved it
    /// since.
    pub is_current: bool,
    pub sheets: ScannedSheets,
    /// The hashes by which the last save recognised `NAME.backup.xlsx` as its own backup.
    pub backup_hashes: Vec<u64>,
    /// The fully parsed spare. It is loaded only if the spare has games that the workbook lacks, or
    /// if the two files' [stamps] do not show that they are copies of one workbook.
    ///
    /// [stamps]: crate::workbook::stamp
    pub full_copy: Option<LoadedFile>,
}

/// The errors from reading a workbook and its waiting files.
pub(super) struct ReadErrors {
    pub workbook: Option<Problem>,
    /// One error for each waiting file that could not be read. A save never replaces or removes
    /// such a file.
    pub waiting: Vec<Error>,
}

impl LoadedFiles {
    /// Reads all the files from disk again. A file whose bytes are the same as in `self` is not
    /// parsed a second time.
    pub fn reload(&self, paths: &WorkbookPaths, lock: Option<&Lock>) -> (Self, ReadErrors) {
        let lock_file = lock.map(Lock::contents).unwrap_or_default();
        let (mut loaded, errors) = self.read_files(paths, paths.waiting(), &lock_file, disk::read);
        if let Some(workbook) = loaded
            .parsed_workbook()
            .filter(|file| file.keeps_a_history())
        {
            let orphans = paths.orphans(&paths.other_files()).into_iter();
            let orphans = orphans.filter(|path| matches!(helper_file(path), Some((_, WAITING))));
            let ours = Vec::from_iter(orphans.filter_map(|path| self.read_orphan(&path, workbook)));
            loaded.waiting.extend(ours);
        }
        (loaded, errors)
    }

    /// Reads the waiting files at the paths in `waiting`, then the spare and the workbook. `read`
    /// returns the bytes of each. `lock_file` is the text of the lock file, in which version 1 of
    /// the workbook format listed the hashes of the files that this program wrote.
    pub fn read_files(
        &self,
        paths: &WorkbookPaths,
        waiting: Vec<PathBuf>,
        lock_file: &str,
        mut read: impl FnMut(&Path) -> Result<Bytes, Problem>,
    ) -> (Self, ReadErrors) {
        let parse = |path: &Path, bytes: Bytes| self.parse(path, bytes, lock_file);
        let (mut loaded, mut waiting_errors) = (Self::default(), Vec::new());
        for path in waiting {
            match read(&path).and_then(|bytes| parse(&path, bytes)) {
                Ok(copy) if copy.parsed.is_waiting() => loaded.waiting.push(copy),
                // A file that is merely named like a waiting file belongs to the owner, and is
                // ignored.
                Ok(_) | Err(Problem::Missing | Problem::Foreign(_) | Problem::Ranking) => {}
                Err(problem) => waiting_errors.push(problem.at(&path)),
            }
        }
        let spare = read(&paths.spare()).ok();
        let parse_spare = || parse(&paths.spare(), spare.clone()?).ok();
        let workbook =
            read(&paths.real).and_then(|bytes| match parse(&paths.given, bytes.clone()) {
                // The spare shows that our workbook was at this path, so the file is damaged and
                // not foreign.
                Err(Problem::Foreign(what)) if spare.is_some() && !bytes.starts_with(b"PK") => {
                    Err(Problem::damaged(format!("it has become {what}")))
                }
                parsed => parsed,
            });
        let mut workbook_error = None;
        match workbook {
            Ok(copy) => loaded.workbook = Some(copy),
            Err(Problem::Missing) => loaded.is_missing = true,
            Err(problem) => {
                loaded.workbook = parse_spare();
                workbook_error = Some(problem);
            }
        }

        loaded.spare = spare.clone().map(|bytes| match &self.spare {
            Some(same)
                if same.checksum == crc32fast::hash(&bytes)
                    && self.workbook_bytes() == loaded.workbook_bytes() =>
            {
                same.clone()
            }
            _ => Spare::read(bytes, loaded.parsed_workbook(), parse_spare),
        });
        let (workbook, waiting) = (workbook_error, waiting_errors);
        (loaded, ReadErrors { workbook, waiting })
    }

    /// Reads a waiting file that is named after a workbook which no longer exists. Returns the file
    /// if `workbook` is that workbook under a new name, and otherwise `None`.
    ///
    /// Two people's copies of one workbook may share a folder. So `workbook` must have every game
    /// from before the waiting began. It must not have been played on since, unless it already has
    /// the waiting games too.
    fn read_orphan(&self, path: &Path, workbook: &SavedFile) -> Option<LoadedFile> {
        let file = self.parse(path, disk::read(path).ok()?, "").ok()?;
        let theirs: Games = file.parsed.games.tagged();
        let ours: Games = match workbook.games.stamp {
            Some(_) => workbook.games.tagged(),
            None if workbook.games.records.is_empty() => return None,
            None => workbook.games.with_stamp_of(&theirs, false)?.0,
        };
        let theirs: Games = theirs.retagged_like(&ours);
        let lacking = Vec::from_iter(
            (theirs.tagged().zip(ours.presence_of(&theirs)))
                .filter(|&(_, presence)| presence == Presence::New),
        );
        let known = FxHashSet::from_iter(theirs.stamp.ledger.tags());
        let was_played_on = (ours.stamp.ledger.entries())
            .any(|entry| !entry.has_derived_tag && !known.contains(&entry.tag));
        let follows = theirs.stamp.waiting_from.is_some()
            && ours.stamp.relation_to(&theirs.stamp) == Relation::Same
            && lacking
                .iter()
                .all(|((_, entry), _)| theirs.is_waiting(entry))
            && (lacking.is_empty() || !was_played_on);
        follows.then_some(file)
    }

    /// Parses the `bytes` of a workbook file. If a file with the same bytes is loaded already, the
    /// two share one result.
    ///
    /// `lock_file` is the text of the workbook's lock file. Format 1 kept there the hash of each
    /// file that it wrote, so a format 1 file whose hash is listed has not been edited since.
    fn parse(&self, path: &Path, bytes: Bytes, lock_file: &str) -> Result<LoadedFile, Problem> {
        let parsed = match self.all().find(|copy| copy.parsed.bytes == bytes) {
            Some(copy) => copy.parsed.clone(),
            None => Arc::new(SavedFile::read(bytes)?),
        };
        Ok(LoadedFile {
            path: path.to_owned(),
            is_untouched: parsed.is_sealed
                || legacy::is_listed_as_untouched(&parsed.bytes, lock_file),
            parsed,
        })
    }

    pub fn parsed_workbook(&self) -> Option<&SavedFile> {
        self.workbook.as_ref().map(|copy| &*copy.parsed)
    }

    /// Returns the bytes of the workbook, or an empty slice if there is no workbook.
    pub fn workbook_bytes(&self) -> &[u8] {
        self.parsed_workbook().map_or(&[], |parsed| &parsed.bytes)
    }

    /// Returns whether the workbook is missing, but a spare or a waiting file shows that it once
    /// existed and could restore it.
    pub fn was_deleted(&self) -> bool {
        let has_history = |copy: &LoadedFile| {
            let games: Games = copy.parsed.games.tagged();
            games.tagged().any(|(_, entry)| !games.is_waiting(entry))
        };
        self.is_missing && (self.spare.is_some() || self.waiting.iter().any(has_history))
    }

    fn all(&self) -> impl Iterator<Item = &LoadedFile> {
        let spare = self.spare.iter().flat_map(|spare| &spare.full_copy);
        self.workbook.iter().chain(&self.waiting).chain(spare)
    }
}

impl Spare {
    /// Reads as much of the spare as is needed, by comparing it with the `workbook`. `read_in_full`
    /// is called only if the spare's games are needed. A corrupt spare is treated as empty.
    fn read(
        bytes: Bytes,
        workbook: Option<&SavedFile>,
        read_in_full: impl Fn() -> Option<LoadedFile>,
    ) -> Self {
        let checksum = crc32fast::hash(&bytes);
        if let Some(parsed) = workbook.filter(|parsed| parsed.bytes == bytes) {
            return Self {
                checksum,
                is_current: true,
                sheets: parsed.sheets.clone(),
                ..Self::default()
            };
        }
        let (sheets, stamp) = read::read_without_history(bytes).unwrap_or_default();
        let is_known = workbook
            .and_then(|parsed| parsed.games.stamp.as_ref())
            .is_some_and(|ours| ours.covers(&stamp));
        let full_copy = if is_known { None } else { read_in_full() };
        Self {
            checksum,
            is_current: false,
            sheets,
            backup_hashes: stamp.backup_hashes,
            full_copy,
        }
    }
}

impl ReadErrors {
    /// Returns an error if any file that may hold games could not be read.
    ///
    /// The one exception is a workbook that another program has locked, because its spare has the
    /// same games. That problem is returned as `Ok(Some(..))`.
    pub fn fail_if_fatal(mut self, paths: &WorkbookPaths) -> Result<Option<Problem>, Error> {
        match self.workbook {
            None | Some(Problem::Open) => match self.waiting.pop() {
                Some(error) => Err(error),
                None => Ok(self.workbook),
            },
            Some(problem) => Err(problem.at(&paths.given)),
        }
    }
}
