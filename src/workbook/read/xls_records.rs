//! Checks an .xls before calamine reads it. The format has no checksums, and calamine panics on two
//! kinds of record if a count in them is wrong.

use std::io::{self, Cursor, Read};

/// What follows it is encrypted, and calamine says so.
const PASSWORD: u16 = 0x002F;
const MERGED_CELLS: u16 = 0x00E5;
const ROW_OF_NUMBERS: u16 = 0x00BD;

pub(super) fn check(file: &[u8]) -> io::Result<()> {
    let mut file = cfb::CompoundFile::open(Cursor::new(file))?;
    // Excel 95 used the second name.
    let mut stream = file
        .open_stream("Workbook")
        .or_else(|_| file.open_stream("Book"))?;
    let mut records: Vec<u8> = Vec::new();
    stream.read_to_end(&mut records)?;

    // Each record is its kind, its length and its data.
    let mut rest = &records[..];
    while let (Some(kind), Some(length)) = (number_at(rest, 0), number_at(rest, 2))
        && kind != PASSWORD
        && let Some((data, after)) = rest[4..].split_at_checked(length.into())
    {
        if !is_sound(kind, data) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        rest = after;
    }
    Ok(())
}

fn is_sound(kind: u16, data: &[u8]) -> bool {
    match kind {
        // A count, and eight bytes for each block of cells.
        MERGED_CELLS => {
            number_at(data, 0).is_some_and(|count| 2 + 8 * usize::from(count) <= data.len())
        }
        // The row, the first column, the numbers, and the last column.
        ROW_OF_NUMBERS => {
            let (first, last) = (
                number_at(data, 2),
                number_at(data, data.len().saturating_sub(2)),
            );
            first <= last && last != Some(u16::MAX)
        }
        _ => true,
    }
}

fn number_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
