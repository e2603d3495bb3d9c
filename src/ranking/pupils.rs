//! Works out which hand-ins are one pupil's: those that a platform says are, and otherwise those
//! that look like a first and a second try.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::file_kind::name_without_extension;
use super::paths::{common_prefix, folder_of};
use super::platforms::{self, Account};
use super::submission::Submission;

const OUR_FILE: &str = "number_guess";
const OUR_FOLDER: &str = "output";
const READY_MADE_FILES: [&str; 2] = ["play_with_buttons", "play_without_macros"];
/// More files than this under one name are a class's, not one pupil's tries.
const MAX_ATTEMPTS: usize = 4;

/// What is known of whose a hand-in is.
pub(super) struct PupilEvidence<'a> {
    pub submission: &'a Submission,
    pub account: Option<Account>,
    /// The folder that the file is in, or the one above if that is our `output`.
    pub folder: PathBuf,
    /// The file's name, as [`plain`] has it.
    pub file_name: String,
    /// It is the same for all the files of one pupil.
    pub pupil_id: usize,
}

/// What the files of one pupil have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Account { name: String, id: String },
    FileName { folder: PathBuf, file_name: String },
}

/// The clues for each hand-in, in their order.
pub(super) fn identify(workbooks: &[Submission]) -> Vec<PupilEvidence<'_>> {
    let mut all: Vec<PupilEvidence> = Vec::new();
    for (index, submission) in workbooks.iter().enumerate() {
        let mut folder = folder_of(&submission.file);
        if folder.ends_with(OUR_FOLDER) {
            folder.pop();
        }
        all.push(PupilEvidence {
            submission,
            account: platforms::account(&submission.file),
            folder,
            file_name: without_copy_number(&name_without_extension(&submission.file)),
            pupil_id: index,
        });
    }
    // A name like `class_2026_2027_maths.zip` fits a platform's pattern by chance.
    if all.len() > MAX_ATTEMPTS && indexes_by_key(all.iter().map(account_key)).len() == 1 {
        all.iter_mut().for_each(|evidence| evidence.account = None);
    }

    let class_folder =
        common_prefix(all.iter().map(|evidence| evidence.folder.as_path())).to_owned();
    for indexes in indexes_by_key(group_keys(&all)).into_values() {
        let files: Vec<&PupilEvidence> = indexes.iter().map(|&index| &all[index]).collect();
        if files[0].account.is_some() || are_one_pupils_attempts(&files, &class_folder) {
            for &index in &indexes {
                all[index].pupil_id = indexes[0];
            }
        }
    }
    all
}

fn account_key(evidence: &PupilEvidence) -> Option<GroupKey> {
    let account = evidence.account.as_ref()?;
    Some(GroupKey::Account {
        name: without_copy_number(&account.name),
        id: account.id.clone(),
    })
}

/// A file under any of our names is like the others beside it, and like the copies of those.
fn group_keys(all: &[PupilEvidence]) -> Vec<GroupKey> {
    let ours = all
        .iter()
        .filter(|evidence| is_our_name(&evidence.file_name));
    let folders_with_ours: HashSet<&PathBuf> = ours.map(|evidence| &evidence.folder).collect();
    let mut keys: Vec<GroupKey> = Vec::new();
    for evidence in all {
        let is_a_copy =
            contains_our_name(&evidence.file_name) && folders_with_ours.contains(&evidence.folder);
        let file_name = if is_a_copy {
            OUR_FILE
        } else {
            &evidence.file_name
        };
        keys.push(account_key(evidence).unwrap_or_else(|| GroupKey::FileName {
            folder: evidence.folder.clone(),
            file_name: file_name.to_owned(),
        }));
    }
    keys
}

/// Files that are alike are not one pupil's if they bear different names, or are the downloads of
/// a whole class.
fn are_one_pupils_attempts(files: &[&PupilEvidence], class_folder: &Path) -> bool {
    let typed: HashSet<String> = files
        .iter()
        .filter_map(|file| file.typed_name())
        .map(without_copy_number)
        .collect();
    let has_name = |file_name: &&str| files.iter().any(|file| file.file_name == *file_name);
    let is_our_download = READY_MADE_FILES.iter().all(has_name);
    let is_loose = contains_our_name(&files[0].file_name) && files[0].folder == class_folder;
    typed.len() <= 1 && files.len() <= MAX_ATTEMPTS && (is_our_download || !is_loose)
}

impl PupilEvidence<'_> {
    pub fn typed_name(&self) -> Option<&str> {
        let typed = self.submission.worksheet.player.as_deref();
        typed.filter(|name| !name.is_empty())
    }
}

/// Whether this program gave a file or folder the name, which then says nothing about the pupil.
pub(super) fn is_our_name(file_name: &str) -> bool {
    [OUR_FILE, "number_guess_worksheet", OUR_FOLDER].contains(&file_name)
        || READY_MADE_FILES.contains(&file_name)
}

/// A copy is called `Copy of X`, `X - Copy` or `X 2`, in the pupil's language.
pub(super) fn contains_our_name(file_name: &str) -> bool {
    let mut ours = READY_MADE_FILES.iter().chain(&[OUR_FILE]);
    is_our_name(file_name) || ours.any(|name| file_name.contains(name))
}

/// A name as it compares with others: [`folded`], and without a browser's ` (1)`.
pub(super) fn without_copy_number(name: &str) -> String {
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
    normalized(name)
}

/// A name without letter case or extra spaces. A Mac writes an accent apart from its letter, so
/// the two are joined.
pub(super) fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}

/// The positions at which each key occurs.
pub(super) fn indexes_by_key<Key: Eq + Hash>(
    keys: impl IntoIterator<Item = Key>,
) -> HashMap<Key, Vec<usize>> {
    let mut groups: HashMap<Key, Vec<usize>> = HashMap::new();
    for (index, key) in keys.into_iter().enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
}
