//! Reads and replaces the files, called parts, inside a workbook's zip archive.
//!
//! A part that is not replaced is copied byte for byte.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::error::Error;

pub(crate) type Bytes = Arc<[u8]>;
type Archive = ZipArchive<Cursor<Bytes>>;

/// The zip compression level. It is the fastest one, because the player waits for every save and
/// the file is small at any level.
pub(crate) const COMPRESSION_LEVEL: u8 = 1;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
const MIB: u64 = 1 << 20;
/// The largest allowed unpacked size of a workbook: in bytes, and in words for the error message.
pub(crate) const UNPACKED_LIMIT: (u64, &str) = (256 * MIB, "256 MiB unpacked");
/// Size limits for the parts that calamine loads whole, using many times their size in memory. Each
/// has the end of the part's name, the limit in bytes, and the limit in words.
const PART_LIMITS: [(&str, u64, &str); 2] = [
    ("styles.xml", 4 * MIB, "4 MiB of styles"),
    ("sharedstrings.xml", 64 * MIB, "64 MiB of text"),
];

/// The parts of a workbook's zip archive, held in memory and still compressed.
#[derive(Clone)]
pub(crate) struct Parts {
    /// The zip archives that hold the parts' data: first the original file, and then a one-file
    /// archive for each part that was added or replaced.
    archives: Vec<Archive>,
    /// The current parts, keyed by name in lower case, because part names are case-insensitive.
    parts: BTreeMap<String, Part>,
}

#[derive(Clone)]
pub(crate) struct Part {
    /// The part's path in the archive, with any backslashes replaced by forward slashes.
    pub name: String,
    pub size: u64,
    pub checksum: u32,
    /// The sort key for writing the parts out. A replaced part keeps the position of the original.
    order: (usize, usize),
    archive: usize,
    index: usize,
}

impl Parts {
    /// Opens a zip archive. Fails if it is damaged, or if its declared unpacked size exceeds the
    /// limits.
    pub fn open(bytes: Bytes) -> Result<Self, Error> {
        let cut_short = |_| Error::damaged("it is truncated, or its zip directory is corrupt");
        let mut parts = Self {
            archives: Vec::new(),
            parts: BTreeMap::new(),
        };
        parts.add(ZipArchive::new(Cursor::new(bytes)).map_err(cut_short)?)?;
        Ok(parts)
    }

    fn add(&mut self, archive: Archive) -> Result<(), Error> {
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(Error::damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let archive = self.archives.len();
            let order = self
                .get(&name)
                .map_or((archive, index), |replaced| replaced.order);
            let part = Part {
                name,
                size: entry.size(),
                checksum: entry.crc32(),
                order,
                archive,
                index,
            };
            self.parts.insert(part.name.to_lowercase(), part);
        }
        self.archives.push(archive);
        self.check_limits()
    }

    fn check_limits(&self) -> Result<(), Error> {
        if self
            .all()
            .map(|part| part.size)
            .fold(0, u64::saturating_add)
            > UNPACKED_LIMIT.0
        {
            return Err(Error::TooLarge(UNPACKED_LIMIT.1));
        }
        for (ending, size, limit) in PART_LIMITS {
            if self
                .parts
                .iter()
                .any(|(name, part)| name.ends_with(ending) && part.size > size)
            {
                return Err(Error::TooLarge(limit));
            }
        }
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Part> {
        self.parts.values()
    }

    pub fn names(&self) -> Vec<String> {
        self.all().map(|part| part.name.clone()).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn get(&self, name: &str) -> Option<&Part> {
        self.parts.get(&name.to_lowercase())
    }

    /// Returns whether the original zip has a fault that rewriting it with [`Self::finish`]
    /// removes: backslashes in its paths, or a file whose local header disagrees with the central
    /// directory.
    pub fn has_zip_quirks(&mut self) -> bool {
        let archive = &mut self.archives[0];
        let has_backslashes = archive.file_names_raw().any(|name| name.contains(&b'\\'));
        has_backslashes || archive.validate_header_consistency().is_err()
    }

    /// Decompresses a whole part into `out`. Fails if its checksum or its declared size is wrong.
    pub fn unpack(&mut self, name: &str, out: &mut impl Write) -> Result<(), Error> {
        let missing = || Error::damaged(format!("its part {name} is missing"));
        let &Part {
            archive,
            index,
            size,
            checksum,
            ..
        } = self.get(name).ok_or_else(missing)?;
        // Some programs mark an empty part as compressed, and then store no compressed data for it.
        if size == 0 && checksum == 0 {
            return Ok(());
        }
        let part = self.archives[archive]
            .by_index(index)
            .map_err(Error::damaged)?;
        if io::copy(&mut part.take(size + 1), out).map_err(Error::damaged)? != size {
            return Err(Error::damaged("a part is not the size that it claims"));
        }
        Ok(())
    }

    pub fn text(&mut self, name: &str) -> Result<String, Error> {
        let mut bytes: Vec<u8> =
            Vec::with_capacity(self.get(name).map_or(0, |part| part.size as usize + 1));
        self.unpack(name, &mut bytes)?;
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        String::from_utf8(bytes)
            .map_err(|_| Error::damaged(format!("its part {name} is not UTF-8")))
    }

    /// Adds a part, or replaces the one of that name.
    pub fn put(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.put_with(name, |out| Ok(out.write_all(text.as_bytes())?))
    }

    /// Adds or replaces a part with whatever `write` produces. The output is compressed as it is
    /// written, so a large part is never in memory uncompressed.
    pub fn put_with(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let options =
            SimpleFileOptions::default().compression_level(Some(COMPRESSION_LEVEL.into()));
        let name = self.get(name).map_or(name, |part| &part.name);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, options).map_err(io::Error::from)?;
        let mut out = BufWriter::with_capacity(1 << 16, &mut zip);
        write(&mut out)?;
        out.into_inner().map_err(|error| error.into_error())?;
        let bytes = zip.finish().map_err(io::Error::from)?.into_inner();
        self.add(ZipArchive::new(Cursor::new(bytes.into())).map_err(io::Error::from)?)
    }

    pub fn remove(&mut self, name: &str) {
        self.parts.remove(&name.to_lowercase());
    }

    /// Builds the final zip archive, and returns its bytes.
    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        let mut parts = Vec::from_iter(self.parts.into_values());
        parts.sort_by_key(|part| part.order);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for Part {
            name,
            archive,
            index,
            ..
        } in parts
        {
            let part = self.archives[archive]
                .by_index_raw(index)
                .map_err(Error::damaged)?;
            zip.raw_copy_file_rename(part, name)
                .map_err(Error::damaged)?;
        }
        Ok(zip.finish().map_err(io::Error::from)?.into_inner())
    }
}
