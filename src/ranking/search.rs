//! Finds and reads the submitted files in folders and zips, and lists the files that cannot be
//! read.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::file_kind::{self, FileKind};
use super::paths::canonical;
use super::submission::{Submission, Submissions};
use super::zips::{Member, Zip, ZipUsage};
use crate::error::{Error, ErrorKind, Problem};
use crate::workbook::Snapshot;
use crate::xlsx::Bytes;

const IN_THE_CLOUD: Problem = Problem::Submission(
    ErrorKind::Missing,
    "this only stands for a file that iCloud has not downloaded",
);
const NOT_THERE: Problem = Problem::Submission(
    ErrorKind::Missing,
    "there is no file or folder of this name",
);

/// The state of a search through the paths that the user asked to rank.
struct Search<'a, Progress> {
    /// The paths that the user gave. A file that is given directly must be a workbook or a zip, and
    /// is reported as an error otherwise.
    given: &'a [&'a Path],
    submissions: Submissions,
    /// The number of files and bytes unpacked so far from the zip that is being read, including the
    /// zips inside it. These are checked against the limits in `zips.rs`.
    zip_usage: ZipUsage,
    progress: Progress,
    done: usize,
    total: usize,
}

/// A file that has been unpacked from a zip.
struct Unpacked<'a> {
    bytes: Bytes,
    /// The zip's waiting files and spares, by path.
    helpers: &'a HashMap<&'a Path, &'a Member>,
    /// Decompresses one of the helpers.
    unpack: &'a mut dyn FnMut(&Member) -> Result<Bytes, Problem>,
}

/// Reads every submitted file under the `given` paths. `progress` is called with the number of
/// files read so far and the total.
pub(super) fn collect(given: &[&Path], progress: impl FnMut(usize, usize)) -> Submissions {
    let mut search = Search {
        given,
        submissions: Submissions::default(),
        zip_usage: ZipUsage::default(),
        progress,
        done: 0,
        total: 0,
    };
    let (folders, named): (Vec<&Path>, Vec<&Path>) = given.iter().partition(|path| path.is_dir());
    let mut files: Vec<(PathBuf, FileKind)> = Vec::new();
    for file in named {
        let kind = match file_kind::by_extension(file) {
            FileKind::Other => FileKind::Workbook,
            kind => kind,
        };
        files.push((file.to_owned(), kind));
    }
    for folder in folders {
        search.list(folder, &mut files);
    }
    let mut seen: HashSet<PathBuf> = HashSet::new();
    files.retain(|(file, kind)| {
        !matches!(kind, FileKind::Ignored | FileKind::Helper) && seen.insert(canonical(file))
    });

    search.total = files.len();
    for (file, kind) in files {
        search.report_progress();
        search.zip_usage = ZipUsage::default();
        if let Err(error) = search.read(&file, kind, None) {
            search.add_failure(error, kind);
        }
    }
    search.submissions
}

impl<Progress: FnMut(usize, usize)> Search<'_, Progress> {
    /// Adds the files in `folder` and in all its subfolders to `files`, each with its kind.
    fn list(&mut self, folder: &Path, files: &mut Vec<(PathBuf, FileKind)>) {
        let entries: io::Result<Vec<PathBuf>> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries = entries.unwrap_or_else(|error| {
            let failure = Problem::Read(error).at(folder);
            self.submissions.failures.push(failure);
            Vec::new()
        });
        entries.sort();
        for entry in entries {
            let name = entry.file_name().unwrap_or_default().to_string_lossy();
            if !entry.is_dir() {
                let kind = file_kind::classify(&entry, Path::exists, || open(&entry));
                files.push((entry, kind));
            } else if file_kind::is_hidden_or_system(&name) {
                continue;
            } else if entry.is_symlink() {
                // Links to folders are not followed, since they may lead in a circle.
                files.push((entry, FileKind::Other));
            } else {
                self.list(&entry, files);
            }
        }
    }

    /// Reads one file and adds it to the submissions. For a zip, it adds all the files inside. The
    /// file is on the disk unless it is `unpacked`.
    fn read(
        &mut self,
        path: &Path,
        kind: FileKind,
        unpacked: Option<Unpacked>,
    ) -> Result<(), Error> {
        match kind {
            FileKind::Ignored | FileKind::Helper => {}
            FileKind::Other => self.submissions.other_files.push(path.to_owned()),
            FileKind::CloudPlaceholder => return Err(IN_THE_CLOUD.at(path)),
            FileKind::Workbook => self.read_workbook(path, unpacked)?,
            FileKind::Zip | FileKind::NoExtension => {
                let contents: Option<Box<dyn ReadSeek>> = match &unpacked {
                    Some(file) => Some(Box::new(Cursor::new(file.bytes.clone()))),
                    None => open(path).map(|file| Box::new(file) as Box<dyn ReadSeek>),
                };
                match contents.map(Zip::open) {
                    Some(Ok(zip)) if !zip.is_document() => self.read_zip(zip, path)?,
                    Some(Err(problem)) if kind == FileKind::Zip => return Err(problem.at(path)),
                    // If it cannot even be opened, reading it as a workbook will say why.
                    _ => self.read_workbook(path, unpacked)?,
                }
            }
        }
        Ok(())
    }

    fn read_workbook(&mut self, path: &Path, unpacked: Option<Unpacked>) -> Result<(), Error> {
        let snapshot = match unpacked {
            None => Snapshot::from_disk(path)?,
            Some(source) => {
                let read = |file: &Path| match source.helpers.get(file) {
                    _ if file == path => Ok(source.bytes.clone()),
                    Some(helper) => (source.unpack)(helper),
                    None => Err(Problem::Missing),
                };
                Snapshot::from_source(path, |file| source.helpers.contains_key(file), read)?
            }
        };
        let submission = Submission::of(path, &snapshot)?;
        self.submissions.workbooks.push(submission);
        Ok(())
    }

    fn read_zip(&mut self, mut zip: Zip<impl Read + Seek>, path: &Path) -> Result<(), Error> {
        let members = zip.members(path, &mut self.zip_usage);
        let members = members.map_err(|problem| problem.at(path))?;
        if let Some(problem) = zip.duplicate_name_error() {
            self.submissions.failures.push(problem.at(path));
        }
        if members.is_empty() {
            self.submissions.other_files.push(path.to_owned());
        }
        let is_helper = |member: &&Member| member.kind == FileKind::Helper;
        let (helpers, members): (Vec<&Member>, Vec<&Member>) = members.iter().partition(is_helper);
        let helpers = &HashMap::from_iter(helpers.iter().map(|&one| (one.path.as_path(), one)));
        self.total += members.len();
        self.zip_usage.depth += 1;
        for member @ Member { path, kind, .. } in members {
            self.report_progress();
            if member.has_unknown_encoding {
                self.submissions.unknown_encoding.insert(path.clone());
            }
            let bytes = zip.unpack(member).map_err(|problem| problem.at(path));
            let unpack = &mut |helper: &Member| zip.unpack(helper);
            let unpacked = bytes.map(|bytes| Unpacked {
                bytes,
                helpers,
                unpack,
            });
            if let Err(error) = unpacked.and_then(|file| self.read(path, *kind, Some(file))) {
                self.add_failure(error, *kind);
            }
        }
        self.zip_usage.depth -= 1;
        Ok(())
    }

    /// Records a file that could not be read, either as an error or in the list of files that are
    /// not workbooks. A ranking that this program wrote earlier is skipped, unless the user named
    /// that file.
    fn add_failure(&mut self, error: Error, kind: FileKind) {
        let path = error.path();
        let is_given = self.given.contains(&path);
        match error.problem {
            // The normal message for a missing workbook is meant for a player who has not played
            // yet.
            Problem::Missing => self.submissions.failures.push(NOT_THERE.at(path)),
            // An earlier ranking may well lie in the folder that it ranks.
            Problem::Ranking if !is_given => {}
            // The file has no extension, and only its first bytes suggested a workbook, so this is
            // not an error.
            Problem::Foreign(_) | Problem::Unreadable(_)
                if kind == FileKind::NoExtension && !is_given =>
            {
                self.submissions.other_files.push(path.to_owned());
            }
            _ => self.submissions.failures.push(error),
        }
    }

    fn report_progress(&mut self) {
        (self.progress)(self.done, self.total);
        self.done += 1;
    }
}

/// A combination of `Read` and `Seek`, so that a file and a memory buffer can share one boxed type.
trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// Opens a regular file for reading. Returns `None` for anything else, because opening a pipe could
/// block for ever.
fn open(path: &Path) -> Option<BufReader<File>> {
    let file = path.is_file().then(|| File::open(path))?;
    file.ok().map(BufReader::new)
}
