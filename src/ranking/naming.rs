//! Chooses the name under which each pupil is ranked.

use std::collections::HashMap;
use std::path::Path;

use super::file_kind::name_without_extension;
use super::grouping;
use super::name_text::{
    comparable, contains_our_name, normalized, personal_part, split_copy_number,
};
use super::paths::common_prefix;
use super::platforms::NameKind;
use super::pupils::Pupil;
use super::submission::Submission;

/// The name under which a pupil is ranked, where it came from, and whether other rows have it too.
#[derive(Clone, Debug)]
pub(super) struct PupilName {
    /// The name as it is shown. No other pupil has the same.
    pub text: String,
    /// The name before anything was added to make it unique, normalised and without a copy number
    /// such as ` (1)`. It is `None` if no name was found, or if the learning platform hides who the
    /// pupil is.
    pub plain: Option<String>,
    /// The pupil's name from a file name such as `Ben Adler - number_guess`, normalised like
    /// `plain`. It is `None` unless the file name has both one of this program's file names and a
    /// pupil's name.
    pub in_file_name: Option<String>,
    /// Whether the name was typed on the worksheet, and was not taken from a path.
    pub is_typed: bool,
    /// How many rows of the ranking, including this one, may be the same pupil's because their
    /// names differ at most in case, spacing, a copy number or one of this program's file names. It
    /// is 1 if a learning platform identifies all of those pupils.
    pub similar_rows: usize,
}

/// Returns the name of each pupil, in the order of `pupils`. `unreadable` has one item for each
/// file that could not be read: the names of the folders on its path.
pub(super) fn name_all(pupils: &[Pupil], unreadable: &[Vec<String>]) -> Vec<PupilName> {
    let chooser = NameChooser::of(pupils, unreadable);
    let mut names: Vec<PupilName> = pupils.iter().map(|pupil| chooser.name(pupil)).collect();

    let similarity = |name: &PupilName| {
        personal_part(split_copy_number(&name.text).0).map(|name| normalized(&name))
    };
    for rows in repeated(Vec::from_iter(names.iter().map(similarity))) {
        // A learning platform knows who is who, so its namesakes are different pupils.
        if rows.iter().any(|&row| pupils[row].file.account.is_none()) {
            for &row in &rows {
                names[row].similar_rows = rows.len();
            }
        }
    }

    for lengthen in [with_other_name, with_account_number, with_file_path] {
        for rows in repeated(names.iter().map(|name| Some(normalized(&name.text)))) {
            let files: Vec<&Submission> = rows.iter().map(|&row| &pupils[row].file).collect();
            for row in rows {
                if let Some(longer) = lengthen(&names[row].text, &pupils[row].file, &files) {
                    names[row].text = longer;
                }
            }
        }
    }
    names
}

/// Chooses between a file's name and a folder's name, by counting how many pupils share each.
struct NameChooser<'a> {
    /// How many pupils have a file in each folder or in its subfolders.
    pupils_in: HashMap<&'a [String], usize>,
    /// The folders of each file that could not be read.
    unreadable: &'a [Vec<String>],
    /// How many pupils have a file of each name.
    pupils_with_file_name: HashMap<String, usize>,
    common_file_name: Option<String>,
    /// Whether most pupils have a folder of their own.
    has_pupil_folders: bool,
}

impl<'a> NameChooser<'a> {
    fn of(pupils: &'a [Pupil], unreadable: &'a [Vec<String>]) -> Self {
        let mut chooser = Self {
            pupils_in: HashMap::new(),
            unreadable,
            pupils_with_file_name: HashMap::new(),
            common_file_name: grouping::common_name(pupils.iter().map(|pupil| &pupil.file)),
            has_pupil_folders: false,
        };
        for Pupil { file, .. } in pupils {
            for depth in 1..=file.folders.len() {
                *chooser.pupils_in.entry(&file.folders[..depth]).or_default() += 1;
            }
            *chooser
                .pupils_with_file_name
                .entry(file.comparable_name())
                .or_default() += 1;
        }
        let with_folder = pupils
            .iter()
            .filter_map(|pupil| chooser.own_folder(&pupil.file))
            .count();
        let loose = pupils
            .iter()
            .filter(|pupil| pupil.file.folders.is_empty())
            .count();
        // Two rows that share a folder may well be one pupil, so each of them counts as half.
        let sharing = pupils.len() - with_folder - loose;
        chooser.has_pupil_folders = with_folder > 1 && 2 * with_folder > 2 * loose + sharing;
        chooser
    }

    /// Chooses the pupil's name. In order of preference, it is the full name from a learning
    /// platform, the name typed on a worksheet, the platform's login or anonymous code, or a name
    /// from the file's path.
    fn name(&self, pupil: &Pupil) -> PupilName {
        let file = &pupil.file;
        let typed = pupil.files().find_map(Submission::typed_name);
        let (found, is_typed) = match (&file.account, typed) {
            (Some(account), _) if account.name_kind == NameKind::Full => {
                (Some(account.name.clone()), false)
            }
            (_, Some(typed)) => (Some(typed.to_owned()), true),
            (Some(account), None) => (Some(account.name.clone()), false),
            (None, None) => (self.name_from_path(pupil), false),
        };
        let is_anonymous = !is_typed
            && file
                .account
                .as_ref()
                .is_some_and(|account| account.name_kind == NameKind::Anonymous);
        PupilName {
            plain: found.as_deref().filter(|_| !is_anonymous).map(comparable),
            in_file_name: name_beside_ours(file).as_deref().map(comparable),
            text: found.unwrap_or_else(|| file.name()),
            is_typed,
            similar_rows: 1,
        }
    }

    fn name_from_path(&self, pupil: &Pupil) -> Option<String> {
        let file = &pupil.file;
        let name = file.name();
        // The copy number may be all that tells two pupils apart, so it goes only if the copies are
        // one pupil's.
        let name = if pupil.others.is_empty() {
            &name
        } else {
            split_copy_number(&name).0
        };
        let comparable = file.comparable_name();
        let in_file_name =
            personal_part(name).filter(|_| Some(&comparable) != self.common_file_name.as_ref());

        let is_shared = self.pupils_with_file_name[&comparable] > 1;
        if (self.has_pupil_folders || is_shared || in_file_name.is_none())
            && let Some(folder) = self.own_folder(file)
        {
            Some(folder)
        } else if self.has_pupil_folders && (in_file_name.is_none() || !contains_our_name(name)) {
            // The folder has files that could not be joined, such as a draft and a final version.
            file.folders
                .iter()
                .rev()
                .find_map(|folder| folder_name(folder))
                .or(in_file_name)
        } else {
            in_file_name
        }
    }

    /// Returns a pupil's name from the outermost folder or zip that holds only this pupil's files,
    /// or else from one below it on the path to `file`. Returns `None` if none gives a name. An
    /// unreadable file counts as another pupil's, unless it is in the same folder as `file`.
    fn own_folder(&self, file: &Submission) -> Option<String> {
        let is_own = |&depth: &usize| {
            let folder = &file.folders[..depth];
            let is_anothers =
                |other: &Vec<String>| other.starts_with(folder) && *other != file.folders;
            self.pupils_in[folder] == 1 && !self.unreadable.iter().any(is_anothers)
        };
        let outermost = (1..=file.folders.len()).find(is_own)?;
        file.folders[outermost - 1..]
            .iter()
            .find_map(|folder| folder_name(folder))
    }
}

/// Returns the pupil's name from a file name such as `Ben Adler - number_guess_worksheet`.
fn name_beside_ours(file: &Submission) -> Option<String> {
    let name = file.name();
    personal_part(&name).filter(|_| contains_our_name(&name))
}

fn folder_name(folder: &str) -> Option<String> {
    personal_part(&name_without_extension(Path::new(folder)))
}

/// Returns the indexes of each key that occurs more than once. A key of `None` is never repeated.
fn repeated(keys: impl IntoIterator<Item = Option<String>>) -> Vec<Vec<usize>> {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, key) in keys.into_iter().enumerate() {
        if let Some(key) = key {
            groups.entry(key).or_default().push(index);
        }
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

// Each of the next three functions makes the `name` of the pupil who has `file` longer, to tell
// them from the namesakes who have the `files`. It returns `None` if it has nothing to add.

/// Lengthens `name` with the pupil's login, or with the name in the file's name if the file has no
/// account. `Ben` becomes `Ben Adler` or `Ben (badler)`. Returns `None` if there is nothing to add.
fn with_other_name(name: &str, file: &Submission, _files: &[&Submission]) -> Option<String> {
    let other = match &file.account {
        Some(account) => (account.name_kind == NameKind::Login).then(|| account.name.clone())?,
        None => name_beside_ours(file)?,
    };
    let words = |text: &str| format!(" {} ", normalized(text));
    Some(if words(&other).contains(&words(name)) {
        other
    } else {
        format!("{name} ({other})")
    })
}

fn with_account_number(name: &str, file: &Submission, _files: &[&Submission]) -> Option<String> {
    let id = &file.account.as_ref()?.id;
    (!id.is_empty()).then(|| format!("{name} ({id})"))
}

fn with_file_path(name: &str, file: &Submission, files: &[&Submission]) -> Option<String> {
    let shared = common_prefix(files.iter().filter_map(|other| other.file.parent()));
    let path = file.file.strip_prefix(shared).unwrap_or(&file.file);
    Some(format!("{name} ({})", path.display()))
}
