//! Finds the references in a formula's text and adjusts them, without evaluating the formula.

use std::ops::Range;
use std::sync::LazyLock;

use calamine::expand_shared_formula;
use regex_lite::{Captures, Regex};

use super::{Address, Area};

/// The functions that compute which cells to read, so that their inputs cannot be seen in the text.
const DYNAMIC_REFERENCE_FUNCTIONS: [&str; 2] = ["indirect", "offset"];

/// Matches one word of a formula, with its optional sheet name and a `(` if it is a function call.
/// It also matches string literals and `[column names]`, only so that their contents are skipped.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r#"[^\s'"!(),;+\-*/^&=<>{}%@#\[\]]+"#;
    let tab = format!(r"'(?:[^']|'')+'|(?:\[\d+\])?{word}");
    let passed_over = r#""[^"]*"|\[(?:[^\[\]']|'.)*\]"#;
    let token = format!(r"(?:(?<tab>{tab})!)?(?<word>{word})(?<call>\()?|{passed_over}");
    Regex::new(&token).expect("a valid pattern")
});

/// Something that a formula refers to.
#[derive(Debug, PartialEq)]
pub(crate) enum Reference {
    Cells {
        /// The sheet's name in lower case, or `None` for the formula's own sheet. A span of sheets
        /// is written `one:two`.
        tab: Option<String>,
        area: Area,
        /// The byte range of the address within the formula's text.
        span: Range<usize>,
    },
    /// The name of a defined name, an Excel table or a function, in lower case.
    Name(String),
    /// A reference that is computed when the formula runs, and so could be to any cell.
    Unknown,
}

/// Returns the references in a formula, from left to right.
pub(crate) fn references(formula: &str) -> Vec<Reference> {
    let tokens = TOKEN.captures_iter(formula);
    tokens.filter_map(|token| reference(&token)).collect()
}

/// Returns the reference `old` with the rows and columns of `area` in place of its own. Each `$`
/// stays where it was, and a reference to whole rows or columns keeps that form.
pub(super) fn rewritten(old: &str, area: Area) -> String {
    let corner = |old: &str, cell: Address| {
        let new = cell.to_string();
        let (letters, digits) = new.split_at(new.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let mut text = String::new();
        let same_class = |a: &u8, b: &u8| {
            a.is_ascii_digit() == b.is_ascii_digit() && (*a == b'$') == (*b == b'$')
        };
        for run in old.as_bytes().chunk_by(same_class) {
            text += match run[0] {
                b'$' => "$",
                b'0'..=b'9' => digits,
                _ => letters,
            };
        }
        text
    };
    match old.split_once(':') {
        None if area.first == area.last => corner(old, area.first),
        ends => {
            let (first, last) = ends.unwrap_or((old, old));
            format!("{}:{}", corner(first, area.first), corner(last, area.last))
        }
    }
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
        // This is a range with a computed end, such as `A1:INDEX(...)`.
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
    /// The formula's text, without the leading `=`. A shared formula is expanded for its own cell.
    pub text: String,
    /// The range that the formula fills, if it is an array formula.
    pub array: Option<Area>,
}

impl Formula {
    /// Returns whether the formula has a reference that lies wholly in `row` of its own sheet, or
    /// uses an Excel table's `[#This Row]`. That distinguishes a formula about one item of a list
    /// from a total.
    pub fn is_about_row(&self, row: u32) -> bool {
        let is_in_the_row = |reference: &Reference| matches!(reference, Reference::Cells { tab: None, area, .. } if area.rows() == (row..=row));
        self.text.contains("[#This Row]") || references(&self.text).iter().any(is_in_the_row)
    }

    /// Returns the formula as it would read after being copied from the cell `from` to the cell
    /// `to`, with its relative references adjusted.
    ///
    /// Only the addresses are passed to calamine, because calamine would also adjust a sheet or a
    /// table column that is named like a cell, such as `Q1`.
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
