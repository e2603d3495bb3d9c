//! Reads a zip of hand-ins in memory, within limits that a class never reaches.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{Read, Seek};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use zip::{CompressionMethod, ZipArchive};

use super::file_kind::{self, FileKind};
use crate::error::{ErrorKind, Problem};
use crate::xlsx::Bytes;

const MAX_DEPTH: u32 = 4;
const MAX_FILES: usize = 100_000;
/// One is in memory for each level of nesting.
const MAX_MEMBER_BYTES: u64 = 100 << 20;
const MAX_BYTES: u64 = 1 << 30;
const MARKED_AS_UTF_8: u16 = 1 << 11;

const TOO_DEEP: Problem =
    too_large("this zip is nested too deeply: the limit is 4 zips, one inside another");
const TOO_MANY: Problem = too_large("this zip holds too many files: the limit is 100,000");
const MEMBER_TOO_LARGE: Problem =
    too_large("this file is too large to read from a zip: the limit is 100 MiB");
const TOO_MUCH: Problem =
    too_large("this zip unpacks to too much: the limit is 1 GiB of workbooks and zips");
const DAMAGED: Problem =
    Problem::Submission(ErrorKind::Damaged, "this zip is damaged or incomplete");
const MEMBER_DAMAGED: Problem =
    Problem::Submission(ErrorKind::Damaged, "this file is damaged in its zip");
const DUPLICATES: Problem = Problem::Submission(
    ErrorKind::Damaged,
    "this zip has files of the very same name, and only one of each was read",
);
const LOCKED: Problem = Problem::Submission(
    ErrorKind::Encrypted,
    "the zip around this file has a password",
);
const UNSUPPORTED: Problem = Problem::Submission(
    ErrorKind::Foreign,
    "the zip around this file is packed in an unusual way, and must be unpacked first",
);

const fn too_large(message: &'static str) -> Problem {
    Problem::Submission(ErrorKind::TooLarge, message)
}

/// What a zip on disk and those inside it have used of the limits, which they share.
#[derive(Default)]
pub(super) struct ZipUsage {
    /// How many zips are open, one inside another.
    pub depth: u32,
    files: usize,
    bytes: u64,
}

pub(super) struct Zip<R>(ZipArchive<R>);

pub(super) struct Member {
    index: usize,
    /// As if the zip were a folder. It only names the member, and is never opened.
    pub path: PathBuf,
    pub kind: FileKind,
    /// Whether its name is in the code page of some computer, and the zip does not say which.
    pub has_unknown_encoding: bool,
}

impl<R: Read + Seek> Zip<R> {
    pub fn open(contents: R) -> Result<Self, Problem> {
        ZipArchive::new(contents).map(Self).map_err(|_| DAMAGED)
    }

    /// An .xlsx, an .ods and a .docx are zips too.
    pub fn is_document(&self) -> bool {
        let marks = ["[Content_Types].xml", "mimetype"];
        marks
            .iter()
            .any(|mark| self.0.index_for_name(mark).is_some())
    }

    /// Why some of its files are missing from [`Self::members`], if any are.
    pub fn duplicate_name_error(&self) -> Option<Problem> {
        self.0.has_duplicate_names().then_some(DUPLICATES)
    }

    /// Its files, but for litter. A zip is refused on the sizes that it claims, before anything is
    /// unpacked, and then takes nothing from `usage`.
    pub fn members(&mut self, path: &Path, usage: &mut ZipUsage) -> Result<Vec<Member>, Problem> {
        if usage.depth >= MAX_DEPTH {
            return Err(TOO_DEEP);
        } else if usage.files + self.0.len() > MAX_FILES {
            return Err(TOO_MANY);
        }
        let mut members: Vec<Member> = Vec::new();
        for index in 0..self.0.len() {
            members.extend(self.member(path, index)?);
        }
        members.sort_by(|a, b| a.path.cmp(&b.path));
        let paths: HashSet<PathBuf> = members.iter().map(|member| member.path.clone()).collect();

        let mut bytes = usage.bytes;
        for Member {
            index, path, kind, ..
        } in &mut members
        {
            let size = self.0.by_index_data(*index).map_err(|_| DAMAGED)?.size();
            // Games that wait beside a workbook are counted only on disk, so here they are listed.
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_there =
                |workbook: &Path| paths.contains(workbook) && !name.contains(".waiting-");
            let archive = &mut self.0;
            *kind = file_kind::classify(path, is_there, || archive.by_index(*index).ok());
            if kind.needs_contents() && size <= MAX_MEMBER_BYTES {
                bytes += size;
            }
        }
        members.retain(|member| member.kind != FileKind::Ignored);
        if bytes > MAX_BYTES {
            return Err(TOO_MUCH);
        }
        usage.files += self.0.len();
        usage.bytes = bytes;
        Ok(members)
    }

    /// Holds the member to the size that it claims, and tests its checksum.
    pub fn unpack(&mut self, member: &Member) -> Result<Bytes, Problem> {
        let entry = self
            .0
            .by_index_data(member.index)
            .map_err(|_| MEMBER_DAMAGED)?;
        let size = entry.size();
        if entry.encrypted() {
            return Err(LOCKED);
        } else if !matches!(
            entry.compression(),
            CompressionMethod::Stored | CompressionMethod::Deflated
        ) {
            return Err(UNSUPPORTED);
        } else if size > MAX_MEMBER_BYTES {
            return Err(MEMBER_TOO_LARGE);
        }
        let contents = self.0.by_index(member.index).map_err(|_| MEMBER_DAMAGED)?;
        let mut bytes: Vec<u8> = Vec::with_capacity(size as usize + 1);
        match contents.take(size + 1).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == size => Ok(bytes.into()),
            _ => Err(MEMBER_DAMAGED),
        }
    }

    /// One of its files, not yet sorted. `None` for a folder, and for what is in a folder of litter.
    fn member(&self, zip: &Path, index: usize) -> Result<Option<Member>, Problem> {
        let entry = self.0.by_index_data(index).map_err(|_| DAMAGED)?;
        let name = entry.name().map_err(|_| DAMAGED)?;
        // Some programs write a backslash between folders. But in Shift-JIS and Big5 its byte may
        // be the second half of a letter.
        let is_sure = name.is_ascii() || entry.flags().as_u16() & MARKED_AS_UTF_8 != 0;
        let path = file_path(
            zip,
            &name.replace('\\', if is_sure { "/" } else { "\u{FFFD}" }),
        );
        Ok(path.map(|path| Member {
            index,
            path,
            kind: FileKind::Other,
            has_unknown_encoding: name.as_bytes() != entry.name_raw(),
        }))
    }
}

fn file_path(zip: &Path, name: &str) -> Option<PathBuf> {
    let is_named = |part: &&str| !matches!(*part, "" | "." | "..");
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
    let mut path = OsString::from(zip);
    for folder in folders.split('/').filter(is_named) {
        if file_kind::is_hidden_or_system(folder) {
            return None;
        }
        path.extend([MAIN_SEPARATOR_STR, folder].map(OsString::from));
    }
    path.extend([MAIN_SEPARATOR_STR, file].map(OsString::from));
    is_named(&file).then(|| path.into())
}
