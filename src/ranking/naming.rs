//! Chooses the pupil's name for each submitted file: the name typed in the file, or else the name
//! from the learning platform, the file's name, or its folder's name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::file_kind::name_without_extension;
use super::paths::{canonical, common_prefix, folder_of};
use super::pupils::{
    self, PupilEvidence, contains_our_name, indexes_by_key, is_our_name, normalized,
    without_copy_number,
};
use super::submission::Submissions;

/// The name shown for one submitted file, and what is known about that name.
pub(super) struct PupilName {
    pub text: String,
    /// How many of the ranked files appear to be this pupil's, including this one.
    pub submission_count: usize,
    /// Whether the name may have wrong letters, because it comes from a zip that does not state the
    /// encoding of its file names.
    pub may_be_misspelt: bool,
}

/// Returns a name for each submitted workbook, in the same order. `given` are the paths that the
/// user asked to rank.
///
/// An unplayed workbook gets `None`, and is left out of the ranking, if its pupil has another file
/// that is ranked.
pub(super) fn name_all(submissions: &Submissions, given: &[&Path]) -> Vec<Option<PupilName>> {
    let all = pupils::identify(&submissions.workbooks);
    let chooser = NameChooser::of(&all, submissions, given);
    let ranked = select_for_ranking(&all);
    let files: Vec<&PupilEvidence> = ranked.iter().map(|&index| &all[index]).collect();

    let own_names: Vec<Option<String>> = files.iter().map(|file| chooser.name(file)).collect();
    let mut names: Vec<PupilName> = Vec::new();
    for (file, own_name) in files.iter().zip(&own_names) {
        let path = &file.submission.file;
        let text = own_name
            .clone()
            .unwrap_or_else(|| name_without_extension(path));
        let is_doubtful = path
            .ancestors()
            .any(|part| submissions.unknown_encoding.contains(part));
        names.push(PupilName {
            may_be_misspelt: is_doubtful && file.typed_name().is_none() && !text.is_ascii(),
            text,
            submission_count: 1,
        });
    }
    count_submissions(&mut names, &files, &own_names);
    disambiguate(&mut names, &files, add_account_name);
    disambiguate(&mut names, &files, add_file_path);

    let mut names: HashMap<usize, PupilName> = ranked.into_iter().zip(names).collect();
    (0..all.len()).map(|index| names.remove(&index)).collect()
}

/// Returns the indexes of the files to rank: all of a pupil's played files, or one unplayed file if
/// the pupil has played none.
fn select_for_ranking(all: &[PupilEvidence]) -> Vec<usize> {
    let mut ranked: Vec<usize> = Vec::new();
    for mut files in indexes_by_key(all.iter().map(|evidence| evidence.pupil_id)).into_values() {
        if files.iter().any(|&index| all[index].submission.is_played()) {
            files.retain(|&index| all[index].submission.is_played());
        } else {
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

    /// Returns the pupil's name for one file, or `None` if neither the file nor its path identifies
    /// the pupil.
    fn name(&self, evidence: &PupilEvidence) -> Option<String> {
        if let Some(typed) = evidence.typed_name() {
            Some(typed.to_owned())
        } else if let Some(account) = &evidence.account {
            Some(account.name.clone())
        } else if contains_our_name(&evidence.file_name)
            || self.files_by_name[&evidence.file_name].len() > 1
        {
            self.highest_own_folder(evidence)
        } else {
            Some(name_without_extension(&evidence.submission.file))
        }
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

/// Sets how many files each pupil handed in. Files that were given the same name count as one
/// pupil's, unless a learning platform says whose they are.
fn count_submissions(
    names: &mut [PupilName],
    files: &[&PupilEvidence],
    own_names: &[Option<String>],
) {
    let by_pupil = indexes_by_key(files.iter().map(|file| file.pupil_id));
    let mut by_name = indexes_by_key(files.iter().zip(own_names).map(|(file, name)| {
        name.as_deref()
            .filter(|_| file.account.is_none())
            .map(without_copy_number)
    }));
    by_name.remove(&None);
    for together in by_pupil.into_values().chain(by_name.into_values()) {
        for &index in &together {
            names[index].submission_count = names[index].submission_count.max(together.len());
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

/// Extends each name with the pupil's name on the learning platform. `Ben` becomes `Ben Adler`, or
/// `Ben (Benjamin Adler)` if the platform's name does not contain it.
fn add_account_name(namesakes: &mut [(String, &PupilEvidence)]) {
    for (name, file) in namesakes {
        let Some(account) = &file.account else {
            continue;
        };
        let words = format!(" {} ", normalized(&account.name));
        if words.contains(&format!(" {} ", normalized(name))) {
            name.clone_from(&account.name);
        } else {
            *name += &format!(" ({})", account.name);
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
