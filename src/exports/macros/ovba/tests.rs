//! Checks the bytes of the VBA project against rules that Excel is reported to enforce and
//! LibreOffice does not.

use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Builds a sample project, and returns the bytes of its stream at `path`.
fn stream(path: &str) -> Vec<u8> {
    let source = "Attribute VB_Name = \"Code\"\r\n".repeat(400);
    let modules = [
        Module::workbook("Book"),
        Module::sheet("Page"),
        Module::standard("Code", source),
    ];
    let mut file =
        CompoundFile::open_strict(Cursor::new(build_project(&modules).unwrap())).unwrap();
    assert_eq!(file.version(), Version::V3);
    let mut bytes = Vec::new();
    file.open_stream(path)
        .unwrap()
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

/// Decompresses a container. Panics on a raw chunk, and on a short chunk that is not the last.
fn decompress(container: &[u8]) -> Vec<u8> {
    let word = |bytes: &[u8]| usize::from(bytes[0]) | usize::from(bytes[1]) << 8;
    assert_eq!(container[0], 1);
    let mut rest = &container[1..];
    let mut out = Vec::new();
    while !rest.is_empty() {
        assert_eq!((word(rest) >> 12, out.len() % 4096), (0b1011, 0));
        let mut tokens;
        (tokens, rest) = rest[2..].split_at((word(rest) & 0xFFF) + 1);
        let start = out.len();
        while let Some(&flags) = tokens.split_off_first() {
            for bit in 0..8 {
                if flags >> bit & 1 == 0 {
                    out.extend(tokens.split_off_first());
                    continue;
                }
                let token = word(tokens.split_off(..2).unwrap());
                let distance_bits = (4..=12)
                    .find(|bits| 1 << bits >= out.len() - start)
                    .unwrap();
                let from = out.len() - (token >> (16 - distance_bits)) - 1;
                assert!(from >= start);
                let length = (token & 0xFFFF >> distance_bits) + 3;
                for index in from..from + length {
                    out.push(out[index]);
                }
            }
        }
    }
    out
}

/// Reverses `obfuscate`, and returns the key and the data.
fn decrypt(hex: &str) -> (u8, Vec<u8>) {
    let bytes: Vec<u8> = (0..hex.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
        .collect();
    assert_eq!(bytes[0] ^ bytes[1], 2);
    let mut plain = vec![bytes[0] ^ bytes[2]];
    for index in 3..bytes.len() {
        plain.push(bytes[index] ^ bytes[index - 2].wrapping_add(plain[index - 3]));
    }
    let (length, data) = plain[1 + usize::from(bytes[0] & 6) / 2..].split_at(4);
    assert_eq!(length, (data.len() as u32).to_le_bytes());
    (plain[0], data.to_vec())
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn compression_round_trips_across_chunk_boundaries(
        runs in prop::collection::vec((prop::collection::vec(any::<u8>(), 1..20), 2..40usize), 1..40),
        length in prop_oneof![0..20usize, 4090..4100usize, 8190..8196usize, 0..13_000usize],
    ) {
        let data: Vec<u8> = runs.iter().flat_map(|(bytes, times)| bytes.repeat(*times)).cycle().take(length).collect();
        prop_assert_eq!(decompress(&compress(&data).unwrap()), data);
    }
}

#[test]
fn no_chunk_is_stored_raw() {
    use rand::{RngExt, SeedableRng};
    let noise: Vec<u8> = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1)
        .random_iter::<u8>()
        .take(4096)
        .collect();
    assert!(compress(&noise).is_err());
    assert_eq!(decompress(&stream("VBA/Code")).len(), 400 * 28);
}

#[test]
fn the_project_says_that_it_has_no_compiled_cache() {
    assert_eq!(stream("VBA/_VBA_PROJECT"), b"\xCC\x61\xFF\xFF\0\0\0");
}

#[test]
fn each_module_is_declared_once_and_every_line_ends_in_crlf() {
    let text = String::from_utf8(stream("PROJECT")).unwrap();
    let declared: Vec<_> = text
        .lines()
        .filter(|line| line.starts_with("Module=") || line.starts_with("Document="))
        .collect();
    assert_eq!(
        declared,
        [
            "Document=Book/&H00000000",
            "Document=Page/&H00000000",
            "Module=Code"
        ]
    );
    let page = String::from_utf8(decompress(&stream("VBA/Page"))).unwrap();
    assert!(page.starts_with("Attribute VB_Name = \"Page\"\r\nAttribute VB_Base = \"0{00020820-"));
    assert!(
        (text + &page)
            .split_inclusive('\n')
            .all(|line| line.ends_with("\r\n"))
    );
    assert!(stream("PROJECTwm").ends_with(b"Code\0C\0o\0d\0e\0\0\0\0\0"));
}

#[test]
fn protection_password_and_visibility_are_keyed_to_the_projects_id() {
    // The specification's own example shows that `decrypt` is right.
    assert_eq!(decrypt("0705D8E3D8EDDBF1DBF1DBF1DBF1"), (0xDF, vec![0; 4]));

    let text = String::from_utf8(stream("PROJECT")).unwrap();
    let value = |name: &str| {
        text.lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
            .trim_matches('"')
    };
    let key = value("ID=").bytes().map(u32::from).sum::<u32>() as u8;
    assert_eq!(
        ["CMG=", "DPB=", "GC="].map(|name| decrypt(value(name))),
        [(key, vec![0; 4]), (key, vec![0]), (key, vec![0xFF])]
    );
}

#[test]
fn the_directory_has_its_records_in_order_and_every_source_at_offset_zero() {
    let directory = decompress(&stream("VBA/dir"));
    let mut rest = &directory[..];
    let mut ids = Vec::new();
    while let Some(&[id, 0, a, b, c, d]) = rest.split_off(..6) {
        let body = rest.split_off(
            ..u32::from_le_bytes([a, b, c, d]) as usize + if id == 0x09 { 2 } else { 0 },
        );
        assert!(id != 0x31 || body == Some(&[0; 4]));
        ids.push(id);
    }
    let project = [
        1, 2, 0x14, 3, 4, 5, 0x40, 6, 0x3D, 7, 8, 9, 0x0C, 0x3C, 0x16, 0x3E, 0x0D, 0x0F, 0x13,
    ];
    let module = |kind| {
        [
            0x19, 0x47, 0x1A, 0x32, 0x1C, 0x48, 0x31, 0x1E, 0x2C, kind, 0x2B,
        ]
    };
    assert_eq!(
        ids,
        [
            &project[..],
            &module(0x22),
            &module(0x22),
            &module(0x21),
            &[0x10]
        ]
        .concat()
    );
    assert!(rest.is_empty());
}
