//! Reads the workbook and the files beside it. Every command starts here.
//!
//! A save writes the workbook, then the spare, and then removes what waited. Reading in the
//! opposite order misses no game on its way, so a reader needs no lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk;
use super::files::Files;
use super::lock::Lock;
use crate::error::{Error, Problem};
use crate::workbook::read::{self, SavedFile, Tabs, legacy};
use crate::xlsx::Bytes;

/// The files at one moment.
#[derive(Default)]
pub(super) struct Found {
    /// If the workbook is there but cannot be read, the spare stands in for it.
    pub workbook: Option<FileCopy>,
    pub is_missing: bool,
    pub spare: Option<Spare>,
    pub waiting: Vec<FileCopy>,
}

#[derive(Clone)]
pub(super) struct FileCopy {
    pub path: PathBuf,
    pub file: Arc<SavedFile>,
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
    pub tabs: Tabs,
    /// The digests of the rolling backup, as its stamp has them.
    pub backups: Vec<u64>,
    /// Its history is read only if its stamp says something that the workbook's does not.
    pub ahead: Option<FileCopy>,
}

/// What could not be read.
pub(super) struct Troubles {
    pub with_workbook: Option<Problem>,
    /// No save replaces or removes such a waiting workbook.
    pub with_waiting: Vec<Error>,
}

impl Found {
    /// A file whose bytes are the same as at this reading is not parsed again.
    pub fn read_again(&self, files: &Files, lock: Option<&Lock>) -> (Self, Troubles) {
        let lock_file = lock.map(Lock::contents).unwrap_or_default();
        let parse = |path: &Path, bytes: Bytes| -> Result<FileCopy, Problem> {
            let file = match self.copies().find(|copy| copy.file.bytes == bytes) {
                Some(copy) => copy.file.clone(),
                None => Arc::new(SavedFile::read(bytes)?),
            };
            let is_untouched =
                file.is_sealed || legacy::is_listed_as_untouched(&file.bytes, &lock_file);
            Ok(FileCopy {
                path: path.to_owned(),
                file,
                is_untouched,
            })
        };

        let (mut found, mut with_waiting) = (Self::default(), Vec::new());
        for path in files.waiting() {
            match disk::read(&path).and_then(|bytes| parse(&path, bytes)) {
                Ok(copy) if copy.file.is_waiting() => found.waiting.push(copy),
                // A file that only has the name of a waiting workbook is someone's own.
                Ok(_) | Err(Problem::Missing | Problem::Foreign(_) | Problem::Ranking) => {}
                Err(problem) => with_waiting.push(problem.at(&path)),
            }
        }
        let spare = disk::read(&files.spare()).ok();
        let parse_spare = || parse(&files.spare(), spare.clone()?).ok();
        let workbook =
            disk::read(&files.real).and_then(|bytes| match parse(&files.given, bytes.clone()) {
                // Our workbook was here, so this is what is left of it.
                Err(Problem::Foreign(what)) if spare.is_some() && !bytes.starts_with(b"PK") => {
                    Err(Problem::damaged(format!("it has become {what}")))
                }
                parsed => parsed,
            });
        let mut with_workbook = None;
        match workbook {
            Ok(copy) => found.workbook = Some(copy),
            Err(Problem::Missing) => found.is_missing = true,
            Err(problem) => (found.workbook, with_workbook) = (parse_spare(), Some(problem)),
        }

        found.spare = spare.clone().map(|bytes| match &self.spare {
            Some(same)
                if same.checksum == crc32fast::hash(&bytes) && self.bytes() == found.bytes() =>
            {
                same.clone()
            }
            _ => Spare::read(bytes, found.file(), parse_spare),
        });
        (
            found,
            Troubles {
                with_workbook,
                with_waiting,
            },
        )
    }

    pub fn file(&self) -> Option<&SavedFile> {
        self.workbook.as_ref().map(|copy| &*copy.file)
    }

    /// Those of the workbook, or none.
    pub fn bytes(&self) -> &[u8] {
        self.file().map_or(&[], |file| &file.bytes)
    }

    /// Whether there was a workbook here, and a copy is left to bring it back from.
    pub fn was_deleted(&self) -> bool {
        let has_history = |copy: &FileCopy| copy.file.games.has_more_than_waits();
        self.is_missing && (self.spare.is_some() || self.waiting.iter().any(has_history))
    }

    fn copies(&self) -> impl Iterator<Item = &FileCopy> {
        let spare = self.spare.iter().flat_map(|spare| &spare.ahead);
        self.workbook.iter().chain(&self.waiting).chain(spare)
    }
}

impl Spare {
    /// A spare that is spoilt gives nothing.
    fn read(
        bytes: Bytes,
        workbook: Option<&SavedFile>,
        in_full: impl Fn() -> Option<FileCopy>,
    ) -> Self {
        let checksum = crc32fast::hash(&bytes);
        if let Some(file) = workbook.filter(|file| file.bytes == bytes) {
            return Self {
                checksum,
                is_current: true,
                tabs: file.tabs.clone(),
                ..Self::default()
            };
        }
        let (tabs, stamp) = read::outline(bytes).unwrap_or_default();
        let is_known = workbook.map(|file| &file.games.stamp).is_some_and(|ours| {
            ours.identity == stamp.identity && ours.ledger.has_all_of(&stamp.ledger)
        });
        let ahead = if is_known { None } else { in_full() };
        Self {
            checksum,
            is_current: false,
            tabs,
            backups: stamp.backups,
            ahead,
        }
    }
}

impl Troubles {
    /// Fails unless every game is known. A workbook that is merely held open has its spare, and
    /// that problem is handed back.
    pub fn rule_out(mut self, files: &Files) -> Result<Option<Problem>, Error> {
        match self.with_workbook {
            None | Some(Problem::Open) => {
                self.with_waiting.pop().map_or(Ok(self.with_workbook), Err)
            }
            Some(problem) => Err(problem.at(&files.given)),
        }
    }
}
