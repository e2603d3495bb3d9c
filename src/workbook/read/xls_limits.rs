//! Checks that an .xls file is safe to load, before calamine reads it.
//!
//! An .xls is a sequence of binary *XLS records*, and has no checksums. calamine panics if a count
//! in two kinds of XLS record is wrong. It also copies a shared text for every cell that uses it,
//! which can exhaust memory.

use std::io::{self, Cursor, Read};

/// The type of the XLS record after which the file is encrypted. calamine reports that by itself.
const PASSWORD: u16 = 0x002F;
const MERGED_CELLS: u16 = 0x00E5;
const ROW_OF_NUMBERS: u16 = 0x00BD;
const SHARED_TEXTS: u16 = 0x00FC;
const CELL_OF_SHARED_TEXT: u16 = 0x00FD;
/// The type of the XLS record that holds data which did not fit in the previous one.
const CONTINUATION: u16 = 0x003C;

/// Returns the total size of the shared text that the file's cells use, counting a text once for
/// each cell. Fails if the file has a malformed XLS record that would make calamine panic.
pub(super) fn shared_text_size(file: &[u8]) -> io::Result<u64> {
    let mut file = cfb::CompoundFile::open(Cursor::new(file))?;
    // Excel 95 used the second name.
    let mut stream = file
        .open_stream("Workbook")
        .or_else(|_| file.open_stream("Book"))?;
    let mut records: Vec<u8> = Vec::new();
    stream.read_to_end(&mut records)?;

    let mut rest = &records[..];
    let (mut text_sizes, mut bytes): (Vec<u64>, u64) = (Vec::new(), 0);
    while let Some((kind, data)) = take_xls_record(&mut rest)
        && kind != PASSWORD
    {
        if !is_valid(kind, data) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        if kind == SHARED_TEXTS {
            let mut texts = SharedTextReader { data, rest };
            // The list of texts starts with two four-byte counts, which are skipped.
            texts.take_number(8);
            text_sizes = std::iter::from_fn(|| texts.next_size()).collect();
        } else if kind == CELL_OF_SHARED_TEXT
            && let Some(index) = data.get(6..).and_then(<[u8]>::first_chunk)
        {
            bytes += text_sizes
                .get(u32::from_le_bytes(*index) as usize)
                .unwrap_or(&0);
        }
    }
    Ok(bytes)
}

/// Removes the next XLS record from the front of `rest`, and returns its type and its data. Returns
/// `None` if `rest` is too short to hold the whole record.
fn take_xls_record<'a>(rest: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (kind, length) = (u16_at(rest, 0)?, u16_at(rest, 2)?);
    let data = rest.split_off(..4 + usize::from(length))?;
    Some((kind, &data[4..]))
}

/// A cursor over the list of shared texts in an .xls file.
struct SharedTextReader<'a> {
    /// The unread bytes of the current XLS record.
    data: &'a [u8],
    /// The bytes after the current XLS record, in which the list may continue.
    rest: &'a [u8],
}

impl SharedTextReader<'_> {
    /// Skips one text, and returns the size of its characters in bytes. Returns `None` if the data
    /// ends before the text does.
    ///
    /// A text is stored as its length, its flags, the sizes of any formatting and phonetic data,
    /// its characters, and then that data.
    fn next_size(&mut self) -> Option<u64> {
        let (letters, flags) = (self.take_number(2)?, self.take_number(1)?);
        let formats = if flags & 8 == 0 {
            0
        } else {
            self.take_number(2)?
        };
        let phonetics = if flags & 4 == 0 {
            0
        } else {
            self.take_number(4)?
        };
        let (mut width, mut size) = (1 + flags % 2, 0);
        for _ in 0..letters {
            // Each continuation says anew whether a letter takes one byte or two.
            if self.data.is_empty() {
                width = 1 + self.take_number(1)? % 2;
            }
            self.take_number(width)?;
            size += width;
        }
        for _ in 0..4 * formats + phonetics {
            self.take_number(1)?;
        }
        Some(size)
    }

    /// Reads a little-endian number whose size in bytes is `bytes`. If the current XLS record is
    /// used up, this first moves on to its continuation. Returns `None` if there is no
    /// continuation, or the record has too few bytes left.
    fn take_number(&mut self, bytes: u64) -> Option<u64> {
        if self.data.is_empty() {
            (_, self.data) =
                take_xls_record(&mut self.rest).filter(|&(kind, _)| kind == CONTINUATION)?;
        }
        let bytes = self.data.split_off(..bytes as usize)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}

fn is_valid(kind: u16, data: &[u8]) -> bool {
    match kind {
        // The data is a count, followed by eight bytes for each merged range.
        MERGED_CELLS => {
            u16_at(data, 0).is_some_and(|count| 2 + 8 * usize::from(count) <= data.len())
        }
        // The data is the row, the first column, the numbers, and the last column.
        ROW_OF_NUMBERS => {
            let (first, last) = (u16_at(data, 2), u16_at(data, data.len().saturating_sub(2)));
            first <= last && last != Some(u16::MAX)
        }
        _ => true,
    }
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
