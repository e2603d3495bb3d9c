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

const IN_THE_CLOUD: Problem = Problem::HandIn(
    ErrorKind::Missing,
    "this only stands for a file that iCloud has not downloaded",
);

struct Search<'a, Progress> {
    /// The paths that were asked for. A file among them must be a workbook or a zip.
    given: &'a [&'a Path],
    pile: Pile,
    progress: Progress,
    done: usize,
    all: usize,
}

pub(super) fn collect(given: &[&Path], progress: impl FnMut(usize, usize)) -> Pile {
    let mut search = Search {
        given,
        pile: Pile::default(),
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
        search.read_file(&file, sort);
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

    fn read_file(&mut self, path: &Path, sort: Sort) {
        self.read(
            path,
            sort,
            1,
            &mut Usage::default(),
            || open(path),
            || Workbook::at(path).read(),
        );
    }

    fn read_member(
        &mut self,
        zip: &mut Zip<impl Read + Seek>,
        member: &Member,
        depth: u32,
        usage: &mut Usage,
    ) {
        let Member { path, sort, .. } = member;
        let bytes = match sort {
            Sort::Placeholder | Sort::Other | Sort::Litter => Ok(Default::default()),
            Sort::Workbook | Sort::Zip | Sort::Unlabelled => zip.unpack(member),
        };
        match bytes {
            Ok(bytes) => {
                let contents = || Some(Cursor::new(bytes.clone()));
                self.read(path, *sort, depth, usage, contents, || {
                    Snapshot::of_bytes(path, bytes.clone())
                });
            }
            Err(problem) => {
                self.advance();
                self.pile.failures.push(problem.at(path));
            }
        }
    }

    /// Puts one file in the pile or, if it is a zip, all that it holds. `depth` is the level
    /// of nesting that it would have as a zip.
    fn read<Contents: Read + Seek>(
        &mut self,
        path: &Path,
        sort: Sort,
        depth: u32,
        usage: &mut Usage,
        contents: impl FnOnce() -> Option<Contents>,
        workbook: impl FnOnce() -> Result<Snapshot, Error>,
    ) {
        self.advance();
        match sort {
            Sort::Litter => {}
            Sort::Other => self.pile.other_files.push(path.to_owned()),
            Sort::Placeholder => self.pile.failures.push(IN_THE_CLOUD.at(path)),
            Sort::Workbook => self.take(path, sort, workbook()),
            Sort::Zip | Sort::Unlabelled => match contents().map(Zip::open) {
                Some(Ok(zip)) if !zip.is_document() => self.read_zip(zip, path, depth, usage),
                Some(Err(problem)) if sort == Sort::Zip => {
                    self.pile.failures.push(problem.at(path))
                }
                // If it cannot even be opened, reading it as a workbook will say why.
                _ => self.take(path, sort, workbook()),
            },
        }
    }

    fn read_zip(
        &mut self,
        mut zip: Zip<impl Read + Seek>,
        path: &Path,
        depth: u32,
        usage: &mut Usage,
    ) {
        let members = match zip.members(path, depth, usage) {
            Ok(members) => members,
            Err(problem) => return self.pile.failures.push(problem.at(path)),
        };
        self.pile
            .failures
            .extend(zip.shortfall().map(|problem| problem.at(path)));
        if members.is_empty() {
            self.pile.other_files.push(path.to_owned());
        }
        self.all += members.len();
        for member in &members {
            self.read_member(&mut zip, member, depth + 1, usage);
        }
    }

    fn take(&mut self, path: &Path, sort: Sort, snapshot: Result<Snapshot, Error>) {
        match snapshot.and_then(|snapshot| HandIn::of(path, &snapshot)) {
            Ok(hand_in) => self.pile.hand_ins.push(hand_in),
            Err(error) if self.given.contains(&path) => self.pile.failures.push(error),
            // An earlier ranking may well lie in the folder that it ranks.
            Err(error) if matches!(error.problem, Problem::Ranking) => {}
            // Nothing but its first bytes said that it might be a workbook.
            Err(error) if sort == Sort::Unlabelled && error.kind() == ErrorKind::Foreign => {
                self.pile.other_files.push(path.to_owned());
            }
            Err(error) => self.pile.failures.push(error),
        }
    }

    fn advance(&mut self) {
        (self.progress)(self.done, self.all);
        self.done += 1;
    }
}

/// Only a plain file: opening a pipe would wait for ever.
fn open(path: &Path) -> Option<BufReader<File>> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    Some(BufReader::new(file))
}
