//! The manual's page for the exercise quotes the code as it is.

use std::fs;

use crate::support::in_project;

/// Without indents and blank lines.
fn bare(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n")
}

fn page() -> String {
    fs::read_to_string(in_project("docs/exercise.md")).unwrap()
}

fn linked_file(link: &str) -> String {
    let (path, _) = link.split_once(')').unwrap();
    fs::read_to_string(in_project(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn each_quotation_stands_in_the_file_that_is_linked_before_it() {
    let page = page();
    let pieces = Vec::from_iter(page.split("```"));
    assert!(pieces.len() > 4, "the page quotes the Rust and the VBA");
    for [prose, block] in pieces.as_chunks().0 {
        let (_, link) = prose.rsplit_once("](../").unwrap();
        let (_language, code) = block.split_once('\n').unwrap();
        assert!(
            bare(&linked_file(link)).contains(&bare(code)),
            "docs/exercise.md is out of date at:\n{code}"
        );
    }
}

/// A link such as [`play`](../src/runner.rs) names a function in that file.
#[test]
fn each_function_that_the_exercise_names_is_in_its_file() {
    let page = page();
    let links = page
        .split("[`")
        .filter_map(|link| link.split_once("`](../"));
    let functions = Vec::from_iter(links.filter(|(name, _)| !name.contains('.')));
    assert!(functions.len() > 10);
    for (name, link) in functions {
        let (file, function) = (linked_file(link), name.rsplit("::").next().unwrap());
        let is_defined = |keyword| file.contains(&format!("{keyword} {function}("));
        assert!(
            ["fn", "Sub", "Function"].into_iter().any(is_defined),
            "{name}"
        );
    }
}
