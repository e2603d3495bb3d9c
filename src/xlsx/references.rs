//! Finds what a formula refers to, without evaluating it.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::Area;

/// These compute the cells that they read.
const ROAMING_FUNCTIONS: [&str; 2] = ["indirect", "offset"];

/// Text in quotes and column names in brackets are matched only to be passed over.
static TOKEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let word = r#"[^\s'"!(),;+\-*/^&=<>{}%@#\[\]]+"#;
    let tab = format!(r"'(?:[^']|'')+'|(?:\[\d+\])?{word}");
    let passed_over = r#""[^"]*"|\[(?:[^\[\]']|'.)*\]"#;
    Regex::new(&format!(
        r"(?:(?<tab>{tab})!)?(?<word>{word})(?<call>\()?|{passed_over}"
    ))
    .ok()
});

#[derive(Debug, PartialEq)]
pub(crate) enum Reference {
    Cells {
        /// In lower case. `None` is the formula's own sheet.
        tab: Option<String>,
        area: Area,
        /// Where the area stands in the formula.
        span: Range<usize>,
    },
    /// A defined name or a table, in lower case.
    Name(String),
    /// It could be any cell.
    Unknown,
}

pub(crate) fn references(formula: &str) -> Vec<Reference> {
    let tokens = TOKEN.iter().flat_map(|token| token.captures_iter(formula));
    tokens.filter_map(|token| reference(&token)).collect()
}

fn reference(token: &Captures) -> Option<Reference> {
    let word = token.name("word")?;
    let name = word.as_str().trim_matches(':').to_lowercase();
    let tab = token.name("tab").map(|tab| unquoted(tab.as_str()));
    let is_call = token.name("call").is_some();
    let spans_tabs = tab.as_ref().is_some_and(|tab| tab.contains(':'));
    Some(match Area::parse_reference(word.as_str()) {
        _ if spans_tabs || (is_call && ROAMING_FUNCTIONS.contains(&name.as_str())) => {
            Reference::Unknown
        }
        Some(area) if !is_call => Reference::Cells {
            tab,
            area,
            span: word.range(),
        },
        // A range with a computed end, like `A1:INDEX(...)`.
        _ if name.contains(':') => Reference::Unknown,
        _ => Reference::Name(name),
    })
}

fn unquoted(tab: &str) -> String {
    let inside = tab
        .strip_prefix('\'')
        .and_then(|tab| tab.strip_suffix('\''));
    inside.unwrap_or(tab).replace("''", "'").to_lowercase()
}

/// Whether the formula means the same in every row, as `Games[Guesses]` and `$A$1` do.
pub(crate) fn can_be_copied(formula: &str) -> bool {
    let is_fixed = |corner: &str| {
        let column = corner.trim_end_matches(|c: char| c.is_ascii_digit());
        column == corner || column.ends_with('$')
    };
    references(formula)
        .into_iter()
        .all(|reference| match reference {
            Reference::Cells { span, .. } => formula[span].split(':').all(is_fixed),
            Reference::Name(_) => true,
            Reference::Unknown => false,
        })
}
