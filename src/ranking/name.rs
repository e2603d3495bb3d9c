//! [`Name`], the form in which pupils' names are compared, and an index that finds the names which
//! agree with one.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name as a set of words, without case, accents, punctuation or order. `Oak, Chloé` and `chloe
/// oak` are the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name(pub BTreeSet<String>);

impl Name {
    pub fn of(text: &str) -> Self {
        // Only the accents of European alphabets go, because other scripts write vowels as marks.
        let is_dropped = |c: &char| matches!(c, '\u{300}'..='\u{36F}' | '\'' | '’');
        let plain: String = text.nfkd().filter(|c| !is_dropped(c)).collect();
        let words = plain.split(is_separator).filter(|word| !word.is_empty());
        Self(words.map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether the name has a first and a last name. An initial is not enough.
    pub fn is_full(&self) -> bool {
        let long_words = self.0.iter().filter(|word| word.chars().count() > 1);
        long_words.count() > 1
    }

    /// Returns whether two names can be one pupil's: neither is empty, and one has all the words of
    /// the other.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_within = self.0.is_subset(&other.0) || other.0.is_subset(&self.0);
        is_within && !self.is_empty() && !other.is_empty()
    }
}

/// Returns whether a character stands between the words of a name.
pub(super) fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !is_combining_mark(character)
}

/// Finds the names that agree with a name, without comparing it with all of them.
pub(super) struct NameIndex<'a> {
    names: Vec<&'a Name>,
    /// The positions of the names that have each word.
    by_word: HashMap<&'a String, Vec<usize>>,
    /// The positions of the names, each under that one of its words which the fewest names have.
    by_rarest_word: HashMap<&'a String, Vec<usize>>,
}

impl<'a> NameIndex<'a> {
    pub fn of(names: impl Iterator<Item = &'a Name>) -> Self {
        let names: Vec<&Name> = names.collect();
        let mut by_word: HashMap<&String, Vec<usize>> = HashMap::new();
        for (position, name) in names.iter().enumerate() {
            for word in &name.0 {
                by_word.entry(word).or_default().push(position);
            }
        }
        let mut by_rarest_word: HashMap<&String, Vec<usize>> = HashMap::new();
        for (position, name) in names.iter().enumerate() {
            if let Some(word) = name.0.iter().min_by_key(|word| by_word[word].len()) {
                by_rarest_word.entry(word).or_default().push(position);
            }
        }
        Self {
            names,
            by_word,
            by_rarest_word,
        }
    }

    /// Returns the positions of the names that have all the words of `name`.
    pub fn containing(&self, name: &Name) -> impl Iterator<Item = usize> {
        let lists = name.0.iter().map(|word| self.by_word.get(word));
        let shortest = lists.min_by_key(|list| list.map(Vec::len)).flatten();
        let candidates = shortest.into_iter().flatten().copied();
        candidates.filter(|&other| name.0.is_subset(&self.names[other].0))
    }

    /// Returns the positions of the names that agree with `name`, each once.
    pub fn agreeing(&self, name: &Name) -> impl Iterator<Item = usize> {
        let lists = name
            .0
            .iter()
            .filter_map(|word| self.by_rarest_word.get(word));
        let is_shorter = move |&other: &usize| {
            self.names[other] != name && self.names[other].0.is_subset(&name.0)
        };
        self.containing(name)
            .chain(lists.flatten().copied().filter(is_shorter))
    }
}
