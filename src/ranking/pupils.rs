//! Works out which hand-ins are one pupil's: those that a platform says are, and otherwise those
//! that look like a first and a second try.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::hand_in::HandIn;
use super::paths::{folder_of, shared};
use super::platforms::{self, Account};
use super::triage::label;

const OUR_FILE: &str = "number_guess";
const OUR_FOLDER: &str = "output";
const READY_MADE_FILES: [&str; 2] = ["play_with_buttons", "play_without_macros"];
/// More files than this under one name are a class's, not one pupil's tries.
const MOST_TRIES: usize = 4;

/// What is known of whose a hand-in is.
pub(super) struct Clues<'a> {
    pub hand_in: &'a HandIn,
    pub account: Option<Account>,
    /// The folder that the file is in, or the one above if that is our `output`.
    pub folder: PathBuf,
    /// The file's name, as [`plain`] has it.
    pub title: String,
    /// It is the same for all the files of one pupil.
    pub pupil: usize,
}

/// What the files of one pupil have in common.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Account { name: String, id: String },
    Title { folder: PathBuf, title: String },
}

/// The clues for each hand-in, in their order.
pub(super) fn identify(hand_ins: &[HandIn]) -> Vec<Clues<'_>> {
    let mut all: Vec<Clues> = Vec::new();
    for (index, hand_in) in hand_ins.iter().enumerate() {
        let mut folder = folder_of(&hand_in.file);
        if folder.ends_with(OUR_FOLDER) {
            folder.pop();
        }
        all.push(Clues {
            hand_in,
            account: platforms::account(&hand_in.file),
            folder,
            title: plain(&label(&hand_in.file)),
            pupil: index,
        });
    }
    // A name like `class_2026_2027_maths.zip` fits a platform's pattern by chance.
    if all.len() > MOST_TRIES && group(all.iter().map(account_of)).len() == 1 {
        all.iter_mut().for_each(|clues| clues.account = None);
    }

    let class_folder = shared(all.iter().map(|clues| clues.folder.as_path())).to_owned();
    for indexes in group(likenesses(&all)).into_values() {
        let files: Vec<&Clues> = indexes.iter().map(|&index| &all[index]).collect();
        if files[0].account.is_some() || are_tries(&files, &class_folder) {
            for &index in &indexes {
                all[index].pupil = indexes[0];
            }
        }
    }
    all
}

fn account_of(clues: &Clues) -> Option<Likeness> {
    let account = clues.account.as_ref()?;
    Some(Likeness::Account {
        name: plain(&account.name),
        id: account.id.clone(),
    })
}

/// A file under any of our names is like the others beside it, and like the copies of those.
fn likenesses(all: &[Clues]) -> Vec<Likeness> {
    let ours = all.iter().filter(|clues| is_ours(&clues.title));
    let folders_with_ours: HashSet<&PathBuf> = ours.map(|clues| &clues.folder).collect();
    let mut likenesses: Vec<Likeness> = Vec::new();
    for clues in all {
        let is_a_copy = contains_ours(&clues.title) && folders_with_ours.contains(&clues.folder);
        let title = if is_a_copy { OUR_FILE } else { &clues.title };
        likenesses.push(account_of(clues).unwrap_or_else(|| Likeness::Title {
            folder: clues.folder.clone(),
            title: title.to_owned(),
        }));
    }
    likenesses
}

/// Files that are alike are not one pupil's if they bear different names, or are the downloads of
/// a whole class.
fn are_tries(files: &[&Clues], class_folder: &Path) -> bool {
    let typed: HashSet<String> = files
        .iter()
        .filter_map(|file| file.typed())
        .map(plain)
        .collect();
    let has_title = |title: &&str| files.iter().any(|file| file.title == *title);
    let is_our_download = READY_MADE_FILES.iter().all(has_title);
    let is_loose = contains_ours(&files[0].title) && files[0].folder == class_folder;
    typed.len() <= 1 && files.len() <= MOST_TRIES && (is_our_download || !is_loose)
}

impl Clues<'_> {
    pub fn typed(&self) -> Option<&str> {
        let typed = self.hand_in.form.player.as_deref();
        typed.filter(|name| !name.is_empty())
    }
}

/// Whether this program gave a file or folder the name, which then says nothing about the pupil.
pub(super) fn is_ours(title: &str) -> bool {
    [OUR_FILE, "number_guess_worksheet", OUR_FOLDER].contains(&title)
        || READY_MADE_FILES.contains(&title)
}

/// A copy is called `Copy of X`, `X - Copy` or `X 2`, in the pupil's language.
pub(super) fn contains_ours(title: &str) -> bool {
    let mut ours = READY_MADE_FILES.iter().chain(&[OUR_FILE]);
    is_ours(title) || ours.any(|name| title.contains(name))
}

/// A name as it compares with others: [`folded`], and without a browser's ` (1)`.
pub(super) fn plain(name: &str) -> String {
    let mut name = name;
    // A number past 255 counts no copies, and may be a pupil's.
    while let Some((rest, number)) = name
        .trim_end()
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('))
        && number.parse::<u8>().is_ok()
    {
        name = rest;
    }
    folded(name)
}

/// A name without letter case or extra spaces. A Mac writes an accent apart from its letter, so
/// the two are joined.
pub(super) fn folded(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}

/// The positions at which each key occurs.
pub(super) fn group<Key: Eq + Hash>(
    keys: impl IntoIterator<Item = Key>,
) -> HashMap<Key, Vec<usize>> {
    let mut groups: HashMap<Key, Vec<usize>> = HashMap::new();
    for (index, key) in keys.into_iter().enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
}
