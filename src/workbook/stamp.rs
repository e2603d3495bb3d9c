//! The stamp: hidden text that says which workbook a file is, and which games it has ever had.
//! `docs/format.md` describes the text.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::dates::{DailyNumber, LocalTime};
use super::ledger::{Entry, Ledger, Marks, RowKey, Tag};

/// The number of hexadecimal digits in which one game's tag, checksum and time are written.
const ENTRY_DIGITS: usize = 26;
/// The most games that are written without a space between them. The text is split across cells
/// only at spaces, so each word must fit in a cell.
const GAMES_PER_WORD: usize = 250;

/// The bookkeeping data that a workbook keeps in hidden cells, starting at `Game!A1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    /// A random number that all copies of the workbook share. Only [`Self::relation_to`] compares
    /// it.
    pub identity: u64,
    /// The identities of the deleted workbooks in whose place this one was started.
    pub predecessors: Vec<u64>,
    /// The highest game number used since the history was last cleared.
    pub highest_number: u32,
    /// A game up to this number may have been deleted without a trace in the ledger, because an
    /// older file format had forgotten its tag. This is 0 in any newer workbook.
    pub forgotten_up_to: u32,
    /// In a waiting file, the number of the first game that is not yet in the workbook itself. In
    /// any other file this is `None`.
    pub waiting_from: Option<u32>,
    /// Hashes of what this program last wrote to `NAME.backup.xlsx`. A file with that name is
    /// overwritten only if it matches one of them, since otherwise it may be the owner's own.
    pub backup_hashes: Vec<u64>,
    /// The other files in the folder that a save has looked at, keyed by a checksum of their names.
    pub seen_files: BTreeMap<u32, SeenFile>,
    pub ledger: Ledger,
}

/// What a save remembers about another file, so that it neither reads nor mentions the file twice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SeenFile {
    /// A checksum of the file's size and time of modification.
    pub state: u32,
    /// The tag of the last game that the file had and the workbook lacked, or 0 if there was none.
    pub last_game: Tag,
}

/// How another file is related to a workbook.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    /// The file is an older or a newer copy of the same workbook.
    Same,
    /// The file is a workbook that was started in this one's place, while this one was gone.
    Successor,
    Unrelated,
}

impl Stamp {
    /// Returns the stamp of a new workbook, which has a random identity.
    pub fn random() -> Self {
        Self {
            identity: rand::random(),
            ..Self::default()
        }
    }

    /// Records that this new workbook is started in the place of the `deleted` one.
    pub fn replace(&mut self, deleted: &Self) {
        self.predecessors = [&deleted.predecessors[..], &[deleted.identity]].concat();
    }

    /// Returns how the file with the stamp `other` is related to this workbook.
    pub fn relation_to(&self, other: &Self) -> Relation {
        if other.identity == self.identity {
            Relation::Same
        } else if other.predecessors.contains(&self.identity) {
            Relation::Successor
        } else {
            Relation::Unrelated
        }
    }

    /// Returns whether `other` is a copy of this workbook that has no game or reset to add to it.
    pub fn covers(&self, other: &Self) -> bool {
        self.relation_to(other) == Relation::Same && self.ledger.has_all_of(&other.ledger)
    }

    /// Returns the stamp as text that starts with its own checksum.
    pub fn to_text(&self) -> String {
        let words = self.to_string();
        format!("{:x} {words}", crc32fast::hash(words.as_bytes()))
    }

    /// Parses what [`Self::to_text`] returns. Returns `None` if the text has been changed at all.
    pub fn parse(text: &str) -> Option<Self> {
        let (checksum, words) = text.split_once(' ')?;
        if hex::<u32>(checksum)? != crc32fast::hash(words.as_bytes()) {
            return None;
        }
        let mut stamp = Self::default();
        let mut marks: BTreeMap<Tag, Marks> = BTreeMap::new();
        for word in words.split(' ') {
            match Vec::from_iter(word.split('='))[..] {
                ["identity", identity] => stamp.identity = hex(identity)?,
                ["replaced", identity] => stamp.predecessors.push(hex(identity)?),
                ["highest", number] => stamp.highest_number = number.parse().ok()?,
                ["forgotten", number] => stamp.forgotten_up_to = number.parse().ok()?,
                ["waiting", number] => stamp.waiting_from = Some(number.parse().ok()?),
                ["backup", hash] => stamp.backup_hashes.push(hex(hash)?),
                ["file", name, state, last_game] => {
                    let (state, last_game) = (hex(state)?, hex(last_game)?);
                    let seen = SeenFile { state, last_game };
                    stamp.seen_files.insert(hex(name)?, seen);
                }
                ["reset", tag] => drop(stamp.ledger.resets.insert(hex(tag)?)),
                ["daily", tag, date, lowest, highest] => {
                    marks.entry(hex(tag)?).or_default().daily = Some(DailyNumber {
                        date: date.parse().ok()?,
                        range: (lowest.parse().ok()?, highest.parse().ok()?),
                    });
                }
                ["after", tag, seconds] => {
                    let time = LocalTime::from_seconds(hex(seconds)?);
                    marks.entry(hex(tag)?).or_default().played_after = Some(time);
                }
                [kind, "deleted", digits] => parse_run(kind, 0, digits, &mut stamp.ledger.deleted)?,
                [kind, first, digits] => {
                    parse_run(kind, first.parse().ok()?, digits, &mut stamp.ledger.present)?;
                }
                _ => return None,
            }
        }
        let ledger = &mut stamp.ledger;
        for entry in ledger.present.iter_mut().chain(&mut ledger.deleted) {
            entry.marks = marks.remove(&entry.tag).map(Box::new);
        }
        Some(stamp)
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        let (identity, highest) = (self.identity, self.highest_number);
        write!(text, "identity={identity:x} highest={highest}")?;
        for identity in &self.predecessors {
            write!(text, " replaced={identity:x}")?;
        }
        if self.forgotten_up_to > 0 {
            write!(text, " forgotten={}", self.forgotten_up_to)?;
        }
        if let Some(number) = self.waiting_from {
            write!(text, " waiting={number}")?;
        }
        for hash in &self.backup_hashes {
            write!(text, " backup={hash:x}")?;
        }
        for (name, SeenFile { state, last_game }) in &self.seen_files {
            write!(text, " file={name:x}={state:x}={last_game:x}")?;
        }
        for tag in &self.ledger.resets {
            write!(text, " reset={tag:x}")?;
        }
        for entry in self.ledger.entries() {
            if let Some(DailyNumber { date, range }) = entry.daily() {
                write!(
                    text,
                    " daily={:x}={date}={}={}",
                    entry.tag, range.0, range.1
                )?;
            }
            if let Some(time) = entry.played_after() {
                write!(text, " after={:x}={:x}", entry.tag, time.seconds())?;
            }
        }
        write_runs(text, &self.ledger.present, false)?;
        write_runs(text, &self.ledger.deleted, true)
    }
}

/// Writes ledger entries as words such as `played=7=DIGITS`, which holds games 7, 8 and so on.
/// Deleted games need no numbers, so their words say `deleted` in place of the first one.
fn write_runs(text: &mut impl Write, entries: &[Entry], are_deleted: bool) -> fmt::Result {
    let runs = entries.chunk_by(|before, next| {
        before.has_derived_tag == next.has_derived_tag
            && (are_deleted || next.row.number - before.row.number == 1)
    });
    for run in runs.flat_map(|run| run.chunks(GAMES_PER_WORD)) {
        let kind = if run[0].has_derived_tag {
            "derived"
        } else {
            "played"
        };
        if are_deleted {
            write!(text, " {kind}=deleted=")?;
        } else {
            write!(text, " {kind}={}=", run[0].row.number)?;
        }
        for Entry { tag, row, .. } in run {
            write!(text, "{tag:08x}{:08x}{:010x}", row.checksum, row.seconds)?;
        }
    }
    Ok(())
}

/// Adds the entries of one word that [`write_runs`] wrote to `entries`, numbered from `first`.
fn parse_run(kind: &str, first: u32, digits: &str, entries: &mut Vec<Entry>) -> Option<()> {
    for (number, start) in (first..=u32::MAX).zip((0..digits.len()).step_by(ENTRY_DIGITS)) {
        let entry = digits.get(start..start + ENTRY_DIGITS)?;
        let row = RowKey {
            number,
            checksum: hex(entry.get(8..16)?)?,
            seconds: hex(entry.get(16..)?)?,
        };
        entries.push(Entry {
            has_derived_tag: kind == "derived",
            ..Entry::new(hex(entry.get(..8)?)?, row)
        });
    }
    Some(())
}

/// Parses hexadecimal digits. Returns `None` if they are malformed or too large for `T`.
pub(super) fn hex<T: TryFrom<u64>>(digits: &str) -> Option<T> {
    u64::from_str_radix(digits, 16).ok()?.try_into().ok()
}
