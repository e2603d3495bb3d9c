//! Helpers for comparing the paths of submitted files. A path may continue inside a zip, as if the
//! zip were a folder.

use std::fs;
use std::path::{Path, PathBuf};

/// The folder or zip that holds everything that was given to `rank`. Its own name, and the names
/// above it, are the teacher's, so they say nothing about any pupil.
pub(super) struct ClassFolder(PathBuf);

impl ClassFolder {
    pub fn of(given: &[&Path]) -> Self {
        let given: Vec<PathBuf> = given.iter().map(|path| canonical(path)).collect();
        Self(common_prefix(given.iter().map(PathBuf::as_path)).to_owned())
    }

    /// Returns the names of the folders and zips that lie between this folder and `file`.
    pub fn folders_above(&self, file: &Path) -> Vec<String> {
        let folder = folder_of(file);
        let below = folder.strip_prefix(&self.0).unwrap_or(Path::new(""));
        below
            .iter()
            .map(|name| name.to_string_lossy().into_owned())
            .collect()
    }
}

/// Returns the absolute path of a file with links resolved, or the path unchanged if that fails.
pub(super) fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Returns the absolute path of the folder that contains `file`. Links are resolved in the part of
/// the path that exists on disk, and any part inside a zip is appended as it is.
fn folder_of(file: &Path) -> PathBuf {
    let file = Path::new(".").join(file);
    let folder = file.parent().unwrap_or(&file);
    let resolve = |outer: &Path| {
        let inner = folder.strip_prefix(outer).ok()?;
        let mut whole = fs::canonicalize(outer).ok()?.into_os_string();
        // The names are appended as text, because `join` would treat a name such as `C:` in a zip
        // as a drive.
        for name in inner {
            whole.push(std::path::MAIN_SEPARATOR_STR);
            whole.push(name);
        }
        Some(PathBuf::from(whole))
    };
    folder
        .ancestors()
        .find_map(resolve)
        .unwrap_or_else(|| folder.to_owned())
}

/// Returns the longest path that all of `paths` start with.
pub(super) fn common_prefix<'a>(paths: impl IntoIterator<Item = &'a Path>) -> &'a Path {
    let narrow = |shared: &'a Path, path: &'a Path| {
        let mut candidates = shared.ancestors();
        candidates
            .find(|start| path.starts_with(start))
            .unwrap_or(Path::new(""))
    };
    paths.into_iter().reduce(narrow).unwrap_or(Path::new(""))
}
