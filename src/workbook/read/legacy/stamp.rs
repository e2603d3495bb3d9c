//! Converts the hidden bookkeeping text, called the stamp, of the older file formats. Formats 2 and
//! 3 wrote it in other ways, and format 1 had none.

use chrono::NaiveDate;
use rustc_hash::FxHashSet;

use crate::game::Game;
use crate::workbook::dates::{DailyNumber, LocalTime};
use crate::workbook::ledger::{Entry, RowKey, Tag};
use crate::workbook::stamp::{Stamp, hex};
use crate::workbook::tagging::StoredGames;
use crate::workbook::{Record, seal};

/// Format 2 stored the game number and the tag of only this many of the latest saves.
const SAVES_KEPT: usize = 50;

/// Parses a format 2 stamp, or returns `None` if it is malformed. Its words are the identity, the
/// highest game number, the first waiting game, and then `number=tag` for each recent save.
pub(crate) fn parse_format_2_stamp(text: &str) -> Option<Stamp> {
    let mut words = text.split_whitespace();
    let mut stamp = Stamp {
        identity: hex(words.next()?)?,
        highest_number: words.next()?.parse().ok()?,
        waiting_from: words.next()?.parse().ok(),
        ..Stamp::default()
    };
    let ledger = &mut stamp.ledger;
    for word in words {
        let (number, tag) = word.split_once('=')?;
        let number: u32 = number.parse().ok()?;
        let row = RowKey {
            number,
            ..RowKey::default()
        };
        // A reset had the number 0. A number above the highest dates from before a `reset_all`.
        if (1..=stamp.highest_number).contains(&number) {
            ledger.present.push(Entry::new(hex(tag)?, row));
        } else {
            ledger.deleted.push(Entry::new(hex(tag)?, row));
        }
    }
    // After a `reset_all`, two saves can have one number. The later one then has the row.
    ledger.present.reverse();
    if ledger.entries().count() >= SAVES_KEPT {
        let before = ledger.present.iter().map(|entry| entry.row.number - 1);
        stamp.forgotten_up_to = before.fold(stamp.highest_number, u32::min);
    }
    Some(stamp)
}

/// Parses a format 3 stamp, or returns `None` if it is malformed. Its words are the identity, the
/// highest game number, the last game without a tag, the first waiting game and the backup's hashes.
/// Then `7=` has a tag and a checksum for games 7, 8 and so on, and `-=` has tags without a row.
pub(crate) fn parse_format_3_stamp(text: &str) -> Option<Stamp> {
    let mut words = text.split_whitespace();
    let mut stamp = Stamp {
        identity: hex(words.next()?)?,
        highest_number: words.next()?.parse().ok()?,
        forgotten_up_to: words.next()?.parse().ok()?,
        waiting_from: words.next()?.parse().ok(),
        backup_hashes: words.next()?.split(',').filter_map(hex).collect(),
        ..Stamp::default()
    };
    let mut rowless: FxHashSet<Tag> = FxHashSet::default();
    for word in words {
        let (first, digits) = word.split_once('=')?;
        let value = |start: usize| hex(digits.get(start..start + 8)?);
        let values: Vec<u32> = (0..digits.len())
            .step_by(8)
            .map(value)
            .collect::<Option<_>>()?;
        if first == "-" {
            rowless.extend(values);
            continue;
        }
        let numbers = first.parse().ok()?..=u32::MAX;
        for (number, &[tag, checksum]) in numbers.zip(values.as_chunks().0) {
            let row = RowKey {
                number,
                checksum,
                seconds: 0,
            };
            stamp.ledger.present.push(Entry::new(tag, row));
        }
    }
    for entry in &mut stamp.ledger.present {
        // Format 3 also stored the checksum of each typed row as a tag without a row.
        entry.has_derived_tag = rowless.remove(&entry.row.checksum)
            || entry.tag == entry.row.derived_tag()
            || entry.row.number <= stamp.forgotten_up_to;
    }
    // A cleared game cannot be told from a reset or a fact, so all of them are listed as deleted.
    let as_deleted = |tag: Tag| Entry::new(tag, RowKey::default());
    stamp.ledger.deleted = rowless.into_iter().map(as_deleted).collect();
    Some(stamp)
}

/// Gives the games of an older file their marks. Release 2.0.0 stored each mark as a *fact*: the
/// checksum of a short text, among the tags. So each game's possible texts are looked up there.
pub(crate) fn convert_facts(stored: &mut StoredGames) {
    let mut stamp: Stamp = stored.tagged().stamp;
    let mut facts = FxHashSet::from_iter(stamp.ledger.deleted.iter().map(|entry| entry.tag));
    let mut take_fact = |text: String| facts.remove(&crc32fast::hash(text.as_bytes()));
    let mut latest: Option<LocalTime> = None;
    for (record, entry) in stored.records.iter().zip(&mut stamp.ledger.present) {
        latest = latest.max(record.played);
        if record.played < latest && take_fact(format!("clock {} {}", record.number, entry.tag)) {
            entry.marks.get_or_insert_default().played_after = latest;
        }
        for daily in possible_dailies(record) {
            let (lowest, highest) = daily.range;
            if take_fact(format!("daily {} {lowest} {highest}", daily.date)) {
                entry.marks.get_or_insert_default().daily = Some(daily);
            }
        }
    }
    stored.stamp = Some(stamp);
}

/// Returns the days' numbers that have this game's secret. Release 2.0.0 used the date as the seed
/// for every range, and a game that went past midnight has the next day's date.
fn possible_dailies(record: &Record) -> impl Iterator<Item = DailyNumber> {
    let (rules, secret) = (record.game.rules(), record.game.secret());
    let day: Option<NaiveDate> = record.played.map(LocalTime::day);
    [day, day.and_then(|day| day.pred_opt())]
        .into_iter()
        .flatten()
        .map(move |date| DailyNumber::new(date, rules))
        .filter(move |daily| Game::with_seed(rules, daily.date_digits()).secret() == secret)
}

/// Returns whether a format 1 file is still exactly as this program wrote it. That format listed
/// the SHA-256 of each file that it wrote in its lock file.
pub(crate) fn is_listed_as_untouched(file: &[u8], lock_file: &str) -> bool {
    !lock_file.is_empty() && lock_file.contains(&seal::sha256(file))
}
