//! The layers of `docs/architecture.md`: each imports only those before it.

use std::fs;
use std::path::Path;

use crate::support::in_project;

const LAYERS: [&str; 11] = [
    "text",
    "game",
    "coach",
    "xlsx",
    "workbook/sheets",
    "workbook/read",
    "workbook/write",
    "workbook/store",
    "exports",
    "ranking",
    "runner",
];

/// The source at a path, whether that is a folder or a file without its `.rs`.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some() => fs::read_to_string(path).unwrap(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

fn imports(layer: &str) -> Vec<String> {
    let source = source(&in_project("src").join(layer));
    let code = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.replace("::", "/")).collect()
}

#[test]
fn no_layer_imports_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for import in imports(layer) {
            let later = LAYERS[index + 1..]
                .iter()
                .find(|later| import.starts_with(*later));
            assert_eq!(later, None, "{layer} imports {import}");
        }
    }
}

#[test]
fn the_xlsx_layer_imports_nothing_of_ours() {
    assert!(
        imports("coach")
            .iter()
            .any(|import| import.starts_with("game"))
    );
    assert_eq!(imports("xlsx"), [""; 0]);
}
