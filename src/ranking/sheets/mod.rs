//! The ranking as a workbook: a sheet of players, and a sheet of their games.

mod games;
mod players;
mod prose;

use rust_xlsxwriter::XlsxError;

use super::standings::Ranking;
use crate::workbook::{RANKING_PROPERTY, write};

pub(super) fn workbook(ranking: &Ranking) -> Result<Vec<u8>, XlsxError> {
    let properties = write::properties().set_custom_property(RANKING_PROPERTY, true);
    let mut workbook = write::with_properties(properties);
    workbook.push_worksheet(players::worksheet(ranking)?);
    workbook.push_worksheet(games::worksheet(ranking)?);
    workbook.save_to_buffer()
}
