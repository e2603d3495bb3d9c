//! Reads the workbook, and brings in the games of the files beside it. Every command starts here.
//!
//! A save writes the workbook, then the spare, and then removes what waited. Reading in the
//! opposite order misses no game on its way, so a reader needs no lock.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk;
use super::files::Files;
use super::lock::Lock;
use crate::error::{Error, Problem};
use crate::workbook::Record;
use crate::workbook::games::Games;
use crate::workbook::read::{self, Kind, SavedFile, legacy};
use crate::workbook::write::Rows;
use crate::xlsx::Bytes;

pub(super) struct Loaded<'a> {
    pub files: &'a Files,
    /// The workbook's own games, and after them those that it lacks.
    pub games: Games,
    /// The file as it is, if there is one.
    pub workbook: Option<Arc<SavedFile>>,
    /// Why the workbook cannot be read. The spare then stands in for it.
    pub obstacle: Option<Problem>,
    pub spare: Spare,
    pub waiting: Vec<FileCopy>,
    /// The one that has the latest game or reset, if the workbook lacks that.
    pub latest_waiting: Option<PathBuf>,
    /// The waiting workbooks that cannot be read. No save replaces or removes one.
    pub unreadable: Vec<Error>,
    /// How many games came from the spare, and how many from waiting workbooks.
    pub restored: usize,
    pub moved: usize,
    is_cleared: bool,
}

/// A hidden copy of the workbook as we last saved it.
#[derive(Default)]
pub(super) struct Spare {
    pub exists: bool,
    /// Whether the workbook is still just that, so that nobody has saved it since.
    pub is_current: bool,
    /// The digests of the rolling backup, as its stamp has them.
    pub backups: Vec<u64>,
    /// It is read in full only if it remembers something that the workbook does not.
    pub ahead: Option<Arc<SavedFile>>,
}

#[derive(Clone)]
pub(super) struct FileCopy {
    pub path: PathBuf,
    pub file: Arc<SavedFile>,
}

/// The files of the last load, so that a long history is parsed once while its bytes are the same.
#[derive(Default)]
pub(super) struct Cache(Vec<Arc<SavedFile>>);

struct Reader<'a> {
    earlier: Vec<Arc<SavedFile>>,
    cache: &'a mut Cache,
    lock_file: String,
}

impl Reader<'_> {
    fn parse(&mut self, bytes: Bytes) -> Result<Arc<SavedFile>, Problem> {
        let mut file = match self.earlier.iter().find(|file| file.bytes == bytes) {
            Some(file) => file.clone(),
            None => Arc::new(SavedFile::read(bytes)?),
        };
        if !file.is_untouched && legacy::is_listed_as_untouched(&file.bytes, &self.lock_file) {
            Arc::make_mut(&mut file).is_untouched = true;
        }
        self.cache.0.push(file.clone());
        Ok(file)
    }

    fn read(&mut self, path: &Path) -> Result<Arc<SavedFile>, Problem> {
        self.parse(disk::read(path)?)
    }
}

impl<'a> Loaded<'a> {
    pub fn load(files: &'a Files, cache: &mut Cache, lock: Option<&Lock>) -> Self {
        let mut reader = Reader {
            earlier: std::mem::take(&mut cache.0),
            cache,
            lock_file: lock.map(Lock::contents).unwrap_or_default(),
        };
        let (waiting, unreadable) = read_waiting(files, &mut reader);
        let spare = disk::read(&files.spare()).ok();
        let (workbook, obstacle) = match read_workbook(files, &mut reader, spare.is_some()) {
            Ok(file) => (Some(file), None),
            Err(Problem::Missing) => (None, None),
            Err(problem) => (
                spare.clone().and_then(|bytes| reader.parse(bytes).ok()),
                Some(problem),
            ),
        };
        let mut games = workbook
            .as_ref()
            .map_or_else(Games::none, |file| file.games.clone());
        games.stamp.waiting_from = None;

        let mut loaded = Self {
            files,
            games,
            workbook,
            obstacle,
            spare: Spare::default(),
            waiting: Vec::new(),
            latest_waiting: None,
            unreadable,
            restored: 0,
            moved: 0,
            is_cleared: false,
        };
        // Beside a file that takes no games, the others are those of some earlier workbook.
        if loaded.refuse_if_unwritable().is_ok() {
            loaded.bring_from_spare(spare, &mut reader);
            waiting
                .into_iter()
                .for_each(|copy| loaded.bring_from_waiting(copy));
        }
        loaded.games.stamp.identity.get_or_insert_with(rand::random);
        loaded
    }

    fn bring_from_spare(&mut self, bytes: Option<Bytes>, reader: &mut Reader) {
        let current = self
            .workbook
            .as_ref()
            .filter(|file| bytes.as_ref() == Some(&file.bytes));
        let stamp = bytes
            .clone()
            .filter(|_| current.is_none())
            .and_then(read::stamp_of);
        let is_ahead = stamp
            .as_ref()
            .is_some_and(|stamp| !self.games.stamp.ledger.has_all_of(&stamp.ledger));
        let ahead = bytes
            .clone()
            .filter(|_| is_ahead)
            .and_then(|bytes| reader.parse(bytes).ok());
        if let Some(spare) = ahead
            .as_ref()
            .filter(|spare| self.games.is_same_workbook(&spare.games))
        {
            self.restored = self.games.bring_from(&spare.games);
        }
        self.spare = Spare {
            exists: bytes.is_some(),
            is_current: current.is_some(),
            backups: stamp.map(|stamp| stamp.backups).unwrap_or_default(),
            ahead,
        };
    }

    fn bring_from_waiting(&mut self, copy: FileCopy) {
        let (theirs, before) = (&copy.file.games, self.games.stamp.ledger.len());
        self.moved += if self.games.is_same_workbook(theirs) {
            self.games.bring_from(theirs)
        } else {
            let arrived = self
                .spare
                .ahead
                .as_ref()
                .map(|spare| &spare.games.stamp.ledger);
            self.games.bring_from(&theirs.only_what_waits(arrived))
        };
        if self.games.stamp.ledger.len() > before || self.workbook.is_none() {
            self.latest_waiting = Some(copy.path.clone());
        }
        self.waiting.push(copy);
    }

    /// Fails unless every game is known. A workbook that is merely held open has its spare.
    pub fn complete(mut self) -> Result<Self, Error> {
        match self
            .obstacle
            .take_if(|problem| !matches!(problem, Problem::Open))
        {
            Some(problem) => Err(problem.at(&self.files.given)),
            None => self.unreadable.pop().map_or(Ok(self), Err),
        }
    }

    /// A worksheet, an .ods or an .xls will never take a game, so none may wait for it either.
    pub fn refuse_if_unwritable(&self) -> Result<(), Error> {
        match self.workbook.as_ref().map(|file| &file.kind) {
            None | Some(Kind::Results(_) | Kind::Macros) => Ok(()),
            Some(kind) => kind
                .layout()
                .map(drop)
                .map_err(|problem| problem.at(&self.files.given)),
        }
    }

    /// Whether the file lacks a game or a reset.
    pub fn is_behind(&self) -> bool {
        match &self.workbook {
            Some(file) => self.games.stamp.ledger.len() > file.games.stamp.ledger.len(),
            None => self.games.stamp.ledger.len() > 0 || !self.waiting.is_empty(),
        }
    }

    /// Whether there was a workbook here, and a copy is left to bring it back from.
    pub fn was_deleted(&self) -> bool {
        let has_history = |copy: &FileCopy| copy.file.games.has_more_than_waits();
        let has_copy = self.spare.exists || self.waiting.iter().any(has_history);
        self.workbook.is_none() && self.obstacle.is_none() && has_copy
    }

    /// Whether a copy holds nothing of the owner's, and no game that the ledger lacks.
    pub fn can_do_without(&self, copy: &SavedFile) -> bool {
        copy.is_untouched && self.games.lacking_from(&copy.games).is_empty()
    }

    pub fn clear_all(&mut self) {
        self.games.clear_all();
        (self.is_cleared, self.restored, self.moved) = (true, 0, 0);
    }

    /// The games that the file lacks.
    pub fn arrivals(&self) -> &[Record] {
        let saved = self
            .workbook
            .as_ref()
            .map_or(0, |file| file.games.records.len());
        self.games.records.get(saved..).unwrap_or_default()
    }

    pub fn rows(&self) -> Rows<'_> {
        if self.is_cleared {
            Rows::Clear
        } else {
            Rows::Add(self.arrivals())
        }
    }

    pub fn old_bytes(&self) -> &[u8] {
        self.workbook.as_ref().map_or(&[], |file| &file.bytes)
    }
}

/// A file that only has the name of a waiting workbook is someone's own, and is passed over.
fn read_waiting(files: &Files, reader: &mut Reader) -> (Vec<FileCopy>, Vec<Error>) {
    let (mut waiting, mut unreadable) = (Vec::new(), Vec::new());
    for path in files.waiting() {
        match reader.read(&path) {
            Ok(file) if file.is_waiting() => waiting.push(FileCopy { path, file }),
            Ok(_) | Err(Problem::Missing | Problem::Foreign(_) | Problem::Ranking) => {}
            Err(problem) => unreadable.push(problem.at(&path)),
        }
    }
    (waiting, unreadable)
}

fn read_workbook(
    files: &Files,
    reader: &mut Reader,
    has_spare: bool,
) -> Result<Arc<SavedFile>, Problem> {
    let bytes = disk::read(&files.real)?;
    match reader.parse(bytes.clone()) {
        // Our workbook was here, so this is what is left of it.
        Err(Problem::Foreign(what)) if has_spare && !bytes.starts_with(b"PK") => {
            Err(Problem::damaged(format!("it has become {what}")))
        }
        result => result,
    }
}
