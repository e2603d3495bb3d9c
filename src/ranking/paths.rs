//! Compares the paths of hand-ins, which may lead into a zip.

use std::fs;
use std::path::{Path, PathBuf};

/// The one path of a file, however it was reached.
pub(super) fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder that a file was found in, resolved as far as it is on disk. A zip counts as a folder.
pub(super) fn folder_of(file: &Path) -> PathBuf {
    let file = Path::new(".").join(file);
    let folder = file.parent().unwrap_or(&file);
    let resolve = |outer: &Path| {
        let inner = folder.strip_prefix(outer).ok()?;
        let mut whole = fs::canonicalize(outer).ok()?.into_os_string();
        // As text, since `join` would take a name like `C:` in a zip for a drive.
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

/// The longest path that all of them begin with.
pub(super) fn common_prefix<'a>(paths: impl IntoIterator<Item = &'a Path>) -> &'a Path {
    let narrow = |shared: &'a Path, path: &'a Path| {
        let mut candidates = shared.ancestors();
        candidates
            .find(|start| path.starts_with(start))
            .unwrap_or(Path::new(""))
    };
    paths.into_iter().reduce(narrow).unwrap_or(Path::new(""))
}
