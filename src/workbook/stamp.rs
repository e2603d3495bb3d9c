//! The stamp: which workbook this is, and what it remembers. `docs/format.md` describes its text.

use std::fmt;

use super::ledger::Ledger;

const NONE: &str = "-";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    /// Random, and the same in every copy. A file that has lost its stamp has none.
    pub identity: Option<u64>,
    /// The highest number given to a game since the history was last cleared.
    pub highest_number: u32,
    /// A game up to this number may have been here without leaving its tag in the ledger.
    pub untagged_up_to: u32,
    /// In a waiting workbook, the number of the first game that the real one lacks.
    pub waiting_from: Option<u32>,
    /// The digests of the rolling backup, which tell it from a file of the owner's with its name.
    pub backup_digests: Vec<u64>,
    pub ledger: Ledger,
}

impl Stamp {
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
