//! Finds the references in a formula's text and adjusts them, without evaluating the formula.

use std::ops::Range;
use std::sync::LazyLock;

use calamine::expand_shared_formula;
use regex_lite::{Match, Regex};

use super::{Address, Area};

/// The functions that compute which cells to read, so that their inputs cannot be seen in the text.
const DYNAMIC_REFERENCE_FUNCTIONS: [&str; 2] = ["indirect", "offset"];

/// Matches one word of a formula, or two words joined by a colon. Each may have a sheet's name before
/// it, and a `(` follows a function's name. The pattern also matches string literals and
/// `[column names]`, only so that their contents are skipped.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let word = r#"[^\s'"!(),:;+\-*/^&=<>{}%@#\[\]]+"#;
    let tab = format!(r"'(?:[^']|'')+'|(?:\[\d+\])?{word}(?::{word})?");
    let ends = format!(r"(?<first>{word})(?:(?<colon>:(?:(?:{tab})!)?)(?<last>{word}))?");
    let passed_over = r#""[^"]*"|\[(?:[^\[\]']|'.)*\]"#;
    let token = format!(r"(?:(?<tab>{tab})!)?{ends}(?<call>\()?|(?<computed>\):)|{passed_over}");
    Regex::new(&token).expect("a valid pattern")
});

/// Something that a formula refers to.
pub(crate) enum Reference {
    Cells(CellReference),
    /// The name of a defined name, an Excel table or a function, in lower case.
    Name(String),
    /// A reference that is computed when the formula runs, and so could be to any cell.
    Unknown,
}

/// A reference to a cell or a range, and its place in the text of a formula.
pub(crate) struct CellReference {
    /// The sheet's name in lower case, or `None` for the formula's own sheet. A span of sheets is
    /// written `one:two`.
    pub tab: Option<String>,
    pub area: Area,
    /// The address as it is written, such as `$G$2:G9`, but without any sheet's name.
    address: String,
    /// The text between the two ends of a range. It may repeat the sheet's name, as in `:Stats!`.
    colon: String,
    /// The bytes of the formula that hold the address.
    span: Range<usize>,
}

/// Returns the references in a formula, from left to right.
pub(crate) fn references(formula: &str) -> Vec<Reference> {
    let mut found: Vec<Reference> = Vec::new();
    for token in TOKEN.captures_iter(formula) {
        found.extend(token.name("computed").map(|_| Reference::Unknown));
        let Some(first) = token.name("first") else {
            continue;
        };
        let (last, is_call) = (token.name("last"), token.name("call").is_some());
        let cells = |address: String, span: Range<usize>| {
            Some(Reference::Cells(CellReference {
                tab: token.name("tab").map(|tab| unquoted(tab.as_str())),
                area: Area::parse_reference(&address)?,
                colon: token
                    .name("colon")
                    .map_or(":", |colon| colon.as_str())
                    .to_owned(),
                address,
                span,
            }))
        };
        let one_cell = |word: Match| cells(word.as_str().to_owned(), word.range());
        if let Some(last) = last {
            let address = format!("{}:{}", first.as_str(), last.as_str());
            match cells(address, first.start()..last.end()).filter(|_| !is_call) {
                Some(range) => found.push(range),
                // One end of this range is computed, as in `A1:INDEX(...)`.
                None => {
                    found.extend(one_cell(first));
                    found.extend(one_cell(last).filter(|_| !is_call));
                    found.push(Reference::Unknown);
                }
            }
            continue;
        }
        let name: String = first.as_str().to_lowercase();
        found.push(match one_cell(first) {
            Some(cell) if !is_call => cell,
            _ if is_call && DYNAMIC_REFERENCE_FUNCTIONS.contains(&name.as_str()) => {
                Reference::Unknown
            }
            _ => Reference::Name(name),
        });
    }
    found
}

/// Returns the references to cells and ranges in a formula, from left to right.
pub(super) fn cell_references(formula: &str) -> impl DoubleEndedIterator<Item = CellReference> {
    references(formula)
        .into_iter()
        .filter_map(|reference| match reference {
            Reference::Cells(cells) => Some(cells),
            _ => None,
        })
}

/// Returns `formula` with each address replaced by the text that `new_address` returns for it. An
/// address stays as it is if that is `None`.
pub(super) fn with_addresses(
    formula: &str,
    mut new_address: impl FnMut(&CellReference) -> Option<String>,
) -> String {
    let mut text: String = formula.to_owned();
    for cells in cell_references(formula).rev() {
        if let Some(address) = new_address(&cells) {
            text.replace_range(cells.span, &address.replacen(':', &cells.colon, 1));
        }
    }
    text
}

impl CellReference {
    /// Returns whether the last row has no `$`, so that it changes when the formula is filled down.
    pub(super) fn has_relative_end(&self) -> bool {
        let before_row = self.address.trim_end_matches(|c: char| c.is_ascii_digit());
        !before_row.ends_with('$')
    }

    /// Returns this reference's address with the rows and columns of `area` in place of its own.
    /// Each `$` stays where it was, and a reference to whole rows or columns keeps that form.
    pub(super) fn address_of(&self, area: Area) -> String {
        let corner = |old: &str, cell: Address| {
            let new = cell.to_string();
            let (letters, digits) =
                new.split_at(new.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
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
        match self.address.split_once(':') {
            None if area.first == area.last => corner(&self.address, area.first),
            ends => {
                let (first, last) = ends.unwrap_or((&self.address, &self.address));
                format!("{}:{}", corner(first, area.first), corner(last, area.last))
            }
        }
    }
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
        let is_in_the_row =
            |cells: CellReference| cells.tab.is_none() && cells.area.rows() == (row..=row);
        self.text.contains("[#This Row]") || cell_references(&self.text).any(is_in_the_row)
    }

    /// Returns the formula as it would read after being copied from the cell `from` to the cell
    /// `to`, with its relative references adjusted.
    ///
    /// Only the addresses are passed to calamine, because calamine would also adjust a sheet or a
    /// table column that is named like a cell, such as `Q1`.
    pub fn copied(&self, from: Address, to: Address) -> Self {
        let position = |cell: Address| (cell.row, u32::from(cell.column));
        let moved = |cells: &CellReference| {
            expand_shared_formula(&cells.address, position(from), position(to)).ok()
        };
        Self {
            text: with_addresses(&self.text, moved),
            array: self.array,
        }
    }
}
