//! Reads the files of a submitted zip into memory. Limits on size and nesting protect against a zip
//! that would exhaust memory, and are far above what a class needs.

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
/// The largest file that is unpacked from a zip, in bytes. One such file can be in memory for each
/// level of nested zips.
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

/// How much of the limits has been used so far. A zip on disk and all the zips inside it share one
/// allowance.
#[derive(Default)]
pub(super) struct ZipUsage {
    /// The number of zips that are currently open, one inside another.
    pub depth: u32,
    files: usize,
    bytes: u64,
}

pub(super) struct Zip<R>(ZipArchive<R>);

/// A file inside a zip.
pub(super) struct Member {
    index: usize,
    /// The zip's path followed by the file's path inside it. This is only a name for the file, and
    /// is never opened.
    pub path: PathBuf,
    pub kind: FileKind,
    /// Whether the zip stores the file's name in an unstated character encoding, so that it may
    /// have been decoded wrongly.
    pub has_unknown_encoding: bool,
}

impl<R: Read + Seek> Zip<R> {
    pub fn open(contents: R) -> Result<Self, Problem> {
        ZipArchive::new(contents).map(Self).map_err(|_| DAMAGED)
    }

    /// Returns whether the zip is really an office document, such as an .xlsx, .ods or .docx file,
    /// and not a collection of files.
    pub fn is_document(&self) -> bool {
        let marks = ["[Content_Types].xml", "mimetype"];
        marks
            .iter()
            .any(|mark| self.0.index_for_name(mark).is_some())
    }

    /// Returns an error if the zip has several files with the same path, because [`Self::members`]
    /// lists only one of them.
    pub fn duplicate_name_error(&self) -> Option<Problem> {
        self.0.has_duplicate_names().then_some(DUPLICATES)
    }

    /// Lists the files in the zip, without hidden and system files, and adds their number and size
    /// to `usage`.
    ///
    /// Fails if the declared sizes would exceed the limits. That is checked before anything is
    /// unpacked, and `usage` is then unchanged.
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
        for member in &mut members {
            let entry = self.0.by_index_data(member.index);
            let size = entry.map_err(|_| DAMAGED)?.size();
            let is_there = |workbook: &Path| paths.contains(workbook);
            let (archive, index) = (&mut self.0, member.index);
            member.kind =
                file_kind::classify(&member.path, is_there, || archive.by_index(index).ok());
            if member.kind.needs_contents() && size <= MAX_MEMBER_BYTES {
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

    /// Decompresses one file into memory, unless its contents are not needed. Fails if it is
    /// encrypted or too large, or if its size or checksum is not what the zip declares.
    pub fn unpack(&mut self, member: &Member) -> Result<Bytes, Problem> {
        if !member.kind.needs_contents() {
            return Ok(Bytes::default());
        }
        let entry = self.0.by_index_data(member.index);
        let entry = entry.map_err(|_| MEMBER_DAMAGED)?;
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

    /// Describes the zip's item at `index`, without classifying it yet. Returns `None` for a
    /// folder, and for a file inside a hidden or system folder.
    fn member(&self, zip: &Path, index: usize) -> Result<Option<Member>, Problem> {
        let entry = self.0.by_index_data(index).map_err(|_| DAMAGED)?;
        let name = entry.name().map_err(|_| DAMAGED)?;
        // Some programs separate folders with a backslash. In Shift-JIS and Big5, however, the same
        // byte can be the second half of a character.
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
