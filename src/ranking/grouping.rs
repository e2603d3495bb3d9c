//! Works out which files of one lesson belong to one pupil.
//!
//! Files stay apart in case of doubt, because two rows for one pupil are better than no row for
//! another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::name::{Name, NameIndex};
use super::submission::Submission;
use crate::coach::Method;
use crate::game::Game;
use crate::workbook::Record;

/// What the files of one pupil have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// The name and the id of a learning platform's account.
    Account(Name, String),
    /// The folders, and a first and last name that was typed in.
    Typed(Vec<String>, Name),
    /// The position of the file that has the most guesses.
    Longest(usize),
}

/// Groups `files` by pupil, and returns one list of files for each pupil.
pub(super) fn group(mut files: Vec<Submission>) -> Vec<Vec<Submission>> {
    files.sort_by_cached_key(|file| (Reverse(count_guesses(file)), file.identity.typed.is_empty()));
    let index = NameIndex::of(files.iter().map(|file| &file.identity.name));
    let mut keys: Vec<Key> = Vec::new();
    for (position, file) in files.iter().enumerate() {
        keys.push(if let Some(account) = &file.account {
            Key::Account(Name::of(&account.name), account.id.clone())
        } else if file.identity.typed.is_full() {
            Key::Typed(file.folders.clone(), file.identity.typed.clone())
        } else {
            let mut agreeing = index.agreeing(&file.identity.name);
            let later =
                agreeing.find(|&other| other < position && is_draft_of(file, &files[other]));
            later.map_or(Key::Longest(position), |later| keys[later].clone())
        });
    }
    let mut pupils: BTreeMap<Key, Vec<Submission>> = BTreeMap::new();
    for (key, file) in keys.into_iter().zip(files) {
        pupils.entry(key).or_default().push(file);
    }
    pupils.into_values().collect()
}

/// Returns whether `file` is an earlier state of `later`. The names of the two must agree.
fn is_draft_of(file: &Submission, later: &Submission) -> bool {
    let (ours, theirs) = (&file.identity, &later.identity);
    if file.folders != later.folders || later.account.is_some() {
        return false;
    } else if !file.is_played() && ours.typed.is_empty() {
        return ours.name == Name::of(&theirs.path_text);
    }
    // Two pupils called Ben make the same guesses if both halve. Such guesses are believed only of
    // a file that was played on, and has a full name or is a version, as `Ben final` is of `Ben`.
    let added_words = &theirs.name.0 - &ours.name.0;
    let was_saved_again = count_guesses(file) < count_guesses(later)
        && ours.name == Name::of(&ours.path_text)
        && theirs.name.is_full()
        && (ours.name.is_full() || added_words.iter().all(|word| is_version_word(word)));
    ours.typed == theirs.typed
        && is_beginning_of(file, later)
        && (was_saved_again || !file.records.iter().all(is_halved))
}

/// Returns whether a word in a file's name marks a version, as `final`, `v2` and `2` do.
fn is_version_word(word: &str) -> bool {
    let is_number = word.trim_start_matches('v').parse::<u8>().is_ok();
    is_number || ["final", "finished", "done", "complete", "new"].contains(&word)
}

/// Returns whether every game in `earlier` is also in `later`, with the same guesses and possibly
/// more.
fn is_beginning_of(earlier: &Submission, later: &Submission) -> bool {
    let numbered = later.records.iter().map(|record| (record.number, record));
    let later: HashMap<u32, &Record> = numbered.collect();
    earlier.records.iter().all(|record| {
        later.get(&record.number).is_some_and(|other| {
            other.played == record.played && starts_with(&other.game, &record.game)
        })
    })
}

/// Returns whether a game on a worksheet has just the guesses of the rule or of plain halving.
fn is_halved(Record { game, played, .. }: &Record) -> bool {
    let mut models = [Method::EveryClue, Method::Halving]
        .into_iter()
        .filter_map(|method| method.play(game.rules(), game.secret()));
    played.is_none() && models.any(|model| starts_with(&model, game))
}

fn starts_with(game: &Game, start: &Game) -> bool {
    let rounds = start.rounds();
    game.secret() == start.secret() && game.rounds().take(rounds.len()).eq(rounds)
}

fn count_guesses(file: &Submission) -> usize {
    let games = file.records.iter();
    games.map(|record| record.game.rounds().len()).sum()
}
