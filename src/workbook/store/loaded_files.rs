//! Reads the workbook and the files beside it. Every command starts here.
//!
//! A save writes the workbook, then the spare, and then removes what waited. Reading in the
//! opposite order misses no game on its way, so a reader needs no lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk;
use super::lock::Lock;
use super::paths::WorkbookPaths;
use crate::error::{Error, Problem};
use crate::workbook::read::{self, SavedFile, ScannedSheets, legacy};
use crate::xlsx::Bytes;

/// The files at one moment.
#[derive(Default)]
pub(super) struct LoadedFiles {
    /// If the workbook is there but cannot be read, the spare stands in for it.
    pub workbook: Option<LoadedFile>,
    pub is_missing: bool,
    pub spare: Option<Spare>,
    pub waiting: Vec<LoadedFile>,
}

#[derive(Clone)]
pub(super) struct LoadedFile {
    pub path: PathBuf,
    pub parsed: Arc<SavedFile>,
    /// It is as we wrote it, and so holds nothing of its owner's.
    pub is_untouched: bool,
}

/// A hidden copy of the workbook as we last saved it.
#[derive(Clone, Default)]
pub(super) struct Spare {
    /// It stands for the bytes, which for a long history are too many to keep.
    checksum: u32,
    /// The workbook is still just this, so nobody has saved it since.
    pub is_current: bool,
    pub sheets: ScannedSheets,
    /// The digests of the rolling backup, as its stamp has them.
    pub backup_digests: Vec<u64>,
    /// Its history is read only if its stamp says something that the workbook's does not.
    pub full_copy: Option<LoadedFile>,
}

/// What could not be read.
pub(super) struct ReadErrors {
    pub workbook: Option<Problem>,
    /// No save replaces or removes such a waiting workbook.
    pub waiting: Vec<Error>,
}

impl LoadedFiles {
    /// A file whose bytes are the same as at this reading is not parsed again.
    pub fn reload(&self, paths: &WorkbookPaths, lock: Option<&Lock>) -> (Self, ReadErrors) {
        let lock_file = lock.map(Lock::contents).unwrap_or_default();
        let parse = |path: &Path, bytes: Bytes| -> Result<LoadedFile, Problem> {
            let parsed = match self.all().find(|copy| copy.parsed.bytes == bytes) {
                Some(copy) => copy.parsed.clone(),
                None => Arc::new(SavedFile::read(bytes)?),
            };
            let is_untouched =
                parsed.is_sealed || legacy::is_listed_as_untouched(&parsed.bytes, &lock_file);
            Ok(LoadedFile {
                path: path.to_owned(),
                parsed,
                is_untouched,
            })
        };

        let (mut loaded, mut waiting_errors) = (Self::default(), Vec::new());
        for path in paths.waiting() {
            match disk::read(&path).and_then(|bytes| parse(&path, bytes)) {
                Ok(copy) if copy.parsed.is_waiting() => loaded.waiting.push(copy),
                // A file that only has the name of a waiting workbook is someone's own.
                Ok(_) | Err(Problem::Missing | Problem::Foreign(_) | Problem::Ranking) => {}
                Err(problem) => waiting_errors.push(problem.at(&path)),
            }
        }
        let spare = disk::read(&paths.spare()).ok();
        let parse_spare = || parse(&paths.spare(), spare.clone()?).ok();
        let workbook =
            disk::read(&paths.real).and_then(|bytes| match parse(&paths.given, bytes.clone()) {
                // Our workbook was here, so this is what is left of it.
                Err(Problem::Foreign(what)) if spare.is_some() && !bytes.starts_with(b"PK") => {
                    Err(Problem::damaged(format!("it has become {what}")))
                }
                parsed => parsed,
            });
        let mut workbook_error = None;
        match workbook {
            Ok(copy) => loaded.workbook = Some(copy),
            Err(Problem::Missing) => loaded.is_missing = true,
            Err(problem) => (loaded.workbook, workbook_error) = (parse_spare(), Some(problem)),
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
        (
            loaded,
            ReadErrors {
                workbook: workbook_error,
                waiting: waiting_errors,
            },
        )
    }

    pub fn parsed_workbook(&self) -> Option<&SavedFile> {
        self.workbook.as_ref().map(|copy| &*copy.parsed)
    }

    /// Those of the workbook, or none.
    pub fn workbook_bytes(&self) -> &[u8] {
        self.parsed_workbook().map_or(&[], |parsed| &parsed.bytes)
    }

    /// Whether there was a workbook here, and a copy is left to bring it back from.
    pub fn was_deleted(&self) -> bool {
        let has_history = |copy: &LoadedFile| copy.parsed.games.has_already_saved_games();
        self.is_missing && (self.spare.is_some() || self.waiting.iter().any(has_history))
    }

    fn all(&self) -> impl Iterator<Item = &LoadedFile> {
        let spare = self.spare.iter().flat_map(|spare| &spare.full_copy);
        self.workbook.iter().chain(&self.waiting).chain(spare)
    }
}

impl Spare {
    /// A spare that is spoilt gives nothing.
    fn read(
        bytes: Bytes,
        workbook: Option<&SavedFile>,
        in_full: impl Fn() -> Option<LoadedFile>,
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
            .map(|parsed| &parsed.games.stamp)
            .is_some_and(|ours| {
                ours.identity == stamp.identity && ours.ledger.has_all_of(&stamp.ledger)
            });
        let full_copy = if is_known { None } else { in_full() };
        Self {
            checksum,
            is_current: false,
            sheets,
            backup_digests: stamp.backup_digests,
            full_copy,
        }
    }
}

impl ReadErrors {
    /// Fails unless every game is known. A workbook that is merely held open has its spare, and
    /// that problem is handed back.
    pub fn fail_if_fatal(mut self, paths: &WorkbookPaths) -> Result<Option<Problem>, Error> {
        match self.workbook {
            None | Some(Problem::Open) => self.waiting.pop().map_or(Ok(self.workbook), Err),
            Some(problem) => Err(problem.at(&paths.given)),
        }
    }
}
