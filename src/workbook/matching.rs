//! Pairs the games of two lists, one to one, by the fields in which they agree.

use rustc_hash::FxHashMap;

use super::ledger::Entry;
use super::record::Record;

/// A game to be matched: its entry in a ledger, and the game itself if that is at hand.
pub(super) type Row<'a> = (&'a Entry, Option<&'a Record>);

/// A part of a game's row by which the game can be recognised.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Number,
    /// The checksum of the time, the secret and the guesses together.
    Checksum,
    Time,
    Secret,
    Guesses,
}

/// The state of matching `rows` with `candidates`, which is done in several passes.
pub(super) struct Matcher<'a> {
    rows: &'a [Row<'a>],
    candidates: &'a [Row<'a>],
    /// For each row, the index of the candidate that it has been matched with so far.
    pub matches: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matcher<'a> {
    pub fn new(rows: &'a [Row<'a>], candidates: &'a [Row<'a>]) -> Self {
        Self {
            rows,
            candidates,
            matches: vec![None; rows.len()],
            is_taken: vec![false; candidates.len()],
        }
    }

    /// Matches each unmatched row with the first free candidate that agrees with it in all of
    /// `fields`. Only the rows and the candidates that pass their tests take part.
    pub fn match_by(
        &mut self,
        fields: &[Field],
        row_test: impl Fn(Row) -> bool,
        candidate_test: impl Fn(Row) -> bool,
    ) {
        let mut alike: FxHashMap<Vec<i64>, Vec<usize>> = FxHashMap::default();
        for (index, &candidate) in self.candidates.iter().enumerate().rev() {
            if !self.is_taken[index]
                && candidate_test(candidate)
                && let Some(values) = values_of(candidate, fields)
            {
                alike.entry(values).or_default().push(index);
            }
        }
        for (matched, &row) in self.matches.iter_mut().zip(self.rows) {
            if matched.is_none()
                && row_test(row)
                && let Some(values) = values_of(row, fields)
                && let Some(index) = alike.get_mut(&values).and_then(Vec::pop)
            {
                *matched = Some(index);
                self.is_taken[index] = true;
            }
        }
    }
}

/// Returns a game's values in `fields`, or `None` if one of them is not known.
fn values_of((entry, record): Row, fields: &[Field]) -> Option<Vec<i64>> {
    let value = |field: &Field| match field {
        Field::Number => Some(entry.row.number.into()),
        Field::Checksum => Some(entry.row.checksum.into()),
        Field::Time => Some(entry.row.seconds).filter(|&seconds| seconds != 0),
        Field::Secret => Some(record?.game.secret().into()),
        Field::Guesses => Some(crc32fast::hash(&record?.guess_bytes()).into()),
    };
    fields.iter().map(value).collect()
}
