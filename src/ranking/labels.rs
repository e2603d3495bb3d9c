//! Chooses the name that is shown for each row of a ranking, so that no two rows have the same.

use std::collections::HashMap;
use std::path::Path;

use super::name::Name;
use super::paths::common_prefix;
use super::submission::Submission;

/// Returns the label of each file's row. A label is lengthened only while another row has it too.
pub(super) fn for_rows(files: &[&Submission]) -> Vec<String> {
    let mut labels: Vec<String> = files
        .iter()
        .map(|file| file.identity.text.clone())
        .collect();
    for row in namesakes(&labels).concat() {
        let (label, file) = (&labels[row], files[row]);
        let path = &file.identity.path_text;
        let (words, path_words) = (Name::of(label).0, Name::of(path).0);
        labels[row] = match &file.account {
            Some(account) if !account.id.is_empty() => format!("{label} ({})", account.id),
            None if words.is_subset(&path_words) && words != path_words => path.clone(),
            _ => continue,
        };
    }
    for rows in namesakes(&labels) {
        let paths = || rows.iter().map(|&row| files[row].file.as_path());
        let shared = common_prefix(paths().filter_map(Path::parent));
        for (&row, path) in rows.iter().zip(paths()) {
            labels[row] += &format!(" ({})", path.strip_prefix(shared).unwrap_or(path).display());
        }
    }
    labels
}

/// Returns the rows of each label that occurs more than once.
fn namesakes(labels: &[String]) -> Vec<Vec<usize>> {
    let mut rows: HashMap<Name, Vec<usize>> = HashMap::new();
    for (row, label) in labels.iter().enumerate() {
        rows.entry(Name::of(label)).or_default().push(row);
    }
    rows.into_values().filter(|rows| rows.len() > 1).collect()
}
