//! The stamp: hidden text in a workbook that gives its identity and lists the games that it has
//! ever had. It makes merging copies safe. `docs/format.md` describes how it is stored.

use std::fmt;

use super::ledger::Ledger;

const NONE: &str = "-";

/// The bookkeeping data that a workbook keeps in hidden cells, starting at `Game!A1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    /// The workbook's *identity*, a random id that all its copies share. It is `None` if the owner
    /// deleted the cells that held the stamp.
    pub identity: Option<u64>,
    /// The highest game number used since the history was last cleared.
    pub highest_number: u32,
    /// Games up to this number may have been saved without a tag, so the [ledger] cannot show
    /// whether the workbook has had them. That happens with an older file format, or after the
    /// stamp was deleted.
    ///
    /// [ledger]: crate::workbook::ledger
    pub untagged_up_to: u32,
    /// In a [waiting file], the number of the first game that is not yet in the workbook itself. In
    /// any other file this is `None`.
    ///
    /// [waiting file]: crate::workbook::store::waiting
    pub waiting_from: Option<u32>,
    /// Hashes of what this program last wrote to `NAME.backup.xlsx`. A file with that name is
    /// overwritten only if it matches one of them, since otherwise it may be the owner's own.
    pub backup_digests: Vec<u64>,
    pub ledger: Ledger,
}

impl Stamp {
    /// Returns an identity for a new workbook that is created at this one's path after this one was
    /// deleted. Returns `None` if this workbook has no identity.
    ///
    /// It differs from this workbook's identity, so that the deleted games stay out of the new
    /// workbook. It is only a little higher, so that [`Self::succeeds`] can tell how the two are
    /// related if the deleted workbook is put back.
    pub fn successor_identity(&self) -> Option<u64> {
        let step: u64 = rand::random_range(1..=u64::from(u16::MAX));
        Some(self.identity?.wrapping_add(step))
    }

    /// Returns whether this workbook was started in place of `earlier`, or of a workbook that was
    /// itself started in place of `earlier`.
    pub fn succeeds(&self, earlier: &Self) -> bool {
        self.identity
            .zip(earlier.identity)
            .is_some_and(|(ours, theirs)| {
                (1..=u64::from(u32::MAX)).contains(&ours.wrapping_sub(theirs))
            })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let hexadecimal = |digits: &str| u64::from_str_radix(digits, 16).ok();
        let mut words = text.split_whitespace();
        Some(Self {
            identity: hexadecimal(words.next()?),
            highest_number: words.next()?.parse().ok()?,
            untagged_up_to: words.next()?.parse().ok()?,
            waiting_from: words.next()?.parse().ok(),
            backup_digests: words.next()?.split(',').filter_map(hexadecimal).collect(),
            ledger: Ledger::parse(words)?,
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let backups = Vec::from_iter(
            self.backup_digests
                .iter()
                .map(|digest| format!("{digest:x}")),
        );
        let words = [
            self.identity.map(|identity| format!("{identity:x}")),
            Some(self.highest_number.to_string()),
            Some(self.untagged_up_to.to_string()),
            self.waiting_from.map(|number| number.to_string()),
            (!backups.is_empty()).then(|| backups.join(",")),
        ];
        let words = words.map(|word| word.unwrap_or(NONE.to_owned()));
        write!(formatter, "{}{}", words.join(" "), self.ledger)
    }
}
