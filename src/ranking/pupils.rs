//! Works out which submitted files belong to the same pupil.
//!
//! Files belong together if a learning platform says so, or if they look like several attempts at
//! the same work, such as `anna.xlsx` and `anna (1).xlsx`.
//!
//! An *account* is the pupil's name and number, as a learning platform put them in the file's path.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use super::file_kind::name_without_extension;
use super::name_text::{
    OUR_FILE, OUR_FOLDER, READY_MADE_FILES, contains_our_name, is_our_name, without_copy_number,
    without_our_name,
};
use super::paths::{common_prefix, folder_of};
use super::platforms::Account;
use super::submission::Submission;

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
    /// The text before this program's default file name, such as `anna` in `anna - number_guess`.
    /// It is `None` for any other kind of file name.
    name_in_front: Option<String>,
    /// An id that all the files of one pupil share.
    pub pupil_id: usize,
}

/// The key by which files are grouped as possibly belonging to one pupil.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Account { pupil: String, id: String },
    FileName { folder: PathBuf, file_name: String },
}

/// Groups the submitted workbooks by pupil. Returns the evidence for each workbook, including its
/// pupil's id, in the same order. `accounts` says what a learning platform knows about each file.
pub(super) fn identify<'a>(
    workbooks: &'a [Submission],
    accounts: &HashMap<PathBuf, Account>,
) -> Vec<PupilEvidence<'a>> {
    let mut all: Vec<PupilEvidence> = Vec::new();
    for (index, submission) in workbooks.iter().enumerate() {
        let mut folder = folder_of(&submission.file);
        if folder.ends_with(OUR_FOLDER) {
            folder.pop();
        }
        let file_name = without_copy_number(&name_without_extension(&submission.file));
        all.push(PupilEvidence {
            submission,
            account: accounts.get(&submission.file).cloned(),
            folder,
            name_in_front: without_our_name(&file_name),
            file_name,
            pupil_id: index,
        });
    }
    forget_chance_accounts(&mut all);
    forget_shared_prefixes(&mut all);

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

/// Ignores an account if more than [`MAX_ATTEMPTS`] files, and more than half of all the files,
/// seem to have it. Names such as `maths_2026_0312_anna.xlsx` have then matched a platform's
/// pattern by chance.
fn forget_chance_accounts(all: &mut [PupilEvidence]) {
    for indexes in indexes_by_key(all.iter().map(account_key)).into_values() {
        if indexes.len() > MAX_ATTEMPTS && 2 * indexes.len() > all.len() {
            for index in indexes {
                all[index].account = None;
            }
        }
    }
}

/// Clears `name_in_front` in each folder where all the files have the same text there. Such text is
/// probably not a pupil's name, but a teacher's prefix as in `7c_number_guess`.
fn forget_shared_prefixes(all: &mut [PupilEvidence]) {
    let folders = all.iter().map(|evidence| evidence.folder.clone());
    for indexes in indexes_by_key(folders).into_values() {
        let names: HashSet<&String> = indexes
            .iter()
            .filter_map(|&index| all[index].name_in_front.as_ref())
            .collect();
        if names.len() == 1 {
            for index in indexes {
                all[index].name_in_front = None;
            }
        }
    }
}

fn account_key(evidence: &PupilEvidence) -> Option<GroupKey> {
    let account = evidence.account.as_ref()?;
    Some(GroupKey::Account {
        pupil: without_copy_number(&account.pupil),
        id: account.id.clone(),
    })
}

/// Returns the grouping key of each file: its platform account, or else its folder and name.
///
/// Within a folder that has a file with one of this program's default names, all files whose names
/// contain such a name share one key, unless a pupil's name is in front of it.
fn group_keys(all: &[PupilEvidence]) -> Vec<GroupKey> {
    let folders_with_ours: HashSet<&PathBuf> = all
        .iter()
        .filter(|evidence| is_our_name(&evidence.file_name))
        .map(|evidence| &evidence.folder)
        .collect();

    let mut keys: Vec<GroupKey> = Vec::new();
    for evidence in all {
        let is_a_copy = contains_our_name(evidence.short_name())
            && folders_with_ours.contains(&evidence.folder);
        let file_name = if is_a_copy {
            OUR_FILE
        } else {
            evidence.short_name()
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
    let has_default_name = files
        .iter()
        .any(|file| contains_our_name(file.short_name()));
    let is_loose = has_default_name && files[0].folder == class_folder;
    typed.len() <= 1 && files.len() <= MAX_ATTEMPTS && (is_our_download || !is_loose)
}

impl PupilEvidence<'_> {
    /// Returns whether the file is the pupil's draft on a learning platform, and was never handed
    /// in.
    pub fn is_working_copy(&self) -> bool {
        self.account
            .as_ref()
            .is_some_and(|account| account.is_extra)
    }

    /// Returns the file's name without this program's own name at its end.
    fn short_name(&self) -> &str {
        self.name_in_front.as_ref().unwrap_or(&self.file_name)
    }

    pub fn typed_name(&self) -> Option<&str> {
        let typed = self.submission.worksheet.player.as_deref();
        typed.filter(|name| !name.is_empty())
    }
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
