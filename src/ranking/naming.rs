//! Chooses the pupil's name for each submitted file: the name typed in the file, or else the name
//! from the learning platform, the file's name, or its folder's name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file_kind::name_without_extension;
use super::name_text::{
    contains_our_name, is_our_name, normalized, without_copy_number, without_our_name,
};
use super::paths::{canonical, common_prefix, folder_of};
use super::platforms::Account;
use super::pupils::{self, PupilEvidence, indexes_by_key};
use super::standings::Unranked;
use super::submission::Submissions;

/// The name shown for one submitted file, and what is known about that name.
pub(super) struct PupilName {
    pub text: String,
    /// How many of the ranked files appear to be this pupil's, including this one.
    pub submission_count: usize,
    /// How many of the ranked files have this name typed in. It is 1, so that no note is given, if
    /// a learning platform or the file names already show whose files they are.
    pub same_typed_name_count: usize,
    /// Whether the file is the pupil's draft on a learning platform, and was never handed in.
    pub is_working_copy: bool,
    /// Whether the name may have wrong letters, because it comes from a zip that does not state the
    /// encoding of its file names.
    pub may_be_misspelt: bool,
}

/// Returns a name for each submitted workbook, in the same order. `given` are the paths that the
/// user asked to rank.
///
/// A workbook that is left out of the ranking, because its pupil has a better one, gets the reason
/// instead of a name.
pub(super) fn name_all(
    submissions: &Submissions,
    accounts: &HashMap<PathBuf, Account>,
    given: &[&Path],
) -> Vec<Result<PupilName, Unranked>> {
    let all = pupils::identify(&submissions.workbooks, accounts);
    let chooser = NameChooser::of(&all, submissions, given);
    let ranked = select_for_ranking(&all);
    let files: Vec<&PupilEvidence> = ranked.iter().map(|&index| &all[index]).collect();

    let mut names: Vec<PupilName> = Vec::new();
    for file in &files {
        let path = &file.submission.file;
        let text = chooser.name(file);
        let is_doubtful = path
            .ancestors()
            .any(|part| submissions.unknown_encoding.contains(part));
        names.push(PupilName {
            may_be_misspelt: is_doubtful && file.typed_name().is_none() && !text.is_ascii(),
            text,
            submission_count: 1,
            same_typed_name_count: 1,
            is_working_copy: file.is_working_copy(),
        });
    }
    count_submissions(&mut names, &files);
    disambiguate(&mut names, &files, add_name_from_path);
    disambiguate(&mut names, &files, add_account_number);
    disambiguate(&mut names, &files, add_file_path);

    let mut names: HashMap<usize, PupilName> = ranked.into_iter().zip(names).collect();
    let mut results: Vec<Result<PupilName, Unranked>> = Vec::new();
    for (index, file) in all.iter().enumerate() {
        let reason = if file.is_working_copy() {
            Unranked::WorkingCopy
        } else {
            Unranked::Unplayed
        };
        results.push(names.remove(&index).ok_or(reason));
    }
    results
}

/// Returns the indexes of the files to rank: all of a pupil's played files, or one unplayed file if
/// the pupil has played none. A draft that the pupil did not hand in (Teams calls it a working
/// copy) is ranked only if it is their only played file, or their only file.
fn select_for_ranking(all: &[PupilEvidence]) -> Vec<usize> {
    let mut ranked: Vec<usize> = Vec::new();
    for mut files in indexes_by_key(all.iter().map(|evidence| evidence.pupil_id)).into_values() {
        let priority = |&index: &usize| {
            (
                all[index].submission.is_played(),
                !all[index].is_working_copy(),
            )
        };
        let best = files.iter().map(priority).max();
        files.retain(|index| Some(priority(index)) == best);
        if !all[files[0]].submission.is_played() {
            files.sort_by_key(|&index| all[index].typed_name().is_none());
            files.truncate(1);
        }
        ranked.extend(files);
    }
    ranked.sort_unstable();
    ranked
}

/// Facts about all the submitted files, which decide whether a file's name or a folder's name
/// identifies one pupil.
struct NameChooser<'a> {
    /// The folder or zip that contains all the submissions. Its name is the class's, never a
    /// pupil's.
    class_folder: PathBuf,
    files_by_name: HashMap<&'a String, Vec<usize>>,
    /// The ids of the pupils who have a file in each folder or in its subfolders.
    pupils_by_folder: HashMap<&'a Path, HashSet<usize>>,
    /// The folders that contain a file which could not be read.
    unreadable_folders: Vec<PathBuf>,
}

impl<'a> NameChooser<'a> {
    fn of(all: &'a [PupilEvidence], submissions: &Submissions, given: &[&Path]) -> Self {
        let given: Vec<PathBuf> = given.iter().map(|path| canonical(path)).collect();
        let mut pupils_by_folder: HashMap<&Path, HashSet<usize>> = HashMap::new();
        for evidence in all {
            for folder in evidence.folder.ancestors() {
                pupils_by_folder
                    .entry(folder)
                    .or_default()
                    .insert(evidence.pupil_id);
            }
        }
        let unread = submissions
            .failures
            .iter()
            .map(|error| folder_of(error.path()));
        Self {
            class_folder: common_prefix(given.iter().map(PathBuf::as_path)).to_owned(),
            files_by_name: indexes_by_key(all.iter().map(|evidence| &evidence.file_name)),
            pupils_by_folder,
            unreadable_folders: unread.collect(),
        }
    }

    /// Returns the pupil's name for one file.
    fn name(&self, evidence: &PupilEvidence) -> String {
        if let Some(typed) = evidence.typed_name() {
            return typed.to_owned();
        }
        if let Some(account) = &evidence.account {
            return account.name.clone();
        }
        let is_ambiguous = contains_our_name(&evidence.file_name)
            || self.files_by_name[&evidence.file_name].len() > 1;
        if is_ambiguous && let Some(folder) = self.highest_own_folder(evidence) {
            return folder;
        }
        let file_name = name_without_extension(&evidence.submission.file);
        without_our_name(&file_name).unwrap_or(file_name)
    }

    /// Returns the name of the outermost folder or zip that contains only this pupil's files.
    ///
    /// An unreadable file is assumed to be another pupil's, unless it is in the same folder as this
    /// pupil's file.
    fn highest_own_folder(&self, evidence: &PupilEvidence) -> Option<String> {
        let beside = folder_of(&evidence.submission.file);
        let is_own = |folder: &&Path| {
            let is_anothers = |unread: &PathBuf| unread.starts_with(folder) && *unread != beside;
            !self.class_folder.starts_with(folder)
                && self.pupils_by_folder[folder].len() == 1
                && !self.unreadable_folders.iter().any(is_anothers)
        };
        let own = evidence
            .folder
            .ancestors()
            .take_while(is_own)
            .map(name_without_extension);
        own.filter(|name| !is_our_name(&without_copy_number(name)))
            .last()
    }
}

/// Sets how many files each pupil handed in, and how many other files have the same name typed in.
/// A typed name alone does not show that two files are one pupil's.
fn count_submissions(names: &mut [PupilName], files: &[&PupilEvidence]) {
    for together in indexes_by_key(files.iter().map(|file| file.pupil_id)).into_values() {
        for &index in &together {
            names[index].submission_count = together.len();
        }
    }
    // A learning platform knows who is who, so the names typed in its files do not matter.
    let typed_name = |file: &&PupilEvidence| match file.account {
        Some(_) => None,
        None => file.typed_name().map(normalized),
    };
    let mut by_typed_name = indexes_by_key(files.iter().map(typed_name));
    by_typed_name.remove(&None);
    for together in by_typed_name.into_values() {
        let pupils: HashSet<usize> = together
            .iter()
            .map(|&index| files[index].pupil_id)
            .collect();
        if pupils.len() > 1 {
            for &index in &together {
                names[index].same_typed_name_count = together.len();
            }
        }
    }
}

/// Finds each group of files that have the same pupil name, and calls `rename` to make those names
/// different.
fn disambiguate(
    names: &mut [PupilName],
    files: &[&PupilEvidence],
    rename: fn(&mut [(String, &PupilEvidence)]),
) {
    for indexes in indexes_by_key(names.iter().map(|name| normalized(&name.text))).into_values() {
        if indexes.len() == 1 {
            continue;
        }
        let named = |&index: &usize| (names[index].text.clone(), files[index]);
        let mut namesakes: Vec<(String, &PupilEvidence)> = indexes.iter().map(named).collect();
        rename(&mut namesakes);
        for (index, (text, _)) in indexes.into_iter().zip(namesakes) {
            names[index].text = text;
        }
    }
}

/// Makes equal names longer, using the name that each file's path gives. That is the name from a
/// learning platform, or the start of a file name such as `Ben Adler - number_guess`. `Ben` becomes
/// `Ben Adler`, or `Ben (Benjamin Adler)` if the longer name does not contain it.
fn add_name_from_path(namesakes: &mut [(String, &PupilEvidence)]) {
    for (name, file) in namesakes {
        let from_path = match &file.account {
            Some(account) => Some(account.name.clone()),
            None => without_our_name(&name_without_extension(&file.submission.file)),
        };
        let Some(from_path) = from_path else {
            continue;
        };
        let words = format!(" {} ", normalized(&from_path));
        if words.contains(&format!(" {} ", normalized(name))) {
            *name = from_path;
        } else {
            *name += &format!(" ({from_path})");
        }
    }
}

/// Appends the platform's number for the pupil to each name, unless they all have the same number.
fn add_account_number(namesakes: &mut [(String, &PupilEvidence)]) {
    let number =
        |file: &PupilEvidence| Some(file.account.as_ref()?.id.clone()).filter(|id| !id.is_empty());
    if indexes_by_key(namesakes.iter().map(|(_, file)| number(file))).len() == 1 {
        return;
    }
    for (name, file) in namesakes {
        if let Some(number) = number(file) {
            *name += &format!(" ({number})");
        }
    }
}

/// Appends to each name the part of its file's path that differs from the others. A file from a
/// learning platform gets a running number instead, because its path is too long.
fn add_file_path(namesakes: &mut [(String, &PupilEvidence)]) {
    let files = namesakes.iter().map(|(_, file)| &file.submission.file);
    let start = common_prefix(files.filter_map(|file| file.parent()));
    for (number, (name, file)) in (1..).zip(namesakes) {
        let path = &file.submission.file;
        if file.account.is_some() {
            *name += &format!(" ({number})");
        } else {
            *name += &format!(" ({})", path.strip_prefix(start).unwrap_or(path).display());
        }
    }
}
