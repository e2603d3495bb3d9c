//! Rebuilds a damaged or deleted workbook.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::lock::Lock;
use super::{Notice, Saved, Snapshot, Workbook, disk, save};
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::read::Version;
use crate::workbook::write;
use crate::xlsx::{Bytes, Parts};

const EMPTY_SHEET: &str = "<worksheet><sheetData/></worksheet>";

impl Workbook {
    /// Puts back the workbook as it was last saved, from its spare, and moves in what waits.
    /// Without a spare, it rebuilds the workbook from the parts that are still sound. Whatever is
    /// damaged is kept as a numbered backup. If nothing is, but the workbook has taken the
    /// place of another, that one comes back as a numbered backup. Otherwise it returns `None`.
    ///
    /// # Errors
    ///
    /// If there is nothing to rebuild from, the file is not ours, or it is open.
    pub fn recover(&mut self) -> Result<Option<Saved>, Error> {
        let path = self.files.given.clone();
        let mut notices: Vec<Notice> = Vec::new();
        let was_broken = self
            .mend(&mut notices)
            .map_err(|problem| problem.at(&path))?;
        if !was_broken {
            let former = self
                .bring_back_former()
                .map_err(|problem| problem.at(&path))?;
            return Ok(former.map(|file| Saved::new(file.clone(), vec![Notice::Former(file)])));
        }
        notices.extend(self.catch_up()?.into_iter().flat_map(|saved| saved.notices));
        Ok(Some(Saved::new(path, notices)))
    }

    fn bring_back_former(&self) -> Result<Option<PathBuf>, Problem> {
        let Ok(bytes) = disk::read(&self.files.former()) else {
            return Ok(None);
        };
        let _lock = Lock::acquire(&self.files)?;
        let backup = save::back_up(&self.files, &bytes)?;
        fs::remove_file(self.files.former())?;
        Ok(Some(backup))
    }

    fn mend(&mut self, notices: &mut Vec<Notice>) -> Result<bool, Problem> {
        let loaded = self.load();
        let is_damage =
            |error: &Error| matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unclear);
        let old: Option<Bytes> = match loaded.obstacle.map(|problem| problem.at(&self.files.given))
        {
            Some(error) if is_damage(&error) => Some(disk::read(&self.files.real)?),
            Some(error) => return Err(error.problem),
            None if loaded.snapshot.base.is_none() => Some(Bytes::default()),
            None => None,
        };
        let mut damaged_files = Vec::from_iter(
            loaded
                .unreadable
                .iter()
                .filter(|error| is_damage(error))
                .map(Error::path),
        );
        damaged_files.retain(|file| !self.files.is_open(file));

        if let Some(old) = &old {
            let spare = loaded
                .spare
                .filter(|spare| Version::read(spare.clone()).is_ok());
            let new = spare
                .map(|spare| spare.to_vec())
                .or_else(|| self.salvage(old))
                .ok_or(Problem::NoSpare)?;
            let _lock = Lock::acquire(&self.files)?;
            if self.files.is_open(&self.files.real) {
                return Err(Problem::Open);
            } else if !old.is_empty() {
                let backup = save::back_up(&self.files, old)?;
                notices.push(Notice::SetAside {
                    file: self.files.given.clone(),
                    backup,
                });
            }
            save::replace_workbook(&self.files, old, &new)?;
        }
        for file in &damaged_files {
            let _lock = Lock::acquire(&self.files)?;
            let backup = save::back_up(&self.files, &disk::read(file)?)?;
            fs::remove_file(file)?;
            notices.push(Notice::SetAside {
                file: file.to_path_buf(),
                backup,
            });
        }
        Ok(old.is_some() || !damaged_files.is_empty())
    }

    /// A new workbook with the games of a damaged one, if the parts that hold them are sound.
    fn salvage(&mut self, damaged: &Bytes) -> Option<Vec<u8>> {
        let mut parts = Parts::open(damaged.clone()).ok()?;
        for name in parts.names() {
            if parts.unpack(&name, &mut io::sink()).is_err() {
                parts.remove(&name);
                if name.starts_with("xl/worksheets/sheet") {
                    parts.put(&name, EMPTY_SHEET).ok()?;
                }
            }
        }
        let version = Version::read(parts.finish().ok()?.into()).ok()?;
        let snapshot = Snapshot::of(self.files.given.clone(), Some(Arc::new(version)));
        snapshot.refuse_worksheet().ok()?;
        write::whole(&self.draw(&snapshot, snapshot.records().collect())).ok()
    }
}
