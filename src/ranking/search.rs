//! Finds and reads the hand-ins, in folders and in zips, and keeps a list of all that it cannot.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::hand_in::{HandIn, Pile};
use super::paths::resolved;
use super::triage::{self, Sort};
use super::zips::{Member, Usage, Zip};
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::{Snapshot, Workbook};
use crate::xlsx::Bytes;

const IN_THE_CLOUD: Problem = Problem::HandIn(
    ErrorKind::Missing,
    "this only stands for a file that iCloud has not downloaded",
);
const NOT_THERE: Problem = Problem::HandIn(
    ErrorKind::Missing,
    "there is no file or folder of this name",
);

struct Search<'a, Progress> {
    /// The paths that were asked for. A file among them must be a workbook or a zip.
    given: &'a [&'a Path],
    pile: Pile,
    /// What the file on disk that is being read has used of the limits on zips.
    usage: Usage,
    progress: Progress,
    done: usize,
    all: usize,
}

/// Where the bytes of a file are.
enum Source {
    Disk,
    Unpacked(Bytes),
}

pub(super) fn collect(given: &[&Path], progress: impl FnMut(usize, usize)) -> Pile {
    let mut search = Search {
        given,
        pile: Pile::default(),
        usage: Usage::default(),
        progress,
        done: 0,
        all: 0,
    };
    let (folders, named): (Vec<&Path>, Vec<&Path>) = given.iter().partition(|path| path.is_dir());
    let mut files: Vec<(PathBuf, Sort)> = Vec::new();
    for file in named {
        let sort = match triage::by_extension(file) {
            Sort::Other => Sort::Workbook,
            sort => sort,
        };
        files.push((file.to_owned(), sort));
    }
    for folder in folders {
        search.list(folder, &mut files);
    }
    let mut seen: HashSet<PathBuf> = HashSet::new();
    files.retain(|(file, sort)| *sort != Sort::Litter && seen.insert(resolved(file)));

    search.all = files.len();
    for (file, sort) in files {
        search.advance();
        search.usage = Usage::default();
        if let Err(error) = search.read(&file, sort, Source::Disk) {
            search.set_aside(error, sort);
        }
    }
    search.pile
}

impl<Progress: FnMut(usize, usize)> Search<'_, Progress> {
    fn list(&mut self, folder: &Path, files: &mut Vec<(PathBuf, Sort)>) {
        let entries: io::Result<Vec<PathBuf>> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(error) => return self.pile.failures.push(Problem::Read(error).at(folder)),
        };
        entries.sort();
        for entry in entries {
            if !entry.is_dir() {
                let sort = triage::sort(&entry, Path::exists, || open(&entry));
                files.push((entry, sort));
            } else if triage::is_litter(&entry.file_name().unwrap_or_default().to_string_lossy()) {
                continue;
            } else if entry.is_symlink() {
                // Links to folders are not followed, since they may lead in a circle.
                files.push((entry, Sort::Other));
            } else {
                self.list(&entry, files);
            }
        }
    }

    /// Puts one file in the pile or, if it is a zip, all that it holds.
    fn read(&mut self, path: &Path, sort: Sort, source: Source) -> Result<(), Error> {
        match sort {
            Sort::Litter => Ok(()),
            Sort::Other => {
                self.pile.other_files.push(path.to_owned());
                Ok(())
            }
            Sort::Placeholder => Err(IN_THE_CLOUD.at(path)),
            Sort::Workbook => self.read_workbook(path, source),
            Sort::Zip | Sort::Unlabelled => match source.open(path).map(Zip::open) {
                Some(Ok(zip)) if !zip.is_document() => self.read_zip(zip, path),
                Some(Err(problem)) if sort == Sort::Zip => Err(problem.at(path)),
                // If it cannot even be opened, reading it as a workbook will say why.
                _ => self.read_workbook(path, source),
            },
        }
    }

    fn read_workbook(&mut self, path: &Path, source: Source) -> Result<(), Error> {
        let snapshot = match source {
            Source::Disk => Workbook::at(path).read()?,
            Source::Unpacked(bytes) => Snapshot::of_bytes(path, bytes)?,
        };
        self.pile.hand_ins.push(HandIn::of(path, &snapshot)?);
        Ok(())
    }

    fn read_zip(&mut self, mut zip: Zip<impl Read + Seek>, path: &Path) -> Result<(), Error> {
        let members = zip
            .members(path, &mut self.usage)
            .map_err(|problem| problem.at(path))?;
        self.pile
            .failures
            .extend(zip.shortfall().map(|problem| problem.at(path)));
        if members.is_empty() {
            self.pile.other_files.push(path.to_owned());
        }
        self.all += members.len();
        self.usage.depth += 1;
        for member in &members {
            self.advance();
            if let Err(error) = self.read_member(&mut zip, member) {
                self.set_aside(error, member.sort);
            }
        }
        self.usage.depth -= 1;
        Ok(())
    }

    fn read_member(
        &mut self,
        zip: &mut Zip<impl Read + Seek>,
        member: &Member,
    ) -> Result<(), Error> {
        let Member { path, sort, .. } = member;
        if member.may_be_misspelt {
            self.pile.misspelt.insert(path.clone());
        }
        let mut bytes = Bytes::default();
        if sort.is_read() {
            bytes = zip.unpack(member).map_err(|problem| problem.at(path))?;
        }
        self.read(path, *sort, Source::Unpacked(bytes))
    }

    /// Finds the right list for a file that could not be read.
    fn set_aside(&mut self, error: Error, sort: Sort) {
        let path = error.path();
        let is_given = self.given.contains(&path);
        match error.problem {
            // Its usual words are for a player who has not played yet.
            Problem::Missing => self.pile.failures.push(NOT_THERE.at(path)),
            // An earlier ranking may well lie in the folder that it ranks.
            Problem::Ranking if !is_given => {}
            // Nothing but its first bytes said that it might be a workbook.
            Problem::Foreign(_) | Problem::Unreadable(_)
                if sort == Sort::Unlabelled && !is_given =>
            {
                self.pile.other_files.push(path.to_owned());
            }
            _ => self.pile.failures.push(error),
        }
    }

    fn advance(&mut self) {
        (self.progress)(self.done, self.all);
        self.done += 1;
    }
}

/// What a zip can be read from.
trait Contents: Read + Seek {}

impl<T: Read + Seek> Contents for T {}

impl Source {
    fn open(&self, path: &Path) -> Option<Box<dyn Contents>> {
        match self {
            Self::Disk => Some(Box::new(open(path)?)),
            Self::Unpacked(bytes) => Some(Box::new(Cursor::new(bytes.clone()))),
        }
    }
}

/// Only a plain file: opening a pipe would wait for ever.
fn open(path: &Path) -> Option<BufReader<File>> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    Some(BufReader::new(file))
}
