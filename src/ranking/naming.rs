//! Gives each file one name, from its learning platform's account, the typed name and its path.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::account::NameKind;
use super::file_kind::name_without_extension;
use super::name::{Name, is_separator};
use super::platforms::regex;
use super::submission::{Identity, Submission};

/// The most workbooks in a folder that can still be one pupil's.
const MAX_FILES_OF_PUPIL: usize = 4;

/// Matches the parts of a file's or a folder's name that name nobody: this program's own names,
/// and the marks of a copy, such as `(1)`, `Copy of` and `- Kopie`.
static IMPERSONAL: LazyLock<Regex> = LazyLock::new(|| {
    let ours = r"(number.guess(.worksheet)?|play_with_buttons|play_without_macros)([ -]\d\d?$)?";
    let copy = "(copy|kopie|copie|copia|cópia|kopia)";
    regex(&format!(
        r"(?i){ours}|\(\d{{1,3}}\)|^{copy} \w+ |[ _-]{copy}\b( \d+$)?"
    ))
});

/// Sets the [`Identity`] of each file.
pub(super) fn name_files(files: &mut [Submission]) {
    let paths = ClassPaths::of(files);
    let identities: Vec<Identity> = files.iter().map(|file| paths.identity(file)).collect();
    for (file, identity) in files.iter_mut().zip(identities) {
        file.identity = identity;
    }
}

/// Returns a file's or a folder's name without its extension, our own names and the marks of a
/// copy. For example, `number_guess (1) - Anna.xlsx` gives `Anna`.
fn personal_part(name: &str) -> String {
    trim(&IMPERSONAL.replace_all(&name_without_extension(Path::new(name)), ""))
}

fn trim(text: &str) -> String {
    text.trim_matches([' ', '_', '-', '.', ',', '(']).to_owned()
}

/// What the paths of a class's files have in common, which shows the part that names a pupil.
#[derive(Default)]
struct ClassPaths<'a> {
    /// The number of workbooks in each folder and its subfolders.
    files_in: HashMap<&'a [String], usize>,
    /// The number of workbooks that have each file name.
    files_named: HashMap<Name, usize>,
    /// The words that most of the paths have, such as `Lesson 1`.
    common: Name,
    /// Whether there are about as many folders as workbooks, as when each pupil has a folder.
    has_pupil_folders: bool,
}

impl<'a> ClassPaths<'a> {
    fn of(files: &'a [Submission]) -> Self {
        let mut paths = Self::default();
        let files: Vec<&Submission> = files.iter().filter(|file| file.account.is_none()).collect();
        let mut parents: HashSet<&[String]> = HashSet::new();
        let mut parts: Vec<Name> = Vec::new();
        for file in &files {
            let name = Name::of(&personal_part(&file.name()));
            *paths.files_named.entry(name.clone()).or_default() += 1;
            parts.push(name);
            for depth in 1..=file.folders.len() {
                *paths.files_in.entry(&file.folders[..depth]).or_default() += 1;
            }
            if !file.folders.is_empty() {
                parents.insert(&file.folders);
            }
        }
        paths.has_pupil_folders = parents.len() > 1 && 2 * parents.len() > files.len();

        let folders = paths.files_in.keys().filter_map(|folders| folders.last());
        parts.extend(folders.map(|folder| Name::of(folder)));
        let mut uses: HashMap<String, usize> = HashMap::new();
        for word in parts.into_iter().flat_map(|part| part.0) {
            *uses.entry(word).or_default() += 1;
        }
        uses.retain(|_, &mut count| count > 2 && 2 * count > files.len());
        paths.common = Name(uses.into_keys().collect());
        paths
    }

    /// Names a file. A platform's full name decides. Otherwise the name is the typed one, with the
    /// words of the path if nothing was typed or if the two share a word.
    fn identity(&self, file: &Submission) -> Identity {
        let typed = Name::of(file.typed_name());
        let (path_text, name_kind) = match &file.account {
            Some(account) => (account.name.clone(), Some(account.name_kind)),
            None => (self.name_in_path(file, &typed), None),
        };
        let path = Name::of(&path_text);
        let name = match name_kind {
            Some(NameKind::Full) => path,
            Some(NameKind::Login) | None if typed.is_empty() => path,
            None if !typed.0.is_disjoint(&path.0) => Name(&typed.0 | &path.0),
            _ => typed.clone(),
        };
        let text = match name_kind {
            Some(NameKind::Full) => path_text.clone(),
            _ if !typed.is_empty() => file.typed_name().to_owned(),
            // A bare number, as is left of `pupil-7`, is clearer with the rest of the file's name.
            None if !path_text.contains(char::is_alphabetic) => file.name(),
            _ => path_text.clone(),
        };
        Identity {
            name,
            typed,
            text,
            path_text,
        }
    }

    /// Returns the part of a file's path that names its pupil, which may be empty.
    fn name_in_path(&self, file: &Submission, typed: &Name) -> String {
        let in_file_name = self.without_common_words(&file.name());
        let Some((folder, is_alone)) = self.pupil_folder(file) else {
            return in_file_name;
        };
        let has_typed_word = |text: &str| !Name::of(text).0.is_disjoint(&typed.0);
        let is_repeated = self.files_named[&Name::of(&personal_part(&file.name()))] > 1;
        if Name::of(&in_file_name).is_empty() || has_typed_word(&folder) {
            folder
        } else if has_typed_word(&in_file_name) || !(self.has_pupil_folders || is_repeated) {
            in_file_name
        } else if is_alone {
            folder
        } else {
            // The folder may be one pupil's, or a folder such as `late` with several pupils.
            format!("{folder}/{in_file_name}")
        }
    }

    /// Returns the name of the outermost folder that holds only `file`, or else of the innermost
    /// that holds few enough workbooks to be one pupil's. It also returns whether `file` is alone.
    fn pupil_folder(&self, file: &Submission) -> Option<(String, bool)> {
        let mut found = None;
        for depth in 1..=file.folders.len() {
            let files = self.files_in[&file.folders[..depth]];
            let name = self.without_common_words(&file.folders[depth - 1]);
            if files == 1 && !name.is_empty() {
                return Some((name, true));
            } else if files <= MAX_FILES_OF_PUPIL && !name.is_empty() {
                found = Some((name, false));
            }
        }
        found
    }

    fn without_common_words(&self, name: &str) -> String {
        let personal = personal_part(name);
        let words = personal.split_inclusive(is_separator);
        let is_kept = |word: &&str| Name::of(word).0.is_disjoint(&self.common.0);
        trim(&words.filter(is_kept).collect::<String>())
    }
}
