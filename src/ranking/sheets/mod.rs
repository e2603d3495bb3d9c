//! The ranking as a workbook: two sheets that a class may see, and two for its teacher.

mod bar_chart;
mod class;
mod games;
mod players;
mod teacher;
mod text_size;

use rust_xlsxwriter::{Format, FormatAlign, XlsxError};

use super::standings::Ranking;
use crate::game::Rules;
use crate::workbook::sheets::{Address, Style};
use crate::workbook::{RANKING_PROPERTY, write};

/// Where the first heading of a table stands, under the sheet's title and its caption.
const ANCHOR: Address = Address { row: 4, column: 1 };
const CAPTION: Address = ANCHOR.offset(-2, 0);
const ROW_PIXELS: u32 = 21;

pub(super) fn workbook(ranking: &Ranking) -> Result<Vec<u8>, XlsxError> {
    let properties = write::properties().set_custom_property(RANKING_PROPERTY, true);
    let mut workbook = write::with_properties(properties);
    workbook.push_worksheet(class::worksheet(ranking)?);
    workbook.push_worksheet(players::worksheet(ranking)?);
    workbook.push_worksheet(games::worksheet(ranking)?);
    workbook.push_worksheet(teacher::worksheet(ranking)?);
    workbook.save_to_buffer()
}

/// `Five Rounds`, or for a custom game what sets it apart too.
fn title(rules: Rules) -> String {
    rules.label().replacen(rules.name(), rules.title(), 1)
}

/// For a name or a sentence in a table.
fn left_aligned() -> Format {
    let body = Style::Body.format();
    body.set_align(FormatAlign::Left).set_indent(1)
}
