//! Reads the hidden bookkeeping text, called the stamp, of the older file formats. Format 2 had a
//! simpler stamp than today's, and format 1 had none.

use crate::workbook::ledger::RowKey;
use crate::workbook::seal;
use crate::workbook::stamp::Stamp;

/// Format 2 stored each save's game number and random id as a `number=tag` pair, called a receipt.
/// It kept only this many of the latest receipts.
const RECEIPTS_KEPT: usize = 50;
/// The game number that format 2 stored for a save that added no game, such as a reset.
const NO_GAME: u32 = 0;

/// Parses a format 2 stamp, or returns `None` if it is malformed. Its text has the workbook's
/// identity, the highest game number, the number of the first game not yet in the workbook (used
/// only by a waiting file), and then a `number=tag` pair for each recent save.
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
        // A number above the highest one dates from before the history was cleared.
        if number == NO_GAME || number > stamp.highest_number {
            stamp.ledger.add(tag);
        } else {
            // Format 2 stored no digest. With a digest of 0, the ledger treats the row as corrected
            // and finds it by its number.
            stamp.ledger.add_game(RowKey { number, digest: 0 }, tag);
            lowest = lowest.min(number);
        }
    }
    if receipts.len() >= RECEIPTS_KEPT {
        stamp.untagged_up_to = lowest - 1;
    }
    Some(stamp)
}

/// Returns whether a format 1 file is still exactly as this program wrote it. That format listed
/// the SHA-256 of each file that it wrote in its lock file.
pub(crate) fn is_listed_as_untouched(file: &[u8], lock_file: &str) -> bool {
    !lock_file.is_empty() && lock_file.contains(&seal::sha256(file))
}
