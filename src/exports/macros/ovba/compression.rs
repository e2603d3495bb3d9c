//! The compression of MS-OVBA, section 2.4.1: chunks of literal bytes and references back.

use std::io;

const CONTAINER_SIGNATURE: u8 = 0x01;
const CHUNK_BYTES: usize = 4096;
/// The flag for "compressed", then the chunk signature 0b011.
const CHUNK_HEADER: u16 = 0xB000;
const MIN_COPY_LENGTH: usize = 3;

/// Fails on a chunk that does not shrink. The format could store it raw, but Excel is reported
/// to refuse such chunks, and source code always shrinks.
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

/// Tokens come in eights, after a byte whose bits say which of them are copies.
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
            // The further into the chunk, the more of a token's 16 bits go to the distance.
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

/// Its length and its distance back. A match may run on into the bytes that it produces.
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
