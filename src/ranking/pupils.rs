//! Works out which submitted files belong to the same pupil.
//!
//! Files belong together if a learning platform says so, or if they look like several attempts at
//! the same work, such as `anna.xlsx` and `anna (1).xlsx`.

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
/// The most similarly named files that can be one pupil's attempts. A larger group is assumed to
/// come from several pupils.
const MAX_ATTEMPTS: usize = 4;

/// The facts about one submitted file that show which pupil it belongs to.
pub(super) struct PupilEvidence<'a> {
    pub submission: &'a Submission,
    pub account: Option<Account>,
    /// The folder that contains the file. If that is this program's `output` folder, its parent is
    /// used.
    pub folder: PathBuf,
    /// The file's name in lower case, without its extension or a copy number such as ` (1)`.
    pub file_name: String,
    /// An id that all the files of one pupil share.
    pub pupil_id: usize,
}

/// The key by which files are grouped as possibly belonging to one pupil.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Account { name: String, id: String },
    FileName { folder: PathBuf, file_name: String },
}

/// Groups the submitted workbooks by pupil. Returns the evidence for each workbook, including its
/// pupil's id, in the same order.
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
    // If many files all seem to have one account, a name such as `class_2026_2027_maths.zip` has
    // matched a platform's pattern by chance.
    if all.len() > MAX_ATTEMPTS && indexes_by_key(all.iter().map(account_key)).len() == 1 {
        for evidence in &mut all {
            evidence.account = None;
        }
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

/// Returns the grouping key of each file: its platform account, or else its folder and name.
///
/// Within a folder that has a file with one of this program's default names, all files whose names
/// contain such a name share one key.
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

/// Returns whether similarly named files are attempts by one pupil.
///
/// They are not if different names are typed in them, or if there are too many. Nor are they if
/// they have this program's default name and lie directly in the class's folder, since every
/// pupil's download looks like that. The exception is the set of ready-made files that comes with
/// the program.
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

/// Returns whether a file or folder name is one of this program's default names, and so does not
/// identify a pupil.
pub(super) fn is_our_name(file_name: &str) -> bool {
    [OUR_FILE, "number_guess_worksheet", OUR_FOLDER].contains(&file_name)
        || READY_MADE_FILES.contains(&file_name)
}

/// Returns whether a file name contains one of this program's default names, as a copy's name does:
/// `Copy of X`, `X - Copy` or `X 2`, in any language.
pub(super) fn contains_our_name(file_name: &str) -> bool {
    let mut ours = READY_MADE_FILES.iter().chain(&[OUR_FILE]);
    is_our_name(file_name) || ours.any(|name| file_name.contains(name))
}

/// Returns a name in [`normalized`] form, without the ` (1)` that a browser adds to a repeated
/// download.
pub(super) fn without_copy_number(name: &str) -> String {
    let mut name = name;
    // A number above 255 is unlikely to count copies, and may be a pupil's id, so it is kept.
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

/// Returns a name in a form for comparison: in lower case, with single spaces, and in Unicode form
/// NFC, because macOS stores an accent separately from its letter.
pub(super) fn normalized(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}

/// Maps each distinct key to the indexes at which it occurs in `keys`.
pub(super) fn indexes_by_key<Key: Eq + Hash>(
    keys: impl IntoIterator<Item = Key>,
) -> HashMap<Key, Vec<usize>> {
    let mut groups: HashMap<Key, Vec<usize>> = HashMap::new();
    for (index, key) in keys.into_iter().enumerate() {
        groups.entry(key).or_default().push(index);
    }
    groups
}
