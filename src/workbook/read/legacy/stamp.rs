//! What older formats had in place of today's stamp.

use crate::workbook::ledger::RowKey;
use crate::workbook::seal;
use crate::workbook::stamp::Stamp;

/// Format 2 kept a receipt, `number=tag`, for only this many of its latest saves.
const RECEIPTS_KEPT: usize = 50;
/// The number in the receipt of a save that added no game.
const NO_GAME: u32 = 0;

/// From the text of format 2: the identity, the highest number, `waiting_from` and the receipts.
pub(crate) fn parse_format_2_stamp(text: &str) -> Option<Stamp> {
    let mut words = text.split_whitespace();
    let mut stamp = Stamp {
        identity: Some(u64::from_str_radix(words.next()?, 16).ok()?),
        highest_number: words.next()?.parse().ok()?,
        waiting_from: words.next()?.parse().ok(),
        ..Stamp::default()
    };
    let receipts = Vec::from_iter(words);
    let mut lowest = stamp.highest_number.saturating_add(1);
    for receipt in &receipts {
        let (number, tag) = receipt.split_once('=')?;
        let (number, tag) = (number.parse().ok()?, u32::from_str_radix(tag, 16).ok()?);
        // A higher number is from before the history was cleared.
        if number == NO_GAME || number > stamp.highest_number {
            stamp.ledger.add(tag);
        } else {
            // Without its digest the row passes for a corrected one, and is found by its number.
            stamp.ledger.add_game(RowKey { number, digest: 0 }, tag);
            lowest = lowest.min(number);
        }
    }
    if receipts.len() >= RECEIPTS_KEPT {
        stamp.untagged_up_to = lowest - 1;
    }
    Some(stamp)
}

/// Format 1 has no seal. Its lock file lists the SHA-256 of each file as it was written.
pub(crate) fn is_listed_as_untouched(file: &[u8], lock_file: &str) -> bool {
    !lock_file.is_empty() && lock_file.contains(&seal::sha256(file))
}
