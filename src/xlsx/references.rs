//! Finds and moves what a formula refers to, without evaluating it.

use std::ops::Range;
use std::sync::LazyLock;

use calamine::expand_shared_formula;
use regex_lite::{Captures, Regex};

use super::{Address, Area};

/// These compute the cells that they read.
const DYNAMIC_REFERENCE_FUNCTIONS: [&str; 2] = ["indirect", "offset"];

/// Text in quotes and column names in brackets are matched only to be passed over.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r#"[^\s'"!(),;+\-*/^&=<>{}%@#\[\]]+"#;
    let tab = format!(r"'(?:[^']|'')+'|(?:\[\d+\])?{word}");
    let passed_over = r#""[^"]*"|\[(?:[^\[\]']|'.)*\]"#;
    let token = format!(r"(?:(?<tab>{tab})!)?(?<word>{word})(?<call>\()?|{passed_over}");
    Regex::new(&token).expect("a valid pattern")
});

#[derive(Debug, PartialEq)]
pub(crate) enum Reference {
    Cells {
        /// In lower case. `None` is the formula's own sheet, and `one:two` is a run of sheets.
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
    let tokens = TOKEN.captures_iter(formula);
    tokens.filter_map(|token| reference(&token)).collect()
}

fn reference(token: &Captures) -> Option<Reference> {
    let word = token.name("word")?;
    let name = word.as_str().trim_matches(':').to_lowercase();
    let tab = token.name("tab").map(|tab| unquoted(tab.as_str()));
    let is_call = token.name("call").is_some();
    if is_call && DYNAMIC_REFERENCE_FUNCTIONS.contains(&name.as_str()) {
        return Some(Reference::Unknown);
    }
    Some(match Area::parse_reference(word.as_str()) {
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

#[derive(Clone)]
pub(crate) struct Formula {
    /// A shared formula is spelt out for its own cell.
    pub text: String,
    /// The cells that an array formula fills.
    pub array: Option<Area>,
}

impl Formula {
    /// As it reads once it has been copied from one cell to another. calamine gets only the
    /// addresses, since it would also move a tab or a column that is called `Q1`.
    pub fn copied(&self, from: Address, to: Address) -> Self {
        let position = |cell: Address| (cell.row, u32::from(cell.column));
        let moved = |cells: &str| {
            Area::parse_reference(cells)?;
            expand_shared_formula(cells, position(from), position(to)).ok()
        };
        let text = TOKEN.replace_all(&self.text, |token: &Captures| {
            let Some(word) = token.name("word") else {
                return token[0].to_owned();
            };
            let call = token.name("call").map_or(0, |call| call.len());
            let (tab, rest) = token[0].split_at(token[0].len() - word.len() - call);
            let ends = rest
                .split(':')
                .map(|end| moved(end).unwrap_or(end.to_owned()));
            tab.to_owned() + &moved(rest).unwrap_or_else(|| Vec::from_iter(ends).join(":"))
        });
        Self {
            text: text.into_owned(),
            array: self.array,
        }
    }
}
