//! Writes a ranking as a workbook. `Progress` and `Class` name nobody, so they may be shown to the
//! class. `Ranking`, `Games` and `Teacher` name the pupils.

mod bar_chart;
mod class;
mod games;
mod panel;
mod players;
mod progress;
mod teacher;
mod text_size;

use rust_xlsxwriter::{Format, FormatAlign, XlsxError};

use super::standings::Ranking;
use crate::workbook::sheets::{Address, Style};
use crate::workbook::{RANKING_PROPERTY, write};

/// The cell of the first heading on each sheet, below the sheet's title and caption.
const ANCHOR: Address = Address { row: 4, column: 1 };
const CAPTION: Address = ANCHOR.offset(-2, 0);

pub(super) fn workbook(ranking: &Ranking) -> Result<Vec<u8>, XlsxError> {
    let properties = write::properties().set_custom_property(RANKING_PROPERTY, true);
    let mut workbook = write::with_properties(properties);
    if let Some(progress) = &ranking.progress {
        workbook.push_worksheet(progress::worksheet(ranking, progress)?);
    }
    workbook.push_worksheet(class::worksheet(ranking)?);
    workbook.push_worksheet(players::worksheet(ranking)?);
    workbook.push_worksheet(games::worksheet(ranking)?);
    workbook.push_worksheet(teacher::worksheet(ranking)?);
    workbook.save_to_buffer()
}

/// Returns the left-aligned cell format that is used for names and sentences.
fn left_aligned() -> Format {
    let body = Style::Body.format();
    body.set_align(FormatAlign::Left).set_indent(1)
}
