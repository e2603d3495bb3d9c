//! The compression format of MS-OVBA, section 2.4.1. Data is split into chunks, and each chunk is a
//! sequence of literal bytes and copy tokens, which refer back to earlier bytes.

use std::io;

const CONTAINER_SIGNATURE: u8 = 0x01;
const CHUNK_BYTES: usize = 4096;
/// The fixed bits of a chunk's header: the "compressed" flag, followed by the signature 0b011.
const CHUNK_HEADER: u16 = 0xB000;
const MIN_COPY_LENGTH: usize = 3;

/// Compresses `data`, and fails if a compressed chunk would be longer than [`CHUNK_BYTES`]. The
/// format allows such a chunk to be stored raw, but Excel is reported to refuse raw chunks, and
/// source code always compresses well enough.
pub(super) fn compress(data: &[u8]) -> io::Result<Vec<u8>> {
    let mut container = vec![CONTAINER_SIGNATURE];
    for chunk in data.chunks(CHUNK_BYTES) {
        let tokens = compress_chunk(chunk);
        if tokens.len() > CHUNK_BYTES {
            return Err(io::Error::other("the VBA source does not compress"));
        }
        container.extend((CHUNK_HEADER | (tokens.len() as u16 - 1)).to_le_bytes());
        container.extend(tokens);
    }
    Ok(container)
}

/// Compresses one chunk into tokens. Each group of eight tokens follows a flag byte, whose bits say
/// which of them are copy tokens.
fn compress_chunk(chunk: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let mut position = 0;
    while position < chunk.len() {
        let flags_index = out.len();
        out.push(0);
        for bit in 0..8 {
            let Some(&literal) = chunk.get(position) else {
                break;
            };
            // A copy token has 16 bits. The further into the chunk it is, the more of them hold the
            // distance and the fewer hold the length.
            let length_bits = 16 - position.next_power_of_two().ilog2().max(4);
            let (length, distance) =
                longest_match(chunk, position, (1 << length_bits) - 1 + MIN_COPY_LENGTH);
            if length >= MIN_COPY_LENGTH {
                out[flags_index] |= 1 << bit;
                let copy_token = (distance - 1) << length_bits | (length - MIN_COPY_LENGTH);
                out.extend((copy_token as u16).to_le_bytes());
                position += length;
            } else {
                out.push(literal);
                position += 1;
            }
        }
    }
    out
}

/// Finds the longest earlier match for the bytes at `position`, up to `limit` bytes. Returns its
/// length and its distance back. A match may overlap the bytes that it produces.
fn longest_match(chunk: &[u8], position: usize, limit: usize) -> (usize, usize) {
    let length_from = |start: usize| {
        chunk[start..]
            .iter()
            .zip(&chunk[position..])
            .take(limit)
            .take_while(|(old, new)| old == new)
            .count()
    };
    (0..position)
        .map(|start| (length_from(start), position - start))
        .max_by_key(|&(length, _)| length)
        .unwrap_or((0, 0))
}
